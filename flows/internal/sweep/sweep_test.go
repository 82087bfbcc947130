package sweep

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyWhatIsOldGoesEvenIfReadOnly(t *testing.T) {
	dir := t.TempDir()
	old, locked := filepath.Join(dir, "old"), filepath.Join(dir, "old", "locked")
	err := errors.Join(os.MkdirAll(filepath.Join(locked, "inner"), 0o700), os.Chmod(locked, 0o500), os.Mkdir(filepath.Join(dir, "new"), 0o700),
		os.Chtimes(old, time.Time{}, time.Now().Add(-2*time.Hour)), Older(dir, time.Hour))
	if left, _ := os.ReadDir(dir); err != nil || len(left) != 1 || left[0].Name() != "new" {
		t.Errorf("left %v, with %v", left, err)
	}
}
