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

// found makes the change a repository in the state folder, with an alias. Like land, it
// may be repeated.
func (c change) found(ctx context.Context) (landing, error) {
	l, err := flow.Effect(ctx, "found", c.Tree, func(ctx context.Context) (l landing, err error) {
		apps, err := flow.Folder(ctx, "apps")
		if err != nil {
			return l, err
		}
		snapshots, err := c.snapshots(ctx)
		if err != nil {
			return l, err
		}
		l = landing{Applied: true, Repo: filepath.Join(apps, c.Target.App.Name+"-"+c.Run)}
		l.Commit, err = snapshots.Found(ctx, l.Repo, c.message(), c.Tree)
		return l, err
	})
	if err != nil {
		return landing{Fault: "No repository was made: " + err.Error()}, context.Cause(ctx)
	}
	if l.Alias, err = register(ctx, c.Target.App.Name, l.Repo); err != nil {
		l.Fault = fmt.Sprintf("The repository is in %s, but it has no alias: %v", l.Repo, err)
		return l, context.Cause(ctx)
	}
	zip, err := flow.Step(ctx, "zip", l.Commit, func(ctx context.Context) ([]byte, error) {
		return git.View{Dir: l.Repo, Rev: l.Commit}.Zip(ctx, l.Alias)
	})
	if err != nil {
		l.Fault = "The repository is made, but its zip is not: " + err.Error()
	} else {
		l.zip = []delivery.File{{Name: l.Alias + ".zip", Data: zip}}
	}
	return l, context.Cause(ctx)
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
func (c change) after(l landing) change {
	if l.Alias != "" {
		c.Target = target{Alias: &repos.Alias{Name: l.Alias, Path: l.Repo}, Repo: l.Repo, Commit: l.Commit, AtCommit: true, TestCmd: c.Target.TestCmd}
		c.Base, c.Patch = c.Tree, nil
	}
	return c
}
