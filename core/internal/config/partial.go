package config

import (
	"cmp"
	"os"

	"aiflow/core/guard"
)

// LoadPartial returns what can still be had when Load fails, so that the owner can be told: the
// variables, and the keys of the YAML file that come before the fault. It is fit for nothing else.
func LoadPartial(src Source) *Config {
	dir, _ := os.Getwd()
	c := &Config{Settings: defaults(), WorkDir: dir, env: parseEnviron(src.Env)}
	// Each step does as much as it can.
	_ = cmp.Or(c.find(src.Path), c.readFile(src.Sections), c.readEnvFiles(), c.applyEnv(), c.resolve())
	c.mask = guard.NewMasker(c.secrets())
	return c
}

// FallbackStateDir is the state folder that holds if the YAML file names none, or cannot be read.
func (c *Config) FallbackStateDir() string {
	return cmp.Or(c.env["AIFLOW_STATE_DIR"], c.defaultStateDir())
}
