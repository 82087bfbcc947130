package proof

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"

	"aiflow/core/child"
)

const (
	// logBytes is what is kept of one command's output, and outputBytes of all.
	logBytes, outputBytes = 8000, 24000
	pollInterval          = 50 * time.Millisecond
)

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")

	errExited = errors.New("it has ended")
	errLate   = errors.New("its time ran out")
)

// A log is what a program has printed.
type log struct{ child.Output }

// newLog keeps the first and the last mebibyte.
func newLog() *log { return &log{child.Output{Head: 1 << 20, Tail: 1 << 20}} }

// String leaves out colours, and the white space at the end.
func (l *log) String() string {
	return strings.TrimRight(colour.ReplaceAllString(l.Output.String(), ""), " \r\n")
}

// A process is a program that has been started, with all that it starts.
type process struct {
	*log
	cmd *exec.Cmd
	// running ends when the program does, and ending then says how: "ended with status 1".
	running context.Context
	ending  string
	failed  bool
}

// start gives a process that has failed if the program cannot be run.
func start(env []string, program string, args ...string) *process {
	running, ended := context.WithCancel(context.Background())
	p := &process{log: newLog(), cmd: exec.Command(program, args...), running: running}
	p.cmd.Env = append(p.cmd.Environ(), env...)
	p.cmd.Stdout, p.cmd.Stderr = p.log, p.log
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// A child in the background may hold the output open.
	p.cmd.WaitDelay = 500 * time.Millisecond
	if err := p.cmd.Start(); err != nil {
		p.ending, p.failed = fmt.Sprintf("could not be run (%v)", err), true
		ended()
		return p
	}
	go func() {
		defer ended()
		_ = p.cmd.Wait() // The state says more.
		state := p.cmd.ProcessState
		if p.ending, p.failed = fmt.Sprint("ended with status ", state.ExitCode()), !state.Success(); !state.Exited() {
			p.ending = fmt.Sprintf("was ended by a signal (%s)", strings.TrimPrefix(state.String(), "signal: "))
		}
	}()
	return p
}

func (p *process) endsWithin(while time.Duration) bool {
	select {
	case <-p.running.Done():
		return true
	case <-time.After(while):
		return false
	}
}

// wait stops a program that has not ended in that time.
func (p *process) wait(timeout time.Duration) {
	if !p.endsWithin(timeout) {
		p.stop()
		p.ending, p.failed = fmt.Sprintf("did not end within %s", timeout), true
	}
}

func (p *process) stop() {
	if p.cmd.Process != nil {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) // It may have ended.
	}
	<-p.running.Done()
}

// await asks until a server is ready, and otherwise returns errExited or errLate.
func (p *process) await(timeout time.Duration, ready func(context.Context) bool) error {
	ctx, cancel := context.WithTimeout(p.running, timeout)
	defer cancel()
	for !ready(ctx) {
		select {
		case <-ctx.Done():
			if p.running.Err() != nil {
				return errExited
			}
			return errLate
		case <-time.After(pollInterval):
		}
	}
	return nil
}
