package repos

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

// Regain returns the folder in which this machine has a view of the alias, which an earlier
// step or run may have fetched on another. Call it inside the step that reads the view.
// Without an alias, or with one that names a path, that is the view's own.
func (a *Alias) Regain(ctx context.Context, v git.View) (dir string, err error) {
	if v.Dir = flow.Relocate(ctx, v.Dir); a == nil || a.URL == "" || inStateFolder(ctx, v.Dir) && v.Whole(ctx) {
		return v.Dir, nil
	}
	return flow.Call[string](ctx, "repos regain", "--", a.Name, v.Rev)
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

type regainJob struct {
	forges.Access
	Name   string `arg:"NAME"`
	Commit string `arg:"COMMIT"`
}

func (j *regainJob) Run(ctx context.Context) (delivery.Report, error) {
	a, err := Find(ctx, j.Name)
	if err != nil {
		return delivery.Report{}, err
	}
	if a == nil {
		return delivery.Report{}, unknown(ctx, j.Name)
	}
	dir, err := a.clone(ctx)
	if err == nil {
		err = fetchAgain(ctx, git.View{Dir: dir, Rev: j.Commit}, func(ctx context.Context) (git.View, error) { return a.repository(ctx, j.Access) })
	}
	return delivery.Report{Title: a.Name, Result: dir}, err
}
