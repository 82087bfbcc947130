package build

import (
	"context"
	"fmt"
	"path/filepath"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

// A newApp is a project for which the owner named no repository.
type newApp struct {
	Name string `json:"name"`
	// Run is the build that began it.
	Run string `json:"run"`
}

// createApp makes the change a repository in the state folder, with an alias. Like apply, it
// may be repeated.
func (c change) createApp(ctx context.Context) (applyResult, error) {
	res, err := flow.Effect(ctx, "found", c.Tree, func(ctx context.Context) (res applyResult, err error) {
		apps, err := flow.Folder(ctx, "apps")
		if err != nil {
			return res, err
		}
		snapshots, err := c.snapshots(ctx)
		if err != nil {
			return res, err
		}
		res = applyResult{Applied: true, Repo: filepath.Join(apps, c.Target.App.Name+"-"+c.Run)}
		res.Commit, err = snapshots.CreateRepository(ctx, res.Repo, c.message(), c.Tree)
		return res, err
	})
	if err != nil {
		return applyResult{Fault: "The repository could not be created: " + err.Error()}, context.Cause(ctx)
	}
	if res.Alias, err = register(ctx, c.Target.App.Name, res.Repo); err != nil {
		res.Fault = fmt.Sprintf("The repository is in %s, but it has no alias: %v", res.Repo, err)
		return res, context.Cause(ctx)
	}
	zip, err := flow.Step(ctx, "zip", res.Commit, func(ctx context.Context) ([]byte, error) {
		return git.View{Dir: res.Repo, Rev: res.Commit}.Zip(ctx, res.Alias)
	})
	if err != nil {
		res.Fault = "The repository was created, but it could not be zipped: " + err.Error()
	} else {
		res.zip = []delivery.File{{Name: res.Alias + ".zip", Data: zip}}
	}
	return res, context.Cause(ctx)
}

// register returns the first of name, name-2 and so on that is free, or that is dir's already.
func register(ctx context.Context, name, dir string) (string, error) {
	for n, alias := 2, name; ; n, alias = n+1, fmt.Sprint(name, "-", n) {
		taken, err := repos.Lookup(ctx, alias)
		if err == nil && taken == nil {
			_, err = flow.Call[repos.Alias](flow.WithShellRights(ctx), "repos add", alias, dir)
		} else if err == nil && filepath.Base(taken.Path) != filepath.Base(dir) {
			continue
		}
		if err != nil {
			return "", err
		}
		return alias, nil
	}
}

// after returns what a revision goes on from: for a new app that is its repository, and
// for any other change, the change.
func (c change) after(res applyResult) change {
	if res.Alias != "" {
		c.Target = target{Alias: &repos.Alias{Name: res.Alias, Path: res.Repo}, Repo: res.Repo, Commit: res.Commit, AtCommit: true, TestCmd: c.Target.TestCmd}
		c.Base, c.Patch = c.Tree, nil
	}
	return c
}
