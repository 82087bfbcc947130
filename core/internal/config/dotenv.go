package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"aiflow/core/internal/provider"
)

func (c *Config) readEnvFiles() error {
	if err := c.readCredentials(); err != nil {
		return err
	}
	var untrusted, beside environment
	var err error
	if c.WorkDir != c.Dir() {
		if untrusted, err = c.readWorkingFolder(filepath.Join(c.WorkDir, ".env")); err != nil {
			return err
		}
	}
	if c.Path != "" {
		if beside, err = ReadDotenv(filepath.Join(c.Dir(), ".env")); err != nil {
			return err
		}
	}
	c.merge(untrusted, beside)
	return nil
}

// merge adds both files to the environment. The working folder may be a
// stranger's, so an address from there gets only the key from that same file.
func (c *Config) merge(untrusted, beside environment) {
	// isolate drops the key's other sources, and returns what is left of the YAML file's.
	isolate := func(address, key, inYAML string) string {
		if untrusted[address] == "" || c.env[address] != "" {
			return inYAML
		}
		if untrusted[key] == "" && c.env[key]+beside[key]+inYAML != "" {
			c.Notes = append(c.Notes, fmt.Sprintf(
				"%s comes from .env in the working folder, so it gets no %s from anywhere else", address, key))
		}
		delete(c.env, key)
		delete(beside, key)
		return ""
	}
	for _, preset := range provider.Presets() {
		p, named := c.Providers[preset.Name]
		if p.APIKey = isolate(preset.AddressEnv, p.keyVariable(preset.Name), p.APIKey); named {
			c.Providers[preset.Name] = p
		}
	}
	c.Telegram.Token = isolate("TELEGRAM_API_URL", "TELEGRAM_BOT_TOKEN", c.Telegram.Token)
	isolate("GITHUB_API_URL", "GITHUB_TOKEN", "")
	isolate("GITLAB_URL", "GITLAB_TOKEN", "")
	isolate("GITEA_URL", "GITEA_TOKEN", "")
	isolate(databaseVariable, "PGPASSWORD", "")
	for _, access := range traceAccesses() {
		if i := slices.IndexFunc(access.addresses, func(name string) bool {
			return strings.TrimSpace(c.env[name]+untrusted[name]+beside[name]) != ""
		}); i >= 0 {
			for _, key := range access.keys {
				isolate(access.addresses[i], key, "")
			}
		}
	}

	for name, value := range untrusted {
		if c.env[name] == "" && strings.TrimSpace(value) != "" {
			c.fromWorkDir = append(c.fromWorkDir, name)
		}
		c.env.fill(name, value)
	}
	for name, value := range beside {
		c.env.fill(name, value)
	}
}

// readCredentials takes each of systemd's credentials as the variable of its name.
func (c *Config) readCredentials() error {
	dir := c.env["CREDENTIALS_DIRECTORY"]
	if dir == "" {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return fmt.Errorf("read systemd credentials: %w", err)
	}
	for _, entry := range entries {
		value, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return fmt.Errorf("read systemd credentials: %w", err)
		}
		c.env.fill(entry.Name(), string(value))
	}
	return nil
}

func (c *Config) readWorkingFolder(path string) (environment, error) {
	// A Python virtual environment is often a folder of this name.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		if !c.mayBeTracked(path) {
			return ReadDotenv(path)
		}
		c.Notes = append(c.Notes, path+" is ignored: git tracks it, or could not say that it does not")
	}
	return nil, nil
}

func (c *Config) mayBeTracked(path string) bool {
	for dir := filepath.Dir(path); ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			break
		}
		if dir == filepath.Dir(dir) {
			return false
		}
	}
	// The file system monitor is a program that the repository's config names.
	git := exec.Command("git", "-c", "core.fsmonitor=false", "ls-files", "--", ":(icase).env")
	git.Dir = filepath.Dir(path)
	git.Env = []string{"HOME=" + c.env["HOME"], "SUDO_UID=" + c.env["SUDO_UID"]}
	listed, err := git.Output()
	return err != nil || len(listed) > 0
}

// ReadDotenv reads a .env file, in which a dollar sign is only a dollar sign.
// A missing file is an empty one.
func ReadDotenv(path string) (map[string]string, error) {
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	values, ok := parseDotenv(text)
	if !ok {
		return nil, fmt.Errorf("%s:%d: expected NAME=value, with nothing before the name and any quotes closed", path, firstBadLine(text))
	}
	return values, nil
}

// parseDotenv returns no error, since the parser's quotes the rest of the file, secrets and all.
func parseDotenv(text string) (values map[string]string, ok bool) {
	// The parser would expand $NAME inside a secret, and has no switch for it.
	const dollar = "\uE024"
	values, err := godotenv.Unmarshal(strings.ReplaceAll(text, "$", dollar) + "\n")
	for name, value := range values {
		// It takes the "set NAME" of a Windows script for a name.
		if strings.Contains(name, " ") {
			return nil, false
		}
		values[name] = strings.ReplaceAll(value, dollar, "$")
	}
	return values, err == nil
}

func firstBadLine(text string) int {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if _, ok := parseDotenv(line); !ok {
			return i + 1
		}
	}
	return len(lines)
}
