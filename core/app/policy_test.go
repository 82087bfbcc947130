package app_test

import (
	"context"
	"fmt"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
)

type longJob struct{ release <-chan struct{} }

func (longJob) Policy() flow.Policy { return flow.Policy{Lock: "long", Apart: true, TokenBudget: 777} }

func (j *longJob) Run(ctx context.Context) (delivery.Report, error) {
	flow.Progress(ctx, "[toiler] at work")
	select {
	case <-j.release:
	case <-ctx.Done():
	}
	return delivery.Report{Title: fmt.Sprintf("cap of %d", agent.CurrentBudget(ctx).MaxTokens)}, nil
}

func withLongFlow(r *rig) chan struct{} {
	release := make(chan struct{})
	r.Flows = append(r.Flows, flow.Flow{Name: "long", Help: "Take long", New: func() flow.Job { return &longJob{release} }})
	return release
}

func TestAFlowsDefaultCapGivesWayToTheOwners(t *testing.T) {
	r := newRig(t, echo)
	close(withLongFlow(r))
	r.Has(r.Run(0, "long").Stdout, "cap of 777")
	r.Has(r.Run(0, "long", "--token-budget", "500000").Stdout, "cap of 500000")
	r.Config("limits: {run_tokens: 90}")
	r.Has(r.Run(0, "long").Stdout, "cap of 90")
}

func TestARunApartHoldsUpNoOther(t *testing.T) {
	r := newRig(t, echo).withBot()
	release := withLongFlow(r)
	r.Config("limits: {run_slots: 1}")
	r.Daemon()
	r.Bot.Say("/long")
	r.Bot.Say("/long")
	r.Bot.Say("/try past them")
	r.Bot.Wait("echo: past them")
	if runs := r.runs(); runs[1].Status != "queued" || runs[2].Status != "running" {
		t.Errorf("want one at work and one behind it, got %+v", runs[1:])
	}
	close(release)
	r.Eventually("both results", func() bool { return r.sent("cap of 777") == 2 })
}
