package app_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
)

type otherJob struct {
	Word  string `arg:"WORD"`
	Shade string `config:"paint.shade"`
}

func (j *otherJob) Run(ctx context.Context) (delivery.Report, error) {
	last, err := flow.Load[string](ctx, "last")
	if err != nil {
		return delivery.Report{}, err
	}
	said, err := agent.Agent[string]{Name: "scout"}.Run(ctx, j.Word)
	if err != nil {
		return delivery.Report{}, err
	}
	return delivery.Report{Result: []string{last[""], said, j.Shade}}, flow.Save(ctx, "last", j.Word, 0)
}

func TestACalledFlowKeepsItsOwnStateAndSharesTheJournal(t *testing.T) {
	var calls atomic.Int32
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		result, err := flow.Call[[]string](ctx, "other", j.Text)
		if err != nil {
			return delivery.Report{}, err
		}
		if calls.Add(1) == 1 {
			return delivery.Report{}, errors.New("not yet")
		}
		own, err := flow.Load[string](ctx, "last")
		return delivery.Report{Title: fmt.Sprintf("%q, own state %d", result, len(own))}, err
	})
	r.Flows = append(r.Flows, flow.Flow{
		Name: "other", New: func() flow.Job { return &otherJob{} },
		Prompts: fstest.MapFS{"prompts/scout.md": {Data: []byte("You are the other scout.")}},
	})
	r.Config("paint: {shade: blue}")
	r.When("You are the other scout.").Say("one").Say("two")

	failed := r.json(1, "try", "first")
	if failed.Usage.Calls != 1 {
		t.Errorf("the caller was charged %d calls, want 1", failed.Usage.Calls)
	}
	r.Has(r.Run(0, "runs", "resume", failed.RunID).Stdout, `["" "one" "blue"], own state 0`)
	r.Has(r.Run(0, "try", "second").Stdout, `["first" "two" "blue"], own state 0`)
	r.Has(r.Run(1, "try").Stderr, "other: WORD is missing")

	r.Config("paint: {shad: blue}")
	r.Has(r.Run(2, "try", "third").Stderr, "shade")
}
