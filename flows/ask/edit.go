package ask

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

type source = cite.Cited

type edition struct {
	Answer string `json:"answer,omitempty" jsonschema:"The new text. Leave it out unless the earlier answer and the notes are enough for all that the reply asks, and it asks for nothing but text."`
}

// edit answers from an earlier answer and its checked quotes. It is not done if there are
// none, or they are not enough.
func (x *exchange) edit(ctx context.Context) (report delivery.Report, done bool, err error) {
	const mostBytes = 24_000
	earlier, err := flow.PastResult[cite.Result](ctx, x.earlier.ID)
	if err != nil || len(earlier.Sources) == 0 {
		return report, false, err
	}
	sources := cite.NewSources()
	if err := sources.Inherit(ctx, x.earlier.ID); err != nil {
		return report, false, err
	}
	var notes []cite.Note
	var marks []string
	var quotes strings.Builder
	for _, s := range earlier.Sources {
		marks = append(marks, fmt.Sprintf("[%d]", s.Mark), "["+s.ID+"]")
		for _, quote := range s.Quotes {
			if note := (cite.Note{Claim: quote, Source: s.ID, Quote: quote}); sources.Verify(note) == nil {
				notes = append(notes, note)
				fmt.Fprintf(&quotes, "- %s [%s]\n", quote, s.ID)
			}
		}
	}
	if len(notes) == 0 {
		return report, false, nil
	}
	task := fmt.Sprintf("The earlier answer:\n%s\n\nThe notes:\n%s\nThe reply: %s",
		snip.Start(strings.NewReplacer(marks...).Replace(earlier.Answer), mostBytes), snip.Start(quotes.String(), mostBytes), x.words)
	const editor = "ask-editor"
	got, err := agent.Agent[edition]{Name: editor, Label: "editor"}.Run(ctx, task)
	if errors.Is(err, agent.ErrNoAnswer) || errors.Is(err, agent.ErrTooLong) {
		return report, false, nil
	} else if err != nil || strings.TrimSpace(got.Answer) == "" {
		return report, false, err
	}
	rules := cite.Rules{Question: x.words, Today: x.now.Format("2006-01-02"), FromNotesAlone: true}
	report = sources.Report(sources.Revise(ctx, agent.Agent[string]{Name: editor}, task, got.Answer, notes, rules), notes, rules)
	checked, _ := report.Result.(cite.Result)
	x.result.Action, x.result.Answer, x.result.Sources = read, checked.Answer, checked.Sources
	x.turn.Reply, x.turn.Answers = hiddenAnswer, true
	return report, true, nil
}
