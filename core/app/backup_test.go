package app_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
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

func (r *rig) must(errs ...error) {
	r.Helper()
	if err := errors.Join(errs...); err != nil {
		r.Fatal(err)
	}
}

func (r *rig) read(path ...string) []byte {
	r.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	r.must(err)
	return data
}

func (r *rig) backup() string {
	r.Helper()
	return strings.TrimSpace(r.run(0, "backup", r.TempDir()).stdout)
}

// newMachine goes on with an empty state folder at another path, and SQLite.
func (r *rig) newMachine() (state string) {
	state = r.TempDir()
	r.env = append(r.env, "AIFLOW_STATE_DIR="+state, "AIFLOW_DATABASE_URL=sqlite")
	return state
}

func (r *rig) alter(backup, statement string, args ...any) {
	r.Helper()
	db, err := sql.Open("sqlite", backup)
	r.must(err)
	_, err = db.Exec(statement, args...)
	r.must(err, db.Close())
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
				r.write("state/flows/try/notes/"+name, string(data))
			}
			notes := filepath.Join(r.dir, "state/flows/try/notes")
			outside := r.write("outside", "not aiflow's")
			r.must(os.Chmod(filepath.Join(notes, "odd"), 0o755), os.Symlink(outside, filepath.Join(notes, "link")), os.Mkdir(filepath.Join(notes, "hollow"), 0o700))
			backup := r.backup()
			r.must(os.RemoveAll(filepath.Join(r.dir, "state")))

			state := r.newMachine()
			if way == "in the database's place" {
				r.must(os.WriteFile(filepath.Join(state, "aiflow.db"), r.read(backup), 0o600))
			} else {
				r.run(0, "backup", "--restore", backup)
			}
			out := r.run(0, "try")
			r.has(out.stdout, "note: buy milk")
			r.run(0, "runs", "show", id)
			r.has(string(r.read(state, "runs", id, "copy.txt")), "buy milk")
			notes = filepath.Join(state, "flows/try/notes")
			for name, data := range files {
				if !bytes.Equal(r.read(notes, name), data) {
					t.Errorf("%q differs", name)
				}
			}
			target, _ := os.Readlink(filepath.Join(notes, "link"))
			odd, _ := os.Stat(filepath.Join(notes, "odd"))
			_, hollow := os.Stat(filepath.Join(notes, "hollow"))
			if target != outside || odd.Mode() != 0o755 || hollow != nil || out.stderr != "" {
				t.Errorf("link to %q, mode %v, empty folder %v, stderr %q", target, odd.Mode(), hollow, out.stderr)
			}
			if size := len(r.read(state, "aiflow.db")); size > len(large) || bytes.Contains(r.read(backup), []byte("not aiflow's")) {
				t.Errorf("the database is left at %d bytes, or the backup followed a link", size)
			}
		})
	}
}

func TestABackupOfTheDatabaseAloneRestores(t *testing.T) {
	r := newRig(t, echo)
	id, backup := r.json(0, "try").RunID, filepath.Join(t.TempDir(), "bare.db")
	r.sql(`VACUUM INTO $1`, backup) // as the first release made one
	r.run(0, "try")

	r.must(os.WriteFile(filepath.Join(r.dir, "state/aiflow.db"), r.read(backup), 0o600))
	inPlace := r.runs()
	r.newMachine()
	r.run(0, "backup", "--restore", backup)
	if runs := slices.Concat(inPlace, r.runs()); len(runs) != 2 || runs[0].RunID != id || runs[1].RunID != id {
		t.Errorf("runs = %+v", runs)
	}
}

