package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aiflow/core/child"
)

const (
	homeDir = "/tmp/home"
	// exitKilled is what a shell reports after SIGKILL.
	exitKilled = 128 + 9
)

// A job is a Command as a backend gets it. Run has made Dir and Cache absolute and
// locked Cache. It also keeps the time, and watches the size of both folders.
type job struct {
	Command
	limits limits
	// env is the whole environment but PATH, with no key twice. The backend makes HOME.
	env []string
	// output takes stdout and stderr.
	output *collector
	// files hold the settings of the package managers, which env may point to.
	files []ownFile
	// socket is the host's path of the proxy's socket, for an install. See argv.
	socket string
	// stop ends the job's context. The first breach is the one reported, and it
	// counts until run has returned.
	stop func(breach)
}

// Run returns an error only if the command could not be run, or ctx ended.
func (s *Sandbox) Run(ctx context.Context, c Command) (Result, error) {
	if err := c.prepare(); err != nil {
		return Result{}, err
	}
	j := &job{Command: c, limits: s.limits}
	j.limits.time = cmp.Or(c.Timeout, s.limits.time)
	if c.Cache != "" {
		unlock, err := j.lockCache(ctx)
		if err != nil {
			return Result{}, fmt.Errorf("prepare the dependency cache: %w", err)
		}
		defer unlock()
	}
	disk := newDiskWatch(j)

	running, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	j.stop = func(b breach) { cancel(b) }
	j.output = &collector{child.Output{Head: keptOutput / 2, Tail: keptOutput / 2}, j.limits.output, func() { j.stop(j.limits.breach(Output)) }}
	p, err := s.connect(running, j)
	if err != nil {
		return Result{}, fmt.Errorf("start the proxy to the registries: %w", err)
	}
	if p != nil {
		defer p.close()
	}
	j.env = mergeEnv(j.limits.env(), j.env, c.Env)

	began := time.Now()
	timer := time.AfterFunc(j.limits.time, func() { j.stop(j.limits.breach(Time)) })
	endWatch := watch(diskInterval, disk.check)
	r, err := s.backend.run(running, j)
	timer.Stop()
	r.Took = time.Since(began)
	endWatch()
	disk.settle()

	var b breach
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.As(context.Cause(running), &b):
		r.Stopped = b.limit
	case err != nil:
		return Result{}, err
	}
	r.Output = j.withoutPathTokens(j.output.String())
	for _, reason := range p.denials() {
		r.Output = withLine(r.Output, reason)
	}
	if r.Stopped != "" {
		r.ExitCode = cmp.Or(max(r.ExitCode, 0), exitKilled)
		r.Output = withLine(r.Output, b.Error())
	}
	return r, nil
}

// connect tells the job of the host's registries, and starts the proxy for an install.
func (s *Sandbox) connect(ctx context.Context, j *job) (*proxy, error) {
	if s.settings.Backend == "e2b" {
		return nil, nil // It runs on another machine, which has its own way to the registries.
	}
	if j.files = cargoFiles(); !j.Install {
		return nil, nil
	}
	known := findRegistries(ctx, s.settings.ExtraRegistries)
	p, err := startProxy(ctx, known.routes)
	if err != nil {
		return nil, err
	}
	j.socket, j.env, j.files = p.socket, known.env, append(j.files, known.files...)
	return p, nil
}

func (c *Command) prepare() (err error) {
	for _, entry := range c.Env {
		if key, _, ok := strings.Cut(entry, "="); !ok || key == "" || strings.ContainsRune(entry, 0) {
			return errors.New("a command's environment takes only entries of the form KEY=value")
		}
	}
	if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
		return fmt.Errorf("a command needs a folder to work in, and %q is not one", c.Dir)
	}
	if c.Cache != "" {
		if c.Cache, err = filepath.Abs(c.Cache); err != nil {
			return err
		}
	}
	if c.Dir, err = filepath.Abs(c.Dir); err != nil {
		return err
	}
	c.Dir, err = filepath.EvalSymlinks(c.Dir)
	return err
}

// checkWorks runs a command that does nothing.
func (s *Sandbox) checkWorks(ctx context.Context) error {
	r, err := s.probe(ctx, "true")
	switch {
	case ctx.Err() != nil || errors.Is(err, ErrUnavailable):
		return err
	case err != nil:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	case r.Stopped == Time: // its output would blame sandbox.timeout
		return fmt.Errorf("%w: an empty command did not end in time: the machine is overloaded, or the container engine is slow to start one", ErrUnavailable)
	case r.ExitCode != 0:
		return fmt.Errorf("%w: a test command ended with status %d: %s", ErrUnavailable, r.ExitCode, strings.TrimSpace(r.Output))
	}
	return nil
}

// probe runs one of our own scripts in an empty folder.
func (s *Sandbox) probe(ctx context.Context, script string) (Result, error) {
	dir, err := os.MkdirTemp("", "aiflow-probe-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(dir)
	return s.Run(ctx, Command{Script: script, Dir: dir, Timeout: time.Minute})
}

// mergeEnv joins lists of KEY=value entries. A later entry replaces an earlier one,
// but flags add up, so that setting one does not lift the bounds set by another.
func mergeEnv(lists ...[]string) []string {
	var env []string
	for _, entry := range slices.Concat(lists...) {
		key, value, _ := strings.Cut(entry, "=")
		i := slices.IndexFunc(env, func(e string) bool { return strings.HasPrefix(e, key+"=") })
		switch {
		case i < 0:
			env = append(env, entry)
		case key == "GOFLAGS" || key == "NODE_OPTIONS":
			env[i] += " " + value
		default:
			env[i] = entry
		}
	}
	return env
}

// watch calls check again and again until end is called, which waits for the last call.
// A slow check is spaced out, so that it takes a fifth of a core at most.
func watch(interval time.Duration, check func()) (end func()) {
	quit, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for pause := interval; ; {
			select {
			case <-quit:
				return
			case <-time.After(pause):
			}
			began := time.Now()
			check()
			pause = max(interval, 4*time.Since(began))
		}
	}()
	return func() {
		close(quit)
		<-done
	}
}
