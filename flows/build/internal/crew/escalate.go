package crew

import (
	"context"
	"fmt"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/gate"
)

const fixesInPlace = 3

const simplify, skip = "Simplify", "Skip"

// escalate answers a round that failed: first with fixes in place, then with a
// diagnosis, then with a fresh start, and then by asking the owner.
func (e *effort) escalate(ctx context.Context) error {
	switch e.failures++; {
	case e.failures > fixesInPlace+2:
		return e.askOwner(ctx)
	case e.turnsLeft == 0:
	case e.failures == fixesInPlace+1:
		return e.diagnose(ctx)
	case e.failures == fixesInPlace+2 && e.turnsLeft > 1:
		return e.rollBack(ctx)
	}
	return nil
}

func (e *effort) diagnose(ctx context.Context) error {
	flow.Progress(ctx, "three fixes have not helped: diagnosing with wider context")
	code, err := e.context(ctx, e.Task+"\n"+snip.Middle(e.checked, 4000), 2*e.Chars)
	if err != nil {
		return err
	}
	a := agent.Agent[string]{Name: "diagnostician", Tier: agent.Smart}
	briefing, guides := e.briefing()
	if e.LocalModel == "" {
		a.Tools = e.Space.GuidedReaders(briefing)
	}
	diagnosis, err := WithModel(ctx, e.Settings, a).Run(ctx, Brief(
		"Task", e.Task,
		"About the repository", e.Background,
		"Conventions", e.Conventions,
		e.contextHeading()+" now", code,
		"Guides", guides,
		"Rounds so far", strings.Join(e.history, "\n"),
		"The change so far", e.change(e.Chars/2),
		"Checks", snip.Middle(e.checked, e.Chars/2),
	))
	if diagnosis, err = asFailedRound(diagnosis, err); err != nil {
		return err
	}
	e.Log("diagnosis", diagnosis)
	e.advice = append(e.advice, "A diagnosis of the failure: "+snip.Middle(diagnosis, e.Chars/6))
	return nil
}

func (e *effort) rollBack(ctx context.Context) (err error) {
	flow.Progress(ctx, "the diagnosis has not helped: rolling back to start again")
	e.Log("rolled back", string(e.diff.Patch))
	e.history = append(e.history, "All of that was undone. Take another approach. It had ended with: "+snip.Line(e.checked, 600))
	e.Space.Tree, e.checked = e.start, ""
	e.newWorkers()
	e.diff, err = e.Space.Since(ctx, e.Base)
	return err
}

// runOut ends a task that has passed, and treats any other as stuck.
func (e *effort) runOut(ctx context.Context) error {
	v, err := e.verdict(ctx)
	if err != nil || v.Passed || v.Needs != (gate.Waivers{}) {
		return err
	}
	e.checked = describe(v)
	return e.askOwner(ctx)
}

func (e *effort) askOwner(ctx context.Context) error {
	if e.Divisible {
		e.outcome.Ending, e.outcome.Summary = Stuck, e.checked
		return nil
	}
	q := flow.Question{
		Text: "The build is stuck: guide, simplify or stop?",
		Markdown: fmt.Sprintf("Task: %s\n\nEvery attempt has failed. The last check said:\n\n%s\n"+
			"Guide (revise) with notes on what to do. Simplify (approve) for the smallest useful version. Stop (reject) to get the patch as it is.",
			delivery.Escape(snip.Line(e.Task, 300)), snip.Fenced("", snip.Middle(e.checked, 2000))+"\n"),
		Choices: []string{simplify}, ReviseLabel: "Guide", RejectLabel: "Stop",
	}
	if e.Part {
		q.Text, q.Choices = "A task is stuck: guide, simplify, skip or stop?", append(q.Choices, skip)
		q.Markdown += " Skip (approve, with the note skip) to go on without it."
	}
	if len(e.diff.Files) > 0 {
		q.Files = []delivery.File{{Name: "so-far.patch", Data: e.diff.Patch, Verbatim: true}}
	}
	answer, err := flow.Ask(ctx, q)
	if err != nil {
		return err
	}
	e.Log("owner", strings.TrimSpace(string(answer.Decision)+" "+answer.Notes))
	e.failures, e.turnsLeft = 0, e.turns(ctx)
	switch {
	case answer.Decision == flow.Reject:
		e.outcome.Ending = Stopped
	case answer.Decision == flow.Revise:
		e.advice = append(e.advice, "The owner says: "+answer.Notes)
	case answer.Notes == skip:
		e.outcome.Ending = Skipped
	default:
		e.outcome.Simplified = true
		e.advice = append(e.advice, "The owner wants the smallest useful part of the task that can be proved. Drop the rest, and name it in the summary.")
	}
	return nil
}
