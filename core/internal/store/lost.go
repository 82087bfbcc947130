package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// openedMark is a file among the locks, which shows that the folder has had a database.
const openedMark = "opened"

// LostMark is the file that Open leaves when it has to start a new history in a used folder.
// It stays until a backup is restored, or the owner deletes it.
func LostMark(dir string) string { return filepath.Join(dir, "history-lost") }

// HistoryLost says whether the folder may hold work that the history does not know.
func HistoryLost(dir string) bool {
	_, err := os.Lstat(LostMark(dir))
	return err == nil
}

// markIfLost looks for signs of use before it looks at the database. None of them appears before
// a new database has its first page, so two first starts do not alarm each other.
func markIfLost(dir string) error {
	path := File(dir)
	locks, _ := os.ReadDir(filepath.Join(dir, "locks"))
	logged := size(path+"-wal") > 0
	used := logged || slices.ContainsFunc(locks, func(lock os.DirEntry) bool { return lock.Name() != "migrate" }) || hasFiles(dir)
	if info, err := os.Stat(path); !used || err == nil && info.Size() > 0 || err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil // opening the database reports it
	}
	err := os.WriteFile(LostMark(dir), nil, 0o600)
	if err == nil && logged {
		// SQLite would delete the log, which may be all that is left.
		err = os.Rename(path+"-wal", path+"-wal"+time.Now().Format(".lost-2006-01-02-150405"))
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("%s is empty or missing, though its folder has been used, and no new one can be started: %w", path, err)
	}
	return nil
}

// hasFiles says whether any run or flow has left something in the folder.
func hasFiles(dir string) bool {
	return slices.ContainsFunc([]string{"runs", "flows"}, func(name string) bool {
		folder, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return false
		}
		defer folder.Close()
		names, _ := folder.Readdirnames(1)
		return len(names) > 0
	})
}
