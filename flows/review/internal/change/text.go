package change

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// decode returns UTF-8 with bare line feeds.
func decode(data []byte) (string, error) {
	if len(data) > git.MaxBytes {
		return "", git.ErrTooLarge
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	return strings.ReplaceAll(text, "\r\n", "\n"), err
}

// isDiff also knows a diff that is broken, which must not pass for code.
func isDiff(text string) bool {
	return regexp.MustCompile(`(?m)^(diff --(git|cc) |--- .*[\r\n]\+\+\+ .*[\r\n]@@ -)`).MatchString(text)
}

func (r Request) fromPaste(ctx context.Context) (Change, error) {
	text, name := strings.Trim(r.Target, "\r\n"), "pasted"
	if m := regexp.MustCompile("(?s)^\\s*```(\\w*)\r?\n(.*?)\r?\n?```\\s*$").FindStringSubmatch(text); m != nil {
		text = m[2]
		if ending := strings.ToLower(m[1]); ending != "" {
			name += "." + cmp.Or(map[string]string{"python": "py", "javascript": "js", "typescript": "ts", "golang": "go"}[ending], ending)
		}
	}
	r.Dir = ""
	return r.fromFile(ctx, flow.File{Name: name, Data: []byte(text)})
}

func (r Request) fromFile(ctx context.Context, file flow.File) (Change, error) {
	text, err := decode(file.Data)
	switch {
	case err != nil:
		return Change{}, err
	case r.Dir == "" && !isSource(file.Name) && isDiff(text):
		return r.fromDiff(ctx, file)
	case strings.TrimSpace(text) == "":
		return Change{}, mistake("%s is empty", file.Name)
	case git.IsBinary([]byte(text)):
		return Change{}, mistake("%s is not text: send source code or a diff, saved as UTF-8", file.Name)
	}
	name := filepath.Base(file.Name)
	c := Change{Title: name, DiffOnly: true, Files: []File{{Path: name, Status: patch.Added, raw: []patch.Hunk{patch.Adding(text)}}}, whole: true}
	tree := r.workTree(ctx)
	if tree.Dir == "" {
		return c, nil
	}
	if !filepath.IsAbs(file.Name) {
		file.Name = filepath.Join(r.Dir, file.Name)
	}
	// What cannot be resolved lies outside the tree, and is reviewed on its own.
	resolved, _ := filepath.EvalSymlinks(file.Name)
	if inside, err := filepath.Rel(tree.Dir, resolved); err == nil {
		placed := c.Files[0]
		placed.Path = filepath.ToSlash(inside)
		if holds(ctx, tree, []File{placed}, newSide) {
			tip, _ := tree.Commit(ctx, "HEAD")
			c.Title, c.Files[0], c.Head, c.Base, c.DiffOnly = placed.Path, placed, tree, tree.At(tip), false
		}
	}
	return c, nil
}

func (r Request) fromDiff(ctx context.Context, diff flow.File) (Change, error) {
	text, err := decode(diff.Data)
	c := Change{Title: filepath.Base(cmp.Or(diff.Name, "diff")), DiffOnly: true}
	if err != nil || strings.TrimSpace(text) == "" {
		c.Notes = []string{"The diff is empty. If you expected changes, check the command that made it."}
		return c, err
	}
	if err := c.addPatch(text, true); tooLarge(err) {
		return c, err
	} else if err != nil {
		return c, mistake("%s is not a valid diff (%s): make it again with `git diff` or `diff -u`", c.Title, guard.Mask(err.Error()))
	}
	if len(c.Files) == 0 {
		return c, mistake("%s holds no unified diff: make one with `git diff` or `diff -u`, or review a whole file with --file", c.Title)
	}
	if tree := r.workTree(ctx); holds(ctx, tree, c.Files, newSide) {
		c.Head, c.DiffOnly = tree, false
		// Once the change is committed, HEAD is no base: it has the author's rules.
		if tip, _ := tree.Commit(ctx, "HEAD"); holds(ctx, tree.At(tip), c.Files, oldSide) && !holds(ctx, tree.At(tip), c.Files, newSide) {
			c.Base = tree.At(tip)
		}
	}
	return c, nil
}

// A side picks the path and the line number of a diff's old or new version.
type side func(File, patch.Line) (string, int)

func newSide(f File, l patch.Line) (string, int) { return f.Path, l.New }
func oldSide(f File, l patch.Line) (string, int) { return cmp.Or(f.OldPath, f.Path), l.Old }

// holds says whether a view has every line of one side of the files, in its place.
func holds(ctx context.Context, view git.View, files []File, pick side) bool {
	want := map[string][]File{}
	for _, f := range files {
		for line := range patch.Lines(f.raw) {
			if path, number := pick(f, line); number > 0 {
				want[path] = append(want[path], f)
				break
			}
		}
	}
	paths := slices.Collect(maps.Keys(want))
	err := view.WalkOnly(ctx, paths, func(path string, data []byte) error {
		text, err := decode(data)
		if !slices.ContainsFunc(want[path], func(f File) bool { return !f.isIn(text, pick) }) {
			delete(want, path)
		}
		return err
	})
	return err == nil && len(paths) > 0 && len(want) == 0
}

// isIn says whether text has every line of one side of the file, in its place.
func (f File) isIn(text string, pick side) bool {
	rest, at, found := text, 0, ""
	for line := range patch.Lines(f.raw) {
		_, number := pick(f, line)
		if number == 0 {
			continue
		} else if number < at { // a later patch of a series
			rest, at = text, 0
		}
		for ; at < number; at++ {
			if rest == "" {
				return false
			}
			found, rest, _ = strings.Cut(rest, "\n")
		}
		if found != line.Text && !strings.Contains(line.Text, guard.OwnMark) {
			return false
		}
	}
	return true
}
