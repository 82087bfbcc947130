package digest

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
)

// A source is what stands at an address: a feed, or a list of feeds.
type source struct {
	feed feed.Feed
	list []feed.Link
	// address is where it was found, which for a site is not where it was sought.
	address string
	large   bool
	login   guard.Login
}

var errNoFeed = fmt.Errorf("%w, and not a page that links to one; to follow the page's new links, end its address with %s", feed.ErrNotAFeed, watchMark)

// open reads a feed, an OPML list, the feed that a site has, or the links of a watched
// page. large says that it was so when it was last read.
func (l loader) open(ctx context.Context, address string, large bool) (found source, err error) {
	// Feeds are parsed on goroutines of their own, where a panic would end the
	// daemon and not just the run.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the feed is broken: %v", cause)
		}
	}()
	if page, watched := cutWatchMark(address); watched && !isFile(page) {
		found.address = address
		err = l.load(ctx, page, large, func(doc feed.Document) error { return found.parse(feed.ParsePage, page, doc) })
		return found, err
	}
	address = feed.Locate(address)
	found, err = l.find(ctx, address, large)
	if advice := feed.Advice(address); advice != "" && errors.Is(err, errNoFeed) {
		err = fmt.Errorf("%w; %s", feed.ErrNotAFeed, advice)
	} else if advice != "" && err != nil && strings.Contains(err.Error(), "HTTP 4") {
		err = fmt.Errorf("%w (%s)", err, advice)
	}
	return found, err
}

func (l loader) find(ctx context.Context, address string, large bool) (found source, err error) {
	parse := func(doc feed.Document) error { return found.parse(feed.Parse, address, doc) }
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
		if found.address = feed.Discover(doc); found.address != "" && found.address != address {
			return nil
		} else if doc.IsPage() {
			return errNoFeed
		}
		return err
	})
	if err != nil || found.address == address {
		return found, err
	}
	if err := l.load(ctx, found.address, large, parse); err != nil {
		return source{}, fmt.Errorf("the feed that it links to, %s: %w", guard.ShownAddress(found.address), err)
	}
	return found, nil
}

func (s *source) parse(read func(feed.Document) (feed.Feed, error), address string, doc feed.Document) (err error) {
	s.large = len(doc.Body) > usualBytes
	s.feed, err = read(doc)
	s.login = loginOf(address, doc.URL)
	s.feed.Title = s.login.Hide(s.feed.Title)
	return err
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
