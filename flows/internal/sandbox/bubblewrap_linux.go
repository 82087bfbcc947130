package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const scriptPath = "/aiflow/script"

// firstProcess is process 1 of the sandbox, so the kernel kills all the others when it
// ends. It says on descriptor 3 that the mounts are ready, and waits for our answer,
// which never comes if aiflow has died. Its arguments are a ceiling on processes, for a
// fork bomb that outruns the monitor, and the command. Shells differ on ulimit's letter.
const firstProcess = `echo >&3 && read -r _ <&3 || exit
exec 3>&-
echo 1000 >/proc/self/oom_score_adj
ulimit -c 0
{ ulimit -u "$1" || ulimit -p "$1"; } 2>/dev/null
shift
nice -n 10 "$@"
exit`

// The descriptors that bwrap inherits. Those of ownFiles follow.
const (
	gateFD = 3 + iota
	optionsFD
	infoFD
	filesFD
)

// bubblewrap confines commands in namespaces. It uses no option newer than version 0.8.
type bubblewrap struct {
	program string
	view    view
	// cgroups is the subtree that was delegated to us, or "".
	cgroups string
}

func openBubblewrap(ctx context.Context, s Settings, private []string) (backend, error) {
	program, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, fmt.Errorf("%w: bubblewrap is not installed: run `sudo apt install bubblewrap` (or dnf, or pacman), or set sandbox.backend to podman, docker or e2b", ErrUnavailable)
	}
	v, err := newView(ctx, s.ExtraMounts, private)
	if err != nil {
		return nil, err
	}
	if err := keepDescriptors(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return &bubblewrap{program: resolve(program), view: v, cgroups: delegatedCgroup()}, nil
}

// keepDescriptors stops files that aiflow inherited from passing on to a command. Go does
// that only for the files that it opens itself, and bwrap not at all.
func keepDescriptors() error {
	entries, err := os.ReadDir("/proc/self/fd")
	for _, entry := range entries {
		if fd, _ := strconv.Atoi(entry.Name()); fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	return err
}

func (b *bubblewrap) run(ctx context.Context, j *job) (r Result, err error) {
	var group cgroup
	if b.cgroups != "" {
		if group, err = newCgroup(b.cgroups, j.limits); err != nil {
			return r, fmt.Errorf("make the command's cgroup: %w", err)
		}
		defer group.remove()
	}
	if isRoot() {
		defer j.lend()()
	}
	var open closers
	defer open.close()
	var p *process
	started, finished := make(chan error), make(chan struct{})
	defer close(finished)
	go onOwnThread(func() {
		var err error
		p, err = b.start(j, group, &open)
		started <- err
		<-finished
	})
	if err := <-started; err != nil {
		return r, err
	}
	return b.supervise(ctx, j, p, group)
}

// A process is a bwrap that has been started.
type process struct {
	*exec.Cmd
	gate, info *os.File
}

func (b *bubblewrap) start(j *job, group cgroup, open *closers) (*process, error) {
	mounts, err := b.mounts(j)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(b.program, slices.Concat([]string{"--args", strconv.Itoa(optionsFD), "--",
		"/bin/sh", "-c", firstProcess, "sh", strconv.Itoa(4 * j.limits.processes)}, j.argv())...)
	cmd.Env, cmd.Dir = []string{}, "/"
	cmd.Stdout, cmd.Stderr = j.output, j.output
	cmd.WaitDelay = 5 * time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if isRoot() {
		mounts = append(mounts, mount{source: b.program})
		if err := stage(mounts); err != nil {
			return nil, fmt.Errorf("%w: %w: run aiflow as an ordinary user, or give root CAP_SYS_ADMIN", ErrUnavailable, err)
		}
		cmd.Path, mounts = mounts[len(mounts)-1].source, mounts[:len(mounts)-1]
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: guestID, Gid: guestID}
	}

	defer func() {
		for _, f := range cmd.ExtraFiles {
			f.Close()
		}
	}()
	var ours [filesFD]*os.File
	for fd := gateFD; fd < filesFD; fd++ {
		pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			return nil, err
		}
		ours[fd] = os.NewFile(uintptr(pair[0]), "bwrap")
		*open = append(*open, ours[fd])
		cmd.ExtraFiles = append(cmd.ExtraFiles, os.NewFile(uintptr(pair[1]), "bwrap"))
	}
	files := append(ownFiles(j.Script), j.files...)
	for _, file := range files {
		f, err := memoryFile(file.text)
		if err != nil {
			return nil, err
		}
		cmd.ExtraFiles = append(cmd.ExtraFiles, f)
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("%w: start bubblewrap: %w", ErrUnavailable, err)
	}
	// bwrap does nothing until it has its options, so all that it starts is in the cgroup.
	if err := group.add(cmd.Process.Pid); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	// If bwrap is gone already, supervise reports what it said.
	_, _ = io.WriteString(ours[optionsFD], strings.Join(b.options(j, mounts, files), "\x00")+"\x00")
	ours[optionsFD].Close()
	return &process{cmd, ours[gateFD], ours[infoFD]}, nil
}

