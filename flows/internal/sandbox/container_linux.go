package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

//go:embed container_first.sh
var containerFirst string

const (
	// containerTick is how often the container's first process looks at its limits.
	containerTick = 100 * time.Millisecond
	// engineTime is how long an engine may take to answer, or to remove a container.
	engineTime = time.Minute
)

// container confines commands with Podman or Docker.
type container struct {
	ContainerSettings
	// name is podman or docker.
	name, program string
	// uid and gid are the command's, inside the container.
	uid, gid int
	mounts   []mount
}

func openContainer(ctx context.Context, s Settings, private []string) (backend, error) {
	program, err := exec.LookPath(s.Backend)
	if err != nil {
		return nil, fmt.Errorf("%w: %s is not installed: install it, or change sandbox.backend", ErrUnavailable, s.Backend)
	}
	c := &container{ContainerSettings: s.ContainerSettings, name: s.Backend, program: program, uid: os.Geteuid(), gid: os.Getegid()}
	c.ContainerImage = cmp.Or(c.ContainerImage, defaultImage)
	if c.mounts, err = containerMounts(s.ExtraMounts, private); err != nil {
		return nil, err
	}
	if isRoot() {
		c.uid, c.gid = guestID, guestID
	} else if c.name == "docker" {
		security, err := c.ask(ctx, "info", "--format", "{{json .SecurityOptions}}")
		if err != nil {
			return nil, c.diagnose(ctx, err)
		}
		// Rootless Docker maps us to its root, and nobody else could write to our folders.
		if strings.Contains(security, `"name=rootless"`) {
			c.uid, c.gid = 0, 0
		}
	}
	if _, err := c.ask(ctx, "image", "inspect", "--", c.ContainerImage); err != nil {
		return nil, c.diagnose(ctx, err)
	}
	return c, nil
}

// diagnose tells a missing image from an engine that does not work.
func (c *container) diagnose(ctx context.Context, cause error) error {
	_, err := c.ask(ctx, "ps", "--quiet")
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("%w: %s does not work for this user: %w\nStart it, or change sandbox.engine_args or sandbox.backend", ErrUnavailable, c.name, err)
	}
	return fmt.Errorf("%w: %s has no image %q, and aiflow pulls none: run `make sandbox-build ENGINE=%[2]s` as this user, or set sandbox.image (%[4]w)",
		ErrUnavailable, c.name, c.ContainerImage, cause)
}

func (c *container) ask(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, engineTime)
	defer cancel()
	var said remarks
	cmd := c.command(ctx, args...)
	cmd.Stderr = &said
	out, err := cmd.Output()
	if err != nil {
		return "", errors.New(cmp.Or(said.String(), err.Error()))
	}
	return string(out), nil
}

// command runs in a process group of its own, so that Ctrl-C leaves the cleaning up to us.
func (c *container) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.program, slices.Concat(c.ContainerEngineArgs, args)...)
	cmd.Env, cmd.Dir, cmd.WaitDelay = EngineEnv(os.Environ()), "/", engineTime
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func (c *container) run(ctx context.Context, j *job) (Result, error) {
	own, err := os.MkdirTemp("", "aiflow-container-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(own)
	mounts, err := c.setUp(j, own)
	if err != nil {
		return Result{}, fmt.Errorf("prepare the container: %w", err)
	}
	if isRoot() {
		defer j.lend()()
	}
	out := filepath.Join(own, "out")
	endWatch := watch(diskInterval, func() {
		if usage(out) > outRoom {
			j.stop(outBreach())
		}
	})
	code, err := c.supervise(ctx, j, mounts)
	endWatch()
	reclaim(out)
	if err != nil {
		return Result{}, err
	}
	files, err := j.readFolder(out)
	return Result{ExitCode: code, Files: files}, err
}

// supervise runs the container until it is gone. Two things end it if aiflow dies: its first
// process sees the end of its input, and another process, which no command can reach, removes it.
func (c *container) supervise(ctx context.Context, j *job, mounts []mount) (int, error) {
	name := "aiflow-" + strings.ToLower(rand.Text())
	dismiss, err := c.startRemover(name)
	if err != nil {
		return 0, fmt.Errorf("start the process that removes the container: %w", err)
	}
	said := remarks{job: j}
	cmd := c.command(ctx, c.runArgs(j, name, mounts)...)
	cmd.Stdout, cmd.Stderr = j.output, &said
	ticks, err := cmd.StdinPipe()
	if err == nil {
		cmd.Cancel = func() error { return errors.Join(ticks.Close(), dismiss(true)) }
		err = cmd.Start()
	}
	if err != nil {
		return 0, errors.Join(fmt.Errorf("start %s: %w", c.name, err), dismiss(false))
	}
	tick := func() { _, _ = io.WriteString(ticks, "\n") } // It fails once the container has ended.
	tick()
	endTicks := watch(containerTick, tick)
	err = cmd.Wait()
	endTicks()
	// If this fails, there was no container to remove or no engine to ask.
	_ = dismiss(!said.ended)

	switch {
	case said.began && said.ended:
		return exitCode(cmd.ProcessState), nil
	case said.began:
		return 0, fmt.Errorf("the container was ended from outside (%w): %s", err, &said)
	case said.unbounded:
		return 0, fmt.Errorf("%w: %s does not enforce the limits on memory and processes. Without root it needs cgroup v2 and a systemd "+
			"user session: see `loginctl enable-linger`. Or use bubblewrap", ErrUnavailable, c.name)
	}
	return 0, fmt.Errorf("%w: %s could not start a container: %s\nIf it needs further options, set sandbox.engine_args or sandbox.run_args", ErrUnavailable, c.name, &said)
}

// startRemover starts a process that removes the container if aiflow dies before it calls
// dismiss. The first call says whether to remove it all the same, and waits for that.
func (c *container) startRemover(name string) (dismiss func(remove bool) error, err error) {
	removal := []string{"rm", "--force", "--volumes", name}
	if c.name == "podman" {
		removal = append(removal, "--time=0")
	}
	ctx, giveUp := context.WithCancel(context.Background())
	cmd := c.command(ctx, removal...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `read -r _ || exec "$@"`, "sh"}, cmd.Args...)
	word, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		giveUp()
		return nil, err
	}
	var once sync.Once
	return func(remove bool) (err error) {
		once.Do(func() {
			defer giveUp()
			defer time.AfterFunc(engineTime, giveUp).Stop()
			if !remove {
				_, err = io.WriteString(word, "\n")
			}
			err = errors.Join(err, word.Close(), cmd.Wait())
		})
		return err
	}, nil
}
