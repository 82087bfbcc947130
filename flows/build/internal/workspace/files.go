package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
)

// Path cleans a path from a model, which has seen the tree under the sandbox's
// folder too. It refuses one that leads out of the tree or into .git; the
// snapshots refuse one that leads through a link.
func Path(name string) (string, error) {
	clean := path.Clean(strings.TrimPrefix(strings.TrimSpace(name), sandbox.WorkDir+"/"))
	if clean == sandbox.WorkDir {
		clean = "."
	}
	if !fs.ValidPath(clean) || slices.Contains(strings.Split(strings.ToLower(clean), "/"), ".git") {
		return "", fmt.Errorf("%q is outside the project's files: give a path from its top folder, such as src/app.py", name)
	}
	return clean, nil
}

// content returns nil for a file that does not exist.
func (s *Space) content(ctx context.Context, name string) ([]byte, error) {
	data, err := s.View().Read(ctx, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && git.IsBinary(data):
		return nil, fmt.Errorf("%s is a binary file", name)
	}
	return append([]byte{}, data...), err
}

func absent(name string) error {
	return fmt.Errorf("there is no file %s: list shows the files, and links cannot be followed", name)
}

// shown returns a file with its secrets masked, or nil if there is none. restore undoes that in an edited text.
func (s *Space) shown(ctx context.Context, name string) (data []byte, restore func(string) (string, error), err error) {
	data, err = s.content(ctx, name)
	masked, restore := flow.MaskReversibly(ctx, name, string(data))
	if data != nil {
		data = []byte(masked)
	}
	return data, restore, err
}

// Edit replaces a file by what change makes of it. old is nil for a new file. Its secrets
// are masked, and come back wherever the result has their marks. in names the edit in the journal.
func Edit[I any](ctx context.Context, s *Space, step, name string, in I, change func(old []byte) ([]byte, error)) (string, error) {
	return Change(ctx, s, step, in, func(ctx context.Context) (git.Tree, string, error) {
		name, err := Path(name)
		if err != nil {
			return "", "", err
		}
		old, restore, err := s.shown(ctx, name)
		if err != nil {
			return "", "", err
		}
		text := ""
		data, err := change(old)
		if err == nil {
			text, err = restore(string(data))
		}
		if err != nil {
			return "", "", fmt.Errorf("%s is unchanged: %w", name, err)
		}
		tree, err := s.Repo.Snapshots.Write(ctx, s.Tree, map[string][]byte{name: []byte(text)})
		return tree, fmt.Sprintf("%s now has %d lines.", name, len(edit.Lines(text))), err
	})
}

// Text returns a file with plain line ends, or "" if there is none. It is a step.
func (s *Space) Text(ctx context.Context, name string) (string, error) {
	return Look(ctx, s, "text", name, func(ctx context.Context) (string, error) {
		data, err := s.content(ctx, name)
		return edit.Text(data), err
	})
}

// Show is Text for a model, with the marks in place of secrets that Edit understands.
func (s *Space) Show(ctx context.Context, name string) (string, error) {
	return Look(ctx, s, "show", name, func(ctx context.Context) (string, error) {
		data, _, err := s.shown(ctx, name)
		return edit.Text(data), err
	})
}

// Named shows whole the files whose paths a text holds, as many as fit in chars. It is a step.
func (s *Space) Named(ctx context.Context, text string, chars int) ([]File, error) {
	return Look(ctx, s, "named files", text, func(ctx context.Context) (shown []File, err error) {
		words := map[string]bool{}
		for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`'\"(),:;", r) }) {
			words[strings.TrimRight(word, ".")] = true
		}
		paths, err := s.Repo.Snapshots.List(ctx, s.Tree)
		if err != nil {
			return nil, err
		}
		err = s.View().WalkOnly(ctx, slices.DeleteFunc(paths, func(p string) bool { return !words[p] }), func(name string, data []byte) error {
			if len(data) <= chars {
				masked, _ := flow.MaskReversibly(ctx, name, string(data))
				shown, chars = append(shown, File{name, edit.Text([]byte(masked))}), chars-len(data)
			}
			return nil
		})
		return shown, err
	})
}

// Listing shows the files under a folder, in at most about limit lines. It is a step.
func (s *Space) Listing(ctx context.Context, folder string, limit int) (string, error) {
	return Look(ctx, s, "list", folder, func(ctx context.Context) (string, error) {
		folder, err := Path(folder)
		if err != nil {
			return "", err
		}
		paths, err := s.Repo.Snapshots.List(ctx, s.Tree)
		paths = slices.DeleteFunc(paths, func(p string) bool { return !within(folder, p) })
		if len(paths) == 0 {
			return "[no files]", err
		}
		return summarise(paths, limit), err
	})
}

func within(folder, name string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

// summarise folds the deepest folders into a count each, until the listing fits.
func summarise(paths []string, limit int) string {
	lines := paths
	for depth := 8; depth >= 1 && len(lines) > limit; depth-- {
		var folders []string
		counts := map[string]int{}
		for _, p := range paths {
			if parts := strings.SplitAfterN(p, "/", depth+1); len(parts) > depth {
				p = strings.Join(parts[:depth], "")
			}
			if counts[p]++; counts[p] == 1 {
				folders = append(folders, p)
			}
		}
		if len(folders) == 1 {
			break
		}
		for i, p := range folders {
			if strings.HasSuffix(p, "/") {
				folders[i] = fmt.Sprintf("%s (%d files)", p, counts[p])
			}
		}
		lines = folders
	}
	return strings.Join(snip.First(lines, limit, "[and %d more]"), "\n")
}
