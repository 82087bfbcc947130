// Package search asks web search services, one after another until one has hits.
//
// A service that refuses, blocks or breaks is an error and never an empty list,
// so that "nothing found" can be believed.
//
// One that blocks us, or asks for a wait, is left alone for that time by every run
// that shares the database, and each search that skips it says so. A search waits up to
// 5 seconds for a service that another follows, and up to Patience for the last.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/url"
	"slices"
	"strings"
	"time"

	"aiflow/core/internal/config"
	"aiflow/core/internal/fetch"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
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
	// Contact is the one that the client's User-Agent gives, if any.
	Contact string
}

// Keyless says that no service is set, so that DuckDuckGo and Wikipedia are asked.
func (o Options) Keyless() bool { return cmp.Or(o.SearXNGURL, o.BraveKey, o.TavilyKey) == "" }

// A backEnd knows how to ask one service and how to read its reply.
type backEnd struct {
	name string
	// addressIn names the setting for a service that has no address of its own.
	addressIn string
	// atOnce is how many requests it gets at a time, if fewer than any host.
	atOnce int
	ask    func(query string) fetch.Call
	read   func(fetch.Reply) ([]Hit, error)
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
	if !o.Keyless() {
		return set
	}
	return []backEnd{
		duckDuckGo(cmp.Or(o.DuckDuckGoURL, "https://html.duckduckgo.com")),
		wikipedia(cmp.Or(o.WikipediaURL, "https://en.wikipedia.org"), o.Contact != ""),
	}
}

// A Searcher is cheap to make. All that share a store know of the same blocks.
type Searcher struct {
	Options
	Web   *fetch.Client
	Store *store.Store
	// Patience is how long a search may wait for the last service, which has none to fall to.
	Patience time.Duration
	// Zone and Progress, if set, are for telling the owner of a wait.
	Zone     *time.Location
	Progress func(line string)
}

// New returns a searcher of the services that a config names.
func New(cfg *config.Config, web *fetch.Client, db *store.Store) Searcher {
	const patience = 90 * time.Second // Wikimedia counts requests by the minute
	at := cfg.Search
	return Searcher{Web: web, Store: db, Patience: patience, Zone: cfg.Zone, Options: Options{
		SearXNGURL: cmp.Or(cfg.Env("SEARXNG_URL"), string(at.SearXNGURL)),
		BraveURL:   string(at.BraveURL), BraveKey: cfg.Env("BRAVE_API_KEY"),
		TavilyURL: string(at.TavilyURL), TavilyKey: cfg.Env("TAVILY_API_KEY"),
		DuckDuckGoURL: string(at.DuckDuckGoURL), WikipediaURL: string(at.WikipediaURL), Contact: string(cfg.Contact),
	}}
}

// Try makes one search with each service, even one that has blocked us, and yields its name
// and its fault. A service that answers is no longer taken for blocked.
func (s Searcher) Try(ctx context.Context) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, b := range s.backEnds() {
			err := s.Store.Write(func(tx *store.Tx) error { return tx.SetState(stateOwner, []store.Entry{{Key: s.blockKey(b)}}) })
			if err == nil {
				_, err = s.searchPatiently(ctx, b, "weather", min(shortWait, s.Patience))
			}
			if !yield(b.name, err) {
				return
			}
		}
	}
}

// Run returns the hits of the first service that has any, and the faults of
// those before it. With no hits, any fault is the error: what that service
// would have found is unknown.
func (s Searcher) Run(ctx context.Context, query string) (hits []Hit, skipped []error, err error) {
	words := strings.Fields(query)
	if len(words) == 0 {
		return nil, nil, errors.New("the query is empty")
	}
	query = fmt.Sprintf("%.*s", maxQueryRunes, strings.Join(words[:min(len(words), maxQueryWords)], " "))
	backEnds := s.backEnds()
	for i, b := range backEnds {
		patience := min(shortWait, s.Patience)
		if i == len(backEnds)-1 {
			patience = s.Patience
		}
		hits, err := s.searchPatiently(ctx, b, query, patience)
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
	call.Service, call.AtOnce = b.name, b.atOnce
	reply, err := client.Call(ctx, call)
	if err != nil && b.addressIn != "" {
		return nil, fmt.Errorf("%w (%s)", err, b.addressIn)
	} else if err != nil {
		return nil, err
	}
	if reply.Status/100 == 3 {
		return nil, fmt.Errorf("HTTP %d: a search follows no redirect, so configure the address that it leads to", reply.Status)
	}
	found, err := b.read(reply)
	if wait, asked := askedWait(reply); asked && scope.Passing(err) {
		// A service's own word on how long holds, and a block that was found stands without one.
		if _, found := errors.AsType[block](err); !found || reply.Header.Get("Retry-After") != "" {
			err = block{err.Error(), time.Now().Add(wait)}
		}
	}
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
