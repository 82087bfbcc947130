package git

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	maxFiles     = 200_000
	maxFileBytes = 100 << 20
	maxTreeBytes = 1 << 30
)

// ErrLimit says that there is too much for a snapshot.
var ErrLimit = errors.New("a snapshot holds up to 200,000 files, of 100 MiB each and 1 GiB in all")

func fileTooLarge(name string) error {
	return fmt.Errorf("%s is too large, so move it or have git ignore it: %w", name, ErrLimit)
}

// A tally holds a snapshot to its limits, before any content is read.
type tally struct{ files, bytes int64 }

func (t *tally) add(name string, size int64) error {
	t.files, t.bytes = t.files+1, t.bytes+size
	if size > maxFileBytes {
		return fileTooLarge(name)
	} else if t.files > maxFiles || t.bytes > maxTreeBytes {
		return fmt.Errorf("the files are too many or too large, so name one project's folder, or have git ignore its data: %w", ErrLimit)
	}
	return nil
}

// Import copies in the files of a commit or the index, byte for byte: no filter,
// attribute or line-end conversion applies. Submodules are left out.
func (s Snapshots) Import(ctx context.Context, v View) (Tree, error) {
	if v.Rev == WorkTree {
		return s.ImportFolder(ctx, v.Dir, nil)
	}
	entries, err := v.listing(ctx)
	if err != nil {
		return "", err
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.mode == modeSubmodule || pathProblem(e.path) != "" })
	if len(entries) == 0 {
		return EmptyTree, nil
	}
	fingerprint := sha256.New()
	for _, e := range entries {
		fmt.Fprintf(fingerprint, "%s %s %s\x00", e.mode, e.id, e.path)
	}
	return s.importOnce(ctx, fingerprint.Sum(nil), func(e editor) error {
		if err := v.withinLimits(ctx, entries); err != nil {
			return err
		}
		return v.contents(ctx, entries, func(f entry, size int64, content io.Reader) error { return e.put(f.path, f.mode, size, content) })
	})
}

func (v View) withinLimits(ctx context.Context, entries []entry) error {
	sizes, err := runner{dir: v.Dir}.reading(ids(entries)).line(ctx, "cat-file", "--buffer", "--batch-check=%(objectsize)")
	if err != nil {
		return err
	}
	var total tally
	for i, line := range strings.SplitN(sizes, "\n", len(entries)) {
		size, _ := strconv.ParseInt(line, 10, 64) // contents reports a missing object
		if err := total.add(entries[i].path, size); err != nil {
			return err
		}
	}
	return nil
}

// importOnce reads nothing if a source of that fingerprint was imported before. A nil
// fingerprint matches none.
func (s Snapshots) importOnce(ctx context.Context, fingerprint []byte, write func(editor) error) (Tree, error) {
	return s.keep(ctx, func() (t Tree, err error) {
		if fingerprint == nil {
			return s.edit(ctx, EmptyTree, write)
		}
		name := fmt.Sprintf("%s/%x", importsDir, fingerprint)
		known, _ := os.ReadFile(s.path(name))
		if t = Tree(known); !s.Has(ctx, t) {
			if t, err = s.edit(ctx, EmptyTree, write); err != nil {
				return "", err
			}
		}
		return t, s.note(name, string(t))
	})
}

// ImportFolder takes a folder as it is now: a work tree, a folder in one, a plain folder,
// or one that is empty or missing. It takes every tracked file, and those of nested
// repositories as plain files. It leaves out the private paths, and untracked files that
// are ignored, are installed dependencies, or hold secrets, as .env does.
func (s Snapshots) ImportFolder(ctx context.Context, dir string, private []string) (Tree, error) {
	dir, err := realPath(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return EmptyTree, nil
	} else if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	files, err := s.filesIn(ctx, dir, append([]string{s.Dir}, private...))
	if err != nil {
		return "", fmt.Errorf("list %s: %w", dir, err)
	}
	if len(files) == 0 {
		return EmptyTree, nil
	}
	return s.importOnce(ctx, fingerprintOf(dir, files), func(e editor) error { return e.putFiles(root, files) })
}

// fingerprintOf rests on the time of each file's last change of status, which no program
// can set back. It is nil while a second change could still get the same time.
func fingerprintOf(dir string, files []diskFile) []byte {
	const coarsestClock = 2 * time.Second
	sum := sha256.New()
	for _, f := range files {
		var stat unix.Stat_t
		if unix.Lstat(filepath.Join(dir, f.path), &stat) != nil || stat.Size != f.size || time.Since(time.Unix(stat.Ctim.Unix())) < coarsestClock {
			return nil
		}
		fmt.Fprintf(sum, "%d %d %d %d %d %s %s\x00", stat.Dev, stat.Ino, stat.Size, stat.Ctim.Nano(), stat.Mtim.Nano(), f.mode, f.path)
	}
	return sum.Sum(nil)
}

func realPath(name string) (string, error) {
	name, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}
