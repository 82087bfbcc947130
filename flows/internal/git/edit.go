package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"
)

// ErrPath says that a snapshot cannot have a file at a path.
var ErrPath = errors.New("bad path")

// Write sets files. Nil data removes one, and a file keeps its mode. A path that is
// absolute, holds "..", names .git, is a folder, or is or leads through a link or a
// file is ErrPath.
func (s Snapshots) Write(ctx context.Context, t Tree, files map[string][]byte) (Tree, error) {
	return s.keep(ctx, func() (Tree, error) {
		entries, err := s.listing(ctx, t)
		if err != nil || len(files) == 0 {
			return t, err
		}
		modes := modesOf(entries)
		cleaned, existed := map[string][]byte{}, map[string]bool{}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if problem := pathProblem(name); problem != "" {
				return "", fmt.Errorf("%w: %q %s", ErrPath, name, problem)
			}
			clean := path.Clean(name)
			cleaned[clean], existed[clean] = files[name], modes[clean] != ""
			switch {
			case modes[clean] == modeLink:
				return "", fmt.Errorf("%w: %q is a symbolic link: name the file that it points at", ErrPath, name)
			case len(files[name]) > maxFileBytes:
				return "", fileTooLarge(name)
			case files[name] == nil:
				delete(modes, clean)
			case modes[clean] != modeExecutable:
				modes[clean] = modeFile
			}
		}
		paths, folders := slices.Sorted(maps.Keys(cleaned)), foldersOf(modes)
		for _, name := range paths {
			if problem := obstacle(name, modes, folders); problem != "" && (cleaned[name] != nil || !existed[name]) {
				return "", fmt.Errorf("%w: %q %s", ErrPath, name, problem)
			}
		}
		return s.edit(ctx, t, func(e editor) error {
			// Removals come first, since a file may take a folder's place.
			for _, name := range paths {
				if cleaned[name] == nil {
					e.remove(name)
				}
			}
			for _, name := range paths {
				if data := cleaned[name]; data != nil {
					if err := e.put(name, modes[name], int64(len(data)), bytes.NewReader(data)); err != nil {
						return err
					}
				}
			}
			return nil
		})
	})
}

// Overlay returns onto with these paths as from has them, or without those that from
// lacks. What onto has in the way of such a file gives way.
func (s Snapshots) Overlay(ctx context.Context, onto, from Tree, paths []string) (Tree, error) {
	return s.keep(ctx, func() (Tree, error) {
		if err := s.need(ctx, onto, from); err != nil || len(paths) == 0 {
			return onto, err
		}
		differences, _, err := s.compare(ctx, onto, from)
		paths = slices.Sorted(slices.Values(paths))
		differences = slices.DeleteFunc(differences, func(d difference) bool {
			_, wanted := slices.BinarySearch(paths, d.path)
			return !wanted
		})
		if err != nil || len(differences) == 0 {
			return onto, err
		}
		return s.edit(ctx, onto, func(e editor) error {
			for _, d := range removalsFirst(differences) {
				if d.to.absent() {
					e.remove(d.path)
				} else {
					e.putStored(entry{d.path, d.to.mode, d.to.id})
				}
			}
			return nil
		})
	})
}

// pathProblem says why no snapshot can hold a path, or "".
func pathProblem(name string) string {
	const longestName, longestPath = 255, 2048
	parts := strings.Split(name, "/")
	switch {
	case path.IsAbs(name):
		return "is absolute: give a path from the top of the repository"
	case slices.Contains(parts, ".."):
		return `holds "..": give a path from the top of the repository`
	case slices.ContainsFunc(parts, isGitFolder):
		return "names .git, which belongs to git alone"
	case path.Clean(name) == "." || strings.HasSuffix(name, "/"):
		return "names no file"
	case strings.Contains(name, "\x00"):
		return "holds a NUL"
	case len(name) > longestPath || slices.ContainsFunc(parts, func(part string) bool { return len(part) > longestName }):
		return "is too long for a file system"
	}
	return ""
}

func isGitFolder(name string) bool { return strings.EqualFold(name, ".git") }

// obstacle says what stands in the way of a file among the others, or "".
func obstacle(name string, modes map[string]string, folders map[string]bool) string {
	if folders[name] {
		return "is a folder: name a file in it"
	}
	for parent := range parents(name) {
		switch modes[parent] {
		case "":
		case modeLink:
			return fmt.Sprintf("leads through the symbolic link %q: give the real path", parent)
		case modeSubmodule:
			return fmt.Sprintf("is in the submodule %q", parent)
		default:
			return fmt.Sprintf("leads through %q, which is a file", parent)
		}
	}
	return ""
}

// parents yields the folders that hold a relative path, the nearest first.
func parents(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := len(name) - 1; i > 0; i-- {
			if name[i] == '/' && !yield(name[:i]) {
				return
			}
		}
	}
}

func modesOf(entries []entry) map[string]string {
	modes := make(map[string]string, len(entries))
	for _, e := range entries {
		modes[e.path] = e.mode
	}
	return modes
}

func foldersOf[T any](files map[string]T) map[string]bool {
	folders := map[string]bool{}
	for name := range files {
		for parent := range parents(name) {
			if folders[parent] {
				break
			}
			folders[parent] = true
		}
	}
	return folders
}

// modeOf is git's mode for a file or a link, and "" for anything else.
func modeOf(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeSymlink != 0:
		return modeLink
	case !mode.IsRegular():
		return ""
	case mode&0o100 != 0:
		return modeExecutable
	}
	return modeFile
}
