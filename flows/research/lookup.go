package research

import (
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
// for good. Scouts are asked for half as many.
const maxNotes = 12

// A lookup is one scout's work. It starts from pages, or else by searching for query.
type lookup struct {
	label, query string
	pages        []string
}

// A finding is what a lookup that did not fail has to show.
type finding struct {
	sources *cite.Sources
	// read says whether the scout saw any page.
	read bool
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

func (q *inquiry) look(ctx context.Context, l lookup) (finding, error) {
	f := finding{sources: q.sources.Fork()}
	var passages []string
	var unread []web.Hit
	task := q.heading()
	if len(l.pages) > 0 {
		passages, f.unreadable = q.read(ctx, f.sources, l.pages, l.query)
		if f.trouble = f.unreadable; len(passages) == 0 {
			return f, pagesError{causes(f.unreadable)}
		}
	} else {
		hits, err := f.sources.Search(ctx, l.query)
		if err != nil {
			return f, err
		}
		passages, unread, f.unreadable = q.readBest(ctx, f.sources, hits, l.query)
		task += "Your part: " + l.query + "\n\n"
	}
	if len(passages) == 0 {
		passages = []string{"A search for those words gave no page that could be read. Search with other words."}
	} else {
		f.read = true
	}
	task += strings.Join(append(passages, q.watch.changes(f.sources, l.query, q.pageBytes)...), "\n\n")
	if len(unread) > 0 {
		task += "\n\nFound but not yet read:\n" + cite.List(unread)
	}

	err := q.scout(ctx, l.label, task, &f)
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

func (q *inquiry) read(ctx context.Context, sources *cite.Sources, ids []string, query string) ([]string, []error) {
	return flow.Each(ctx, "read", 0, ids, func(ctx context.Context, id string) (string, error) {
		return sources.Read(ctx, id, query, q.pageBytes)
	})
}

// readBest reads hits from the top, and another in place of each that fails.
func (q *inquiry) readBest(ctx context.Context, sources *cite.Sources, hits []web.Hit, query string) (passages []string, unread []web.Hit, failures []error) {
	for len(hits) > 0 && len(passages) < q.depth.pages {
		var ids []string
		for _, hit := range hits[:min(len(hits), q.depth.pages-len(passages))] {
			ids = append(ids, cite.ID(hit.URL))
		}
		read, failed := q.read(ctx, sources, ids, query+" "+q.meaning+" "+q.question)
		passages, failures, hits = append(passages, read...), append(failures, failed...), hits[len(ids):]
	}
	return passages, hits, failures
}

// scout fills in the notes of f. Sound notes of an answer that was sent back
// count too, since a weak model may lose them or never answer again.
func (q *inquiry) scout(ctx context.Context, label, task string, f *finding) error {
	var refused []cite.Note
	check := f.sources.Checker()
	answer, err := agent.Agent[notebook]{
		Name: "research-scout", Label: label, Tier: agent.Fast, MaxTurns: q.depth.turns,
		Tools: []agent.Tool{f.sources.SearchTool(), f.sources.ReadTool()},
		Check: func(n notebook) error {
			fault := check(n.Notes)
			if fault != nil {
				refused = n.Notes
			}
			return fault
		},
	}.Run(ctx, task)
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
