// Package search asks web search services, one after another until one has hits.
//
// A service that refuses, blocks or breaks is an error and never an empty list,
// so that "nothing found" can be believed.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"aiflow/core/internal/fetch"
	"aiflow/core/text/snip"
)

const (
	maxHits = 8
	// Brave and Tavily refuse a longer query.
	maxQueryRunes, maxQueryWords = 399, 50

	maxTitleRunes, maxSnippetRunes, maxAddressBytes = 150, 300, 2000
)

// A Hit is one result, in plain text. Its JSON is that of SearXNG and Tavily.
type Hit struct {
	URL, Title string
	Snippet    string `json:"content"`
}

// Options say which services there are. An empty address is the service's own.
type Options struct {
	SearXNGURL                  string
	BraveURL, BraveKey          string
	TavilyURL, TavilyKey        string
	DuckDuckGoURL, WikipediaURL string
}

// A backEnd knows how to ask one service and how to read its reply.
type backEnd struct {
	name string
	// addressIn names the setting for a service that has no address of its own.
	addressIn string
	ask       func(query string) fetch.Call
	read      func(fetch.Reply) ([]Hit, error)
}

func (o Options) backEnds() []backEnd {
	var set []backEnd
	if o.SearXNGURL != "" {
		set = append(set, searXNG(o.SearXNGURL))
	}
	if o.BraveKey != "" {
		set = append(set, brave(cmp.Or(o.BraveURL, "https://api.search.brave.com"), o.BraveKey))
	}
	if o.TavilyKey != "" {
		set = append(set, tavily(cmp.Or(o.TavilyURL, "https://api.tavily.com"), o.TavilyKey))
	}
	if set != nil {
		return set
	}
	return []backEnd{
		duckDuckGo(cmp.Or(o.DuckDuckGoURL, "https://html.duckduckgo.com")),
		wikipedia(cmp.Or(o.WikipediaURL, "https://en.wikipedia.org")),
	}
}

// Run returns the hits of the first service that has any, and the faults of
// those before it. With no hits, any fault is the error: what that service
// would have found is unknown.
func Run(ctx context.Context, client *fetch.Client, opts Options, query string) (hits []Hit, skipped []error, err error) {
	words := strings.Fields(query)
	if len(words) == 0 {
		return nil, nil, errors.New("the query is empty")
	}
	query = fmt.Sprintf("%.*s", maxQueryRunes, strings.Join(words[:min(len(words), maxQueryWords)], " "))
	for _, b := range opts.backEnds() {
		hits, err := b.search(ctx, client, query)
		switch {
		case ctx.Err() != nil:
			return nil, nil, context.Cause(ctx)
		case err != nil:
			skipped = append(skipped, fmt.Errorf("%s: %w", b.name, err))
		case len(hits) > 0:
			return hits, skipped, nil
		}
	}
	if skipped != nil {
		return nil, nil, faults(skipped)
	}
	return nil, nil, nil
}

func (b backEnd) search(ctx context.Context, client *fetch.Client, query string) ([]Hit, error) {
	call := b.ask(query)
	call.Service = b.name
	reply, err := callPatiently(ctx, client, call)
	if err != nil && b.addressIn != "" {
		return nil, fmt.Errorf("%w (%s)", err, b.addressIn)
	} else if err != nil {
		return nil, err
	}
	if reply.Status/100 == 3 {
		return nil, fmt.Errorf("HTTP %d: a search follows no redirect, so configure the address that it leads to", reply.Status)
	}
	found, err := b.read(reply)
	return usable(found), err
}

// usable keeps the first few distinct web addresses, with their text on one line.
func usable(found []Hit) []Hit {
	var hits []Hit
	for _, hit := range found {
		u, err := url.Parse(hit.URL)
		if err != nil || u.Host == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" || len(hit.URL) > maxAddressBytes ||
			slices.ContainsFunc(hits, func(kept Hit) bool { return kept.URL == u.String() }) {
			continue
		}
		hits = append(hits, Hit{URL: u.String(), Title: snip.Line(hit.Title, maxTitleRunes), Snippet: snip.Line(hit.Snippet, maxSnippetRunes)})
		if len(hits) == maxHits {
			break
		}
	}
	return hits
}
