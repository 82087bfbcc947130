package repos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
)

// Commands returns the repos commands. Find sees the aliases only in a run of the
// flow that these are attached to; any other flow uses Open and Lookup.
func Commands() []flow.Flow {
	list := func() flow.Job { return &listJob{} }
	return []flow.Flow{
		{Name: "repos", Help: "List and name your repositories", Role: flow.Instant, New: list, Storage: storage()},
		{Name: "repos list", Help: "List the repositories", Role: flow.Instant, New: list},
		{Name: "repos add", Help: "Name a repository, by its path or address", Role: flow.Instant, New: func() flow.Job { return &addJob{} }},
		{Name: "repos remove", Help: "Forget a repository, and delete aiflow's clone of it", Role: flow.Instant, New: func() flow.Job { return &removeJob{} }},
		{Name: "repos open", Help: "Fetch a repository for another flow", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &openJob{} }},
		{Name: "repos regain", Help: "Fetch a repository again for another flow", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &regainJob{} }},
		{Name: "repos lookup", Help: "Look up a repository for another flow", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &lookupJob{} }},
		{Name: "repos doctor", Help: "repositories", Role: flow.Doctor, Hidden: true, New: func() flow.Job { return &doctorJob{} }},
	}
}

func all(ctx context.Context) ([]Alias, error) {
	found, err := flow.Load[Alias](ctx, statePrefix)
	aliases := []Alias{}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		a := found[name]
		a.Path = flow.Relocate(ctx, a.Path)
		aliases = append(aliases, a)
	}
	return aliases, err
}

func (a Alias) item() delivery.Item {
	facts := []string{"Work tree"}
	if a.Branch != "" {
		facts[0] = "Branch " + a.Branch
	}
	if a.TestCmd != "" {
		facts = append(facts, "tests: "+a.TestCmd)
	}
	if a.DeployKey != "" {
		facts = append(facts, "deploy key "+a.DeployKey)
	}
	if a.Push {
		facts = append(facts, "aiflow may push")
	}
	return delivery.Item{Title: a.Name, Source: cmp.Or(a.URL, a.Path), Summary: strings.Join(facts, "; ")}
}

type listJob struct{}

func (*listJob) Run(ctx context.Context) (delivery.Report, error) {
	aliases, err := all(ctx)
	r := delivery.Report{Title: "Repositories", Result: aliases}
	for _, a := range aliases {
		r.Items = append(r.Items, a.item())
	}
	if len(aliases) == 0 {
		r.Title = "No repositories yet. Name one with: repos add NAME URL"
	}
	return r, err
}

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
}

func (j *addJob) Validate() error {
	if !isName(j.Name) {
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
	r := delivery.Report{Title: "Saved " + alias.Name, Items: []delivery.Item{alias.item()}, Result: alias}
	return r, flow.Save(ctx, key(alias.Name), alias, 0)
}

func (j *addJob) alias(ctx context.Context) (Alias, error) {
	a := Alias{Name: j.Name, URL: string(j.Source), Branch: j.Branch, TestCmd: j.TestCmd, Push: j.Push, DeployKey: string(j.DeployKey)}
	if j.Source.IsFile() {
		tree, err := git.Open(ctx, string(j.Source))
		if err != nil {
			return a, err
		}
		a.Path, a.URL = tree.Dir, ""
	}
	old, err := Find(ctx, a.Name)
	if err != nil {
		return a, err
	}
	if old != nil {
		if flow.Relocate(ctx, old.Path) != flow.Relocate(ctx, a.Path) || Identity(old.URL) != Identity(a.URL) {
			return a, fmt.Errorf("%s already names %s: choose another name, or run `repos remove %[1]s` first", old.Name, cmp.Or(old.URL, old.Path))
		}
		a.Branch, a.TestCmd, a.DeployKey = cmp.Or(a.Branch, old.Branch), cmp.Or(a.TestCmd, old.TestCmd), cmp.Or(a.DeployKey, old.DeployKey)
	}
	if j.DeployKey != "" {
		if _, err := os.Stat(a.DeployKey); err != nil {
			return a, fmt.Errorf("--deploy-key: %w", err)
		}
	}
	a.Branch, err = a.check(ctx, j.Access)
	return a, err
}

type doctorJob struct{ forges.Access }

func (j *doctorJob) Run(ctx context.Context) (delivery.Report, error) {
	return flow.Step(ctx, "examine", nil, j.examine)
}

func (j *doctorJob) examine(ctx context.Context) (delivery.Report, error) {
	aliases, err := all(ctx)
	if missing := git.Installed(); missing != nil {
		// An owner who has named none may want only the flows that need no git.
		return delivery.Report{Title: "build and review of a repository will refuse to run", Notes: []string{missing.Error()}, Missed: len(aliases) > 0}, err
	}
	if err != nil || len(aliases) == 0 {
		return delivery.Report{Title: "none named"}, err
	}
	var r delivery.Report
	for _, a := range aliases {
		if _, err := a.check(ctx, j.Access); err != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("%s: %v", a.Name, err))
		}
	}
	r.Title, r.Missed = fmt.Sprintf("%d of %d can be read", len(aliases)-len(r.Notes), len(aliases)), len(r.Notes) > 0
	return r, nil
}
