package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/flows/internal/git"
)

// A source is the text files under one folder, by their paths from it.
type source struct {
	walk func(visit func(path string, data []byte) error) error
	read func(path string) ([]byte, error)
}

// open takes git's word for which files count where dir is part of a work tree.
// Any other folder is walked. The notes say what could not be honoured.
func open(ctx context.Context, dir string) (s source, notes []string, err error) {
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return s, nil, err
	}
	s.read = func(path string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, path)) }
	view, err := git.Open(ctx, dir)
	if err == nil {
		if inside, ok := within(ctx, view, dir); ok {
			s.walk = inside
			return s, nil, nil
		}
	}
	paths, err := listFolder(dir)
	if err != nil {
		return s, nil, fmt.Errorf("list %s: %w", dir, err)
	}
	ignored, err := ignoredIn(ctx, dir, paths)
	if err != nil {
		notes = append(notes, fmt.Sprintf("No .gitignore was honoured, since git failed: %v", err))
	}
	paths = slices.DeleteFunc(paths, func(path string) bool { return ignored[path] })
	s.walk = func(visit func(string, []byte) error) error {
		for _, path := range paths {
			data, err := s.read(path)
			if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) || git.IsBinary(data) {
				continue
			}
			if err := errors.Join(err, ctx.Err()); err != nil {
				return err
			}
			if err := visit(path, data); err != nil {
				return err
			}
		}
		return nil
	}
	return s, notes, nil
}

// within returns a walk of the part of a work tree that is under dir, unless git sees
// no file there, as in a folder that it ignores.
func within(ctx context.Context, view git.View, dir string) (walk func(func(string, []byte) error) error, ok bool) {
	prefix := strings.TrimPrefix(filepath.ToSlash(dir)+"/", filepath.ToSlash(view.Dir)+"/")
	walk = func(visit func(string, []byte) error) error {
		return view.Walk(ctx, func(path string, data []byte) error {
			if path, ok := strings.CutPrefix(path, prefix); ok {
				return visit(path, data)
			}
			return nil
		})
	}
	return walk, prefix == "" || walk(func(string, []byte) error { return fs.SkipAll }) != nil
}

// listFolder leaves out links, large files, dependencies, and whatever is hidden,
// which is where secrets are kept.
func listFolder(dir string) ([]string, error) {
	const mostFiles, largestFile = 200_000, 1 << 20
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == "." || err != nil && !errors.Is(err, fs.ErrPermission):
			return err
		case entry.IsDir() && (entry.Name()[0] == '.' || holdsDependencies(entry.Name())):
			return fs.SkipDir
		case len(paths) == mostFiles:
			return fmt.Errorf("it has over %d files: give one project's folder as --repo", mostFiles)
		case entry.Type().IsRegular() && entry.Name()[0] != '.':
			if info, err := entry.Info(); err == nil && info.Size() <= largestFile {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths, err
}

func holdsDependencies(folder string) bool {
	switch folder {
	case "node_modules", "bower_components", "vendor", "venv", "site-packages", "__pycache__", "dist", "target":
		return true
	}
	return false
}

// ignoredIn has git apply the .gitignore files of a folder that is no repository, by
// lending it an empty one.
func ignoredIn(ctx context.Context, dir string, paths []string) (map[string]bool, error) {
	empty, err := os.MkdirTemp("", "aiflow-ignore-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(empty)
	run := func(input string, args ...string) ([]byte, error) {
		cmd := exec.CommandContext(ctx, "git", append([]string{"--git-dir", empty}, args...)...)
		cmd.Dir, cmd.Env, cmd.Stdin = dir, []string{"GIT_CONFIG_NOSYSTEM=1"}, strings.NewReader(input)
		return cmd.Output()
	}
	if _, err := run("", "init", "--bare", "--template="); err != nil {
		return nil, err
	}
	var input strings.Builder
	for _, path := range paths {
		input.WriteString("./" + path + "\x00") // so that a leading colon is part of the name
	}
	out, err := run(input.String(), "--work-tree", dir, "check-ignore", "--no-index", "--stdin", "-z")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 { // none is ignored
		return nil, nil
	}
	ignored := map[string]bool{}
	for path := range bytes.SplitSeq(out, []byte{0}) {
		ignored[strings.TrimPrefix(string(path), "./")] = true
	}
	return ignored, err
}
