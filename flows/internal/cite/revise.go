package cite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
)

// maxAdvice faults are named to a writer.
const maxAdvice = 20

// An Answer is a model's text, with what Revise learned of it.
type Answer struct {
	Text string
	// verdicts are the judge's, by the keys of the statements.
	verdicts map[string]verdict
	repaired bool
	// troubles tell the owner of a call that failed.
	troubles []string
}

// Revise checks a writer's text, and gives the writer one call to repair what fails. task is all
// that the writer needs for that, the notes included. If a call fails, or the repair is worse,
// the first text stands, and Report marks its faults.
func (s *Sources) Revise(ctx context.Context, writer agent.Agent[string], task, text string, notes []Note, rules Rules) Answer {
	a := Answer{Text: text, verdicts: map[string]verdict{}}
	first := s.check(text, notes, rules)
	if len(first.noted) == 0 || len(first.leaves) == 0 {
		return a
	}
	first.judge(ctx, &a)
	first.markDoubts(a.verdicts)
	advice := first.advice()
	if len(advice) == 0 {
		return a
	}
	flow.Progress(ctx, "sending the answer back with "+english.Plural(len(advice), "fault", ""))
	writer.Label, writer.Tools, writer.MaxTurns = "repair", nil, 1
	repair, err := writer.Run(ctx, fmt.Sprintf("%s\n\nYou answered:\n\n%s\n\nA check found these faults:\n- %s\n\n"+
		"Reply with the whole answer again, with these fixed and all else as it is. Do not mention the check.",
		task, first.source, strings.Join(snip.First(advice, maxAdvice, "and %d more of the same kinds"), "\n- ")))
	if err != nil {
		a.troubles = append(a.troubles, "the answer's faults are marked, since it could not be repaired: "+err.Error())
		return a
	}
	second := s.check(repair, notes, rules)
	// A weak model may reply with an apology, or with only the sentence that it changed.
	if len(second.advice()) > len(advice) || len(second.statements()) == 0 || 2*len(second.statements()) < len(first.statements())-len(advice) {
		return a
	}
	a.Text, a.repaired = repair, string(second.source) != string(first.source)
	if len(a.troubles) == 0 {
		second.judge(ctx, &a)
	}
	return a
}

// advice words the faults that are worth a repair.
func (e *editor) advice() (advice []string) {
	seen := map[string]bool{}
	for _, f := range slices.DeleteFunc(e.faults(), func(f fault) bool { return f.kind == uncited && !e.rules.FromNotesAlone }) {
		if !seen[f.advice] {
			advice, seen[f.advice] = append(advice, f.advice), true
		}
	}
	return advice
}
