package digest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/digest/internal/story"
	"aiflow/flows/internal/figure"
)

// revisionBytes of the items' text go back to the curator, shared among the faulty entries.
const revisionBytes = 6000

// A draft is an entry with the texts that its figures must come from.
type draft struct {
	*entry
	sources   []string
	interests string
}

// missing lets the reason also use the figures of the owner's interests.
func (d draft) missing() (summary, why []figure.Span) {
	return figure.Missing(d.summary, d.sources...), figure.Missing(d.why, append([]string{d.interests}, d.sources...)...)
}

func (d draft) faults() []figure.Span {
	summary, why := d.missing()
	return slices.Concat(summary, why)
}

// checkFigures sends back, once, the entries with a figure that their item lacks. It marks
// those that still have one, and returns their number.
func checkFigures(ctx context.Context, l *library, entries []entry, now time.Time) (marked int) {
	var faulty []draft
	for i := range entries {
		d := draft{entry: &entries[i], sources: l.shown(entries[i].story, now), interests: l.plan.Interests}
		if len(d.faults()) > 0 && d.story[0].Length != story.Brief {
			// An error here is the run's, which the caller sees in ctx.
			text, _ := flow.Step(ctx, "feed text", d.story.ID(), func(ctx context.Context) (string, error) {
				return flow.Mask(ctx, l.feedText(ctx, d.story[0])), nil
			})
			d.sources = append(d.sources, text)
		}
		if len(d.faults()) > 0 {
			faulty = append(faulty, d)
		}
	}
	if len(faulty) > 0 {
		revise(ctx, l, faulty)
	}
	for _, d := range faulty {
		if summary, why := d.missing(); len(summary)+len(why) > 0 {
			d.summary, d.why = figure.Mark(d.summary, summary), figure.Mark(d.why, why)
			marked++
		}
	}
	return marked
}

// shown returns what is known of a story without asking its feed again.
func (l *library) shown(told story.Story, now time.Time) []string {
	var texts []string
	if article, ok := l.read.Load(told.ID()); ok {
		texts = append(texts, article.(string))
	}
	for _, item := range told {
		texts = append(texts, item.Title, item.Summary, item.Source)
	}
	if published := told[0].Published; !published.IsZero() {
		texts = append(texts, published.In(now.Location()).Format(time.DateOnly))
	}
	return texts
}

// revise is a call of its own and no further turn, which would pay for the shortlist and the
// articles again, and could lose the page. If it fails, the drafts stay as they are.
func revise(ctx context.Context, l *library, faulty []draft) {
	var task strings.Builder
	fmt.Fprintf(&task, "Write in %s.\n\n", cmp.Or(l.plan.Language, "English"))
	lines := json.NewEncoder(&task)
	lines.SetEscapeHTML(false)
	for i, d := range faulty {
		fullest := slices.MaxFunc(d.sources, func(a, b string) int { return len(a) - len(b) })
		_ = lines.Encode(struct { // strings always encode
			pick
			Missing string `json:"not_in_item"`
			Title   string `json:"title"`
			Text    string `json:"text"`
		}{pick{idOf(i), d.summary, d.why}, figure.List(d.faults()), snip.Line(d.story[0].Title, 200), oneLine(fullest, max(shownBytes, revisionBytes/len(faulty)))})
	}
	reviser := newCurator(l.plan, l)
	reviser.SharedPrompt, reviser.Tools, reviser.Check, reviser.MaxTurns = "revise", nil, nil, 1
	answer, _ := reviser.Run(ctx, task.String())
	for _, p := range answer.Items {
		for i, d := range faulty {
			if summary := snip.Line(p.Summary, 1000); p.ID == idOf(i) && summary != "" {
				d.summary, d.why = summary, snip.Line(p.Why, 1000)
			}
		}
	}
}
