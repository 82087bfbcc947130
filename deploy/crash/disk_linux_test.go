package crash

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"aiflow/deploy/internal/rig"
)

// A disk holds a scene's state. It is a small tmpfs where the test may mount one.
// Elsewhere a limit on the size of files makes a process's writes fail.
type disk struct {
	t *testing.T
	// ballast is the file that fills the tmpfs, or empty.
	ballast string
}

func newDisk(s *scene) disk {
	dir := s.t.TempDir()
	s.Setenv("AIFLOW_STATE_DIR", filepath.Join(dir, "state"))
	if err := unix.Mount("tmpfs", dir, "tmpfs", 0, "size=8m"); err != nil {
		s.t.Logf("using RLIMIT_FSIZE, since a tmpfs cannot be mounted: %v", err)
		return disk{t: s.t}
	}
	s.t.Cleanup(func() {
		if err := unix.Unmount(dir, unix.MNT_DETACH); err != nil {
			s.t.Errorf("unmount %s: %v", dir, err)
		}
	})
	return disk{s.t, filepath.Join(dir, "ballast")}
}

// fill leaves the process no room until free is called.
func (d disk) fill(p *rig.Process) (free func()) {
	d.t.Helper()
	must := func(err error) {
		if err != nil && !errors.Is(err, syscall.ESRCH) { // a process that has ended needs no room
			d.t.Fatal(err)
		}
	}
	if d.ballast != "" {
		if err := os.WriteFile(d.ballast, make([]byte, 8<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
			d.t.Fatalf("fill the disk: got %v, want it to run out of space", err)
		}
		return func() { must(os.Remove(d.ballast)) }
	}
	var before unix.Rlimit
	must(unix.Prlimit(p.Pid(), unix.RLIMIT_FSIZE, nil, &before))
	must(unix.Prlimit(p.Pid(), unix.RLIMIT_FSIZE, &unix.Rlimit{Max: before.Max}, nil))
	return func() { must(unix.Prlimit(p.Pid(), unix.RLIMIT_FSIZE, &before, nil)) }
}

func (s *scene) diskIsFull() string {
	return "the disk that holds " + s.Getenv("AIFLOW_STATE_DIR") + " is full"
}

func TestFullDiskKeepsACommandWaiting(t *testing.T) {
	s := newScene(t)
	disk := newDisk(s)
	s.curate()
	daemon := s.Serve()
	s.Bot.Say("/digest")
	daemon.Await("the first digest", s.Settled)

	free := disk.fill(daemon)
	s.Bot.Say("/digest")
	s.awaitMessage(daemon, s.diskIsFull())
	polls := s.Bot.Polls()
	daemon.Await("another try", func() bool { return s.Bot.Polls() > polls })
	if s.Bot.Pending() != 1 {
		t.Error("a command that was not stored has been confirmed to Telegram")
	}
	wantText(t, daemon.Stderr(), s.diskIsFull())
	s.wantDigests(1)

	free()
	s.finish(daemon)
	s.wantTurns(1, 2, 3, 1, 2, 3)
	s.wantDigests(2)
}

func TestFullDiskStopsAOneShot(t *testing.T) {
	s := newScene(t)
	disk := newDisk(s)
	release := s.holdSecondCall()
	digest := s.Start("digest")
	s.awaitCalls(digest, 2)

	free := disk.fill(digest)
	release()
	digest.WantExit(1)
	wantText(t, digest.Stderr(), s.diskIsFull())

	free()
	s.Database().CheckIntegrity()
	s.Run("runs", "resume", "last")
	s.wantTurns(1, 2, 2, 3)
	s.wantDigests(1)
}

func TestFullDiskPausesARun(t *testing.T) {
	slow(t, "a minute")
	s := newScene(t)
	disk := newDisk(s)
	release := s.holdSecondCall()
	daemon := s.Serve()
	s.Bot.Say("/digest")
	s.awaitCalls(daemon, 2)

	free := disk.fill(daemon)
	release()
	s.awaitMessage(daemon, s.diskIsFull())
	s.wantTurns(1, 2) // nothing is bought that could not be recorded

	free()
	s.finish(daemon)
	s.wantTurns(1, 2, 2, 3)
	s.wantDigests(1)
}
