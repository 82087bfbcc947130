package app_test

import (
	"context"
	"database/sql"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
)

// keepsNotes is a flow of the owner's own, which knows nothing of backups.
func keepsNotes(ctx context.Context, j *tryJob) (delivery.Report, error) {
	dir, err := flow.Folder(ctx, "notes")
	if err == nil && j.Text != "" {
		err = os.WriteFile(filepath.Join(dir, "note"), []byte(j.Text), 0o600)
	}
	note, _ := os.ReadFile(filepath.Join(dir, "note"))
	return delivery.Report{Markdown: "note: " + string(note), Files: []delivery.File{{Name: "copy.txt", Data: note}}}, err
}

func (r *rig) backup() string {
	r.Helper()
	return strings.TrimSpace(r.Run(0, "backup", r.TempDir()).Stdout)
}

// newMachine goes on with an empty state folder at another path, and SQLite.
func (r *rig) newMachine() (state string) {
	state = r.TempDir()
	r.Set("AIFLOW_STATE_DIR="+state, "AIFLOW_DATABASE_URL=sqlite")
	return state
}

func (r *rig) alter(backup, statement string, args ...any) {
	r.Helper()
	db, err := sql.Open("sqlite", backup)
	r.Must(err)
	_, err = db.Exec(statement, args...)
	r.Must(err, db.Close())
}

func TestABackupHoldsTheFilesOfRunsAndOfAnyFlow(t *testing.T) {
	for _, way := range []string{"in the database's place", "with --restore", "from PostgreSQL"} {
		t.Run(way, func(t *testing.T) {
			r := newRig(t, keepsNotes)
			if way == "from PostgreSQL" {
				r.onPostgres()
			}
			id := r.json(0, "try", "buy milk").RunID
			large := make([]byte, 1<<20)
			_, _ = rand.NewChaCha8([32]byte{}).Read(large)
			files := map[string][]byte{"empty": nil, "deep/er/a name\n": []byte("x"), "even": large, "odd": large[1:]}
			for name, data := range files {
				r.Write("state/flows/try/notes/"+name, string(data))
			}
			notes := filepath.Join(r.State, "flows/try/notes")
			outside := r.Write("outside", "not aiflow's")
			r.Must(os.Chmod(filepath.Join(notes, "odd"), 0o755), os.Symlink(outside, filepath.Join(notes, "link")), os.Mkdir(filepath.Join(notes, "hollow"), 0o700))
			backup := r.backup()
			r.Must(os.RemoveAll(r.State))

			state := r.newMachine()
			if way == "in the database's place" {
				r.Must(os.WriteFile(filepath.Join(state, "aiflow.db"), []byte(r.Read(backup)), 0o600))
			} else {
				r.Run(0, "backup", "--restore", backup)
			}
			out := r.Run(0, "try")
			r.Has(out.Stdout, "note: buy milk")
			r.Run(0, "runs", "show", id)
			r.Has(r.Read(state, "runs", id, "copy.txt"), "buy milk")
			notes = filepath.Join(state, "flows/try/notes")
			for name, data := range files {
				if r.Read(notes, name) != string(data) {
					t.Errorf("%q differs", name)
				}
			}
			target, _ := os.Readlink(filepath.Join(notes, "link"))
			odd, _ := os.Stat(filepath.Join(notes, "odd"))
			_, hollow := os.Stat(filepath.Join(notes, "hollow"))
			if target != outside || odd.Mode() != 0o755 || hollow != nil || out.Stderr != "" {
				t.Errorf("link to %q, mode %v, empty folder %v, stderr %q", target, odd.Mode(), hollow, out.Stderr)
			}
			if size := len(r.Read(state, "aiflow.db")); size > len(large) || strings.Contains(r.Read(backup), "not aiflow's") {
				t.Errorf("the database is left at %d bytes, or the backup followed a link", size)
			}
		})
	}
}

func TestABackupOfTheDatabaseAloneRestores(t *testing.T) {
	r := newRig(t, echo)
	id, backup := r.json(0, "try").RunID, filepath.Join(t.TempDir(), "bare.db")
	r.sql(`VACUUM INTO $1`, backup) // as the first release made one
	r.Run(0, "try")

	r.Must(os.WriteFile(filepath.Join(r.State, "aiflow.db"), []byte(r.Read(backup)), 0o600))
	inPlace := r.runs()
	r.newMachine()
	r.Run(0, "backup", "--restore", backup)
	if runs := slices.Concat(inPlace, r.runs()); len(runs) != 2 || runs[0].RunID != id || runs[1].RunID != id {
		t.Errorf("runs = %+v", runs)
	}
}