// supervise lets the command begin once we can watch it, and sees it to its end.
func (b *bubblewrap) supervise(ctx context.Context, j *job, p *process, group cgroup) (Result, error) {
	// Until the mounts are ready, bwrap's child does not die with it.
	kill := func() { _ = syscall.Kill(-p.Process.Pid, syscall.SIGKILL) }
	abort := context.AfterFunc(ctx, kill)
	in, err := p.enter()
	abort()
	if err != nil {
		kill()
		p.gate.Close()
		_ = p.Wait()
		if said := strings.TrimSpace(j.output.String()); said != "" {
			err = errors.New(said)
		}
		self, _ := os.Executable()
		return Result{}, fmt.Errorf("%w: %w\n%s", ErrUnavailable, err, remedy(os.DirFS("/proc/sys"), self, err.Error()))
	}
	defer in.close()
	if isRoot() {
		// The pipe is root's, and without this the guest could not open /dev/stderr. Descriptor 1
		// is the same pipe, except while the shell is still telling us that it is ready.
		_ = os.Chown(fmt.Sprintf("/proc/%d/fd/2", in.first.Pid), guestID, guestID)
	}

	// Process 1 is the one to kill: bwrap then ends only after every other has.
	defer context.AfterFunc(ctx, func() { _ = in.first.Kill() })()
	check := func() {
		if limit := in.exceeded(j.limits, group); limit != "" {
			j.stop(j.limits.breach(limit))
		}
	}
	_, _ = io.WriteString(p.gate, "\n") // It fails only if the command was killed.
	endWatch := watch(monitorInterval, check)
	err = p.Wait()
	endWatch()
	check()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		return Result{}, fmt.Errorf("wait for bubblewrap: %w", err)
	}
	r := Result{ExitCode: exitCode(p.ProcessState)}
	if r.Files, err = in.files(j); err != nil {
		return r, fmt.Errorf("read %s: %w", OutDir, err)
	}
	return r, nil
}

// enter waits until the sandbox is set up.
func (p *process) enter() (*interior, error) {
	var info struct {
		PID int `json:"child-pid"`
	}
	if err := json.NewDecoder(p.info).Decode(&info); err != nil {
		return nil, fmt.Errorf("bubblewrap did not start: %w", err)
	}
	if _, err := p.gate.Read(make([]byte, 1)); err != nil {
		return nil, fmt.Errorf("bubblewrap could not run a shell: %w", err)
	}
	return openInterior(info.PID)
}

func memoryFile(text string) (*os.File, error) {
	fd, err := unix.MemfdCreate("aiflow", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("make a file in memory: %w", err)
	}
	f := os.NewFile(uintptr(fd), "aiflow")
	if _, err := f.WriteAt([]byte(text), 0); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

type closers []io.Closer

func (c *closers) close() {
	for _, closer := range *c {
		closer.Close()
	}
}
