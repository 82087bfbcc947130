package config

import (
	"cmp"
	"os"
	"regexp"
	"strconv"

	"aiflow/core/guard"
)

// Salvage returns what can still be had when Load fails, so that the owner can
// be told: the variables, and from the YAML file the keys before the fault and
// the chat's id. It is fit for nothing else.
func Salvage(src Source) *Config {
	dir, _ := os.Getwd()
	c := &Config{Settings: defaults(), WorkDir: dir, env: parseEnviron(src.Env)}
	// Each step does as much as it can.
	_ = cmp.Or(c.find(src.Path), c.readFile(src.Sections), c.readEnvFiles(), c.applyEnv(), c.resolve())
	c.mask = guard.NewMasker(c.secrets())
	text, _ := readText(c.Path)
	if match := regexp.MustCompile(`(?m)^[^#\n]*\bchat_id: *["']?(-?\d+)`).FindStringSubmatch(text); match != nil && c.Telegram.ChatID == 0 {
		c.Telegram.ChatID, _ = strconv.ParseInt(match[1], 10, 64)
	}
	return c
}
