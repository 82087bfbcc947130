package repos

import (
	"context"
	"fmt"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

type doctorJob struct{ forges.Access }

func (j *doctorJob) Run(ctx context.Context) (delivery.Report, error) {
	return flow.Step(ctx, "examine", nil, j.examine)
}

func (j *doctorJob) examine(ctx context.Context) (delivery.Report, error) {
	aliases, err := repos.All(ctx)
	if missing := git.Installed(); missing != nil {
		// An owner who has named none may want only the flows that need no git.
		return delivery.Report{Title: "build and review of a repository will refuse to run", Notes: []string{missing.Error()}, Missed: len(aliases) > 0}, err
	}
	if err != nil || len(aliases) == 0 {
		return delivery.Report{Title: "none named"}, err
	}
	var r delivery.Report
	for _, a := range aliases {
		if _, err := a.Check(ctx, j.Access); err != nil {
			r.Notes = append(r.Notes, fmt.Sprintf("%s: %v", a.Name, err))
		}
	}
	r.Title, r.Missed = fmt.Sprintf("%d of %d can be read", len(aliases)-len(r.Notes), len(aliases)), len(r.Notes) > 0
	return r, nil
}
