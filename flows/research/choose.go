package research

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/cite"
)

// A picker sees about pickedNotes of each of pickedParts neighbours.
const pickedParts, pickedNotes = 4, 3

type picks struct {
	Points []int `json:"points" jsonschema:"Numbers of points, the most important first."`
}

// choose returns as many notes as the writer has room for, from all over the document and in
// the order of its parts.
func (q *inquiry) choose(ctx context.Context, parts readings) []cite.Note {
	var stretches [][]cite.Note
	var all []cite.Note
	for _, part := range parts {
		if len(part.notes) > 0 {
			stretches, all = append(stretches, part.notes), append(all, part.notes...)
		}
	}
	for len(stretches) > 1 && len(q.fitting(inTurn(stretches))) < len(stretches) {
		stretches, _ = flow.Each(ctx, "pick", 0, slices.Collect(slices.Chunk(stretches, pickedParts)), pick)
	}
	chosen := map[cite.Note]bool{}
	for _, n := range q.fitting(inTurn(stretches)) {
		chosen[n] = true
	}
	var notes []cite.Note
	for _, n := range all {
		if chosen[n] {
			notes, chosen[n] = append(notes, n), false
		}
	}
	if left := len(distinct(all)) - len(notes); left > 0 {
		q.checks = append(q.checks, english.Plural(left, "lesser note", "")+" left out for length")
	}
	return notes
}

// fitting returns the first notes, as many as the writer has room for, and at least one.
func (q *inquiry) fitting(notes []cite.Note) []cite.Note {
	if len(notes) == 0 {
		return nil
	}
	// A brief searches the document for each of its notes, so it is measured two at a time.
	first := len(q.sources.Brief(notes[:1]))
	size := first
	for i := 1; i < len(notes); i++ {
		if size += len(q.sources.Brief([]cite.Note{notes[0], notes[i]})) - first; size > q.noteBytes {
			return notes[:i]
		}
	}
	return notes
}

// pick makes one stretch of several, with its most important notes first. The picker only
// improves their order, so without its answer the stretches take turns.
func pick(ctx context.Context, stretches [][]cite.Note) ([]cite.Note, error) {
	notes := inTurn(stretches)
	if notes = notes[:min(len(notes), pickedParts*pickedNotes)]; len(stretches) == 1 {
		return notes, nil
	}
	var task strings.Builder
	fmt.Fprintf(&task, "Pick up to %d.\n\n", pickedNotes)
	for i, n := range notes {
		fmt.Fprintf(&task, "%d. %s\n", i+1, snip.Line(n.Claim, 240))
	}
	answer, _ := agent.Agent[picks]{Name: "research-picker", Label: "picker", Tier: agent.Fast, MaxTurns: 2}.Run(ctx, task.String())
	var picked []cite.Note
	for _, number := range answer.Points {
		if 1 <= number && number <= len(notes) {
			picked = append(picked, notes[number-1])
		}
	}
	return distinct(append(picked, notes...)), nil
}
