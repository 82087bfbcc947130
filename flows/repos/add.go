package repos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

// A source is a git address, or else a path, which chat cannot supply.
type source string

func (s source) IsFile() bool {
	_, ok := git.ParseAddress(string(s))
	return !ok
}

type addJob struct {
	forges.Access
	Name      string    `arg:"NAME"`
	Source    source    `arg:"PATH|URL"`
	Branch    string    `flag:"branch" help:"the branch to work on; else an address's default branch, or a path's work tree"`
	TestCmd   string    `flag:"test-cmd" local:"true" help:"the command that runs its tests"`
	Push      bool      `flag:"push" help:"let aiflow push to it"`
	DeployKey flow.Path `flag:"deploy-key" local:"true" help:"the private key for an ssh address"`
	Watch     bool      `flag:"watch" help:"review its pull requests as they change"`
	Post      bool      `flag:"post" help:"post those reviews, and answer replies to them"`
	Prove     bool      `flag:"prove" help:"try to reproduce their serious findings, in the sandbox"`

	GaveWatch bool `given:"watch"`
	GavePost  bool `given:"post"`
	GaveProve bool `given:"prove"`
}

func (j *addJob) NeedsConfirm() bool { return j.Post || j.Push }

func (j *addJob) Validate() error {
	if !repos.IsName(j.Name) {
		return errors.New("a repository's name comes first, and has up to 40 letters, digits, dots, dashes and underscores")
	}
	u, isAddress := git.ParseAddress(string(j.Source))
	if j.DeployKey != "" && (!isAddress || u.Scheme != "ssh") {
		return errors.New("--deploy-key needs an ssh address, such as git@github.com:owner/name.git")
	}
	if !isAddress {
		return nil
	}
	if _, password := u.User.Password(); password || u.User != nil && u.Scheme != "ssh" || u.RawQuery != "" {
		variable, _ := j.For(string(j.Source)).Token()
		return fmt.Errorf("the address would be stored, so leave the user, password or token out of it: set %s, or use --deploy-key", variable)
	}
	return nil
}

func (j *addJob) Run(ctx context.Context) (delivery.Report, error) {
	if err := git.Installed(); err != nil {
		return delivery.Report{}, flow.Misuse(err)
	}
	alias, err := flow.Step(ctx, "check", nil, j.alias)
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: "Saved " + alias.Name, Items: []delivery.Item{item(alias)}, Result: alias}
	return r, errors.Join(j.beginWatching(ctx, alias, &r), flow.Save(ctx, repos.Key(alias.Name), alias, 0))
}

// beginWatching takes the open pull requests as seen, so that a busy repository does not spend the budget at once.
func (j *addJob) beginWatching(ctx context.Context, a repos.Alias, r *delivery.Report) error {
	if !a.Watch {
		return flow.Forget(ctx, repos.SeenKey(a.Name))
	}
	if known, err := flow.Load[repos.Seen](ctx, repos.SeenKey(a.Name)); err != nil || len(known) > 0 {
		return err
	}
	seen, err := flow.Step(ctx, "open pull requests", nil, func(ctx context.Context) (repos.Seen, error) {
		_, open, err := a.OpenPulls(ctx, j.Access)
		seen := repos.Seen{}
		for _, pr := range open {
			if !pr.Draft {
				seen[pr.Number] = repos.SeenPull{Head: pr.Head}
			}
		}
		return seen, err
	})
	if r.Notes = append(r.Notes, "While aiflow serves, it reviews new pull requests and new pushes."); len(seen) > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("Those that are open now (%d) wait for their next push.", len(seen)))
	}
	return errors.Join(err, flow.Save(ctx, repos.SeenKey(a.Name), seen, 0))
}

func (j *addJob) alias(ctx context.Context) (repos.Alias, error) {
	a := repos.Alias{Name: j.Name, URL: string(j.Source), Branch: j.Branch, TestCmd: j.TestCmd, Push: j.Push, DeployKey: string(j.DeployKey)}
	a.Watch, a.Post, a.Prove = j.Watch, j.Post, j.Prove
	if j.Source.IsFile() {
		tree, err := git.Open(ctx, strings.TrimPrefix(string(j.Source), "file://"))
		if err != nil {
			return a, err
		}
		a.Path, a.URL = tree.Dir, ""
	}
	old, err := repos.Find(ctx, a.Name)
	if err != nil {
		return a, err
	}
	if old != nil {
		if flow.Relocate(ctx, old.Path) != flow.Relocate(ctx, a.Path) || repos.Identity(old.URL) != repos.Identity(a.URL) {
			return a, fmt.Errorf("%s already names %s: choose another name, or run `repos remove %[1]s` first", old.Name, cmp.Or(old.URL, old.Path))
		}
		a.Branch, a.TestCmd, a.DeployKey = cmp.Or(a.Branch, old.Branch), cmp.Or(a.TestCmd, old.TestCmd), cmp.Or(a.DeployKey, old.DeployKey)
		a.Watch, a.Post, a.Prove = a.Watch || old.Watch && !j.GaveWatch, a.Post || old.Post && !j.GavePost, a.Prove || old.Prove && !j.GaveProve
	}
	if (j.Post || j.Prove) && !a.Watch {
		return a, flow.Misuse(errors.New("--post and --prove are for the reviews that --watch starts: add --watch"))
	}
	if j.DeployKey != "" {
		if _, err := os.Stat(a.DeployKey); err != nil {
			return a, fmt.Errorf("--deploy-key: %w", err)
		}
	}
	a.Branch, err = a.Check(ctx, j.Access)
	return a, err
}
