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
	r.has(r.run(2, "runs", "resume", id).stderr, "waits for an answer")
	r.has(r.run(2, "runs", "revise", id).stderr, "needs notes")
	r.has(r.run(3, "runs", "revise", id, "more", "tests").stdout, "Showing plan 0 with more tests!")
	r.has(r.run(0, "runs", "approve", id).stdout, "approve: plan 0 with more tests")
	r.has(r.run(2, "runs", "reject", id).stderr, "waits for no answer")
	r.has(r.run(0, "runs", "show", id, "--audit").stdout, "revise", "more tests", "approve")

	r.has(r.run(0, "runs", "reject", r.json(3, "try").RunID).stdout, "reject: plan 0")
}

func TestAnAnswerCanKeepTheResultOutOfChat(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot()
	id := r.json(3, "try").RunID
	asked := len(r.tg.Sent())
	r.has(r.run(0, "runs", "approve", id, "--no-send").stdout, "approve: plan 0")
	if sent := r.tg.Sent(); asked == 0 || len(sent) != asked {
		t.Errorf("after %d messages with the question, chat has %+v", asked, sent)
	}
}

func TestAnApprovalHoldsOnlyForWhatWasShown(t *testing.T) {
	var wording atomic.Int32
	r := newRig(t, plans(&wording))
	id := r.json(3, "try").RunID
	wording.Add(1)
	r.has(r.run(3, "runs", "approve", id).stdout, "Showing plan 1!")
}

func TestChatAnswersAWaitingRunAfterARestart(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot()
	r.config("limits: {run_slots: 1}")
	first := r.serve()
	r.tg.Say("/try")
	question := r.tg.Wait("Showing plan 0!")
	first.stop()

	r.serve()
	r.tg.Press(flowtest.Owner, question, "Revise")
	r.tg.Post(flowtest.TelegramMessage{ReplyTo: r.tg.Wait("what should change").ID, Text: "yes, but smaller"})
	revised := r.tg.Wait("Showing plan 0 with yes, but smaller!")

	r.tg.Press(flowtest.Owner, question, "Approve")
	r.tg.WaitUntil("a notice", func() bool { return len(r.tg.Notices()) == 2 })
	r.has(r.tg.Notices()[1], "has its answer already")
	if got := r.runs()[0].Status; got != "waiting" {
		t.Fatalf("a stale button left the run %s", got)
	}
	r.tg.Press(flowtest.Owner, revised, "Approve")
	r.tg.Wait("approve: plan 0 with yes, but smaller")
	r.has(r.run(0, "runs", "show", "--audit").stdout, fmt.Sprint("telegram user ", flowtest.Owner))
}

func TestACancelledRunsQuestionApprovesNothing(t *testing.T) {
	r := newRig(t, plans(new(atomic.Int32))).withBot()
	r.run(0, "runs", "cancel", r.json(3, "try").RunID)
	r.serve()
	r.tg.Post(flowtest.TelegramMessage{ReplyTo: r.tg.Wait("Go ahead?").ID, Text: "Yes"})
	r.tg.Wait("no longer open")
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
		r.has(r.run(0, append([]string{"runs", answer[0], id}, answer[1:]...)...).stdout, want)
	}
	r.serve()
	r.tg.Say("/try")
	r.tg.Press(flowtest.Owner, r.tg.Wait("Stuck"), "Skip it")
	r.tg.Wait("got approve(Skip it)")
}
