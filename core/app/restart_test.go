package app_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

type mark struct {
	Score int `json:"score"`
}

func TestResumingAsksAgainForAnAnswerThatWasOfNoUse(t *testing.T) {
	for name, wrap := range map[string]func(error) error{
		"as it is":    func(err error) error { return err },
		"new wording": func(error) error { return errors.New("nothing could be scored") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
				draft, err := agent.Agent[string]{Name: "writer"}.Run(ctx, "Write")
				if err != nil {
					return delivery.Report{}, err
				}
				marks, failures := flow.Each(ctx, "part", 2, []string{"Judge one", "Judge two"}, agent.Agent[mark]{Name: "scout"}.Run)
				if len(failures) > 0 {
					return delivery.Report{}, wrap(failures[0])
				}
				return delivery.Report{Title: fmt.Sprint(draft, marks)}, nil
			})
			r.When("Write").Say("A draft")
			r.When("Judge one").Say("no").Say("no").Say("never").Answer(`{"score":1}`)
			r.When("Judge two").Say("no").Say("no").Say("never").Answer(`{"score":2}`)
			r.Run(1, "try")
			r.Has(r.Run(0, "runs", "show", "--step", "7").Stdout, "never")

			r.Has(r.Run(0, "runs", "resume", "last").Stdout, "A draft[{1} {2}]")
			if n := len(r.Requests()); n != 9 {
				t.Errorf("%d requests, want two more than the first seven", n)
			}
		})
	}
}

func TestResumingKeepsWhatFollowedAnAnswerThatTheFlowDidWithout(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		m, _ := agent.Agent[mark]{Name: "scout"}.Run(ctx, "Judge")
		draft, err := agent.Agent[string]{Name: "writer"}.Run(ctx, fmt.Sprint("Write ", m))
		if err == nil {
			draft, err = agent.Agent[string]{Name: "writer"}.Run(ctx, "Polish "+draft)
		}
		return delivery.Report{Title: draft}, err
	})
	r.When("Judge").Say("no").Say("no").Say("no")
	r.When("Write {0}").Say("A draft")
	r.When("Polish").Fail(http.StatusBadRequest).Say("Polished")
	r.Run(1, "try")
	r.Has(r.Run(0, "runs", "resume", "last").Stdout, "Polished")
}

func TestARunThatResumingCannotHelpIsStartedAgain(t *testing.T) {
	r := newRig(t, func(ctx context.Context, j *tryJob) (delivery.Report, error) {
		said, err := agent.Agent[string]{Name: "writer"}.Run(ctx, j.Text)
		if said == "Nothing" {
			err = errors.New("the draft is empty")
		}
		return delivery.Report{Title: fmt.Sprint(said, " ", j.Count)}, err
	}).withBot()
	r.When("a poem").Say("Nothing").Say("Roses").Say("Violets")
	first := r.json(1, "try", "--count", "7", "a poem")
	if first.Error != "the draft is empty" {
		t.Errorf("the first error is %q", first.Error)
	}
	r.Has(r.Run(1, "runs", "resume", "last").Stderr, "aiflow runs restart "+first.RunID)
	r.Has(r.Run(0, "runs", "restart", first.RunID).Stdout, "Roses 7")

	failed := r.Bot.Wait("try failed")
	r.Bot.Press(flowtest.Owner, failed, "Start again")
	r.Daemon()
	r.Bot.Wait("Violets 7")
}
