package git

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Capture snapshots a folder that sandboxed code has had, which was checked out from base.
// It leaves out any .git, whatever is neither a file nor a link, and new files that are
// ignored, binary, past MaxBytes or a tool's by-products. Git itself never looks into the folder.
func (s Snapshots) Capture(ctx context.Context, dir string, base Tree) (Tree, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	return s.keep(ctx, func() (Tree, error) {
		entries, err := s.listing(ctx, base)
		if err != nil {
			return "", err
		}
		before := make(map[string]version, len(entries))
		for _, e := range entries {
			before[e.path] = version{e.mode, e.id}
		}
		files, err := walkSandboxed(ctx, dir, before)
		if err != nil {
			return "", err
		}
		ignored, err := s.ignored(ctx, root, files, before)
		if err != nil {
			return "", err
		}
		files = slices.DeleteFunc(files, func(f diskFile) bool { return ignored[f.path] })
		changed, err := changedFiles(ctx, root, files, before)
		if err != nil {
			return "", err
		}
		for _, f := range files {
			delete(before, f.path)
		}
		if len(changed) == 0 && len(before) == 0 {
			return base, nil
		}
		return s.edit(ctx, base, func(e editor) error {
			for gone := range before {
				e.remove(gone)
			}
			return e.putFiles(root, changed)
		})
	})
}

func walkSandboxed(ctx context.Context, dir string, before map[string]version) (files []diskFile, err error) {
	folders := foldersOf(before)
	dir = filepath.Clean(dir) + "/"
	err = filepath.WalkDir(dir, func(full string, d fs.DirEntry, err error) error {
		name := strings.TrimPrefix(full, dir)
		if err := errors.Join(err, ctx.Err()); err != nil || name == "" {
			return err
		}
		if d.IsDir() {
			if !folders[name] && (pathProblem(name) != "" || matchesAny(toolFolders, d.Name()) || isOutput(dir, name)) {
				return fs.SkipDir
			}
			return nil
		}
		info, err := d.Info()
		if err != nil || modeOf(info.Mode()) == "" {
			return err
		}
		if before[name].absent() && (info.Size() > MaxBytes || pathProblem(name) != "" || matchesAny(toolFiles, d.Name())) {
			return nil
		}
		if files = append(files, diskFile{name, modeOf(info.Mode()), info.Size()}); len(files) > maxFiles {
			return fmt.Errorf("the command left too many files: %w", ErrLimit)
		}
		return nil
	})
	return files, err
}

// ignored finds the new files that a .gitignore matches. Git is shown copies of the
// rules, since it would wait for ever on a FIFO of that name.
func (s Snapshots) ignored(ctx context.Context, root *os.Root, files []diskFile, before map[string]version) (map[string]bool, error) {
	var asked strings.Builder
	var rules []diskFile
	for _, f := range files {
		if before[f.path].absent() {
			asked.WriteString("./" + f.path + "\x00") // so that a leading colon is part of the name
		}
		if path.Base(f.path) == ".gitignore" && f.mode != modeLink && f.size <= maxWalked {
			rules = append(rules, f)
		}
	}
	if asked.Len() == 0 || len(rules) == 0 {
		return nil, nil
	}
	copies := s.temp()
	defer os.RemoveAll(copies)
	for _, f := range rules {
		text, err := root.ReadFile(f.path)
		if err := errors.Join(err, writeFiles(copies, map[string]string{f.path: string(text)})); err != nil {
			return nil, err
		}
	}
	in := s.git("GIT_WORK_TREE="+copies, "GIT_LITERAL_PATHSPECS=0")
	in.dir = copies
	names, err := in.reading(asked.String()).list(ctx, "check-ignore", "--no-index", "--stdin", "-z")
	if answeredNo(err) {
		return nil, nil
	}
	ignored := map[string]bool{}
	for _, name := range names {
		ignored[strings.TrimPrefix(name, "./")] = true
	}
	return ignored, err
}

// changedFiles returns the files that differ from before, but for new binary ones.
func changedFiles(ctx context.Context, root *os.Root, files []diskFile, before map[string]version) (changed []diskFile, err error) {
	var total tally
	for _, f := range files {
		if err := errors.Join(total.add(f.path, f.size), ctx.Err()); err != nil {
			return nil, err
		}
		var differs bool
		if old := before[f.path]; old.absent() {
			err = f.read(root, func(content io.Reader) error {
				start, err := io.ReadAll(io.LimitReader(content, 8000))
				differs = !IsBinary(start)
				return err
			})
		} else {
			var now version
			now, err = f.version(root)
			differs = now != old
		}
		if err != nil {
			return nil, err
		}
		if differs {
			changed = append(changed, f)
		}
	}
	return changed, nil
}
