// Package child ends the programs that aiflow starts when aiflow itself ends, even by kill -9.
//
// Linux's parent-death signal would reach a child, but not the child's own children, which
// do the work for git, npx or claude. So each child joins the process group of a small shell
// that waits on a pipe from aiflow, and signals the whole group when that pipe closes.
package child

import (
	"os/exec"
	"syscall"
)

// The first signal lets git remove its lock files.
const watch = `trap '' TERM; read -r _; kill -TERM 0; sleep 2; kill -KILL 0`

// A Group is a command and all that it starts.
type Group struct {
	cmd *exec.Cmd
	// watcher is nil where there is no shell, as in a container, whose end ends all.
	watcher *exec.Cmd
}

// Tie gives a command that has not been started a process group of its own, which ends
// when this process does. Call Release once the command has ended.
func Tie(cmd *exec.Cmd) *Group {
	g := &Group{cmd: cmd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	watcher := exec.Command("/bin/sh", "-c", watch)
	watcher.Dir, watcher.Env, watcher.SysProcAttr = "/", []string{"PATH=/usr/bin:/bin"}, &syscall.SysProcAttr{Setpgid: true}
	// The watcher keeps our end of the pipe until Wait.
	if _, err := watcher.StdinPipe(); err == nil && watcher.Start() == nil {
		g.watcher, cmd.SysProcAttr.Pgid = watcher, watcher.Process.Pid
	}
	return g
}

// Signal sends a signal to every process of the group.
func (g *Group) Signal(signal syscall.Signal) error {
	switch {
	case g.watcher != nil:
		return syscall.Kill(-g.watcher.Process.Pid, signal)
	case g.cmd.Process != nil:
		return syscall.Kill(-g.cmd.Process.Pid, signal)
	}
	return nil
}

// Release ends the watch, and leaves running what the command has left on purpose.
func (g *Group) Release() {
	if g.watcher != nil {
		_ = g.watcher.Process.Kill() // Signal may have ended it
		_ = g.watcher.Wait()         // it says only that it was killed
	}
}
