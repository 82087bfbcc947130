package config

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/provider"
)

// A Provider is a server that runs models. What it leaves empty comes from the
// preset of its name.
type Provider struct {
	BaseURL Address `yaml:"base_url"`
	APIKey  string  `yaml:"api_key"`
	// KeyEnv names the variable that holds the key.
	KeyEnv string       `yaml:"api_key_env"`
	API    provider.API `yaml:"api"`
	// Model is its default.
	Model string `yaml:"model"`
	// Context is its models' size in tokens, or zero when that is not declared.
	Context int                      `yaml:"context"`
	Models  map[string]ProviderModel `yaml:"models"`

	// implied says that the YAML file does not name it.
	implied bool
	// env is the environment of a provider that is a program.
	env []string
}

// A ProviderModel holds what sets one model apart from its provider's others.
type ProviderModel struct {
	Context int `yaml:"context"`
}

func (m ProviderModel) check() error {
	if m.Context != 0 && m.Context < 1000 {
		return errors.New("context is a number of tokens, at least 1000, such as 32768")
	}
	return nil
}

func (p Provider) check() error {
	switch {
	case !slices.Contains([]provider.API{"", provider.Chat, provider.Responses, provider.Anthropic}, p.API):
		return errors.New("api must be chat, responses or anthropic")
	case strings.Trim(p.KeyEnv, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") != "":
		return errors.New("api_key_env takes a variable's name in capitals, such as LITELLM_API_KEY, and not the key itself")
	}
	return ProviderModel{p.Context}.check()
}

func (p Provider) keyVariable(name string) string {
	return cmp.Or(p.KeyEnv, provider.PresetFor(name).KeyEnv)
}

// applyProviderEnv gives every preset an entry, and every entry its variables.
func (c *Config) applyProviderEnv() {
	if c.Providers == nil {
		c.Providers = map[string]Provider{}
	}
	for _, preset := range provider.Presets() {
		p, named := c.Providers[preset.Name]
		p.implied = !named
		p.BaseURL = cmp.Or(Address(c.env[preset.AddressEnv]), p.BaseURL)
		switch preset.Name {
		case "gemini":
			p.Model = strings.TrimPrefix(cmp.Or(c.env["GEMINI_MODEL"], p.Model), "gemini/")
		case provider.Ollama:
			// The variable is the server's, so a value that is no number is not our error.
			if tokens, err := strconv.Atoi(c.env["OLLAMA_CONTEXT_LENGTH"]); err == nil && tokens > 0 {
				p.Context = tokens
			}
		case provider.ClaudeCLI:
			p.env = c.claudeEnv()
		}
		c.Providers[preset.Name] = p
	}
	for name, p := range c.Providers {
		p.APIKey = cmp.Or(c.env[p.keyVariable(name)], p.APIKey)
		c.Providers[name] = p
	}
}

// localTimeout is the default call_timeout of a local server, which is silent while it
// reads a prompt on a CPU, and while it works on the requests ahead in its queue.
const localTimeout = 20 * time.Minute

// Servers lists the model servers in the order in which they take bare model
// ids: openai, those of the YAML file by name, then the other presets.
func (s *Settings) Servers() []provider.Server {
	names := []string{"openai"}
	for _, name := range slices.Sorted(maps.Keys(s.Providers)) {
		if name != "openai" && !s.Providers[name].implied {
			names = append(names, name)
		}
	}
	for _, preset := range provider.Presets() {
		if !slices.Contains(names, preset.Name) {
			names = append(names, preset.Name)
		}
	}
	var servers []provider.Server
	for _, name := range names {
		p, keyless := s.Providers[name], provider.PresetFor(name).Keyless
		if p.APIKey == "" && p.BaseURL == "" && !keyless {
			continue
		}
		server := provider.Server{
			Name: name, BaseURL: string(p.BaseURL), APIKey: p.APIKey, KeyEnv: p.KeyEnv, API: p.API,
			Model: p.Model, Context: p.Context, ModelContext: map[string]int{}, Env: p.env,
			// A lone ANTHROPIC_BASE_URL or OLLAMA_HOST may be meant for another program.
			ByPrefixOnly: p.implied && name != "openai" && (keyless || p.APIKey == ""),
		}
		if !s.Limits.Written.CallTimeout {
			server.LocalTimeout = localTimeout
		}
		for id, model := range p.Models {
			server.ModelContext[id] = model.Context
		}
		servers = append(servers, server)
	}
	return servers
}

// NamedModels lists the models that the settings name, the default one first.
func (s *Settings) NamedModels() []string {
	named := slices.Concat([]string{s.Model, s.SmartModel, s.FastModel}, slices.Sorted(maps.Values(s.Agents)), s.Fallback)
	return slices.DeleteFunc(named, func(model string) bool { return model == "" })
}

// HasClaude says whether claude-cli has its program.
func (s *Settings) HasClaude() bool {
	return provider.FindClaude(s.Providers[provider.ClaudeCLI].env) != ""
}

// ClaudeToken is the variable that logs the claude program in without a home folder.
const ClaudeToken = "CLAUDE_CODE_OAUTH_TOKEN"

// claudeEnv is all that the claude program sees of the environment. It lacks
// ANTHROPIC_API_KEY, which would be billed in place of the subscription.
func (c *Config) claudeEnv() []string {
	var env []string
	for _, name := range []string{
		"PATH", "HOME", "USER", "LANG", "TMPDIR", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", ClaudeToken,
		"HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "NODE_EXTRA_CA_CERTS",
	} {
		// The working folder may not choose the program, its settings or its proxy.
		if value := c.env[name]; value != "" && (name == ClaudeToken || !slices.Contains(c.fromWorkDir, name)) {
			env = append(env, name+"="+value)
		}
	}
	return env
}
