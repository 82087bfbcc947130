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
	"aiflow/flows/internal/sandbox"
)

const keptBytes = 4000

// run returns the end of what the tool printed, also if it fails.
func run(ctx context.Context, limit time.Duration, words []string, env ...string) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%s took more than %s", words[0], limit))
	defer cancel()
	output := &child.Output{Tail: keptBytes}
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	// Unbuffered, podman-compose's lines and podman's stay in order. And an empty
	// list would give the tool all of our environment.
	cmd.Env = slices.Concat(sandbox.EngineEnv(os.Environ(), "BASE_IMAGE=", "RUNTIME_IMAGE=", "DATABASE_IMAGE="), []string{"PYTHONUNBUFFERED=1"}, env)
	cmd.Stdout, cmd.Stderr = output, output
	// The work is done by the tool's children, so they are stopped with it.
	group := child.Tie(cmd)
	defer group.Release()
	cmd.Cancel, cmd.WaitDelay = func() error { return group.Signal(syscall.SIGTERM) }, 5*time.Second
	err := cmd.Run()
	printed := printable(output.String())
	switch {
	case ctx.Err() != nil:
		return printed, context.Cause(ctx)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return printed, fmt.Errorf("%s: %w", words[0], err)
	}
	// podman-compose 1.0 always exits with 0, but its last line is podman's status.
	if failed := regexp.MustCompile(`exit code: (-?[1-9]\d*)$`).FindStringSubmatch(printed); failed != nil {
		return printed, fmt.Errorf("podman: exit status %s", failed[1])
	}
	return printed, nil
}

// printable leaves out control characters, since the app's own output is part of the text.
func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text))
}
