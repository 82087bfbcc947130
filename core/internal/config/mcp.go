package config

import (
	"errors"
	"maps"
	"slices"
)

// An MCPServer offers outside tools: a program to start, or an address.
type MCPServer struct {
	Command []string `yaml:"command"`
	// Env is set for the program. PassEnv names variables that it gets from
	// aiflow's own environment or .env; it sees no others but PATH and HOME.
	Env     map[string]string `yaml:"env"`
	PassEnv []string          `yaml:"pass_env"`

	URL Address `yaml:"url"`
	// TokenEnv names the variable that holds the address's bearer token.
	TokenEnv string            `yaml:"token_env"`
	Headers  map[string]string `yaml:"headers"`
}

func (s MCPServer) check() error {
	if (len(s.Command) == 0) == (s.URL == "") {
		return errors.New("a server needs either a command or a url")
	}
	return nil
}

func (s MCPServer) secrets(env environment) []string {
	secrets := append(slices.Collect(maps.Values(s.Headers)), env[s.TokenEnv], password(string(s.URL)))
	for _, name := range s.PassEnv {
		secrets = append(secrets, password(env[name]))
	}
	for _, argument := range s.Command {
		secrets = append(secrets, password(argument))
	}
	for name, value := range s.Env {
		secrets = append(secrets, password(value))
		if namesSecret(name) {
			secrets = append(secrets, value)
		}
	}
	return secrets
}
