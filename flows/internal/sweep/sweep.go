// Package sweep removes what flows leave on disk and can make again.
package sweep

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Older removes the entries of dir that have not changed for age. One that resists
// does not save the others.
func Older(dir string, age time.Duration) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); Idle(path, age) {
			err = errors.Join(err, Remove(path))
		}
	}
	return err
}

// Idle says whether a file or folder is there, and has not changed for age.
func Idle(path string, age time.Duration) bool {
	info, err := os.Lstat(path)
	return err == nil && time.Since(info.ModTime()) > age
}

// AllBut removes every entry of dir but one.
func AllBut(dir, kept string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != kept {
			err = errors.Join(err, Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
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
