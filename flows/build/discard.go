package build

import (
	"context"
	"errors"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/git"
)

// keepOutcomes is as long as a build's buttons work.
const keepOutcomes = 366 * 24 * time.Hour

func discardedKey(run string) string { return "discarded/" + run }
func appliedKey(run string) string   { return "applied/" + run }

type discardJob struct {
	Build string `arg:"RUN"`
	Yes   bool   `flag:"yes" help:"do not ask first"`
}

// Policy has the job look again, once it has its answer, whether the change was applied meanwhile.
func (j *discardJob) Policy() flow.Policy { return flow.Policy{Lock: applyLock} }

func (j *discardJob) Run(ctx context.Context) (delivery.Report, error) {
	c, err := recallChange(ctx, j.Build)
	if err != nil {
		return delivery.Report{}, err
	}
	res, err := c.appliedWhere(ctx)
	if err != nil {
		return delivery.Report{}, err
	} else if res.Applied {
		where := res.describe(c.Target)
		r := delivery.Report{Title: "Not discarded: " + c.subject(), Markdown: "It has been applied, and discarding cannot undo that. " + where, Missed: true}
		return r, flow.RemoveButtons(ctx, where, discardButton(c.Run))
	}
	const patchStays = "Its patch stays with the run until the history is pruned."
	q := flow.Question{
		Text: "Discard this build?", Markdown: delivery.Escape(c.subject()) + "\n\nIt can then no longer be applied or revised. " + patchStays,
		Choices: []string{"Discard it"}, RejectLabel: "Keep it", NoNotes: true,
	}
	if j.Yes {
		q.ApprovedBy = "--yes"
	}
	if answer, err := flow.Ask(ctx, q); err != nil || answer.Decision != flow.Approve {
		return delivery.Report{Title: "Kept: " + c.subject()}, err
	}
	return delivery.Report{Title: "Discarded: " + c.subject(), Markdown: patchStays}, errors.Join(
		flow.Save(ctx, discardedKey(c.Run), true, 0), // for good, or a longer keep_history would retain it again
		flow.RemoveButtons(ctx, "**Discarded.** It can no longer be applied or revised.", everyButton(c.Run)...))
}

// appliedWhere says where the change has been applied, if anywhere.
func (c change) appliedWhere(ctx context.Context) (applyResult, error) {
	recorded, err := flow.Load[applyResult](ctx, appliedKey(c.Run))
	if err != nil || recorded[""].Applied || c.Target.Repo == "" {
		return recorded[""], err
	}
	// A crash can leave a branch without its record. A repository that is gone has no branch.
	if _, err := (git.View{Dir: c.Target.Repo}).Commit(ctx, "refs/heads/"+c.branch()); err == nil {
		return applyResult{Applied: true, Repo: c.Target.Repo, Branch: c.branch()}, nil
	}
	return applyResult{}, nil
}
