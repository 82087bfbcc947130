package web

import (
	"cmp"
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
//
// No hits and no error means that every service answered and found nothing. A
// query is cut to the 50 words and 400 characters that the services take.
func Search(ctx context.Context, query string) ([]Hit, error) {
	run := scope.From(ctx)
	if run.Replay != nil {
		return nil, ErrOffline
	}
	env, at := run.Config.Env, run.Config.Search
	found, skipped, err := search.Run(ctx, run.Web, search.Options{
		SearXNGURL: cmp.Or(env("SEARXNG_URL"), string(at.SearXNGURL)),
		BraveURL:   string(at.BraveURL), BraveKey: env("BRAVE_API_KEY"),
		TavilyURL: string(at.TavilyURL), TavilyKey: env("TAVILY_API_KEY"),
		DuckDuckGoURL: string(at.DuckDuckGoURL), WikipediaURL: string(at.WikipediaURL),
	}, query)
	for _, fault := range skipped {
		run.Note("search went on without " + fault.Error())
	}
	hits := make([]Hit, len(found))
	for i, hit := range found {
		hits[i] = Hit{URL: hit.URL, Title: printable(hit.Title), Snippet: printable(hit.Snippet)}
	}
	return hits, err
}
