package digest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

// A selection names the feeds that list, check and export work on.
type selection struct {
	config
	Digest string     `flag:"digest" help:"a named digest"`
	Feed   []location `flag:"feed" help:"a feed, site or OPML list, to use in place of your own"`
}

func (s *selection) Validate() error {
	_, err := s.plan(s.Digest, s.Feed)
	return err
}

func (s *selection) sources(ctx context.Context) (plan, []feed.Link, error) {
	p, err := s.plan(s.Digest, s.Feed)
	if err != nil {
		return p, nil, err
	}
	links, err := p.sources(ctx)
	return p, links, err
}

// A listed feed has a title, and its health if it was ever read.
type listed struct {
	feed.Link
	Items int       `json:"items,omitempty"`
	Error string    `json:"error"`
	Good  time.Time `json:"last_read,omitzero"`
}

// list is expand as a step, with every login hidden.
func (s *selection) list(ctx context.Context) ([]listed, error) {
	return flow.Step(ctx, "list", nil, func(ctx context.Context) ([]listed, error) {
		feeds, err := s.expand(ctx)
		for i, f := range feeds {
			feeds[i].URL = withoutLogin(f.URL)
		}
		return feeds, err
	})
}

// expand puts the feeds of an OPML list in its place. It opens files, and addresses
// that end in .opml, but asks no server for a feed.
func (s *selection) expand(ctx context.Context) ([]listed, error) {
	p, given, err := s.sources(ctx)
	if err != nil {
		return nil, err
	}
	healths, err := flow.Load[health](ctx, healthPrefix)
	if err != nil {
		return nil, err
	}
	feeds, known := []listed{}, map[string]bool{}
	for _, link := range given {
		var found source
		var fault string
		if path, _, _ := strings.Cut(link.URL, "?"); isFile(link.URL) || strings.HasSuffix(strings.ToLower(path), ".opml") {
			if found, err = newLoader().open(ctx, link.URL, false); err != nil {
				fault = err.Error()
			}
		}
		if found.list == nil {
			found.list = []feed.Link{link}
		}
		for _, link := range unique(without(p.dropped, found.list), known) {
			h := healths[story.Key(link.URL)]
			link.Title = cmp.Or(link.Title, found.feed.Title, h.Title, host(link.URL), guard.ShownAddress(link.URL))
			feeds = append(feeds, listed{Link: link, Items: h.Items, Error: cmp.Or(fault, h.Error), Good: h.Good.Truncate(time.Millisecond)})
		}
	}
	return feeds, nil
}

type listJob struct{ selection }

func (j *listJob) Run(ctx context.Context) (delivery.Report, error) {
	now, err := flow.Now(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	feeds, err := j.list(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: count(len(feeds), "feed"), Result: feeds}
	for _, f := range withDistinctTitles(feeds) {
		r.Items = append(r.Items, feedItem(f.Title, f.URL, f.health(now.Location())))
	}
	if len(feeds) == 0 {
		r.Notes = []string{starterNote(j.Digest)}
	}
	return r, nil
}

func withDistinctTitles(feeds []listed) []listed {
	feeds = slices.Clone(feeds)
	for i, title := range distinctTitles(linksOf(feeds)) {
		feeds[i].Title = title
	}
	return feeds
}

func (f listed) health(zone *time.Location) string {
	good := f.Good.In(zone).Format("2 Jan 2006 15:04")
	switch {
	case f.Error != "" && f.Good.IsZero():
		return "Failing: " + f.Error
	case f.Error != "":
		return "Failing: " + f.Error + ". Last read " + good
	case f.Good.IsZero():
		return "Not read yet"
	}
	return count(f.Items, "item") + ", last read " + good
}

// feedItem links to an address only if nothing in it is hidden.
func feedItem(title, address, summary string) delivery.Item {
	address, watched := cutWatchMark(address)
	if watched {
		title += " (new links)"
	}
	if address = guard.ShownAddress(address); isFile(address) || strings.Contains(address, guard.AddressMark) {
		return delivery.Item{Title: title, Source: address, Summary: summary}
	}
	return delivery.Item{Title: title, URL: address, Summary: summary}
}
