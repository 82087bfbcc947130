package digest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"aiflow/core/flow"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

// sources returns the digest's feeds: those of the config, then the subscribed.
// Any of them may turn out to be an OPML list. Call it inside a step, which keeps
// their passwords out of the journal.
func (p plan) sources(ctx context.Context) ([]feed.Link, error) {
	links := linksAt(p.Feeds)
	if !p.replaced {
		subscribed, err := flow.Load[subscription](ctx, p.state.subscriptions())
		if err != nil {
			return nil, err
		}
		for _, s := range slices.SortedFunc(maps.Values(subscribed), func(a, b subscription) int { return cmp.Compare(a.URL, b.URL) }) {
			links = append(links, feed.Link{URL: s.URL, Title: s.Title})
		}
	}
	return unique(without(p.dropped, links), map[string]bool{}), nil
}

func without(dropped flow.Stored, links []feed.Link) []feed.Link {
	if len(dropped) == 0 {
		return links
	}
	return slices.DeleteFunc(links, func(link feed.Link) bool { return dropped[story.Key(link.URL)].Value != "" })
}

func linksAt(locations []location) (links []feed.Link) {
	for _, l := range locations {
		links = append(links, feed.Link{URL: l.address()})
	}
	return links
}

// unique drops the links that are known, and makes the others known.
func unique(links []feed.Link, known map[string]bool) []feed.Link {
	return slices.DeleteFunc(links, func(link feed.Link) bool {
		again := known[link.URL]
		known[link.URL] = true
		return again
	})
}

func starterNote(digest string) string {
	add := "feeds add URL"
	if digest != "" {
		add = "feeds add --digest " + digest + " URL"
	}
	return "No feeds are set up, so the digest reads a starter list: Hacker News, Lobsters, Ars Technica and BBC World. " +
		"Add your own with `aiflow " + add + "` or /" + add + "."
}

var errNoFeeds = errors.New("every feed has been removed: add one with `feeds add URL`")

// orStarters gives a first digest something to read.
func orStarters(links []feed.Link) []feed.Link {
	if len(links) > 0 {
		return links
	}
	return []feed.Link{
		{Title: "Hacker News", URL: "https://news.ycombinator.com/rss"},
		{Title: "Lobsters", URL: "https://lobste.rs/rss"},
		{Title: "Ars Technica", URL: "https://feeds.arstechnica.com/arstechnica/index"},
		{Title: "BBC World", URL: "https://feeds.bbci.co.uk/news/world/rss.xml"},
	}
}

// An origin leads back to a feed without holding its address, which may have a
// secret in it. Both fields are keys; List is empty for a feed that no list gave.
type origin struct{ Feed, List string }

// reopen reads one of the digest's feeds again. Call it inside a step.
func (p plan) reopen(ctx context.Context, l loader, from origin) (source, error) {
	links, err := p.sources(ctx)
	if err != nil {
		return source{}, err
	}
	links = orStarters(links)
	open := func(among []feed.Link, key string) (source, error) {
		i := slices.IndexFunc(among, func(link feed.Link) bool { return story.Key(link.URL) == key })
		if i < 0 {
			return source{}, errors.New("the digest no longer has that feed")
		}
		return l.open(ctx, among[i].URL, false)
	}
	if from.List != "" {
		found, err := open(links, from.List)
		if err != nil {
			return source{}, err
		}
		links = found.list
	}
	return open(links, from.Feed)
}
