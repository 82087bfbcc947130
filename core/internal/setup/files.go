package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/goccy/go-yaml"

	"aiflow/core/internal/config"
)

func (w *Wizard) variable(name string) string {
	for _, entry := range slices.Backward(w.Env) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

func (w *Wizard) choosePath() error {
	w.Path = cmp.Or(w.Path, w.variable("AIFLOW_CONFIG"))
	if w.Path == "" {
		w.Path = config.UserPath(w.Env)
		if _, err := user.Lookup(serviceUser); os.Geteuid() == 0 && (err == nil || w.variable("SUDO_USER") != "") {
			w.Path = config.SystemPath
		}
	}
	w.system = w.Path == config.SystemPath
	existing, _ := os.Stat(w.Path)
	switch {
	case w.Path == "":
		return UsageError{errors.New("there is no home folder for the config: give --config")}
	case w.Timer && !w.system:
		return UsageError{errors.New("--timer sets up a system unit, so it needs sudo")}
	case existing == nil || w.Force:
		return nil
	case w.Ask != nil:
		answer, err := w.Ask(w.Path+" is there already. Replace it, keeping a copy? [y/N] ", false)
		if err != nil || strings.HasPrefix(strings.ToLower(answer), "y") {
			return err
		}
	}
	return UsageError{fmt.Errorf("%s is there already: edit it, or replace it with --force", w.Path)}
}

// document is the part of the config that init writes.
type document struct {
	Model      string          `yaml:"model,omitempty"`
	Prices     map[string]rate `yaml:"prices,omitempty"`
	Timezone   string          `yaml:"timezone,omitempty"`
	AllowHosts []string        `yaml:"allow_hosts,omitempty"`
	Search     config.Search   `yaml:"search,omitempty"`
	Telegram   struct {
		ChatID     int64   `yaml:"chat_id,omitempty"`
		AllowUsers []int64 `yaml:"allow_users,omitempty"`
	} `yaml:"telegram,omitempty"`
	Schedules []daily `yaml:"schedules,omitempty"`
}

type daily struct {
	Cron string `yaml:"cron"`
	Run  string `yaml:"run"`
}

func (w *Wizard) write(context.Context) error {
	found := w.runner.Services().Config
	doc := document{Model: w.Model, Prices: w.prices, Timezone: w.Timezone, AllowHosts: found.AllowHosts, Search: w.addresses}
	doc.Telegram.ChatID, doc.Telegram.AllowUsers = w.ChatID, w.allowed
	for _, parser := range w.Flows {
		if !w.Timer {
			doc.Schedules = append(doc.Schedules, daily{Cron: w.At, Run: parser.Command().Family})
		}
	}
	parts := []string{"# aiflow's settings. Secrets are in .env, beside this file.\n# `aiflow doctor` checks them, and SIGHUP has the daemon read them again.\n"}
	for _, part := range []any{doc, w.sections} {
		encoded, err := yaml.MarshalWithOptions(part, yaml.IndentSequence(true))
		if err != nil {
			return err
		}
		if string(encoded) != "{}\n" {
			parts = append(parts, string(encoded))
		}
	}
	if len(w.targets) > 0 {
		parts = append(parts, w.destinationsSection())
	}

	envPath := filepath.Join(filepath.Dir(w.Path), ".env")
	changes := w.modelSecrets()
	maps.Copy(changes, w.searchEnv)
	maps.Copy(changes, map[string]string{
		"TELEGRAM_BOT_TOKEN": w.Token, "TELEGRAM_API_URL": string(found.Telegram.APIURL),
		// These would beat what the YAML file now says.
		"AIFLOW_MODEL": "", "CURATOR_MODEL": "", "TELEGRAM_CHAT_ID": "",
	})
	for _, parser := range w.Flows {
		for _, name := range parser.Command().Variables() {
			changes[name] = ""
		}
	}
	for _, target := range w.given {
		changes[target.Variable()] = ""
	}
	for _, target := range w.targets {
		changes[target.Variable()] = target.Address
	}
	secrets, err := dotenv(envPath, changes)
	if err != nil {
		return err
	}
	if err := w.install(envPath, secrets); err != nil {
		return err
	}
	return w.install(w.Path, strings.Join(parts, "\n"))
}

// dotenv returns a .env file with these variables set, or if empty removed, and
// its others kept.
func dotenv(path string, changes map[string]string) (string, error) {
	values, err := config.ReadDotenv(path)
	if err != nil {
		return "", err
	}
	if values == nil {
		values = map[string]string{}
	}
	maps.Copy(values, changes)
	var text strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch value := values[name]; {
		case strings.ContainsAny(value, "\\\"'# \n"):
			fmt.Fprintf(&text, "%s=\"%s\"\n", name, escape.Replace(value))
		case value != "":
			fmt.Fprintf(&text, "%s=%s\n", name, value)
		}
	}
	return text.String(), nil
}

// install writes a file that only its owner and the service can read, and
// keeps what was there.
func (w *Wizard) install(path, text string) error {
	dir, fresh := filepath.Dir(path), path+".new"
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(fresh, []byte(text), 0o600); err != nil {
		return err
	}
	if service, err := user.Lookup(serviceUser); err == nil && w.system {
		group, err := strconv.Atoi(service.Gid)
		if err := cmp.Or(err, os.Chown(dir, 0, group), os.Chmod(dir, 0o750), os.Chown(fresh, 0, group), os.Chmod(fresh, 0o640)); err != nil {
			return err
		}
	}
	kept := path + time.Now().Format(".2006-01-02-150405")
	if err := os.Rename(path, kept); err == nil {
		w.say("Kept the old file as %s.", kept)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.Rename(fresh, path); err != nil {
		return err
	}
	w.say("Wrote %s.", path)
	return nil
}
