package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"aiflow/core/child"
)

// MaxBytes bounds a diff, and a file that is read.
const MaxBytes = 20 << 20

const (
	maxListing = 256 << 20
	maxStderr  = 4 << 10
)

var (
	// ErrMissing says that there is no git to run.
	ErrMissing = errors.New("git is not installed: install it, such as with `apt install git`, and put it on the PATH")
	// ErrTooLarge says that a diff or a file is past MaxBytes.
	ErrTooLarge = errors.New("larger than 20 MiB")
)

// An exitError is git's own account of why it failed.
type exitError struct {
	code int
	text string
}

func (r exitError) Error() string { return "git: " + r.text }

// answeredNo says whether git ended as it does for "there is none".
func answeredNo(err error) bool {
	r, ok := errors.AsType[exitError](err)
	return ok && r.code == 1
}

// A runner is a place and a setting to run git in.
type runner struct {
	dir   string
	env   []string
	stdin io.Reader
}

// reading returns the runner with text as git's input.
func (r runner) reading(text string) runner {
	r.stdin = strings.NewReader(text)
	return r
}

// environment leaves out aiflow's keys, and the variables by which a hook that
// started aiflow would point git at another repository.
func environment() []string {
	env := []string{
		"LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1",
		"GIT_NO_REPLACE_OBJECTS=1", "GIT_ALLOW_PROTOCOL=none",
	}
	for name := range strings.FieldsSeq(`PATH HOME XDG_CONFIG_HOME TMPDIR SSH_AUTH_SOCK SSL_CERT_FILE SSL_CERT_DIR
		http_proxy https_proxy HTTPS_PROXY all_proxy ALL_PROXY no_proxy NO_PROXY GIT_EXEC_PATH GIT_SSL_CAINFO
		GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM GIT_CEILING_DIRECTORIES`) {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// stream hands git's output to read. An error from read stops git.
func (r runner) stream(ctx context.Context, read func(io.Reader) error, args ...string) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	guards := []string{"-C", r.dir, "--no-pager", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.CommandContext(running, "git", slices.Concat(guards, args)...)
	stderr := &child.Output{Head: maxStderr}
	cmd.Env, cmd.Stdin, cmd.Stderr = append(environment(), r.env...), r.stdin, stderr
	group := child.Tie(cmd)
	defer group.Release()
	// On SIGTERM git removes its lock files.
	cmd.Cancel = func() error { return group.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 2 * time.Second
	out, err := cmd.StdoutPipe()
	if err != nil {
		return fmt.Errorf("start git: %w", err)
	}
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return ErrMissing
	} else if err != nil {
		return fmt.Errorf("start git: %w", err)
	}
	defer context.AfterFunc(running, func() { out.Close() })()
	readErr := read(out)
	if readErr != nil {
		stop()
	}
	err = cmd.Wait()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = exitError{exit.ExitCode(), cmp.Or(strings.Join(strings.Fields(stderr.String()), " "), exit.Error())}
	}
	return cmp.Or(ctx.Err(), readErr, err)
}

func (r runner) bytes(ctx context.Context, limit int64, args ...string) (data []byte, err error) {
	err = r.stream(ctx, func(out io.Reader) (err error) {
		data, err = readAtMost(out, limit)
		return err
	}, args...)
	return data, err
}

func (r runner) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.bytes(ctx, MaxBytes, args...)
	return string(bytes.TrimSuffix(out, []byte("\n"))), err
}

// list splits the output of a command that was given -z.
func (r runner) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.bytes(ctx, maxListing, args...)
	if len(out) == 0 || err != nil {
		return nil, err
	}
	return strings.Split(string(out[:len(out)-1]), "\x00"), nil
}

func (r runner) do(ctx context.Context, args ...string) error {
	_, err := r.bytes(ctx, maxListing, args...)
	return err
}

func readAtMost(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, ErrTooLarge
	}
	return data, err
}

// Installed returns ErrMissing unless there is a git on the PATH.
func Installed() error {
	if _, err := exec.LookPath("git"); err != nil {
		return ErrMissing
	}
	return nil
}
