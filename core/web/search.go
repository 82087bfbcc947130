package web

import (
	"context"

	"aiflow/core/internal/scope"
	"aiflow/core/internal/search"
)

// A Hit is one result of a search. Title and Snippet are a short line of plain
// text each, and may be empty.
type Hit struct {
	// URL is the page's address, as Read takes it.
	URL     string `json:"url"`
	Title   string `json:"title"`
	Snippet string `json:"snippet"`
}

// Search returns a few pages for a query, best first. It asks those of SearXNG,
// Brave and Tavily that the owner has set, or else DuckDuckGo and Wikipedia,
// until one has hits; one that failed on the way is named in the run's notes.
// One that has blocked us is skipped for a while, and the last may be waited for, up to 90 seconds.
//
// No hits and no error means that every service answered and found nothing. A
// query is cut to the 50 words and 400 characters that the services take.
func Search(ctx context.Context, query string) ([]Hit, error) {
	run := scope.From(ctx)
	if run.Replay != nil {
		return nil, ErrOffline
	}
	searcher := search.New(run.Config, run.Web, run.Store)
	searcher.Progress = run.Progress
	found, skipped, err := searcher.Run(ctx, query)
	for _, fault := range skipped {
		run.Note("search went on without " + fault.Error())
	}
	hits := make([]Hit, len(found))
	for i, hit := range found {
		hits[i] = Hit{URL: hit.URL, Title: printable(hit.Title), Snippet: printable(hit.Snippet)}
	}
	return hits, err
}
