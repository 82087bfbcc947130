package change

import (
	"context"
	"fmt"

	"aiflow/core/guard"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/patch"
	"aiflow/flows/internal/repos"
)

func (r Request) fromPull(ctx context.Context, pr forge.PullRequest) (Change, error) {
	host := r.Forges.For(pr.CloneURL)
	pr, err := host.Get(ctx, pr)
	if err != nil {
		return Change{}, err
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
		pr.AddHunks(f.Path, f.raw)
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
	s := span{base: base, head: head}
	if err := s.leaveOutReviewed(ctx, r.Since); err != nil {
		return Change{}, err
	}
	c, err := s.compare(ctx)
	if err == nil {
		err = c.addBacklog(ctx, r.Backlog)
	}
	return c, err
}
