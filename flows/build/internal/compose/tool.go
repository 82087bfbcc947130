package compose

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"aiflow/core/child"
)

const keptBytes = 4000

// run returns the end of what the tool printed, also if it fails.
func run(ctx context.Context, limit time.Duration, words []string, env ...string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%s took more than %s", words[0], limit))
	defer cancel()
	var output tail
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(toolEnv(os.Environ()), env...), &output, &output
	// The work is done by the tool's children, so they are stopped with it.
	group := child.Tie(cmd)
	defer group.Release()
	cmd.Cancel, cmd.WaitDelay = func() error { return group.Signal(syscall.SIGTERM) }, 5*time.Second
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return output.String(), context.Cause(ctx)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return output.String(), fmt.Errorf("%s: %w", words[0], err)
	}
	// podman-compose 1.0 always exits with 0, but its last line is podman's status.
	if failed := regexp.MustCompile(`exit code: (-?[1-9]\d*)$`).FindStringSubmatch(output.String()); failed != nil {
		return output.String(), fmt.Errorf("podman: exit status %s", failed[1])
	}
	return output.String(), nil
}

// toolEnv keeps what an engine needs to find itself, and the choice of images. No key gets through.
func toolEnv(environ []string) []string {
	needed := []string{
		"PATH=", "HOME=", "USER=", "TMPDIR=", "XDG_", "DBUS_SESSION_BUS_ADDRESS=", "CONTAINERS_",
		"DOCKER_HOST=", "DOCKER_CONTEXT=", "DOCKER_CONFIG=", "BASE_IMAGE=", "RUNTIME_IMAGE=", "DATABASE_IMAGE=",
	}
	// Unbuffered, podman-compose's lines and podman's stay in order. And an empty
	// list would give the tool all of our environment.
	return append(slices.DeleteFunc(environ, func(entry string) bool {
		return !slices.ContainsFunc(needed, func(prefix string) bool { return strings.HasPrefix(entry, prefix) })
	}), "PYTHONUNBUFFERED=1")
}

// A tail keeps the last bytes that are written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-keptBytes):]
	return len(p), nil
}

// String leaves out control characters, since the app's own output is part of it.
func (t *tail) String() string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(*t)))
}
