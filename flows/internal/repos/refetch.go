package repos

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

// LocalDir returns the folder in which this machine has a view of the alias, which an earlier
// step or run may have fetched on another. Call it inside the step that reads the view.
// Without an alias, or with one that names a path, that is the view's own.
func (a *Alias) LocalDir(ctx context.Context, v git.View) (dir string, err error) {
	if v.Dir = flow.Relocate(ctx, v.Dir); a == nil || a.URL == "" || inStateFolder(ctx, v.Dir) && v.Whole(ctx) {
		return v.Dir, nil
	}
	return flow.Call[string](ctx, "repos refetch", "--", a.Name, v.Rev)
}

// inStateFolder is false for the clone of a state folder that this one was restored from.
func inStateFolder(ctx context.Context, dir string) bool {
	return slices.ContainsFunc(flow.PrivatePaths(ctx), func(own string) bool { return strings.HasPrefix(dir, own+"/") })
}

func fetchAgain(ctx context.Context, v git.View, fetch func(context.Context) (git.View, error)) error {
	if v.Whole(ctx) {
		return nil
	}
	// As an effect it stays out of replays. Its input is new each time, or a third machine
	// would read back the fetch of the second.
	_, err := flow.Effect(ctx, "fetch again", rand.Text(), fetch)
	if err == nil {
		_, err = v.Commit(ctx, v.Rev)
	}
	if err != nil {
		return fmt.Errorf("fetch the repository again on this machine: %w", err)
	}
	return nil
}

// Refetch returns the folder of the alias's clone, which it fetches unless that has the commit.
func (a Alias) Refetch(ctx context.Context, access forges.Access, commit string) (dir string, err error) {
	if dir, err = a.CloneDir(ctx); err != nil {
		return "", err
	}
	return dir, fetchAgain(ctx, git.View{Dir: dir, Rev: commit}, func(ctx context.Context) (git.View, error) { return a.repository(ctx, access) })
}
