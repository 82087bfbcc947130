package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
	"aiflow/flows/internal/repos"
)

// Key returns a lasting name for the repository of a request, or "" if it has none, and the
// number of its pull request, or 0. It uses no network.
func Key(ctx context.Context, r Request) (repository string, pull int, err error) {
	t, err := r.target(ctx)
	switch {
	case err != nil || t.pasted:
		return "", 0, err
	case t.pr != nil:
		return repos.Identity(t.pr.CloneURL), t.pr.Number, nil
	case t.alias != nil:
		return cmp.Or(t.alias.Path, repos.Identity(t.alias.URL)), 0, nil
	}
	return r.workTree(ctx).Dir, 0, nil
}

// workTree is for text that can be reviewed without one, so it is zero on any failure.
func (r Request) workTree(ctx context.Context) git.View {
	if r.Dir == "" {
		return git.View{}
	}
	tree, _ := git.Open(ctx, r.Dir)
	return tree
}

const (
	mostFiles    = 50_000
	beyondLimits = "is larger than 20 MiB or has over 50,000 files, which is the most that one review takes"
)

func tooLarge(err error) bool {
	return errors.Is(err, git.ErrTooLarge) || errors.Is(err, patch.ErrTooManyFiles)
}

// Collect gathers the change that a request names. A Change without Files means
// that nothing has changed.
func Collect(ctx context.Context, r Request) (Change, error) {
	c, err := r.collect(ctx)
	switch {
	case tooLarge(err):
		return Change{}, mistake("the change %s: review it in parts, by commit or with --staged", beyondLimits)
	case errors.Is(err, git.ErrConflict):
		return Change{}, mistake("%w: resolve them, or review without --staged", err)
	case errors.Is(err, git.ErrNoRepository):
		return Change{}, mistake("%w: name one with --repo, or give --diff or --file", err)
	case errors.Is(err, git.ErrNoCommit), errors.Is(err, forge.ErrNotFound):
		return Change{}, inputError{err}
	case err != nil:
		return Change{}, err
	}
	if err := errors.Join(c.readRules(ctx), c.findOutputs(ctx)); err != nil {
		return Change{}, fmt.Errorf("read the repository: %w", err)
	}
	if len(c.Files) > 0 {
		r.readIntent(ctx, &c)
	}
	if !c.whole {
		if err := c.checkBinaries(ctx); err != nil {
			return Change{}, fmt.Errorf("look into binary files: %w", err)
		}
		if err := errors.Join(c.skipGeneratedFiles(ctx), c.skipByRules(ctx)); err != nil {
			return Change{}, fmt.Errorf("look for files to skip: %w", err)
		}
	}
	c.admit(r.Room, c.Backlog)
	for _, f := range c.Files {
		for i := 0; i < len(f.raw) && !f.isRead(); i++ { // the journal marks them in the others
			f.raw[i].Body = flow.MaskOwn(ctx, f.raw[i].Body)
		}
	}
	c.maskSecrets()
	return c, nil
}

// Here returns the change with Head and Base as this machine has them, since it may have
// been collected on another. Call it inside each step that reads them.
func (c Change) Here(ctx context.Context) (_ Change, err error) {
	switch {
	case c.HeadCommit == "" || c.Head == (git.View{}):
		return c, nil
	case c.PR != nil:
		c.Head.Dir, err = repos.LocalPullDir(ctx, c.Forges, *c.PR, c.Head)
	default:
		c.Head.Dir, err = c.Alias.LocalDir(ctx, c.Head)
	}
	if c.Base.Dir != "" {
		c.Base.Dir = c.Head.Dir
	}
	return c, err
}

func (r Request) collect(ctx context.Context) (Change, error) {
	t, err := r.target(ctx)
	if err != nil {
		return Change{}, err
	}
	sources := 0
	for _, given := range []bool{r.File != nil, r.Diff != nil, t.pr != nil, t.pasted, r.Staged || t.ref != "" || t.alias != nil} {
		if given {
			sources++
		}
	}
	switch {
	case sources > 1:
		return Change{}, mistake("give one thing to review: a ref or --staged, a pull request, a file, a diff or pasted code")
	case r.Diff != nil:
		return r.fromDiff(ctx, *r.Diff)
	case r.File != nil:
		return r.fromFile(ctx, *r.File)
	case t.pasted:
		return r.fromPaste(ctx)
	case t.pr != nil:
		return r.fromPull(ctx, *t.pr)
	case t.alias == nil && r.Dir == "":
		return Change{}, mistake("there is nothing to review: send a pull request's address, a repository's name with a ref, a diff, some code or a file")
	}
	return r.fromRepository(ctx, t)
}
