package change

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// UnreadLimit is why a large file goes unread, which may fit in a smaller change.
const UnreadLimit = "it would take the change past 20 MiB, so it was not searched for secrets either"

// addDiff adds what differs between a commit and a view, in some paths or in all.
func (c *Change) addDiff(ctx context.Context, head git.View, from string, paths ...string) error {
	diff, err := head.Diff(ctx, from, paths...)
	if err != nil {
		return err
	}
	var part Change
	if err := part.addPatch(string(diff.Patch), false); err != nil {
		return fmt.Errorf("read git's diff: %w", err)
	}
	if err := part.fillLarge(ctx, head, from, git.MaxBytes-len(diff.Patch)); err != nil {
		return err
	}
	c.Files = append(c.Files, part.Files...)
	for _, folder := range diff.Nested {
		c.Files = append(c.Files, File{Path: folder, Status: patch.Added, Skip: skipSubmodule})
	}
	return nil
}

// fillLarge gets the lines of the files that Diff called binary for their size alone, as far as
// room allows. A new one needs no comparing, which would take git a hundred bytes for each line.
func (c *Change) fillLarge(ctx context.Context, head git.View, from string, room int) error {
	pending := map[string]*File{}
	var paths []string
	for i, f := range c.Files {
		if f.binary {
			pending[f.Path], paths = &c.Files[i], append(paths, f.Path)
		}
	}
	fill := func(f *File, hunks []patch.Hunk, size int) {
		if f.Skip, f.Unread = "", ""; size > room {
			f.Unread = UnreadLimit
			return
		}
		f.raw, room = hunks, room-size
	}
	err := head.ReadEach(ctx, paths, func(path string, data []byte) error {
		if f := pending[path]; git.IsBinary(data) {
			delete(pending, path)
		} else if f.Status == patch.Added && len(data) > 0 {
			hunk := patch.Adding(string(data))
			fill(f, []patch.Hunk{hunk}, len(hunk.Body))
			delete(pending, path)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, path := range paths {
		f := pending[path]
		if f == nil {
			continue
		}
		diff, err := head.DiffLarge(ctx, from, slices.DeleteFunc([]string{f.Path, f.OldPath}, func(name string) bool { return name == "" })...)
		var whole Change
		if err == nil {
			err = whole.addPatch(string(diff.Patch), false)
		}
		if errors.Is(err, git.ErrTooLarge) {
			fill(f, nil, room+1)
		} else if err != nil {
			return fmt.Errorf("compare %s: %w", path, err)
		} else if i := slices.IndexFunc(whole.Files, func(g File) bool { return g.Path == path }); i >= 0 && len(whole.Files[i].raw) > 0 {
			fill(f, whole.Files[i].raw, len(diff.Patch))
		}
	}
	return nil
}