func TestARestoreOverwritesNothing(t *testing.T) {
	r := newRig(t, keepsNotes)
	r.run(0, "try", "old")
	backup := r.backup()
	r.run(0, "try", "new")
	r.has(r.run(1, "backup", "--restore", backup).stderr, "is in use")
	if len(r.runs()) != 2 {
		t.Error("the history was replaced")
	}

	r.must(os.WriteFile(filepath.Join(r.dir, "state/aiflow.db"), r.read(backup), 0o600))
	out := r.run(0, "try")
	r.has(out.stdout+out.stderr, "note: new", "from-backup")
	if aside, _ := filepath.Glob(filepath.Join(r.dir, "state/from-backup/*/flows/try/notes/note")); len(aside) != 1 || string(r.read(aside[0])) != "old" {
		t.Errorf("the backup's copy is not set aside: %q", aside)
	}
}

func TestABadBackupIsRefusedAndLeavesNothing(t *testing.T) {
	r := newRig(t, keepsNotes)
	r.run(0, "try", "a note")
	good, outside := r.read(r.backup()), t.TempDir()
	altered := func(statement string, args ...any) string {
		path := filepath.Join(t.TempDir(), "backup.db")
		r.must(os.WriteFile(path, good, 0o600))
		r.alter(path, statement, args...)
		return path
	}
	const row = `INSERT INTO backup_files VALUES ($1, $2, $3, 0, $4)`
	file := func(item, path string) string { return altered(row, item, path, 0o600, "x") }
	throughLink := altered(row, "flows/try/notes", "flows/try/notes/out", uint32(fs.ModeSymlink), outside)
	r.alter(throughLink, row, "flows/try/notes", "flows/try/notes/out/x", 0o600, "x")
	up := "flows/../../../" + filepath.Base(outside) + "/x"

	for backup, want := range map[string]string{
		file(up, up): "no backup of aiflow's", file(outside+"/x", outside+"/x"): "no backup of aiflow's",
		file("http-token", "http-token"): "no backup of aiflow's", file("runs/a", "runs/b/x"): "no backup of aiflow's",
		altered(row, "flows/other", "flows/other", uint32(fs.ModeSymlink), outside): "no backup of aiflow's",
		throughLink:                           "escapes",
		altered(`DROP TABLE backup_complete`): "interrupted",
		altered(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`): "newer aiflow",
		r.write("cut.db", string(good[:len(good)/2])):                                    "not a whole backup",
		r.write("empty.db", ""): "not a whole backup", r.write("text.db", "hello"): "not a whole backup",
	} {
		state := r.newMachine()
		r.has(r.run(1, "backup", "--restore", backup).stderr, want)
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
			if out := r.run(0, "try", "echo"); out.stderr != "" {
				t.Errorf("a first start says: %s", out.stderr)
			}
			backup, database := r.backup(), filepath.Join(r.dir, "state/aiflow.db")
			r.must(lose(database))
			r.write("state/aiflow.db-wal", "the last writes")

			for range 2 {
				r.has(r.run(0, "runs", "list").stderr, database+" was empty or missing", "history-lost")
			}
			r.serve().stop()
			if n := r.sent("was empty or missing"); n != 1 {
				t.Errorf("the owner was told %d times", n)
			}
			if logs, _ := filepath.Glob(database + "-wal.lost-*"); len(logs) != 1 {
				t.Error("the log is gone")
			}

			r.must(os.WriteFile(database, r.read(backup), 0o600))
			if out := r.run(0, "runs", "list", "--all"); out.stderr != "" || !strings.Contains(out.stdout, "try echo") {
				t.Errorf("after a restore: %+v", out)
			}
			r.must(lose(database))
			r.has(r.run(0, "runs", "list").stderr, "was empty or missing")
		})
	}
}

func TestHousekeepingDeletesAnOldUpgradesCopy(t *testing.T) {
	r := newRig(t, echo)
	r.run(0, "try")
	old, recent := r.write("state/aiflow.db.format-1", "old"), r.write("state/aiflow.db.format-2", "recent")
	r.must(os.Chtimes(old, time.Time{}, time.Now().AddDate(0, 0, -8)))
	r.run(0, "try")
	if left, _ := filepath.Glob(filepath.Join(r.dir, "state/aiflow.db.format-*")); !slices.Equal(left, []string{recent}) {
		t.Errorf("left are %q", left)
	}
}
