package compose

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/sandbox"
)

// File is the only compose file that is read: an override could be a model's work.
const File = "compose.yaml"

// An Engine runs compose projects.
type Engine struct {
	// Command starts the compose tool, as in "docker compose" or "podman-compose".
	Command []string
	// timeout, unless zero, takes the place of answerTime.
	timeout time.Duration
}

// Find returns the owner's command (build.compose) if there is one. Else it is the compose
// tool of the sandbox's engine, if that is podman or docker, or of the first that has one.
// Its error says what to install, and comes with an Engine that is fit for UpCommand.
func Find(ctx context.Context, command []string, s sandbox.Settings) (Engine, error) {
	if len(command) > 0 {
		if _, err := exec.LookPath(command[0]); err != nil {
			return Engine{Command: command}, fmt.Errorf("build.compose: %w", err)
		}
		return Engine{Command: command}, nil
	}
	switch s.Backend {
	case "podman":
		return podman(s.ContainerEngineArgs)
	case "docker":
		return docker(ctx, s.ContainerEngineArgs)
	}
	// Podman comes first, since it is found with no process started.
	if e, err := podman(nil); err == nil {
		return e, nil
	}
	e, err := docker(ctx, nil)
	if err != nil {
		err = errors.New("there is no compose tool: install podman and podman-compose, or Docker with its compose plugin, or set build.compose")
	}
	return e, err
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func podman(engineArgs []string) (Engine, error) {
	e := Engine{Command: []string{"podman-compose"}}
	if len(engineArgs) > 0 {
		e.Command = append(e.Command, "--podman-args="+snip.Shell(engineArgs...))
	}
	if !installed("podman") || !installed("podman-compose") {
		return e, errors.New("install podman and podman-compose, or set build.compose")
	}
	return e, nil
}

// docker does not ask whether the daemon runs.
func docker(ctx context.Context, engineArgs []string) (Engine, error) {
	e := Engine{Command: slices.Concat([]string{"docker"}, engineArgs, []string{"compose"})}
	if _, err := run(ctx, 10*time.Second, slices.Concat(e.Command, []string{"version"})); err != nil {
		return e, errors.New("install Docker with its compose plugin, or set build.compose")
	}
	return e, nil
}

// words puts a prefix on the project, so that it cannot take the place of one of the owner's.
func (e Engine) words(dir, project string, args ...string) []string {
	return slices.Concat(e.Command, []string{"-f", filepath.Join(dir, File), "-p", "aiflow-" + project}, args)
}

// UpCommand is the one line of shell that builds and starts the project in dir.
func (e Engine) UpCommand(dir, project string) string {
	return snip.Shell(e.words(dir, project, "up", "-d", "--build", "--force-recreate")...)
}
