package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// Where a command finds things, whatever the backend. /tmp is empty and writable,
// and holds HOME.
const (
	WorkDir  = "/work"
	CacheDir = "/cache"
	// OutDir starts empty. The files that a command leaves there are in its Result.
	OutDir = "/out"
	// CopyMark names a file that marks its folder, in WorkDir, as a copy of something in the cache.
	// A backend need not bring such a folder back.
	CopyMark = ".aiflow-copy"
	// SelfPath is aiflow's own program, for a Command with Self.
	SelfPath = "/aiflow/aiflow"
)

// ErrUnavailable is matched by every error that says that the backend does not
// work here. Its text names the fix.
var ErrUnavailable = errors.New("no sandbox works here")

// Settings are the config's sandbox section. Embed them in a job. The zero value
// is bubblewrap, with limits sized from the machine.
type Settings struct {
	// Backend is bubblewrap, podman, docker or e2b.
	Backend string `config:"sandbox.backend"`
	// MaxMemory, MaxDisk, MaxCache and MaxOutput are sizes, such as "700MiB".
	MaxMemory string `config:"sandbox.memory"`
	MaxDisk   string `config:"sandbox.disk"`
	MaxCache  string `config:"sandbox.cache_size"`
	MaxOutput string `config:"sandbox.output"`
	// MaxProcesses counts threads too.
	MaxProcesses int           `config:"sandbox.processes"`
	MaxTime      time.Duration `config:"sandbox.timeout"`
	// ExtraMounts are further folders of the host that commands may read.
	ExtraMounts []string `config:"sandbox.mounts"`
	// ExtraRegistries are further hosts that an install may reach, by name or by URL.
	ExtraRegistries []string `config:"sandbox.registries"`
	ContainerSettings
	E2BSettings
}

// A Command is a script and its surroundings.
type Command struct {
	// Script is run by /bin/sh, in WorkDir.
	Script string
	// Env holds KEY=value entries, beside PATH and what the toolchains need. GOFLAGS
	// and NODE_OPTIONS add to the sandbox's own; any other entry replaces its namesake.
	Env []string
	// Dir is a throwaway folder of the host, which the command sees as WorkDir.
	// Afterwards it holds what the command left, and the caller can read and remove all of it.
	Dir string
	// Cache is a folder of the host that the command sees as CacheDir. It may be "".
	// Run makes it, and an install first empties it when it is past its cap.
	// Its lock is the file beside it, Cache+".lock".
	Cache string
	// Install lets the command write to Cache and reach the package registries.
	Install bool
	// Self provides SelfPath.
	Self bool
	// Timeout, unless zero, takes the place of the configured time limit.
	Timeout time.Duration
}

// A Limit is one of the bounds on a command.
type Limit string

// The limits at which a command is stopped.
const (
	Time      Limit = "time"
	Memory    Limit = "memory"
	Processes Limit = "processes"
	Disk      Limit = "disk"
	Output    Limit = "output"
)

// A Result is how a command ended.
type Result struct {
	// ExitCode is never 0 for a command that was stopped.
	ExitCode int `json:"exit_code"`
	// Output is stdout and stderr together, as valid UTF-8. Past 64 KiB it keeps the start
	// and the end. If the command was stopped, its last line names the limit and the setting.
	Output string `json:"output"`
	// Stopped is the limit that ended the command, or "".
	Stopped Limit `json:"stopped,omitempty"`
	// Files are the regular files directly in OutDir, by name: 32 MiB at most in all.
	Files map[string][]byte `json:"files,omitempty"`
	// Took is how long the command ran.
	Took time.Duration `json:"took"`
}

// A backend is one way of confining a command.
type backend interface {
	// run returns once nothing of the command is left, with ExitCode and Files set.
	// When ctx ends it kills the command, and may then return any error.
	run(ctx context.Context, j *job) (Result, error)
}

// A Sandbox runs commands, each in fresh surroundings. It is safe for concurrent use.
type Sandbox struct {
	backend  backend
	limits   limits
	settings Settings
}

// Open returns the configured sandbox once a test command has run in it. No command
// will see the private paths, even where they lie within a toolchain's folder.
func Open(ctx context.Context, s Settings, private []string) (*Sandbox, error) {
	l, err := s.limits(usableMemory())
	if err := errors.Join(err, checkRegistries(s.ExtraRegistries)); err != nil {
		return nil, err
	}
	box := &Sandbox{limits: l, settings: s}
	switch cmp.Or(s.Backend, "bubblewrap") {
	case "bubblewrap":
		box.backend, err = openBubblewrap(ctx, s, private)
	case "podman", "docker":
		box.backend, err = openContainer(ctx, s, private)
	case "e2b":
		box.backend, err = openE2B(s)
	default:
		err = fmt.Errorf("sandbox.backend is %q: choose bubblewrap, podman, docker or e2b", s.Backend)
	}
	if err != nil {
		return nil, err
	}
	if err := box.checkWorks(ctx); err != nil {
		return nil, err
	}
	return box, nil
}
