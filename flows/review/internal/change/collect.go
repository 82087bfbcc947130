package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/github"
	"aiflow/flows/internal/repos"
)

// A target is what a Request's Target turned out to be.
type target struct {
	pr     *github.PullRequest
	pasted bool
	alias  *repos.Alias
	ref    string
}

func (r Request) target(ctx context.Context) (t target, err error) {
	text := strings.TrimSpace(r.Target)
	words := strings.Fields(text)
	if len(words) == 0 {
		return t, nil
	}
	if t.pr, err = r.GitHub.Locate(strings.Trim(text, "<>")); err != nil {
		return t, inputError{err}
	} else if t.pr != nil {
		return t, nil
	}
	if u, ok := git.ParseAddress(text); ok && len(words) == 1 {
		return t, mistake("that address on %s is no pull request's: to review a repository, name it first with `repos add NAME URL`", u.Host)
	}
	// A ref such as main@{2 days ago} has spaces too.
	isProse := len(words) > 2 && !strings.Contains(text, "@{")
	if t.pasted = isProse || strings.ContainsAny(text, "\n(=;"); t.pasted {
		return t, nil
	}
	t.ref = text
	if t.alias, err = repos.Find(ctx, words[0]); t.alias != nil {
		t.ref = strings.TrimSpace(strings.TrimPrefix(text, words[0]))
	} else if err == nil && r.Dir == "" {
		err = mistake("no repository is named %q: /repos lists the names. Or send a pull request's address, a diff or some lines of code", words[0])
	}
	return t, err
}

// Key returns a lasting name for the repository of a request, or "" if it has
// none. It uses no network.
func Key(ctx context.Context, r Request) (string, error) {
	t, err := r.target(ctx)
	switch {
	case err != nil || t.pasted:
		return "", err
	case t.pr != nil:
		return repos.Identity(t.pr.CloneURL), nil
	case t.alias != nil:
		return cmp.Or(t.alias.Path, repos.Identity(t.alias.URL)), nil
	}
	return r.workTree(ctx).Dir, nil
}

// workTree is for text that can be reviewed without one, so it is zero on any failure.
func (r Request) workTree(ctx context.Context) git.View {
	if r.Dir == "" {
		return git.View{}
	}
	tree, _ := git.Open(ctx, r.Dir)
	return tree
}

// Collect gathers the change that a request names. A Change without Files means
// that nothing has changed.
func Collect(ctx context.Context, r Request) (Change, error) {
	c, err := r.collect(ctx)
	switch {
	case errors.Is(err, git.ErrTooLarge):
		return Change{}, mistake("the change is %w, which is the most that one review takes: review it in parts, by commit or with --staged", git.ErrTooLarge)
	case errors.Is(err, git.ErrConflict):
		return Change{}, mistake("%w: resolve them, or review without --staged", err)
	case errors.Is(err, git.ErrNoCommit):
		return Change{}, mistake("%w. Check its spelling, and that it was fetched: a shallow clone needs `git fetch --unshallow`", err)
	case errors.Is(err, git.ErrNoRepository), errors.Is(err, github.ErrNotFound):
		return Change{}, inputError{err}
	case err != nil:
		return Change{}, err
	}
	c.maskSecrets()
	if !c.whole {
		if err := c.skipMachineMade(ctx); err != nil {
			return Change{}, fmt.Errorf("look for generated files: %w", err)
		}
	}
	return c, nil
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
		return Change{}, mistake("send a pull request's address, a repository's name with a ref, a diff, some code or a file")
	}
	return r.fromRepository(ctx, t)
}
