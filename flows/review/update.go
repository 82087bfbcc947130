package review

import (
	"cmp"
	"context"
	"errors"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/repos"
)

// An updateJob brings a posted review in line with the findings that have been dismissed since.
type updateJob struct {
	forges.Access
	Address string `arg:"PR-URL"`
}

func (j *updateJob) Policy() flow.Policy { return flow.Policy{Lock: pullLock(j.Access, j.Address)} }

func (j *updateJob) load(ctx context.Context) (*pull, map[string]severity, error) {
	located, err := j.FindPull(j.Address)
	if located == nil {
		return nil, nil, flow.Misuse(cmp.Or(err, errors.New("that is not a pull request's address")))
	}
	key := digest(repos.Identity(located.CloneURL))
	last, err := loadPull(ctx, key, located.Number)
	dismissed, loadErr := flow.Load[severity](ctx, dismissals(key))
	if err = cmp.Or(err, loadErr); err == nil && last == nil {
		err = errors.New("aiflow has no review of " + located.String())
	}
	return last, dismissed, err
}

func (j *updateJob) Run(ctx context.Context) (delivery.Report, error) {
	last, dismissed, err := j.load(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	last.Draft.dismiss(dismissed)
	outcome, err := last.Draft.post(ctx, j.Access)
	return delivery.Report{Markdown: delivery.Escape(outcome), Links: guard.WebLinks(outcome)}, err
}
