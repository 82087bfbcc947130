package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The revisions that are no commit.
const (
	Index    = ":index"
	WorkTree = ":worktree"
)

const maxWalked = 1 << 20

// ErrNoRepository says that git does not take a folder as a repository.
var ErrNoRepository = errors.New("no git repository")

// A View is the files of a repository at one revision. The zero View has none.
type View struct {
	// Dir is the top of the work tree, or a bare repository.
	Dir string
	// Rev is a commit id, a snapshot's, Index or WorkTree.
	Rev string
	// IndexFile, while it exists, stands in for the index. WithIndex sets it.
	IndexFile string `json:",omitempty"`
}

// Open returns the work tree that holds dir.
func Open(ctx context.Context, dir string) (View, error) {
	top, err := runner{dir: dir}.line(ctx, "rev-parse", "--show-toplevel")
	if _, refused := errors.AsType[exitError](err); refused {
		return View{}, fmt.Errorf("%w with a work tree at %s (%w)", ErrNoRepository, dir, err)
	} else if err != nil {
		return View{}, err
	}
	// With core.worktree, a repository can claim any folder of the host as its own.
	if _, err := os.Lstat(filepath.Join(top, ".git")); err != nil {
		return View{}, fmt.Errorf("%w at %s: its core.worktree points at %s", ErrNoRepository, dir, top)
	}
	return View{Dir: top, Rev: WorkTree}, nil
}

// At returns the same repository at another revision. For "" it is the zero View.
func (v View) At(rev string) View {
	if rev == "" {
		return View{}
	}
	v.Rev = rev
	return v
}

// WithIndex honours the GIT_INDEX_FILE of a hook, which is absolute or relative to
// the top of the work tree. One outside this work tree's git folder is ignored.
func (v View) WithIndex(ctx context.Context, file string) (View, error) {
	if file == "" {
		return v, nil
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(v.Dir, file)
	}
	gitDir, err := v.git().line(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return v, err
	}
	own, ownErr := os.Stat(gitDir)
	holder, holderErr := os.Stat(filepath.Dir(file))
	if ownErr == nil && holderErr == nil && os.SameFile(own, holder) {
		v.IndexFile = file
	}
	return v, nil
}

// hookIndex is "" once the commit is over, when a run may still be resumed.
func (v View) hookIndex() string {
	if _, err := os.Stat(v.IndexFile); err != nil {
		return ""
	}
	return v.IndexFile
}

func (v View) git() runner {
	if index := v.hookIndex(); index != "" {
		return runner{dir: v.Dir, env: []string{"GIT_INDEX_FILE=" + index}}
	}
	return runner{dir: v.Dir}
}

// Read returns a regular file of at most MaxBytes. Whatever git does not count
// as one of the tree's files is fs.ErrNotExist: a path that leads outside, into
// .git or through a symbolic link, and an ignored file.
func (v View) Read(ctx context.Context, name string) ([]byte, error) {
	clean := path.Clean(name)
	var entries []entry
	var err error
	if fs.ValidPath(clean) && clean != "." && !strings.Contains(clean, "\x00") {
		entries, err = v.entries(ctx, clean)
	}
	var data []byte
	switch {
	case err != nil:
	case len(entries) == 0 || entries[0].path != clean:
		err = fs.ErrNotExist
	case v.Rev == WorkTree:
		data, err = readFile(v.Dir, clean, MaxBytes)
	default:
		data, err = v.git().bytes(ctx, MaxBytes, "cat-file", "blob", entries[0].id)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return data, nil
}

// List returns the paths of the regular files that git does not ignore, in order.
func (v View) List(ctx context.Context) ([]string, error) {
	entries, err := v.entries(ctx)
	return pathsOf(entries), err
}

// Walk visits, in path order, the regular text files of up to 1 MiB that git does
// not ignore. It holds one file at a time, and visit may keep data.
func (v View) Walk(ctx context.Context, visit func(path string, data []byte) error) error {
	entries, err := v.entries(ctx)
	if err != nil {
		return err
	}
	return v.visit(ctx, entries, maxWalked, textOnly(visit))
}

// WalkOnly is Walk for the given paths alone, and for files of up to MaxBytes.
func (v View) WalkOnly(ctx context.Context, paths []string, visit func(path string, data []byte) error) error {
	return v.ReadEach(ctx, paths, textOnly(visit))
}

// ReadEach is WalkOnly with binary files included.
func (v View) ReadEach(ctx context.Context, paths []string, visit func(path string, data []byte) error) error {
	if len(paths) == 0 {
		return nil
	}
	entries, err := v.entries(ctx)
	if err != nil {
		return err
	}
	paths = slices.Sorted(slices.Values(paths))
	return v.visit(ctx, slices.DeleteFunc(entries, func(e entry) bool {
		_, wanted := slices.BinarySearch(paths, e.path)
		return !wanted
	}), MaxBytes, visit)
}

// IsBinary applies git's own rule: a NUL among the first 8,000 bytes.
func IsBinary(data []byte) bool { return bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0 }
