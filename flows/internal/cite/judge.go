package cite

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
)

//go:embed judge.md
var judgePrompt string

// Statements past these limits get no verdict, which the footer says.
const maxJudged, maxStatementBytes = 80, 2000

type verdict struct {
	Number    int    `json:"number"`
	Supported bool   `json:"supported"`
	Reason    string `json:"reason,omitempty" jsonschema:"Only if it is not supported."`
}

type verdicts struct {
	Verdicts []verdict `json:"verdicts"`
}

func newJudge() agent.Agent[verdicts] {
	return agent.Agent[verdicts]{Name: "citation-judge", Label: "judge", Instructions: judgePrompt, Tier: agent.Fast, MaxTurns: 1}
}

// ReserveJudge keeps back from a run's other agents what the judge needs for noteBytes of notes.
func ReserveJudge(ctx context.Context, noteBytes int) (release func()) {
	return newJudge().Reserve(ctx, noteBytes)
}

// judge asks, in one call, about the statements that have no verdict yet. The judge's words
// reach only the writer, so it can neither add to an answer nor take from it.
func (e *editor) judge(ctx context.Context, a *Answer) {
	open := slices.DeleteFunc(e.statements(), func(s statement) bool {
		_, known := a.verdicts[s.key()]
		return known || len(s.text) > maxStatementBytes
	})
	if open = open[:min(len(open), maxJudged)]; !e.rules.Judged || len(open) == 0 {
		return
	}
	var task strings.Builder
	fmt.Fprintf(&task, "Question: %s\n", snip.Start(strings.TrimSpace(e.rules.Question), maxStatementBytes))
	for _, n := range e.sourcesNoted {
		if slices.ContainsFunc(open, func(s statement) bool { return s.sources == nil || slices.Contains(s.sources, n.id) }) {
			fmt.Fprintf(&task, "\nQuotes of %s\n- %s\n", n.heading(), strings.Join(n.quotes(), "\n- "))
		}
	}
	task.WriteString("\nStatements:\n")
	for i, s := range open {
		cites := "may rest on any quote"
		if s.sources != nil {
			cites = "cites " + strings.Join(s.sources, ", ")
		}
		fmt.Fprintf(&task, "%d. %s (%s)\n", i+1, s.text, cites)
	}
	flow.Progress(ctx, "comparing "+english.Plural(len(open), "statement", "")+" with the quotes")
	reply, err := newJudge().Run(ctx, task.String())
	if err != nil {
		a.troubles = append(a.troubles, "the answer was not compared with its quotes: "+err.Error())
	}
	for _, v := range reply.Verdicts {
		if 1 <= v.Number && v.Number <= len(open) {
			a.verdicts[open[v.Number-1].key()] = v
		}
	}
}

// markDoubts counts the statements by their verdicts, and marks those that are not supported.
func (e *editor) markDoubts(verdicts map[string]verdict) {
	for _, s := range e.statements() {
		v, known := verdicts[s.key()]
		if !known {
			e.unjudged++
			continue
		}
		if e.judged++; !v.Supported {
			s.leaf.replace(s.end, s.end, remark("the source may not say this"))
			s.leaf.fault(doubted, "The quotes do not support %q: %s", snip.Line(s.text, 200), snip.Line(v.Reason, 300))
		}
	}
}
