package research

import (
	"context"
	"errors"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/flows/internal/cite"
)

// maxNotes of one lookup are used, except in a watch, which would lose the rest
// for good. Scouts are asked for half as many, unless they summarise.
const maxNotes = 12

// A lookup is one scout's work. It starts from pages, or else by searching for query.
type lookup struct {
	label, query string
	pages        []string
	// given says that the owner named pages among them.
	given bool
}

// A finding is what a lookup that did not fail has to show.
type finding struct {
	sources *cite.Sources
	// shared are the queries of other lookups, whose part the scout has too.
	shared []string
	// read says whether the scout saw any page.
	read bool
	// partly counts the pages of the question of which the scout was shown only passages.
	partly int
	// pages are those that this lookup fetched.
	pages   []cite.Page
	notes   []cite.Note
	dropped int
	// unreadable has an error for each page that was tried before the scout's turn.
	unreadable []error
	// trouble is what the owner should hear of all the same.
	trouble []error
}

type notebook struct {
	Notes []cite.Note `json:"notes"`
}

// look starts again with passages only, if whole pages prove too much for the budget or the model.
func (q *inquiry) look(ctx context.Context, s *start) (finding, error) {
	f := &s.finding
	if s.failure != nil {
		return *f, s.failure
	}
	scout := newScout(f.sources, s.label, q.depth.turns, min(cite.ReadBytes, max(q.taskBytes/3, leastPageBytes)))
	if q.private {
		scout.Tools = scout.Tools[1:]
	}
	task := q.scoutTask(s)
	err := q.takeNotes(ctx, scout, task, f)
	if errors.Is(err, agent.ErrBudget) || errors.Is(err, agent.ErrTooLong) {
		if q.show(ctx, s, q.brief(q.pagesOf(s.lookup))) == nil && len(q.scoutTask(s)) < len(task) {
			err = q.takeNotes(ctx, scout, q.scoutTask(s), f)
		}
	}
	stored := q.sources.Pages()
	f.pages = slices.DeleteFunc(f.sources.Pages(), func(p cite.Page) bool { return slices.Contains(stored, p) })
	switch f.read = f.read || len(f.notes) > 0 || len(f.pages) > 0; {
	case err != nil:
		return *f, err
	case !f.read && len(f.unreadable) > 0:
		return *f, causes(f.unreadable)
	}
	return *f, nil
}

func (q *inquiry) scoutTask(s *start) string {
	task := q.heading()
	if len(s.lookup.pages) == 0 {
		task += "Your part: " + s.query + "\n\n"
	}
	if len(s.shared) > 0 {
		task += "Also yours, each with its own notes if it needs other facts: " + strings.Join(s.shared, "; ") + "\n\n"
	}
	task += strings.Join(s.passages, "\n\n")
	if len(s.unread) > 0 {
		task += "\n\nFound but not yet read:\n" + cite.List(s.unread)
	}
	return task
}

// newScout returns an agent whose first tool searches, and whose second reads readBytes a call.
func newScout(sources *cite.Sources, label string, turns, readBytes int) agent.Agent[notebook] {
	return agent.Agent[notebook]{
		Name: "research-scout", Label: label, Tier: agent.Fast, MaxTurns: turns,
		Tools: []agent.Tool{sources.SearchTool(), sources.ReadToolWithin(readBytes)},
	}
}

// takeNotes has an agent fill in the notes of f. Sound notes of an answer that was sent back
// count too, since a weak model may lose them or never answer again.
func (q *inquiry) takeNotes(ctx context.Context, taker agent.Agent[notebook], task string, f *finding) error {
	var refused []cite.Note
	check := f.sources.Checker()
	taker.Check = func(n notebook) error {
		fault := check(n.Notes)
		if fault != nil {
			refused = n.Notes
		}
		return fault
	}
	answer, err := taker.Run(ctx, task)
	if unfinished, ok := errors.AsType[*agent.Unfinished](err); ok {
		err = unfinished.Err // without its label, a cause that stops several scouts is told once
	}

	sound, faulty := f.sources.Keep(refused)
	_, stillFaulty := f.sources.Keep(answer.Notes)
	f.notes, _ = f.sources.Keep(slices.Concat(sound, answer.Notes))
	repaired := len(f.notes) - len(sound)
	f.dropped = max(stillFaulty, faulty-repaired)
	if most := maxNotes * (1 + len(f.shared)); q.watch == nil && len(f.notes) > most {
		f.notes, f.dropped = f.notes[:most], f.dropped+len(f.notes)-most
	}
	if len(refused) > 0 && !errors.Is(err, agent.ErrOutage) {
		return nil // it did answer, and what it failed to repair is counted
	}
	return err
}

// A pagesError says that none of the pages that a lookup was given could be read.
type pagesError struct{ causes }

// causes are several errors on one line, each text once.
type causes []error

func (c causes) Error() string {
	const shown = 3
	var texts []string
	for _, err := range c {
		texts = append(texts, err.Error())
	}
	if texts = distinct(texts); len(texts) > shown {
		texts = append(texts[:shown], "and more, which `aiflow runs show` lists")
	}
	return strings.Join(texts, "; ")
}

func (c causes) Unwrap() []error { return c }
