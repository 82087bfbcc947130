package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"aiflow/core/child"
)

// keptOutput is the most that a Result holds of what a command printed.
const keptOutput = 64 << 10

// A collector calls full once more than limit has been written to it.
type collector struct {
	child.Output
	limit int64
	full  func()
}

func (c *collector) Write(p []byte) (int, error) {
	n, err := c.Output.Write(p)
	if c.Total() > c.limit {
		c.full()
	}
	return n, err
}

func withLine(text, line string) string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + line + "\n"
}

// readFiles returns the regular files in what was the command's OutDir. If they are too
// much, it stops the job and returns none. No process of the command may be left.
func (j *job) readFiles(out *os.Root) (map[string][]byte, error) {
	dir, err := out.Open(".")
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(maxFileCount + 1)
	if errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	files, left := map[string][]byte{}, int64(maxFiles)
	for _, name := range names {
		var info fs.FileInfo
		if info, err = out.Lstat(name); err != nil {
			return nil, err
		}
		if info.Mode().IsRegular() {
			left -= info.Size()
		}
		if left < 0 || len(names) > maxFileCount {
			j.stop(outBreach())
			return nil, nil
		}
		if !info.Mode().IsRegular() {
			continue
		}
		if info.Mode()&0o400 == 0 {
			_ = out.Chmod(name, 0o600) // If it fails, so does the read.
		}
		if files[name], err = out.ReadFile(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// readFolder is readFiles where OutDir was a folder of the host.
func (j *job) readFolder(dir string) (map[string][]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	files, err := j.readFiles(root)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", OutDir, err)
	}
	return files, nil
}
