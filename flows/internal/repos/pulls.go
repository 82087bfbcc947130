package repos

import (
	"context"
	"fmt"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

// pullsName names the clones of pull requests, and can name no alias.
const pullsName = "_pulls"

// OpenPull fetches a pull request's head and base, and returns the head. A forge
// keeps the head in the base repository, so a fork needs no access of its own.
func OpenPull(ctx context.Context, access forges.Access, pr forge.PullRequest) (git.View, error) {
	dir, err := cloneDir(ctx, cloneName(pullsName, pr.CloneURL))
	if err != nil {
		return git.View{}, err
	}
	host, ref := access.For(pr.CloneURL), fmt.Sprintf("refs/pull/%d/", pr.Number)
	remote, _ := host.Remote(pr.CloneURL)
	if err := remote.Fetch(ctx, git.Clone{Dir: dir}, "+"+host.HeadRef(pr)+":"+ref+"head", "+"+pr.Base+":"+ref+"base"); err != nil {
		return git.View{}, err
	}
	clone := git.View{Dir: dir}
	head, err := clone.Commit(ctx, pr.Head)
	return clone.At(head), err
}

// LocalPullDir is LocalDir for a view from OpenPull.
func LocalPullDir(ctx context.Context, access forges.Access, pr forge.PullRequest, v git.View) (dir string, err error) {
	if v.Whole(ctx) {
		return v.Dir, nil
	}
	if v.Dir, err = cloneDir(ctx, cloneName(pullsName, pr.CloneURL)); err != nil {
		return "", err
	}
	return v.Dir, fetchAgain(ctx, v, func(ctx context.Context) (git.View, error) { return OpenPull(ctx, access, pr) })
}
