// Package app makes a program of a list of flows.
package app

import (
	"context"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"aiflow/core/flow"
	"aiflow/core/internal/cli"
	"aiflow/core/internal/runner"
)

// Options stand in for a process's arguments, environment and streams.
type Options struct {
	// Flows are all that the program has: flows.All is not implied.
	Flows []flow.Flow
	// Args leave out the program's name.
	Args []string
	// Env holds KEY=value entries, and is all of the environment that aiflow sees.
	Env []string
	// A nil Stdin is empty, and a nil Stdout or Stderr discards.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run is the whole program, for tests and evals, and returns its exit code: 0
// done, 1 failed or a gate missed, 2 wrong usage or config, 3 waiting for an
// answer. The end of ctx cancels a run, and shuts the daemon down.
func Run(ctx context.Context, o Options) int {
	p := cli.Process{Flows: o.Flows, Args: o.Args, Env: o.Env, Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr}
	if p.Stdin == nil {
		p.Stdin = strings.NewReader("")
	}
	if p.Stdout == nil {
		p.Stdout = io.Discard
	}
	if p.Stderr == nil {
		p.Stderr = io.Discard
	}
	return cli.Run(ctx, p)
}

// Main runs the program as a process, and exits. Ctrl-C cancels a run. SIGTERM
// lets calls in flight finish and leaves runs to be resumed. A second signal
// kills at once. SIGHUP has the daemon read its config again.
func Main(flows ...flow.Flow) {
	ctx, stop := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if <-signals == syscall.SIGTERM {
			stop(runner.ErrShutdown)
		}
		stop(nil)
		signal.Stop(signals)
	}()
	os.Exit(cli.Run(ctx, cli.Process{
		Flows: flows, Args: os.Args[1:], Env: os.Environ(),
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Hangups: hangups, OnDaemon: keepHeapSmall,
	}))
}

func hangups() <-chan os.Signal {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGHUP)
	return signals
}

// keepHeapSmall trades CPU for memory, since a daemon mostly waits. What it keeps then lies
// on fewer pages. No further collection delays the start, and an owner's own GOGC stands.
func keepHeapSmall() {
	if os.Getenv("GOGC") == "" {
		runtime.GC() // what the start keeps fills the gaps that init has left
		debug.SetGCPercent(300)
		time.AfterFunc(200*time.Millisecond, func() { debug.SetGCPercent(50) })
	}
}
