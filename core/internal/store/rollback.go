package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// keepRollbackCopy is how long an owner has to go back by hand. The installer needs only seconds.
const keepRollbackCopy = 7 * 24 * time.Hour

// backupBefore names the copy that an upgrade to this format leaves for a rollback.
func (s *Store) backupBefore(version int) string {
	return fmt.Sprintf("%s.format-%d", File(s.dir), version-1)
}

// PruneRollbackCopies deletes those that are a week old, whole or interrupted, since they keep
// secrets that the database has dropped. While the history is lost, one may be all that is left of it.
func (s *Store) PruneRollbackCopies() error {
	if HistoryLost(s.dir) {
		return nil
	}
	isCopy := regexp.MustCompile(`^aiflow\.db\.format-\d+(\.\d+\.partial)?(-wal|-shm|-journal)?$`).MatchString
	entries, err := os.ReadDir(s.dir)
	for _, entry := range entries {
		if !isCopy(entry.Name()) {
			continue
		}
		if info, gone := entry.Info(); gone == nil && time.Since(info.ModTime()) > keepRollbackCopy {
			err = errors.Join(err, os.Remove(filepath.Join(s.dir, entry.Name())))
		}
	}
	return err
}
