package change

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize/english"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// A BacklogEntry is a file whose change an earlier scheduled review left unread.
type BacklogEntry struct {
	// From is the commit since which it is unread, or "" for all of the file.
	From string
	// Tries counts the reviews that tried it, and failed for no temporary cause.
	Tries int
}

// addBacklog has each file of the backlog reach back to where it was last read.
func (c *Change) addBacklog(ctx context.Context, backlog map[string]BacklogEntry) error {
	if c.Backlog = maps.Clone(backlog); len(backlog) == 0 {
		return nil
	}
	index := map[string]int{}
	for i, f := range c.Files {
		if entry, ok := backlog[f.OldPath]; ok {
			c.Backlog[f.Path] = entry
		}
		index[f.Path] = i
	}
	byStart := map[string][]string{}
	for _, path := range slices.Sorted(maps.Keys(c.Backlog)) {
		byStart[c.Backlog[path].From] = append(byStart[c.Backlog[path].From], path)
	}
	var earlier Change
	for _, from := range slices.Sorted(maps.Keys(byStart)) {
		if err := earlier.addSince(ctx, c.Head, from, byStart[from]); err != nil {
			return fmt.Errorf("look at what the last review left unread: %w", err)
		}
	}
	for _, f := range earlier.Files {
		if i, again := index[f.Path]; again {
			c.Files[i] = f
		} else {
			c.Files = append(c.Files, f)
		}
	}
	if n := len(earlier.Files); n > 0 {
		c.Notes = append(c.Notes, "This also covers "+english.Plural(n, "file", "")+" that an earlier review did not finish.")
	}
	return nil
}

// addSince adds what has become of some paths since a commit.
func (c *Change) addSince(ctx context.Context, head git.View, from string, paths []string) error {
	const pathsPerCommand = 200
	from, err := head.Commit(ctx, from)
	if err != nil && !errors.Is(err, git.ErrNoCommit) { // a rewrite may have taken it, and the whole file is then read
		return err
	}
	for some := range slices.Chunk(paths, pathsPerCommand) {
		if err := c.addDiff(ctx, head, from, some...); err != nil && !tooLarge(err) {
			return err
		} else if err != nil {
			for _, path := range some {
				c.Files = append(c.Files, File{Path: path, Status: patch.Modified, Unread: "its unreviewed part " + beyondLimits})
			}
		}
	}
	return nil
}

// compareInParts is compare for a schedule, which must get past a range that is too large. It
// takes the older commits that fit, and names a commit as unread that alone does not.
func (s span) compareInParts(ctx context.Context) (Change, error) {
	for cut := false; ; cut = true {
		c, err := s.compare(ctx)
		if cut {
			c.Title = fmt.Sprintf("new commits, %.10s..%.10s", c.From, c.HeadCommit)
			c.Notes = append(c.Notes, "The new commits are too much for one review, so the later ones are left for the next.")
		}
		if !tooLarge(err) || c.HeadCommit == "" {
			return c, err
		}
		middle, err := s.head.Halfway(ctx, c.From)
		if err != nil || middle == "" {
			c.Files = []File{{Path: fmt.Sprintf("(commit %.10s)", c.HeadCommit), Status: patch.Modified, Unread: "it " + beyondLimits}}
			return c, err
		}
		s.head = s.head.At(middle)
	}
}
