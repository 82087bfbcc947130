package apptest

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"aiflow/core/app"
	"aiflow/core/flowtest"
)

// Output is what a command left when it ended.
type Output struct {
	Code           int
	Stdout, Stderr string
}

// All returns stdout and then stderr.
func (o Output) All() string { return o.Stdout + o.Stderr }

// A Buffer can be read while aiflow writes to it.
type Buffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// A Process is a command that runs in the background.
type Process struct {
	Stdout, Stderr Buffer

	rig    *Rig
	cancel context.CancelFunc
	done   chan struct{}
	code   int
}

// Start starts a command, which is stopped at the end of the test at the latest.
func (r *Rig) Start(args ...string) *Process {
	ctx, cancel := context.WithCancel(context.Background())
	p := &Process{rig: r, cancel: cancel, done: make(chan struct{})}
	options := app.Options{Flows: r.Flows, Args: args, Env: r.Env, Stdin: strings.NewReader(r.Stdin), Stdout: &p.Stdout, Stderr: &p.Stderr}
	go func() {
		defer close(p.done)
		p.code = app.Run(ctx, options)
	}()
	r.Cleanup(func() { p.Stop() })
	return p
}

// Done is closed when the command has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Wait returns when the command has ended.
func (p *Process) Wait() Output {
	<-p.done
	return Output{p.code, p.Stdout.String(), p.Stderr.String()}
}

// Stop interrupts the command as Ctrl-C does, and waits for it.
func (p *Process) Stop() Output {
	p.cancel()
	return p.Wait()
}

// AwaitLog waits until stderr holds the text, and ends the test if the command ends without it.
func (p *Process) AwaitLog(text string) {
	p.rig.Helper()
	logged := func() bool { return strings.Contains(p.Stderr.String(), text) }
	poll(func() bool {
		select {
		case <-p.done:
			return true
		default:
			return logged()
		}
	})
	if !logged() {
		p.rig.Fatalf("%q never came in the log:\n%s", text, &p.Stderr)
	}
}

// Run runs a command, and ends the test unless it exits with the code.
func (r *Rig) Run(code int, args ...string) Output {
	r.Helper()
	out := r.Start(args...).Wait()
	if out.Code != code {
		r.Fatalf("aiflow %q exited with %d, want %d\n%s", args, out.Code, code, out.All())
	}
	return out
}

// JSON is Run with --json, and decodes stdout into result.
func (r *Rig) JSON(result any, code int, args ...string) Output {
	r.Helper()
	out := r.Run(code, slices.Concat(args, []string{"--json"})...)
	decode(r, out.Stdout, result)
	return out
}

// Daemon starts `aiflow serve`, and returns once it is serving. The test fails
// unless it later exits with 0.
func (r *Rig) Daemon(flags ...string) *Process {
	r.Helper()
	p := r.Start(append([]string{"serve"}, flags...)...)
	p.AwaitLog("msg=serving")
	r.Cleanup(func() {
		if out := p.Stop(); out.Code != 0 {
			r.Errorf("the daemon exited with %d:\n%s", out.Code, out.Stderr)
		}
	})
	return p
}

// Dashboard is Daemon with HTTP on a free port, and also returns the dashboard's address.
func (r *Rig) Dashboard() (daemon *Process, url string) {
	r.Helper()
	const loopback = "http://127.0.0.1:"
	daemon = r.Daemon("--http", "127.0.0.1:0")
	daemon.AwaitLog(loopback)
	return daemon, regexp.MustCompile(regexp.QuoteMeta(loopback) + `\d+`).FindString(daemon.Stderr.String())
}

// Chat is WithBot and then Daemon.
func (r *Rig) Chat() *flowtest.Telegram {
	r.Helper()
	bot := r.WithBot()
	r.Daemon()
	return bot
}
