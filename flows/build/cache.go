package build

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const cacheBytes = 256 << 20

// A vectorCache keeps one file for each text, named by the hash of model and text.
// Runs may share it without a lock: a file that is cut short counts as absent.
type vectorCache struct{ dir, model string }

func (c vectorCache) path(text string) string {
	return filepath.Join(c.dir, fmt.Sprintf("%x", sha256.Sum256([]byte(c.model+"\x00"+text))))
}

func (c vectorCache) get(text string, dimensions int) ([]float32, bool) {
	path, vector := c.path(text), make([]float32, dimensions)
	data, err := os.ReadFile(path)
	if err != nil || len(data) != binary.Size(vector) {
		return nil, false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // at worst, trim drops it sooner
	_, err = binary.Decode(data, binary.LittleEndian, vector)
	return vector, err == nil
}

func (c vectorCache) put(text string, vector []float32) error {
	data, err := binary.Append(nil, binary.LittleEndian, vector)
	if err != nil {
		return err
	}
	return os.WriteFile(c.path(text), data, 0o600)
}

// trim drops the vectors that have gone unused the longest. What it cannot drop is
// left for the next run.
func (c vectorCache) trim(limit int64) {
	const block = 4096
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if limit -= (file.Size() + block - 1) / block * block; limit < 0 {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}
