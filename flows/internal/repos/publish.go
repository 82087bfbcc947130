package repos

import (
	"cmp"
	"context"
	"fmt"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

// Publish pushes a branch of repo, the alias's repository, to its address or else its
// origin. If that is on a forge and there is a token and a base, it opens a pull request, or
// finds the one that is open, and returns its address. It refuses unless a.Push, and is
// safe to call again.
func (a Alias) Publish(ctx context.Context, access forges.Access, repo, branch, base, title, body string) (url string, err error) {
	if !a.Push {
		return "", fmt.Errorf("aiflow may not push to %s: allow it with `repos add %[1]s %s --push`", a.Name, cmp.Or(a.URL, a.Path))
	}
	cloned := a.URL != ""
	if !cloned {
		if a.URL, err = (git.View{Dir: repo}).Origin(ctx); err != nil {
			return "", err
		}
		if _, ok := git.ParseAddress(a.URL); !ok {
			return "", fmt.Errorf("%s has no origin with an https or ssh address to push to: set one with `git remote add origin URL`", a.Name)
		}
	}
	if err := a.Remote(access).Push(ctx, repo, branch); err != nil {
		return "", fmt.Errorf("push %s to %s: %w%s", branch, Identity(a.URL), err, a.hint(access, err, "write to"))
	}
	if cloned {
		_ = git.Clone{Dir: repo}.MarkPushed(ctx, branch) // unmarked, it is only guarded for longer
	}
	host := access.For(a.URL)
	repository, hosted := host.Repository(a.URL)
	if _, hasToken := host.Token(); !hosted || !hasToken || base == "" {
		return "", nil
	}
	url, err = host.Propose(ctx, forge.Proposal{Repository: repository, Branch: branch, Base: base, Title: title, Body: body})
	if err != nil {
		return "", fmt.Errorf("%s is pushed, but its pull request was not opened: %w", branch, err)
	}
	return url, nil
}
