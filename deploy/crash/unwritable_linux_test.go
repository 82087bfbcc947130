package crash

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"aiflow/deploy/internal/rig"
)

// A volume is a small file system that holds a state folder with one digest in it.
type volume struct {
	*scene
	dir, temp string
}

// newVolume leaves the database closed, or with killed as `kill -9` leaves it, with the digest in its log.
func newVolume(t *testing.T, killed bool) volume {
	v := volume{scene: newScene(t), dir: t.TempDir(), temp: t.TempDir()}
	if err := unix.Mount("tmpfs", v.dir, "tmpfs", 0, "size=8m"); err != nil {
		t.Skipf("needs the right to mount a tmpfs: %v", err)
	}
	t.Cleanup(func() { v.must(unix.Unmount(v.dir, unix.MNT_DETACH)) })
	v.Setenv("AIFLOW_STATE_DIR", filepath.Join(v.dir, "state"))
	v.Setenv("TMPDIR", v.temp)
	v.curate()
	daemon := v.Serve()
	v.Bot.Say("/digest")
	daemon.Await("the digest", v.Settled)
	if killed {
		daemon.Kill()
	} else {
		daemon.Stop()
	}
	return v
}

func (v volume) must(err error) {
	v.t.Helper()
	if err != nil {
		v.t.Fatal(err)
	}
}

func (v volume) fill() {
	if err := os.WriteFile(filepath.Join(v.dir, "ballast"), make([]byte, 8<<20), 0o600); !errors.Is(err, syscall.ENOSPC) {
		v.t.Fatalf("fill the disk: got %v, want it to run out of space", err)
	}
}

func (v volume) makeReadOnly() { v.must(unix.Mount("", v.dir, "", unix.MS_REMOUNT|unix.MS_RDONLY, "")) }

func (v volume) wantAlarms(want int) {
	v.t.Helper()
	var alarms []string
	for _, m := range v.Bot.Sent() {
		if strings.Contains(m.Text, "until this is fixed on the server") {
			alarms = append(alarms, m.Text)
			wantText(v.t, m.Text, v.dir)
		}
	}
	if len(alarms) != want {
		v.t.Errorf("want %d alarms, got %q", want, alarms)
	}
}

// restart runs the daemon until it exits or has met the fault, as a supervisor would.
func (v volume) restart() {
	daemon, polls := v.Start("serve"), v.Bot.Polls()
	daemon.Await("the fault", func() bool {
		return strings.Contains(daemon.Stderr(), "aiflow: ") && syscall.Kill(daemon.Pid(), 0) != nil ||
			strings.Contains(daemon.Stderr(), "msg=fault") && v.Bot.Polls() > polls+1
	})
	daemon.Kill()
}

func TestAnUnwritableStateFolderAlertsOnceADayAndIsBackedUp(t *testing.T) {
	for name, c := range map[string]struct {
		fault  func(volume)
		killed bool
	}{
		"full": {volume.fill, false}, "full after a kill": {volume.fill, true},
		"read-only": {volume.makeReadOnly, false}, "read-only after a kill": {volume.makeReadOnly, true},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVolume(t, c.killed)
			c.fault(v)
			backup := rig.Database{TB: t, Path: filepath.Join(t.TempDir(), "aiflow.db")}
			v.Run("backup", backup.Path)
			backup.CheckIntegrity()
			if backup.Count(`SELECT count(*) FROM runs WHERE status = 'done'`) != 1 {
				t.Error("the backup lacks the digest")
			}

			v.Start("digest", "--scheduled").WantExit(1)
			v.wantAlarms(1)
			v.Bot.Say("/digest")
			for range 2 {
				v.restart()
			}
			v.wantAlarms(1)

			for _, dir := range []string{v.temp, v.Getenv("AIFLOW_STATE_DIR")} {
				notes, _ := filepath.Glob(filepath.Join(dir, "aiflow-alarm-*"))
				for _, note := range notes {
					v.must(os.Chtimes(note, time.Time{}, time.Now().Add(-25*time.Hour)))
				}
			}
			for range 2 {
				v.restart()
			}
			v.wantAlarms(2)
		})
	}
}

func TestADaemonThatCanWriteNowhereWaitsAfterItsAlarm(t *testing.T) {
	v := newVolume(t, false)
	v.Setenv("TMPDIR", v.dir)
	v.makeReadOnly()
	daemon := v.Start("serve")
	daemon.AwaitLog("so aiflow waits")
	v.wantAlarms(1)
	daemon.Signal(syscall.SIGTERM)
	daemon.WantExit(1)
}
