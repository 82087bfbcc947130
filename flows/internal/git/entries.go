package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The modes of a tree's entries.
const (
	modeFile       = "100644"
	modeExecutable = "100755"
	modeLink       = "120000"
	modeSubmodule  = "160000"
)

// An entry has only a path in a work tree.
type entry struct{ path, mode, id string }

// entries lists the regular files.
func (v View) entries(ctx context.Context, only ...string) ([]entry, error) {
	entries, err := v.listing(ctx, only...)
	return slices.DeleteFunc(entries, func(e entry) bool { return e.mode == modeLink || e.mode == modeSubmodule }), err
}

// listing is sorted by path, and includes links and submodules.
func (v View) listing(ctx context.Context, only ...string) ([]entry, error) {
	args, idField := []string{"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", v.Rev}, 2
	switch v.Rev {
	case "":
		return nil, nil
	case Index:
		args, idField = []string{"ls-files", "-z", "--stage", "--"}, 1
	case WorkTree:
		args = []string{"ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"}
	}
	rows, err := v.git().list(ctx, append(args, only...)...)
	var entries []entry
	for _, row := range rows {
		if v.Rev == WorkTree {
			entries = append(entries, entry{path: row})
			continue
		}
		head, name, _ := strings.Cut(row, "\t")
		facts := strings.Fields(head)
		entries = append(entries, entry{name, facts[0], facts[idField]})
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return slices.CompactFunc(entries, func(a, b entry) bool { return a.path == b.path }), err
}

func pathsOf(entries []entry) []string {
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.path
	}
	return paths
}

func textOnly(visit func(string, []byte) error) func(string, []byte) error {
	return func(name string, data []byte) error {
		if IsBinary(data) {
			return nil
		}
		return visit(name, data)
	}
}

func (v View) visit(ctx context.Context, entries []entry, limit int64, visit func(string, []byte) error) error {
	if v.Rev != WorkTree && len(entries) > 0 {
		return v.blobs(ctx, entries, limit, visit)
	}
	for _, e := range entries {
		data, err := readFile(v.Dir, e.path, limit)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, ErrTooLarge):
			continue
		case err == nil:
			err = visit(e.path, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (v View) blobs(ctx context.Context, entries []entry, limit int64, visit func(string, []byte) error) error {
	return v.contents(ctx, entries, func(e entry, size int64, content io.Reader) error {
		if size > limit {
			return nil
		}
		data := make([]byte, size)
		if _, err := io.ReadFull(content, data); err != nil {
			return fmt.Errorf("read %s: %w", e.path, err)
		}
		return visit(e.path, data)
	})
}

// contents streams the entries' objects in order. visit need not read them.
func (v View) contents(ctx context.Context, entries []entry, visit func(e entry, size int64, content io.Reader) error) error {
	if len(entries) == 0 {
		return nil
	}
	return runner{dir: v.Dir}.reading(ids(entries)).stream(ctx, func(out io.Reader) error {
		in := bufio.NewReaderSize(out, 64<<10)
		for _, e := range entries {
			var size int64
			if _, err := fmt.Fscanf(in, "%d\n", &size); err != nil {
				return fmt.Errorf("the repository lacks the content of %s, as a partial clone may: %w", e.path, err)
			}
			content := &io.LimitedReader{R: in, N: size}
			if err := visit(e, size, content); err != nil {
				return err
			}
			if _, err := in.Discard(int(content.N) + 1); err != nil {
				return fmt.Errorf("read %s: %w", e.path, err)
			}
		}
		return nil
	}, "cat-file", "--buffer", "--batch=%(objectsize)")
}

func ids(entries []entry) string {
	var lines strings.Builder
	for _, e := range entries {
		lines.WriteString(e.id + "\n")
	}
	return lines.String()
}

// readFile follows no link, since one that stays in the tree can still lead to
// .git or to an ignored file.
func readFile(dir, name string, limit int64) ([]byte, error) {
	at := dir
	var info fs.FileInfo
	for part := range strings.SplitSeq(name, "/") {
		if info != nil && !info.IsDir() {
			return nil, fs.ErrNotExist
		}
		at = filepath.Join(at, part)
		var err error
		if info, err = os.Lstat(at); err != nil {
			return nil, errors.Unwrap(err)
		}
	}
	if !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	if info.Size() > limit {
		return nil, ErrTooLarge
	}
	file, err := os.OpenInRoot(dir, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAtMost(file, limit)
}
