package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// An environment holds only variables that have a value: an empty one is unset.
type environment map[string]string

func parseEnviron(entries []string) environment {
	env := environment{}
	for _, entry := range entries {
		name, value, _ := strings.Cut(entry, "=")
		delete(env, name)
		env.fill(name, value)
	}
	return env
}

// fill sets a variable unless a stronger source already has.
func (e environment) fill(name, value string) {
	if value = strings.TrimSpace(value); value != "" && e[name] == "" {
		e[name] = value
	}
}

func (e environment) xdg(variable, underHome string) string {
	switch {
	case e[variable] != "":
		return filepath.Join(e[variable], "aiflow")
	case e["HOME"] != "":
		return filepath.Join(e["HOME"], underHome, "aiflow")
	}
	return ""
}

func (e environment) userPath() string {
	underHome := ".config"
	if runtime.GOOS == "darwin" {
		underHome = "Library/Application Support"
	}
	dir := e.xdg("XDG_CONFIG_HOME", underHome)
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, "config.yaml")
}

// List splits a comma-separated value.
func List(value string) []string {
	var items []string
	for item := range strings.SplitSeq(value, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (c *Config) applyEnv() error {
	env := c.env
	for _, name := range []string{"OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GEMINI_BASE_URL", "TELEGRAM_API_URL"} {
		if err := Address(env[name]).check(); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	c.Model = cmp.Or(env["AIFLOW_MODEL"], env["CURATOR_MODEL"], c.Model)
	c.FastModel = cmp.Or(env["FAST_MODEL"], c.FastModel)
	c.SmartModel = cmp.Or(env["SMART_MODEL"], c.SmartModel)
	c.EmbeddingModel = cmp.Or(env["EMBEDDING_MODEL"], c.EmbeddingModel)
	c.VisionModel = cmp.Or(env["VISION_MODEL"], c.VisionModel)
	c.TranscriptionModel = cmp.Or(env["TRANSCRIPTION_MODEL"], c.TranscriptionModel)
	c.StateDir = cmp.Or(Path(env["AIFLOW_STATE_DIR"]), c.StateDir)
	if hosts := List(env["AIFLOW_ALLOW_HOSTS"]); hosts != nil {
		c.AllowHosts = hosts
	}

	c.Contact = cmp.Or(Contact(env["AIFLOW_CONTACT"]), c.Contact)
	if err := c.Contact.check(); err != nil {
		return fmt.Errorf("AIFLOW_CONTACT: %w", err)
	}

	c.applyProviderEnv()
	if err := c.applyDatabaseEnv(); err != nil {
		return err
	}

	c.Telegram.Token = cmp.Or(env["TELEGRAM_BOT_TOKEN"], c.Telegram.Token)
	c.Telegram.APIURL = cmp.Or(Address(env["TELEGRAM_API_URL"]), c.Telegram.APIURL)
	if id := env["TELEGRAM_CHAT_ID"]; id != "" {
		var err error
		if c.Telegram.ChatID, err = strconv.ParseInt(id, 10, 64); err != nil {
			return fmt.Errorf("TELEGRAM_CHAT_ID: expected a chat's number, such as 123456789; `aiflow init` finds yours")
		}
	}
	return nil
}
