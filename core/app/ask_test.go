package app_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
)

// plans asks until a plan is approved or rejected. Each revision adds its notes.
func plans(wording *atomic.Int32) work {
	return func(ctx context.Context, _ *tryJob) (delivery.Report, error) {
		for plan := fmt.Sprint("plan ", wording.Load()); ; {
			// A flow that swallows the error must still be left waiting.
			answer, _ := flow.Ask(ctx, flow.Question{Text: "Go ahead?", Markdown: "Showing " + plan + "!"})
			if answer.Decision != flow.Revise {
				return delivery.Report{Title: fmt.Sprintf("%s: %s", answer.Decision, plan)}, nil
			}
			plan += " with " + answer.Notes
		}
	}
}

func TestTheShellAnswersAWaitingRun(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32)))
	waiting := r.json(3, "try", "--timeout", "30s")
	if waiting.Status != "waiting" || waiting.Question != "Go ahead?" {
		t.Fatalf("got %+v", waiting)
	}
	id := waiting.RunID
	r.Has(r.Run(2, "runs", "resume", id).Stderr, "waits for an answer")
	r.Has(r.Run(2, "runs", "revise", id).Stderr, "needs notes")
	r.Has(r.Run(3, "runs", "revise", id, "more", "tests").Stdout, "Showing plan 0 with more tests!")
	r.Has(r.Run(0, "runs", "approve", id).Stdout, "approve: plan 0 with more tests")
	r.Has(r.Run(2, "runs", "reject", id).Stderr, "waits for no answer")
	r.Has(r.Run(0, "runs", "show", id, "--audit").Stdout, "revise", "more tests", "approve")

	r.Has(r.Run(0, "runs", "reject", r.json(3, "try").RunID).Stdout, "reject: plan 0")
}

func TestAnAnswerCanKeepTheResultOutOfChat(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot()
	id := r.json(3, "try").RunID
	asked := len(r.Bot.Sent())
	r.Has(r.Run(0, "runs", "approve", id, "--no-send").Stdout, "approve: plan 0")
	if sent := r.Bot.Sent(); asked == 0 || len(sent) != asked {
		t.Errorf("after %d messages with the question, chat has %+v", asked, sent)
	}
}

func TestAnApprovalHoldsOnlyForWhatWasShown(t *testing.T) {
	var wording atomic.Int32
	r := newRig(t, plans(&wording))
	id := r.json(3, "try").RunID
	wording.Add(1)
	r.Has(r.Run(3, "runs", "approve", id).Stdout, "Showing plan 1!")
}

func TestChatAnswersAWaitingRunAfterARestart(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot()
	r.Config("limits: {run_slots: 1}")
	first := r.Daemon()
	r.Bot.Say("/try")
	question := r.Bot.Wait("Showing plan 0!")
	first.Stop()

	r.Daemon()
	r.Bot.Press(flowtest.Owner, question, "Revise")
	r.Bot.Post(flowtest.TelegramMessage{ReplyTo: r.Bot.Wait("what should change").ID, Text: "yes, but smaller"})
	revised := r.Bot.Wait("Showing plan 0 with yes, but smaller!")

	r.Bot.Press(flowtest.Owner, question, "Approve")
	r.Bot.WaitUntil("a notice", func() bool { return len(r.Bot.Notices()) == 2 })
	r.Has(r.Bot.Notices()[1], "has its answer already")
	if got := r.runs()[0].Status; got != "waiting" {
		t.Fatalf("a stale button left the run %s", got)
	}
	r.Bot.Press(flowtest.Owner, revised, "Approve")
	r.Bot.Wait("approve: plan 0 with yes, but smaller")
	r.Has(r.Run(0, "runs", "show", "--audit").Stdout, fmt.Sprint("telegram user ", flowtest.Owner))
}

func TestACancelledRunsQuestionApprovesNothing(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot()
	r.Run(0, "runs", "cancel", r.json(3, "try").RunID)
	r.Daemon()
	r.Bot.Post(flowtest.TelegramMessage{ReplyTo: r.Bot.Wait("Go ahead?").ID, Text: "Yes"})
	r.Bot.Wait("no longer open")
}

func chooses(ctx context.Context, _ *tryJob) (delivery.Report, error) {
	answer, err := flow.Ask(ctx, flow.Question{Text: "Stuck", Choices: []string{"Simplify", "Skip it"}, ReviseLabel: "Guide", RejectLabel: "Stop"})
	return delivery.Report{Title: fmt.Sprintf("got %s(%s)", answer.Decision, answer.Notes)}, err
}

func TestAChoiceIsPressedOrTyped(t *testing.T) {
	r := newRig(t, chooses).withBot()
	for want, answer := range map[string][]string{
		"approve(Simplify)": {"approve"}, "approve(Skip it)": {"revise", "skip", "it"},
		"reject()": {"revise", "Stop."}, "revise(use a map)": {"approve", "use a map"},
	} {
		id := r.json(3, "try", "--no-send").RunID
		r.Has(r.Run(0, append([]string{"runs", answer[0], id}, answer[1:]...)...).Stdout, want)
	}
	r.Daemon()
	r.Bot.Say("/try")
	r.Bot.Press(flowtest.Owner, r.Bot.Wait("Stuck"), "Skip it")
	r.Bot.Wait("got approve(Skip it)")
}
