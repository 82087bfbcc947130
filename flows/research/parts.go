package research

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

const (
	// In a longer part, a model's few notes pass over too much.
	maxPartBytes = 16_000
	// usualNoteBytes is about what a claim and its quote take in the writer's task.
	usualNoteBytes = 350
)

// A reading is one part of a document, and what came of it.
type reading struct {
	cite.Part
	// number counts from 1, and percent of the document come before the part.
	number, percent int
	finding
	err error
}

// readings are in the order of the document.
type readings []reading

// readParts has notes taken on all of a page.
func (q *inquiry) readParts(ctx context.Context, page cite.Page) readings {
	var parts readings
	for i, part := range cite.Parts(page.Text, min(q.taskBytes, maxPartBytes)) {
		parts = append(parts, reading{Part: part, number: i + 1, percent: 100 * part.From / len(page.Text)})
	}
	flow.Progress(ctx, "reading "+english.Plural(len(parts), "part", ""))
	// Fewer notes of each part reach the writer as there are more parts, and a reply needs room too.
	wanted := min(max(q.noteBytes/usualNoteBytes/len(parts), 3), maxNotes)
	// With its bits reversed, the order is the start, the middle, the quarters and so on.
	spread := slices.SortedFunc(slices.Values(parts), func(a, b reading) int {
		return cmp.Compare(bits.Reverse(uint(a.number-1)), bits.Reverse(uint(b.number-1)))
	})
	done, _ := flow.Each(ctx, "part", 0, spread, func(ctx context.Context, r reading) (reading, error) {
		task := fmt.Sprintf("Give up to %d notes on part %d of %d.\n\n[%s] %s\n", wanted, r.number, len(parts), page.ID(), page.Name())
		r.finding, r.err = q.readPart(ctx, fmt.Sprintf("reader-%d", r.number), task, page, r.Text)
		return r, nil // a part that failed is still one of the parts
	})
	for _, r := range done {
		parts[r.number-1] = r
	}
	for _, r := range parts {
		q.findings = append(q.findings, r.finding)
	}
	return parts
}

// readPart cuts a text that proves too long, since a server behind a gateway shows its
// context only by refusing or cutting a prompt.
func (q *inquiry) readPart(ctx context.Context, label, task string, page cite.Page, text string) (finding, error) {
	// Quotes are looked for in this text alone, or the time would grow with the square of the document.
	f := finding{sources: cite.NewSources(), read: true}
	page.Text = text
	f.sources.Store([]cite.Page{page})
	err := q.takeNotes(ctx, agent.Agent[notebook]{Name: "research-reader", Label: label, Tier: agent.Fast, MaxTurns: 3}, task+text, &f)
	if !errors.Is(err, agent.ErrTooLong) || len(text) < 2*leastPageBytes {
		return f, err
	}
	var halves [][]cite.Note
	err = nil
	for _, half := range cite.Parts(text, len(text)*2/3) {
		found, halfErr := q.readPart(ctx, label, task, page, half.Text)
		if halves, f.dropped, err = append(halves, found.notes), f.dropped+found.dropped, halfErr; err != nil {
			break
		}
	}
	f.notes = inTurn(halves)
	return f, err
}

func (r readings) failures() (failures []error) {
	for _, part := range r {
		if part.err != nil {
			failures = append(failures, part.err)
		}
	}
	return failures
}

// count is for the footer.
func (r readings) count() string {
	switch failed := len(r.failures()); {
	case failed > 0:
		return fmt.Sprintf("%d of %d parts read", len(r)-failed, len(r))
	case len(r) > 1:
		return fmt.Sprintf("all %d parts read", len(r))
	}
	return "read whole"
}

// gaps names the parts that the summary leaves out, and says whether any is left out by a fault.
func (r readings) gaps() (remarks []string, missed bool) {
	var unpaid, failed, refused, empty readings
	for _, part := range r {
		switch {
		case errors.Is(part.err, agent.ErrBudget):
			unpaid = append(unpaid, part)
		case part.err != nil:
			failed = append(failed, part)
		case len(part.notes) == 0 && part.dropped > 0:
			refused = append(refused, part)
		case len(part.notes) == 0:
			empty = append(empty, part)
		}
	}
	remark := func(parts readings, why string) {
		if len(parts) > 0 {
			remarks = append(remarks, "the summary leaves out "+parts.names()+why)
		}
	}
	// Each refusal has other figures, and the same advice.
	remark(unpaid, ", for lack of budget: "+causes(unpaid[:min(len(unpaid), 1)].failures()).Error())
	remark(failed, ", which the model did not read: "+causes(failed.failures()).Error())
	remark(refused, ", where no note passed the check")
	remark(empty, ", where the model found nothing to note")
	return remarks, len(unpaid)+len(failed)+len(refused) > 0
}

// names gives the number of every part, and for a few where they start.
func (r readings) names() string {
	const mostStarts = 5
	var names []string
	for i := 0; i < len(r); i++ {
		first := r[i]
		for i+1 < len(r) && r[i+1].number == r[i].number+1 {
			i++
		}
		name := fmt.Sprint(first.number)
		if r[i].number > first.number {
			name += fmt.Sprintf(" to %d", r[i].number)
		}
		if len(names) < mostStarts {
			name += fmt.Sprintf(" (from “%s”, %d%% in)", snip.Line(first.Start, 40), first.percent)
		}
		names = append(names, name)
	}
	return english.PluralWord(len(r), "part", "") + " " + strings.Join(names, ", ")
}
