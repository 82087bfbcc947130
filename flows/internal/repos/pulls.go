package repos

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/github"
)

const (
	// pullsName names the clones of pull requests, and can name no alias.
	pullsName = "_pulls"
	keepPulls = 30 * 24 * time.Hour
)

// OpenPull fetches a pull request's head and base, and returns the head. GitHub
// keeps the head in the base repository, so a fork needs no access of its own.
// It also removes the clones that no pull request has needed for a month.
func OpenPull(ctx context.Context, access github.Access, pr github.PullRequest) (git.View, error) {
	dir, err := cloneDir(ctx, pullsName, pr.CloneURL)
	if err != nil {
		return git.View{}, err
	}
	ref := fmt.Sprintf("refs/pull/%d/", pr.Number)
	if err := access.Remote(pr.CloneURL).Fetch(ctx, git.Clone{Dir: dir}, "+"+ref+"head:"+ref+"head", "+"+pr.Base+":"+ref+"base"); err != nil {
		return git.View{}, err
	}
	prunePulls(ctx, filepath.Dir(dir))
	clone := git.View{Dir: dir}
	head, err := clone.Commit(ctx, pr.Head)
	return clone.At(head), err
}

// RegainPull is Regain for a view from OpenPull.
func RegainPull(ctx context.Context, access github.Access, pr github.PullRequest, v git.View) (dir string, err error) {
	if v.Whole(ctx) {
		return v.Dir, nil
	}
	if v.Dir, err = cloneDir(ctx, pullsName, pr.CloneURL); err != nil {
		return "", err
	}
	return v.Dir, fetchAgain(ctx, v, func(ctx context.Context) (git.View, error) { return OpenPull(ctx, access, pr) })
}

// prunePulls leaves what resists for the next time. RegainPull brings back what a run still needs.
func prunePulls(ctx context.Context, folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), pullsName+"-") {
			_ = git.Clone{Dir: filepath.Join(folder, entry.Name())}.RemoveIfIdle(ctx, keepPulls)
		}
	}
}
