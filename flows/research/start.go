package research

import (
	"cmp"
	"context"
	"slices"

	"aiflow/core/flow"
	"aiflow/core/web"
	"aiflow/flows/internal/cite"
)

// A start is what code does for a lookup before its scout's turn.
type start struct {
	lookup
	finding
	// hits are all that the search found, and unread those that the scout is only told of.
	hits, unread []web.Hit
	passages     []string
	failure      error
}

func (q *inquiry) pagesOf(l lookup) int { return cmp.Or(len(l.pages), q.depth.pages) }

// begin searches and reads. Its error is always nil, since the start holds it.
func (q *inquiry) begin(ctx context.Context, l lookup) (*start, error) {
	s := &start{lookup: l, finding: finding{sources: q.sources.Fork()}}
	size := q.found(q.pagesOf(l))
	if l.given {
		size = q.named(q.pagesOf(l))
	}
	if len(l.pages) == 0 {
		s.hits, s.failure = s.sources.Search(ctx, l.query)
	}
	if s.failure == nil {
		s.failure = q.show(ctx, s, size)
	}
	return s, nil
}

// show reads the pages from which a lookup starts, and records how that went.
func (q *inquiry) show(ctx context.Context, s *start, size cite.Size) error {
	var views []cite.View
	if len(s.lookup.pages) > 0 {
		views, s.unreadable = read(ctx, s.sources, s.lookup.pages, s.query, size)
		if s.trouble = s.unreadable; len(views) == 0 {
			return pagesError{causes(s.unreadable)}
		}
	} else {
		views, s.unread, s.unreadable = q.readBest(ctx, s.sources, s.hits, s.query, size)
	}
	s.read, s.partly, s.passages = len(views) > 0, 0, nil
	for _, view := range views {
		if s.passages = append(s.passages, view.Text); !view.Whole && slices.Contains(q.given, view.ID) && q.watch == nil {
			s.partly++
		}
	}
	if !s.read {
		s.passages = []string{"A search for those words gave no page that could be read. Search with other words."}
	}
	s.passages = append(s.passages, q.watch.changes(s.sources, s.query, q.pageBytes)...)
	return nil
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

// share gives searches that led to the same passages one scout, since each would take the same notes.
func share(starts []*start) (kept []*start) {
	for _, s := range starts {
		i := slices.IndexFunc(kept, s.showsSameAs)
		if i < 0 {
			kept = append(kept, s)
			continue
		}
		first := kept[i]
		first.shared, first.unreadable = append(first.shared, s.query), append(first.unreadable, s.unreadable...)
		first.sources.Merge(s.sources)
		for _, hit := range s.unread {
			if !slices.ContainsFunc(first.hits, func(known web.Hit) bool { return known.URL == hit.URL }) {
				first.hits, first.unread = append(slices.Clip(first.hits), hit), append(slices.Clip(first.unread), hit)
			}
		}
	}
	return kept
}

func (s *start) showsSameAs(other *start) bool {
	return s.read && other.read && len(s.lookup.pages)+len(other.lookup.pages) == 0 &&
		slices.Equal(slices.Sorted(slices.Values(s.passages)), slices.Sorted(slices.Values(other.passages)))
}
