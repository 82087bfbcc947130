package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// keptOutput is the most that a Result holds of what a command printed.
const keptOutput = 64 << 10

// A collector keeps the start and the end of what is written to it, and calls full
// once that is past limit. It is safe for concurrent use.
type collector struct {
	limit int64
	full  func()

	mu         sync.Mutex
	head, tail []byte
	total      int64
}

func (c *collector) Write(p []byte) (int, error) {
	const half = keptOutput / 2
	c.mu.Lock()
	defer c.mu.Unlock()
	n := min(len(p), half-len(c.head))
	c.head = append(c.head, p[:n]...)
	c.tail = append(c.tail, p[n:]...)
	if len(c.tail) > 2*half {
		c.tail = append(c.tail[:0], c.tail[len(c.tail)-half:]...)
	}
	if c.total += int64(len(p)); c.total > c.limit {
		c.full()
	}
	return len(p), nil
}

func (c *collector) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	tail := c.tail[max(0, len(c.tail)-keptOutput/2):]
	var gap string
	if cut := c.total - int64(len(c.head)+len(tail)); cut > 0 {
		gap = fmt.Sprintf("\n[%d bytes left out]\n", cut)
	}
	return strings.ToValidUTF8(string(c.head)+gap+string(tail), "\uFFFD")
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
