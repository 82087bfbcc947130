package repos

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

type lookupJob struct {
	Name string `arg:"NAME"`
}

func (j *lookupJob) Run(ctx context.Context) (delivery.Report, error) {
	a, err := repos.Find(ctx, j.Name)
	return delivery.Report{Title: j.Name, Result: a}, err
}

type openJob struct {
	forges.Access
	Name string `arg:"NAME"`
}

func (j *openJob) Run(ctx context.Context) (delivery.Report, error) {
	a, err := mustFind(ctx, j.Name)
	if err != nil {
		return delivery.Report{}, err
	}
	opened, err := flow.Step(ctx, "open", a, func(ctx context.Context) (repos.Opened, error) { return atCommit(ctx, *a, j.Access) })
	return delivery.Report{Title: a.Name, Result: opened}, err
}

// mustFind makes an unknown name a usage error.
func mustFind(ctx context.Context, name string) (*repos.Alias, error) {
	if a, err := repos.Find(ctx, name); a != nil || err != nil {
		return a, err
	}
	aliases, err := repos.All(ctx)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, a := range aliases {
		names = append(names, a.Name)
	}
	advice := "name one with `repos add NAME URL`"
	if len(names) > 0 {
		advice = "choose from " + strings.Join(names, ", ") + ", or " + advice
	}
	return nil, flow.Misuse(fmt.Errorf("no repository is named %q: %s", name, advice))
}

func atCommit(ctx context.Context, a repos.Alias, access forges.Access) (repos.Opened, error) {
	view, err := a.Open(ctx, access)
	if err != nil || a.Branch != "" {
		return repos.Opened{Alias: a, View: view}, err
	}
	if view.Rev, err = view.Commit(ctx, "HEAD"); err != nil && !errors.Is(err, git.ErrNoCommit) {
		return repos.Opened{}, err
	}
	a.Branch, err = view.HeadBranch(ctx)
	return repos.Opened{Alias: a, View: view}, err
}

type refetchJob struct {
	forges.Access
	Name   string `arg:"NAME"`
	Commit string `arg:"COMMIT"`
}

func (j *refetchJob) Run(ctx context.Context) (delivery.Report, error) {
	a, err := mustFind(ctx, j.Name)
	if err != nil {
		return delivery.Report{}, err
	}
	dir, err := a.Refetch(ctx, j.Access, j.Commit)
	return delivery.Report{Title: a.Name, Result: dir}, err
}
