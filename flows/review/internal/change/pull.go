package change

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"aiflow/core/guard"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
	"aiflow/flows/internal/repos"
)

func (r Request) fromPull(ctx context.Context, pr forge.PullRequest) (Change, error) {
	host := r.Forges.For(pr.CloneURL)
	pr, err := host.Get(ctx, pr)
	if err != nil {
		return Change{}, err
	}
	if r.OnlyHead != "" && r.OnlyHead != pr.Head {
		return Change{}, fmt.Errorf("%s has had a push since you were asked, so it was not reviewed: you will be asked about that one", pr)
	}
	c, err := r.fetchPull(ctx, pr)
	if err != nil && ctx.Err() == nil && !tooLarge(err) {
		c = Change{DiffOnly: true, Notes: []string{fmt.Sprintf("This review is diff only: the repository could not be fetched (%v).", err)}}
		var files []patch.File
		files, err = host.Diff(ctx, pr, patch.Options{MostFiles: mostFiles})
		c.addFiles(files)
	}
	pr.Hunks = map[string][]forge.Span{}
	for _, f := range c.Files {
		pr.Hunks[f.Path] = nil
		pr.AddHunks(f.Path, f.raw)
	}
	if r.Since == pr.Head && len(r.Backlog) == 0 || slices.Contains(r.Reviewed, pr.Head) {
		c.Files, c.Partial = nil, true
	} else if err == nil && r.Since != "" && !c.DiffOnly {
		err = c.leaveOutReviewed(ctx, pr, r)
	}
	pr.Title = guard.Mask(pr.Title)
	c.Title, c.PR, c.HeadCommit = pr.String()+": "+pr.Title, &pr, pr.Head
	return c, err
}

func (r Request) fetchPull(ctx context.Context, pr forge.PullRequest) (Change, error) {
	head, err := repos.OpenPull(ctx, r.Forges, pr)
	if err != nil {
		return Change{}, err
	}
	base, err := forkPoint(ctx, head, pr.Base, head.Rev)
	if err != nil {
		return Change{}, err
	}
	return span{base: base, head: head}.compare(ctx)
}

// leaveOutReviewed narrows a whole pull request to what is new since the last review. After a plain push that
// is the new commits. After a rebase, or a merge from the base, it is the files whose own change differs.
func (c *Change) leaveOutReviewed(ctx context.Context, pr forge.PullRequest, r Request) error {
	last, err := c.Head.Commit(ctx, r.Since)
	if errors.Is(err, git.ErrNoCommit) {
		return nil
	} else if err != nil {
		return err
	}
	oldBase, err := c.Head.MergeBase(ctx, pr.Base, last)
	common, commonErr := c.Head.MergeBase(ctx, last, c.Head.Rev)
	if err = cmp.Or(err, commonErr); err != nil || oldBase == "" {
		return err
	}
	if c.Partial = true; oldBase == c.From && (common == last || len(r.Backlog) == 0) {
		c.Files, c.From = nil, last
		return errors.Join(c.addDiff(ctx, c.Head, last), c.addBacklog(ctx, r.Backlog))
	}
	var before Change
	if err := before.addDiff(ctx, c.Head.At(last), oldBase); err != nil {
		return err
	}
	read := map[string]string{}
	for _, f := range before.Files {
		if _, unread := r.Backlog[f.Path]; !unread {
			read[f.Path] = f.edits()
		}
	}
	c.Files = slices.DeleteFunc(c.Files, func(f File) bool { return len(f.raw) > 0 && read[f.Path] == f.edits() })
	return nil
}

// edits is what a change does to a file and between which lines, whatever their numbers.
func (f File) edits() string {
	sum := sha256.New()
	for line := range patch.Lines(f.raw) {
		fmt.Fprintln(sum, line.Op, line.Text)
	}
	return string(sum.Sum(nil))
}
