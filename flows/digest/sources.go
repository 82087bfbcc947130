package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/guard"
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
	return unique(links, map[string]bool{}), nil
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

const starterNote = "No feeds are set up, so the digest reads a starter list: Hacker News, Lobsters, Ars Technica and BBC World. " +
	"Add your own with `aiflow feeds add URL` or /feeds add URL."

// orStarters gives a first digest something to read, and a note that says so.
func orStarters(links []feed.Link) (_ []feed.Link, notes []string) {
	if len(links) > 0 {
		return links, nil
	}
	return []feed.Link{
		{Title: "Hacker News", URL: "https://news.ycombinator.com/rss"},
		{Title: "Lobsters", URL: "https://lobste.rs/rss"},
		{Title: "Ars Technica", URL: "https://feeds.arstechnica.com/arstechnica/index"},
		{Title: "BBC World", URL: "https://feeds.bbci.co.uk/news/world/rss.xml"},
	}, []string{starterNote}
}

// A source is what stands at an address: a feed, or a list of feeds.
type source struct {
	feed feed.Feed
	list []feed.Link
	// address is where it was found, which for a site is not where it was sought.
	address string
	large   bool
	login   guard.Login
}

// open reads a feed, an OPML list, or the feed that a site advertises. large says
// that it was so when it was last read.
func (l loader) open(ctx context.Context, address string, large bool) (found source, err error) {
	// Feeds are parsed on goroutines of their own, where a panic would end the
	// daemon and not just the run.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the feed is broken: %v", cause)
		}
	}()
	parse := func(doc feed.Document) (err error) {
		found.large = len(doc.Body) > usualBytes
		found.feed, err = feed.Parse(doc)
		found.login = loginOf(address, doc.URL)
		found.feed.Title = found.login.Hide(found.feed.Title)
		return err
	}
	found.address = address
	err = l.load(ctx, address, large, func(doc feed.Document) error {
		err := parse(doc)
		if !errors.Is(err, feed.ErrNotAFeed) {
			return err
		}
		if links, ok := feed.ParseOPML(doc); ok {
			found, err = openList(links, address)
			return err
		}
		if isFile(address) {
			return err
		}
		if found.address = feed.Discover(doc); found.address == "" || found.address == address {
			return fmt.Errorf("%w, and not a page that links to one", err)
		}
		return nil
	})
	if err != nil || found.address == address {
		return found, err
	}
	if err := l.load(ctx, found.address, large, parse); err != nil {
		return source{}, fmt.Errorf("the feed that it links to, %s: %w", guard.ShownAddress(found.address), err)
	}
	return found, nil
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
	links, _ = orStarters(links)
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

// openList lets only a list that is itself a file name files.
func openList(links []feed.Link, address string) (source, error) {
	if len(links) == 0 {
		return source{}, errors.New("an OPML list with no feed in it")
	}
	for i, link := range links {
		switch {
		case !isFile(link.URL):
		case !isFile(address):
			base, err := url.Parse(address)
			if err != nil {
				return source{}, errors.New("not a valid address")
			}
			path, query, _ := strings.Cut(link.URL, "?")
			links[i].URL = base.ResolveReference(&url.URL{Path: path, RawQuery: query}).String()
		case !filepath.IsAbs(link.URL):
			links[i].URL = filepath.Join(filepath.Dir(address), link.URL)
		}
	}
	return source{list: links, address: address}, nil
}
