package research

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/web"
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
func (q *inquiry) look(ctx context.Context, l lookup) (finding, error) {
	f := finding{sources: q.sources.Fork()}
	pages := cmp.Or(len(l.pages), q.depth.pages)
	size := q.found(pages)
	if l.given {
		size = q.named(pages)
	}
	var hits []web.Hit
	var err error
	if len(l.pages) == 0 {
		if hits, err = f.sources.Search(ctx, l.query); err != nil {
			return f, err
		}
	}
	task, err := q.scoutTask(ctx, l, hits, size, &f)
	if err != nil {
		return f, err
	}
	scout := newScout(f.sources, l.label, q.depth.turns, min(cite.ReadBytes, max(q.taskBytes/3, leastPageBytes)))
	if q.private {
		scout.Tools = scout.Tools[1:]
	}
	err = q.takeNotes(ctx, scout, task, &f)
	if errors.Is(err, agent.ErrBudget) || errors.Is(err, agent.ErrTooLong) {
		if shorter, taskErr := q.scoutTask(ctx, l, hits, q.brief(pages), &f); taskErr == nil && len(shorter) < len(task) {
			err = q.takeNotes(ctx, scout, shorter, &f)
		}
	}
	stored := q.sources.Pages()
	f.pages = slices.DeleteFunc(f.sources.Pages(), func(p cite.Page) bool { return slices.Contains(stored, p) })
	switch f.read = f.read || len(f.notes) > 0 || len(f.pages) > 0; {
	case err != nil:
		return f, err
	case !f.read && len(f.unreadable) > 0:
		return f, causes(f.unreadable)
	}
	return f, nil
}

// scoutTask reads the pages from which a lookup starts, and records in f how that went.
func (q *inquiry) scoutTask(ctx context.Context, l lookup, hits []web.Hit, size cite.Size, f *finding) (string, error) {
	var views []cite.View
	task := q.heading()
	if len(l.pages) > 0 {
		views, f.unreadable = read(ctx, f.sources, l.pages, l.query, size)
		if f.trouble = f.unreadable; len(views) == 0 {
			return "", pagesError{causes(f.unreadable)}
		}
	} else {
		views, hits, f.unreadable = q.readBest(ctx, f.sources, hits, l.query, size)
		task += "Your part: " + l.query + "\n\n"
	}
	var passages []string
	f.read, f.partly = len(views) > 0, 0
	for _, view := range views {
		if passages = append(passages, view.Text); !view.Whole && slices.Contains(q.given, view.ID) && q.watch == nil {
			f.partly++
		}
	}
	if !f.read {
		passages = []string{"A search for those words gave no page that could be read. Search with other words."}
	}
	task += strings.Join(append(passages, q.watch.changes(f.sources, l.query, q.pageBytes)...), "\n\n")
	if len(hits) > 0 {
		task += "\n\nFound but not yet read:\n" + cite.List(hits)
	}
	return task, nil
}

func read(ctx context.Context, sources *cite.Sources, ids []string, query string, size cite.Size) ([]cite.View, []error) {
	return flow.Each(ctx, "read", 0, ids, func(ctx context.Context, id string) (cite.View, error) {
		return sources.Read(ctx, id, query, size)
	})
}

// readBest reads hits from the top, and another in place of each that fails.
func (q *inquiry) readBest(ctx context.Context, sources *cite.Sources, hits []web.Hit, query string, size cite.Size) (views []cite.View, unread []web.Hit, failures []error) {
	for len(hits) > 0 && len(views) < q.depth.pages {
		var ids []string
		for _, hit := range hits[:min(len(hits), q.depth.pages-len(views))] {
			ids = append(ids, cite.ID(hit.URL))
		}
		more, failed := read(ctx, sources, ids, query+" "+q.meaning+" "+q.question, size)
		views, failures, hits = append(views, more...), append(failures, failed...), hits[len(ids):]
	}
	return views, hits, failures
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
	if q.watch == nil && len(f.notes) > maxNotes {
		f.notes, f.dropped = f.notes[:maxNotes], f.dropped+len(f.notes)-maxNotes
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
