// Package config reads the owner's settings.
//
// The environment beats systemd's credentials, which beat .env in the working
// folder, which beats .env beside the YAML file, which beats the YAML file.
// Nothing here reads the process's own environment: it is passed in.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
	_ "time/tzdata" // a small server or a container may have no zone files

	"github.com/goccy/go-yaml/ast"

	"aiflow/core/guard"
)

// Where a system-wide install keeps its files.
const (
	SystemPath     = "/etc/aiflow/config.yaml"
	systemStateDir = "/var/lib/aiflow"
)

// A Config is a checked set of settings. It does not change once loaded.
type Config struct {
	Settings
	// Path is the YAML file, or empty when there is none.
	Path string
	// WorkDir is what paths in flags and variables are relative to.
	WorkDir string
	Zone    *time.Location
	Traces  Traces
	// Database is the address of PostgreSQL, with its password, or empty for SQLite.
	Database string
	// Notes name whatever was found but not used.
	Notes []string
	// Stored are the values from commands that are in force, and Ignored the faults of the others.
	Stored  Stored
	Ignored map[string]Fault

	env      environment
	sections map[string]ast.Node
	anchors  map[string]ast.Node
	written  map[string]bool
	// flowSecrets are those in the flows' sections.
	flowSecrets []string
	mask        *guard.Masker
}

// A Source says where settings come from.
type Source struct {
	// Path is the YAML file named on the command line, if any.
	Path string
	// Env holds KEY=value entries.
	Env []string
	// Sections are the keys that each flow reads, by the flow's name. Load
	// decodes into them, only to find mistakes early.
	Sections map[string]Fields
}

// Load reads and checks every setting. Its errors name the file, the line and
// the key, and never show a secret.
func Load(src Source) (*Config, error) {
	c, err := read(src)
	if err = cmp.Or(err, c.readTraces()); err != nil {
		return nil, err
	}
	return c, nil
}

// LoadPartial returns what can still be had when Load fails, so that the owner can be told: the
// variables, and the good keys of a YAML file that parses. It is fit for nothing else.
func LoadPartial(src Source) *Config {
	c, _ := read(src)
	return c
}

// read does as much of each step as it can, and returns the first error.
func read(src Source) (*Config, error) {
	dir, err := os.Getwd()
	if err != nil {
		err = fmt.Errorf("find the working folder: %w", err)
	}
	c := &Config{Settings: defaults(), WorkDir: dir, env: parseEnviron(src.Env)}
	err = cmp.Or(err, c.find(src.Path), c.readFile(src.Sections), c.readEnvFiles(), c.applyEnv(), c.applyTargetEnv(), c.resolve())
	c.mask = guard.NewMasker(c.secrets())
	return c, err
}

// Env returns a variable from the environment or a .env file.
func (c *Config) Env(name string) string { return c.env[name] }

// Dir is the folder of the YAML file, or empty when there is none.
func (c *Config) Dir() string {
	if c.Path == "" {
		return ""
	}
	return filepath.Dir(c.Path)
}

// Private lists the state folder and the files that settings are read from.
func (c *Config) Private() []string {
	paths := []string{string(c.StateDir), filepath.Join(c.WorkDir, ".env")}
	if c.Path != "" {
		paths = append(paths, c.Path, filepath.Join(c.Dir(), ".env"))
	}
	if dir := c.env["CREDENTIALS_DIRECTORY"]; dir != "" {
		paths = append(paths, dir)
	}
	return paths
}

// UserPath is where a user's own YAML file belongs, or empty without a home.
func UserPath(env []string) string { return parseEnviron(env).userPath() }

// find runs before any .env is read, so a stranger's checkout cannot choose
// the YAML file.
func (c *Config) find(named string) error {
	if named = cmp.Or(named, c.env["AIFLOW_CONFIG"]); named != "" {
		var err error
		c.Path, err = filepath.Abs(named)
		return err
	}
	for _, path := range []string{c.env.userPath(), SystemPath} {
		_, err := os.Stat(path)
		if err == nil {
			c.Path = path
			return nil
		}
		if path == SystemPath && errors.Is(err, fs.ErrPermission) {
			c.Notes = append(c.Notes, path+" is not readable: use sudo to work with the daemon's settings and history")
		}
	}
	return nil
}

func (c *Config) resolve() (err error) {
	if c.Zone, err = c.Timezone.Or(time.Local); err != nil {
		return err
	}
	dir := cmp.Or(string(c.StateDir), c.defaultStateDir())
	if dir == "" {
		return errors.New("there is no home folder to keep the history in: set AIFLOW_STATE_DIR")
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return fmt.Errorf("state folder: %w", err)
	}
	c.StateDir = Path(dir)
	return nil
}

func (c *Config) defaultStateDir() string {
	if dirs := filepath.SplitList(c.env["STATE_DIRECTORY"]); len(dirs) > 0 {
		return dirs[0]
	}
	if c.Path == SystemPath && os.Geteuid() == 0 {
		if _, err := os.Stat(systemStateDir); err == nil {
			return systemStateDir
		}
	}
	return c.env.xdg("XDG_STATE_HOME", ".local/state")
}

// FallbackStateDir is the state folder that holds if the YAML file names none, or cannot be read.
func (c *Config) FallbackStateDir() string {
	return cmp.Or(c.env["AIFLOW_STATE_DIR"], c.defaultStateDir())
}
