// Package sweep removes what flows leave on disk and can make again.
package sweep

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Where removes the entries of dir whose paths are unwanted. One that cannot be removed does not stop it.
func Where(dir string, unwanted func(path string) bool) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); unwanted(path) {
			err = errors.Join(err, Remove(path))
		}
	}
	return err
}

// Older removes the entries of dir that have not changed for age.
func Older(dir string, age time.Duration) error {
	return Where(dir, func(path string) bool { return Idle(path, age) })
}

// Idle says whether a file or folder is there, and has not changed for age.
func Idle(path string, age time.Duration) bool {
	info, err := os.Lstat(path)
	return err == nil && time.Since(info.ModTime()) > age
}

// Remove is os.RemoveAll for read-only folders too, such as those of Go's module cache.
func Remove(dir string) error {
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // if this fails, so does the removal
		}
		return nil
	})
	return os.RemoveAll(dir)
}
