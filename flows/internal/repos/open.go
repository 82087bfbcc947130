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
)

// Opened is an alias at a commit.
type Opened struct {
	// Alias has HEAD's branch, if any, where the owner named none.
	Alias Alias
	// View is at the branch's tip, or at a path's HEAD. Its Rev is "" before the first commit.
	View git.View
}

// Open fetches an alias, from a run of any flow. It is a step, so a resumed run gets
// the same commit. An unknown name is a usage error.
func Open(ctx context.Context, name string) (Opened, error) {
	return flow.Call[Opened](ctx, "repos open", "--", name)
}

// Lookup is Find for a run of any flow. It fetches nothing.
func Lookup(ctx context.Context, name string) (*Alias, error) {
	if !isName(name) {
		return nil, nil
	}
	return flow.Call[*Alias](ctx, "repos lookup", "--", name)
}

type lookupJob struct {
	Name string `arg:"NAME"`
}

func (j *lookupJob) Run(ctx context.Context) (delivery.Report, error) {
	a, err := Find(ctx, j.Name)
	return delivery.Report{Title: j.Name, Result: a}, err
}

type openJob struct {
	forges.Access
	Name string `arg:"NAME"`
}

func (j *openJob) Run(ctx context.Context) (delivery.Report, error) {
	a, err := Find(ctx, j.Name)
	if err != nil {
		return delivery.Report{}, err
	}
	if a == nil {
		return delivery.Report{}, unknown(ctx, j.Name)
	}
	opened, err := flow.Step(ctx, "open", a, func(ctx context.Context) (Opened, error) { return a.atCommit(ctx, j.Access) })
	return delivery.Report{Title: a.Name, Result: opened}, err
}

func unknown(ctx context.Context, name string) error {
	aliases, err := all(ctx)
	if err != nil {
		return err
	}
	var names []string
	for _, a := range aliases {
		names = append(names, a.Name)
	}
	advice := "name one with `repos add NAME URL`"
	if len(names) > 0 {
		advice = "choose from " + strings.Join(names, ", ") + ", or " + advice
	}
	return flow.Misuse(fmt.Errorf("no repository is named %q: %s", name, advice))
}

func (a Alias) atCommit(ctx context.Context, access forges.Access) (Opened, error) {
	view, err := a.Open(ctx, access)
	if err != nil || a.Branch != "" {
		return Opened{a, view}, err
	}
	if view.Rev, err = view.Commit(ctx, "HEAD"); err != nil && !errors.Is(err, git.ErrNoCommit) {
		return Opened{}, err
	}
	a.Branch, err = view.HeadBranch(ctx)
	return Opened{a, view}, err
}
