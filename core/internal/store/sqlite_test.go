package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesArePrivateAndDurable(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "odd ?#% name"))
	addRun(t, s)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if info, err := os.Stat(s.Name() + suffix); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("aiflow.db%s: %v, %v", suffix, info, err)
		}
	}
	if level, err := one(s.Reader, whole[int], `PRAGMA synchronous`); level != 2 {
		t.Errorf("synchronous = %d, %v", level, err)
	}
}

func TestADamagedDatabaseIsNamed(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "aiflow.db"), []byte(strings.Repeat("not a database", 100)), 0o600))
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestAWriteThatFindsNoRoomLeavesNothing(t *testing.T) {
	s := open(t, t.TempDir())
	err := s.Write(func(tx *Tx) error {
		return errors.Join(
			tx.exec(`PRAGMA max_page_count = 100`),
			tx.AddRun(Run{ID: "before"}), tx.AddRun(Run{ID: "large", Inputs: strings.Repeat("x", 1<<20)}), tx.AddRun(Run{ID: "after"}),
		)
	})
	if err == nil || !strings.Contains(err.Error(), "is full") {
		t.Errorf("got %v", err)
	}
	if runs, _ := s.Runs(9, true); len(runs) != 0 {
		t.Errorf("left %+v", runs)
	}
	must(t, s.Check())
}

func TestAStoreWorksOnAfterShrinking(t *testing.T) {
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for _, cause := range []string{"first", "second"} {
		if err := errors.Join(s.Shrink(), s.Write(func(tx *Tx) error { return tx.SetFault("disk", cause) }), s.Shrink()); err != nil {
			t.Fatal(err)
		}
		if faults, err := s.Faults(); err != nil || len(faults) != 1 || !strings.Contains(fmt.Sprint(faults), cause) {
			t.Errorf("after writing %q: %v, %v", cause, faults, err)
		}
		if open := s.db.Stats().OpenConnections; open != 1 {
			t.Errorf("%d connections are open", open)
		}
	}
	if addRun(t, s); s.db.Stats().MaxOpenConnections != sqliteConns {
		t.Fatal("the writer has the only connection")
	}
}
