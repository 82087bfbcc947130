package app_test

import (
	"context"
	"strings"
	"testing"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

// A patientJob makes three calls, each of which reserves $1 and costs that.
type patientJob struct{}

func (patientJob) Policy() flow.Policy { return flow.Policy{WaitAtCap: true, MaxCost: 1.5} }

func (patientJob) Run(ctx context.Context) (delivery.Report, error) {
	var said []string
	for _, task := range []string{"first", "second", "third"} {
		// A flow that swallows the error must still be left waiting.
		text, _ := agent.Agent[string]{Name: "scribe", Instructions: "Write.", MaxOutput: 1000}.Run(ctx, task)
		said = append(said, text)
	}
	return delivery.Report{Title: "said " + strings.Join(said, " ")}, nil
}

func patient(t *testing.T, limits string) *rig {
	r := newRig(t, echo)
	r.Flows = append(r.Flows, flow.Flow{Name: "patient", Help: "Wait at a cap", New: func() flow.Job { return &patientJob{} }})
	r.Config("prices: {gpt-4.1-mini: {input: 0, output: 1000}}\n" + limits)
	r.When("").Func(func(q flowtest.Request) flowtest.Reply {
		if q.MaxOutput != 1000 {
			t.Errorf("a reply was cut to %d tokens to fit the budget", q.MaxOutput)
		}
		return flowtest.Reply{Text: q.Messages[0].Text, Usage: &flowtest.Usage{Input: 10, Output: 1000}}
	}).Forever()
	return r
}

func (r *rig) paid(calls int) {
	r.Helper()
	if got := len(r.Requests()); got != calls {
		r.Errorf("the model was called %d times, want %d", got, calls)
	}
}

func TestARunWaitsAtItsCapUntilThatIsRaised(t *testing.T) {
	r := patient(t, "")
	r.Has(r.Run(3, "patient").Stdout, "has reached a cap", "$0.50 of $1.50 is left")
	r.paid(1)
	for _, notes := range []string{"lots", "1", "0", "2 or 200", "1e9"} {
		r.Has(r.Run(2, "runs", "revise", "last", notes).Stderr, "number of dollars, above 1.5")
	}
	r.Has(r.Run(3, "runs", "revise", "last", "$2.25").Stdout, "of $2.25 is left")
	r.paid(2)
	r.Has(r.Run(0, "runs", "approve", "last").Stdout, "said first second third")
	r.paid(3)
}

func TestResumeRaisesACapAndRejectCancels(t *testing.T) {
	r := patient(t, "")
	r.Has(r.Run(3, "patient", "--token-budget", "2000").Stdout, "of 2000 are left")
	r.Has(r.Run(3, "runs", "approve", "last").Stdout, "of $1.50 is left")
	r.Has(r.Run(1, "runs", "reject", "last").Stderr, "cancelled")
	r.Run(3, "runs", "resume", "last")
	r.paid(1)
	r.Has(r.Run(0, "runs", "resume", "last", "--max-cost", "3.5").Stdout, "said first second third")
	r.paid(3)
}

func TestNoAnswerRaisesTheDaysCap(t *testing.T) {
	r := patient(t, "limits: {day_cost: 1.5, schedule_share: 0}")
	r.Has(r.Run(3, "patient", "--max-cost", "9").Stdout, "limits.day_cost")
	r.Run(3, "runs", "revise", "last", "50")
	r.paid(1)
	r.Config("prices: {gpt-4.1-mini: {input: 0, output: 1000}}")
	r.Has(r.Run(0, "runs", "approve", "last").Stdout, "said first second third")
}

func TestChatRaisesACap(t *testing.T) {
	r := patient(t, "").withBot()
	r.Daemon()
	r.Bot.Say("/patient")
	r.Bot.Press(flowtest.Owner, r.Bot.Wait("has reached a cap"), "Raise to $3.00")
	r.Bot.Wait("said first second third")
}

func TestAnApprovalInAdvanceIsInTheAuditLog(t *testing.T) {
	r := newRig(t, func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		answer, err := flow.Ask(ctx, flow.Question{Text: "Go ahead?", ApprovedBy: "--yes"})
		if err == nil {
			_, err = flow.Ask(ctx, flow.Question{Text: "Really?"})
		}
		return delivery.Report{Title: string(answer.Decision)}, err
	})
	r.Has(r.Run(3, "try").Stdout, "Really?")
	r.Has(r.Run(0, "runs", "reject", "last").Stdout, "approve")
	audit := r.Run(0, "runs", "show", "--audit").Stdout
	if r.Has(audit, "Go ahead?"); strings.Count(audit, "--yes") != 1 {
		t.Errorf("want --yes once in:\n%s", audit)
	}
}
