package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/internal/forge/github"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

func (r Request) fromPull(ctx context.Context, pr github.PullRequest) (Change, error) {
	pr, err := r.GitHub.Get(ctx, pr)
	if err != nil {
		return Change{}, err
	}
	c, err := r.fetchPull(ctx, pr)
	if err != nil && ctx.Err() == nil && !tooLarge(err) {
		c = Change{DiffOnly: true, Notes: []string{fmt.Sprintf("This review is diff only: the repository could not be fetched (%v).", err)}}
		err = c.addFromAPI(ctx, r.GitHub, pr)
	}
	pr.Hunks = map[string][]github.Span{}
	for _, f := range c.Files {
		var spans []github.Span
		for line, starts := range f.lines() {
			if starts {
				spans = append(spans, github.Span{})
			}
			span := &spans[len(spans)-1]
			span.First, span.Last = cmp.Or(span.First, line.New), max(span.Last, line.New)
		}
		if spans = slices.DeleteFunc(spans, func(s github.Span) bool { return s.Last == 0 }); len(spans) > 0 {
			pr.Hunks[f.Path] = spans
		}
	}
	pr.Title = guard.Mask(pr.Title)
	c.Title, c.PR, c.HeadCommit = pr.String()+": "+pr.Title, &pr, pr.Head
	return c, err
}

func (r Request) fetchPull(ctx context.Context, pr github.PullRequest) (Change, error) {
	head, err := repos.OpenPull(ctx, r.GitHub, pr)
	if err != nil {
		return Change{}, err
	}
	base, err := forkPoint(ctx, head, pr.Base, head.Rev)
	if err != nil {
		return Change{}, err
	}
	s := span{base: base, head: head}
	if err := s.leaveOutReviewed(ctx, r.Since); err != nil {
		return Change{}, err
	}
	c, err := s.compare(ctx)
	if err == nil {
		err = c.addOwed(ctx, r.Owed)
	}
	return c, err
}

func (c *Change) addFromAPI(ctx context.Context, access github.Access, pr github.PullRequest) error {
	diff, err := access.Diff(ctx, pr)
	switch {
	case errors.Is(err, github.ErrNoDiff):
		return c.addFileList(ctx, access, pr)
	case err != nil:
		return fmt.Errorf("read the diff of %s: %w", pr, err)
	case len(diff) > git.MaxBytes:
		return git.ErrTooLarge
	}
	return c.addPatch(diff)
}

func (c *Change) addFileList(ctx context.Context, access github.Access, pr github.PullRequest) error {
	listed, err := access.Files(ctx, pr)
	if err != nil {
		return fmt.Errorf("list the files of %s: %w", pr, err)
	}
	size := 0
	for _, entry := range listed {
		if size += len(entry.Patch); size > git.MaxBytes {
			return git.ErrTooLarge
		}
		c.Files = append(c.Files, listedFile(entry))
	}
	if missing := pr.ChangedFiles - len(listed); missing > 0 {
		c.Files = append(c.Files, File{Path: fmt.Sprintf("(%d more files)", missing), Status: modified, Unread: "GitHub lists no more than 3,000 files"})
	}
	return nil
}

func listedFile(entry github.File) File {
	f := File{Path: entry.Path, OldPath: entry.OldPath, Status: modified}
	switch entry.Status {
	case added, renamed, copied:
		f.Status = entry.Status
	case "removed":
		f.Status, f.Skip = deleted, deleted
		return f
	}
	var parsed Change
	err := parsed.addPatch("--- file\n+++ file\n" + strings.TrimSuffix(entry.Patch, "\n") + "\n")
	switch {
	case err == nil && len(parsed.Files) == 1:
		f.text, f.Skip = parsed.Files[0].text, parsed.Files[0].Skip
	case entry.Changes == 0 && f.Status == renamed:
		f.Skip = skipRename
	case entry.Changes == 0 && !isSource(f.Path):
		f.Skip = skipBinary
	default:
		f.Unread = "GitHub gives no diff for this file"
	}
	return f
}
