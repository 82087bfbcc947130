package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/web"
	"aiflow/flows/digest/internal/feed"
)

const maxFeedBytes = 20 << 20

// sources returns the digest's feeds: those of the config, then the subscribed.
// Any of them may turn out to be an OPML list. Call it inside a step, which keeps
// their passwords out of the journal.
func (p plan) sources(ctx context.Context) ([]feed.Link, error) {
	var links []feed.Link
	for _, location := range p.Feeds {
		links = append(links, feed.Link{URL: string(location)})
	}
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
}

// open reads a feed, an OPML list, or the feed that a site advertises.
func open(ctx context.Context, address string) (_ source, err error) {
	// Feeds are parsed on goroutines of their own, where a panic would end the
	// daemon and not just the run.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the feed is broken: %v", cause)
		}
	}()
	doc, err := load(ctx, address)
	if err != nil {
		return source{}, err
	}
	parsed, err := feed.Parse(doc)
	if !errors.Is(err, feed.ErrNotAFeed) {
		return source{feed: parsed, address: address}, err
	}
	if links, ok := feed.ParseOPML(doc); ok {
		return openList(links, address)
	}
	if isFile(address) {
		return source{}, err
	}
	advertised := feed.Discover(doc)
	if advertised == "" {
		return source{}, fmt.Errorf("%w, and no page that advertises one", err)
	}
	if doc, err = load(ctx, advertised); err == nil {
		parsed, err = feed.Parse(doc)
	}
	if err != nil {
		return source{}, fmt.Errorf("the feed that it advertises, %s: %w", redact(advertised), err)
	}
	return source{feed: parsed, address: advertised}, nil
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

func load(ctx context.Context, address string) (feed.Document, error) {
	if isFile(address) {
		body, err := readFile(address)
		if named, ok := errors.AsType[*fs.PathError](err); ok {
			err = named.Err // the caller names the file
		}
		return feed.Document{Body: body}, err
	}
	resp, err := web.Get(ctx, web.Request{
		URL:      address,
		Accept:   "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8",
		MaxBytes: maxFeedBytes,
		Cache:    true,
	})
	return feed.Document{Body: resp.Body, URL: resp.URL, ContentType: resp.ContentType}, err
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, maxFeedBytes+1))
	if len(body) > maxFeedBytes {
		return nil, fmt.Errorf("larger than the limit of %d MiB", maxFeedBytes>>20)
	}
	return body, err
}

func isFile(address string) bool { return flow.Location(address).IsFile() }

// host is empty for a file.
func host(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// redact hides a password, even in an address that does not parse.
func redact(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		if _, has := parsed.User.Password(); has {
			return parsed.Redacted()
		}
		return address
	}
	scheme, rest, _ := strings.Cut(address, "://")
	if at := strings.LastIndexByte(rest, '@'); at >= 0 {
		return scheme + "://xxxxx" + rest[at:]
	}
	return address
}
