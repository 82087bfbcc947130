package store

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func copiesIn(t *testing.T, dir string) (names []string) {
	for _, path := range got(filepath.Glob(File(dir) + ".format-*")).ok(t) {
		names = append(names, filepath.Ext(path))
	}
	return names
}

func TestAnUpgradeLeavesOneCopyForAWeek(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		downgrade(t, s)
		must(t, s.migrate(migrations()))
		after := func(days int, want ...string) {
			t.Helper()
			for _, path := range got(filepath.Glob(File(s.dir) + ".format-*")).ok(t) {
				must(t, os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -days)))
			}
			must(t, s.PruneRollbackCopies())
			if left := copiesIn(t, s.dir); !slices.Equal(left, want) {
				t.Errorf("after %d days there are %q, want %q", days, left, want)
			}
		}
		after(6, ".format-1")

		must(t, createPrivate(LostMark(s.dir)))
		after(8, ".format-1")
		must(t, os.Remove(LostMark(s.dir)))

		must(t, createPrivate(s.backupBefore(2)+".mine"))
		must(t, createPrivate(s.backupBefore(2)+".42.partial"))
		after(8, ".mine")
	})
}

func TestARestoreUpgradesABackupWithoutACopy(t *testing.T) {
	s, backup := open(t, t.TempDir()), filepath.Join(t.TempDir(), "backup.db")
	downgrade(t, s)
	got(s.db.Exec(`INSERT INTO schedules VALUES ('a', '', '', 'digest', 0, 0, TRUE, FALSE, 0); VACUUM INTO '` + backup + `'`)).ok(t)
	file, restored := got(os.Open(backup)).ok(t), t.TempDir()
	defer file.Close()
	must(t, Restore(restored, file))
	got(open(t, restored).Schedule("a")).ok(t)
	if left := copiesIn(t, restored); left != nil {
		t.Errorf("the restore left %q", left)
	}

	// The installer's rollback leaves just such a file, and its next try needs a copy again.
	inPlace := t.TempDir()
	must(t, os.Rename(backup, File(inPlace)))
	open(t, inPlace)
	if left := copiesIn(t, inPlace); !slices.Equal(left, []string{".format-1"}) {
		t.Errorf("the upgrade left %q", left)
	}
}
