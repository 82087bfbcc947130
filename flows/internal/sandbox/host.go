package sandbox

import (
	"cmp"
	"context"
	"encoding/pem"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"aiflow/core/child"
)

// npmSettings are the host's, each source beating those before it, as in npm.
func npmSettings() map[string]string {
	home, _ := os.UserHomeDir()
	variables := settingsIn("npm_config_")
	paths := []string{"/etc/npmrc", "/usr/etc/npmrc", "/usr/local/etc/npmrc"}
	if node, err := exec.LookPath("node"); err == nil {
		paths = append(paths, filepath.Join(node, "../../etc/npmrc"))
	}
	settings := map[string]string{}
	for _, path := range append(paths, variables["globalconfig"], cmp.Or(variables["userconfig"], filepath.Join(home, ".npmrc"))) {
		for line := range strings.Lines(readText(path)) {
			if key, value, ok := strings.Cut(line, "="); ok {
				settings[strings.TrimSpace(key)] = strings.Trim(value, " \t\r\n\"'")
			}
		}
	}
	maps.Copy(settings, variables)
	return settings
}

// pipSettings are those that apply to the host's `pip install`.
func pipSettings() map[string]string {
	home, _ := os.UserHomeDir()
	sections := map[string]map[string]string{"[global]": {}, "[install]": {}}
	paths := []string{
		"/etc/xdg/pip/pip.conf", "/etc/pip.conf", filepath.Join(home, ".pip/pip.conf"),
		filepath.Join(home, "Library/Application Support/pip/pip.conf"),
		filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "pip/pip.conf"),
	}
	if venv := os.Getenv("VIRTUAL_ENV"); venv != "" {
		paths = append(paths, filepath.Join(venv, "pip.conf"))
	}
	for _, path := range append(paths, os.Getenv("PIP_CONFIG_FILE")) {
		readINI(readText(path), sections)
	}
	settings := sections["[global]"]
	maps.Copy(settings, sections["[install]"])
	maps.Copy(settings, settingsIn("pip_"))
	return settings
}

// readINI fills the given sections. An indented line continues the value above it.
func readINI(text string, sections map[string]map[string]string) {
	var section map[string]string
	var key string
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		switch split := strings.IndexAny(trimmed, "=:"); {
		case strings.HasPrefix(trimmed, "["):
			section, key = sections[trimmed], ""
		case section == nil || trimmed == "" || trimmed[0] == '#' || trimmed[0] == ';':
		case key != "" && line[0] != trimmed[0]:
			section[key] += " " + trimmed
		case split > 0:
			key = settingName(strings.TrimSpace(trimmed[:split]))
			section[key] = strings.TrimSpace(trimmed[split+1:])
		}
	}
}

// settingsIn returns the variables that have the prefix, in any case, by their setting's name.
func settingsIn(prefix string) map[string]string {
	settings := map[string]string{}
	for _, entry := range os.Environ() {
		key, value, _ := strings.Cut(entry, "=")
		if name, ok := strings.CutPrefix(strings.ToLower(key), prefix); ok && value != "" {
			settings[settingName(name)] = value
		}
	}
	return settings
}

func settingName(key string) string { return strings.ReplaceAll(strings.ToLower(key), "_", "-") }

// cargoConfig is the part of cargo's settings that says where crates come from.
type cargoConfig struct {
	Source     map[string]cargoSource   `toml:"source,omitempty"`
	Registries map[string]cargoRegistry `toml:"registries,omitempty"`
}

type cargoSource struct {
	ReplaceWith string `toml:"replace-with,omitempty"`
	Registry    string `toml:"registry,omitempty"`
}

type cargoRegistry struct {
	Index string `toml:"index"`
}

func cargoHome() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo"))
}

// cargoSettings returns the host's registries on the web, and the path of its CA roots.
func cargoSettings() (config cargoConfig, roots string) {
	var host struct {
		Source     map[string]cargoSource
		Registries map[string]cargoRegistry
		HTTP       struct{ CAInfo string }
	}
	host.Registries = map[string]cargoRegistry{}
	text := cmp.Or(readText(filepath.Join(cargoHome(), "config")), readText(filepath.Join(cargoHome(), "config.toml")))
	_ = toml.Unmarshal([]byte(text), &host) // The host's cargo cannot use a broken file either.
	for key, value := range settingsIn("cargo_registries_") {
		if name, ok := strings.CutSuffix(key, "-index"); ok {
			host.Registries[name] = cargoRegistry{value}
		}
	}

	config = cargoConfig{map[string]cargoSource{}, map[string]cargoRegistry{}}
	for name, registry := range host.Registries {
		if index := cargoIndex(registry.Index); index != "" {
			config.Registries[name] = cargoRegistry{index}
		}
	}
	for name, source := range host.Source {
		next := host.Source[source.ReplaceWith]
		if cargoIndex(next.Registry) == "" && config.Registries[source.ReplaceWith].Index == "" {
			source.ReplaceWith = ""
		}
		if source.Registry = cargoIndex(source.Registry); source != (cargoSource{}) {
			config.Source[name] = source
		}
	}
	return config, host.HTTP.CAInfo
}

// cargoIndex returns the address of an index without credentials, or "".
func cargoIndex(index string) string {
	address := strings.TrimPrefix(index, "sparse+")
	if u := parseRegistry(address); u != nil {
		return strings.TrimSuffix(index, address) + u.String()
	}
	return ""
}

// cargoFiles are for every command, since cargo files its downloads by their registry.
func cargoFiles() []ownFile {
	config, _ := cargoSettings()
	if len(config.Source)+len(config.Registries) == 0 {
		return nil
	}
	text, _ := toml.Marshal(config) // Maps of strings cannot fail.
	return []ownFile{{cargoConfigPath, string(text)}}
}

// certificates joins those in the files, and leaves out any key that lies with them.
func certificates(paths []string) string {
	var bundle strings.Builder
	seen := map[string]bool{}
	for _, path := range paths {
		for block, rest := pem.Decode([]byte(readText(path))); block != nil; block, rest = pem.Decode(rest) {
			if block.Type == "CERTIFICATE" && !seen[string(block.Bytes)] {
				seen[string(block.Bytes)] = true
				bundle.Write(pem.EncodeToMemory(block))
			}
		}
	}
	return bundle.String()
}

// readText returns "" for a file that cannot be read.
func readText(path string) string {
	text, _ := os.ReadFile(path)
	return strings.TrimPrefix(string(text), "\uFEFF")
}

// ask returns the lines that a program of the host prints, or none. It runs outside
// every project, so that no repository chooses what is run.
func ask(ctx context.Context, name string, args ...string) []string {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	defer child.Tie(cmd).Release()
	cmd.Dir, cmd.WaitDelay = "/", time.Second
	out, err := cmd.Output()
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
}

// glob returns the paths in dir that match one of the patterns.
func glob(dir string, patterns ...string) (paths []string) {
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(dir)
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(literal, pattern))
		paths = append(paths, found...)
	}
	return paths
}
