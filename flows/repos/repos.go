// Package repos has the commands that name repositories for review and build.
//
// The hidden ones are how a flow with a state of its own reaches the aliases; package
// flows/internal/repos calls them.
package repos

import (
	"cmp"
	"context"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/repos"
)

// Flow returns the repos commands.
func Flow() flow.Flow {
	list := func() flow.Job { return &listJob{} }
	return flow.Flow{
		Name: "repos", Help: "List and name your repositories", Role: flow.Instant, New: list,
		Shares:  repos.StoredUnder,
		Storage: []flow.Storage{{Folder: repos.Folder, Backup: backUpClones, Tidy: tidyClones}},
		Commands: []flow.Flow{
			{Name: "repos list", Help: "List the repositories", Role: flow.Instant, New: list},
			{Name: "repos add", Help: "Name a repository, by its path or address", Role: flow.Instant, New: func() flow.Job { return &addJob{} }},
			{Name: "repos remove", Help: "Forget a repository, and delete aiflow's clone of it", Role: flow.Instant, New: func() flow.Job { return &removeJob{} }},
			{Name: "repos open", Help: "Fetch a repository for another flow", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &openJob{} }},
			{Name: "repos refetch", Help: "Fetch a repository again for another flow", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &refetchJob{} }},
			{Name: "repos lookup", Help: "Look up a repository for another flow", Role: flow.Instant, Hidden: true, New: func() flow.Job { return &lookupJob{} }},
			{Name: "repos doctor", Help: "repositories", Role: flow.Doctor, Hidden: true, New: func() flow.Job { return &doctorJob{} }},
		},
	}
}

func item(a repos.Alias) delivery.Item {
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
	if a.Watch {
		facts = append(facts, "pull requests are watched"+map[bool]string{true: ", proved"}[a.Prove]+map[bool]string{true: " and posted to"}[a.Post])
	}
	return delivery.Item{Title: a.Name, Source: cmp.Or(a.URL, a.Path), Summary: strings.Join(facts, "; ")}
}

type listJob struct{}

func (*listJob) Run(ctx context.Context) (delivery.Report, error) {
	aliases, err := repos.All(ctx)
	r := delivery.Report{Title: "Repositories", Result: aliases}
	for _, a := range aliases {
		r.Items = append(r.Items, item(a))
	}
	if len(aliases) == 0 {
		r.Title = "No repositories yet. Name one with: repos add NAME URL"
	}
	return r, err
}