func TestARestoreOverwritesNothing(t *testing.T) {
	r := newRig(t, keepsNotes)
	r.Run(0, "try", "old")
	backup := r.backup()
	r.Run(0, "try", "new")
	r.Has(r.Run(1, "backup", "--restore", backup).Stderr, "is in use")
	if len(r.runs()) != 2 {
		t.Error("the history was replaced")
	}

	r.Must(os.WriteFile(filepath.Join(r.State, "aiflow.db"), []byte(r.Read(backup)), 0o600))
	out := r.Run(0, "try")
	r.Has(out.All(), "note: new", "from-backup")
	if aside, _ := filepath.Glob(filepath.Join(r.State, "from-backup/*/flows/try/notes/note")); len(aside) != 1 || r.Read(aside[0]) != "old" {
		t.Errorf("the backup's copy is not set aside: %q", aside)
	}
}

func TestABadBackupIsRefusedAndLeavesNothing(t *testing.T) {
	r := newRig(t, keepsNotes)
	r.Run(0, "try", "a note")
	good, outside := []byte(r.Read(r.backup())), t.TempDir()
	altered := func(statement string, args ...any) string {
		path := filepath.Join(t.TempDir(), "backup.db")
		r.Must(os.WriteFile(path, good, 0o600))
		r.alter(path, statement, args...)
		return path
	}
	const row = `INSERT INTO backup_files VALUES ($1, $2, $3, 0, $4)`
	file := func(item, path string) string { return altered(row, item, path, 0o600, "x") }
	throughLink := altered(row, "flows/try/notes", "flows/try/notes/out", uint32(fs.ModeSymlink), outside)
	r.alter(throughLink, row, "flows/try/notes", "flows/try/notes/out/x", 0o600, "x")
	up := "flows/../../../" + filepath.Base(outside) + "/x"

	for backup, want := range map[string]string{
		file(up, up): "aiflow never backs up", file(outside+"/x", outside+"/x"): "aiflow never backs up",
		file("http-token", "http-token"): "aiflow never backs up", file("runs/a", "runs/b/x"): "aiflow never backs up",
		altered(row, "flows/other", "flows/other", uint32(fs.ModeSymlink), outside): "aiflow never backs up",
		throughLink:                           "escapes",
		altered(`DROP TABLE backup_complete`): "interrupted",
		altered(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`): "newer aiflow",
		r.Write("cut.db", string(good[:len(good)/2])):                                    "not a complete backup",
		r.Write("empty.db", ""): "not a complete backup", r.Write("text.db", "hello"): "not a complete backup",
	} {
		state := r.newMachine()
		r.Has(r.Run(1, "backup", "--restore", backup).Stderr, want)
		left, _ := filepath.Glob(state + "/*")
		escaped, _ := os.ReadDir(outside)
		if !slices.Equal(left, []string{state + "/locks"}) || len(escaped) > 0 {
			t.Errorf("%s: left %q, and outside %v", want, left, escaped)
		}
	}
}

func TestALostDatabaseIsReported(t *testing.T) {
	for name, lose := range map[string]func(string) error{"missing": os.Remove, "empty": func(path string) error { return os.Truncate(path, 0) }} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, echo).withBot()
			if out := r.Run(0, "try", "echo"); out.Stderr != "" {
				t.Errorf("a first start says: %s", out.Stderr)
			}
			backup, database := r.backup(), filepath.Join(r.State, "aiflow.db")
			r.Must(lose(database))
			r.Write("state/aiflow.db-wal", "the last writes")

			for range 2 {
				r.Has(r.Run(0, "runs", "list").Stderr, database+" was empty or missing", "history-lost")
			}
			r.Daemon().Stop()
			if n := r.sent("was empty or missing"); n != 1 {
				t.Errorf("the owner was told %d times", n)
			}
			if logs, _ := filepath.Glob(database + "-wal.lost-*"); len(logs) != 1 {
				t.Error("the log is gone")
			}

			r.Must(os.WriteFile(database, []byte(r.Read(backup)), 0o600))
			if out := r.Run(0, "runs", "list", "--all"); out.Stderr != "" || !strings.Contains(out.Stdout, "try echo") {
				t.Errorf("after a restore: %+v", out)
			}
			r.Must(lose(database))
			r.Has(r.Run(0, "runs", "list").Stderr, "was empty or missing")
		})
	}
}

func TestHousekeepingDeletesAnOldUpgradesCopy(t *testing.T) {
	r := newRig(t, echo)
	r.Run(0, "try")
	old, recent := r.Write("state/aiflow.db.format-1", "old"), r.Write("state/aiflow.db.format-2", "recent")
	r.Must(os.Chtimes(old, time.Time{}, time.Now().AddDate(0, 0, -8)))
	r.Run(0, "try")
	if left, _ := filepath.Glob(filepath.Join(r.State, "aiflow.db.format-*")); !slices.Equal(left, []string{recent}) {
		t.Errorf("left are %q", left)
	}
}
