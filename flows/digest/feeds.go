package digest

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

// A selection names the feeds that list, check and export work on.
type selection struct {
	config
	Digest string          `flag:"digest" help:"a digest under digest.named in the config"`
	Feed   []flow.Location `flag:"feed" help:"a feed, site or OPML list, to use in place of your own"`
}

func (s *selection) Validate() error {
	_, err := s.plan(s.Digest, s.Feed)
	return err
}

func (s *selection) sources(ctx context.Context) ([]feed.Link, error) {
	p, err := s.plan(s.Digest, s.Feed)
	if err != nil {
		return nil, err
	}
	return p.sources(ctx)
}

// A listed feed has a title, and its health if it was ever read.
type listed struct {
	feed.Link
	Items int       `json:"items,omitempty"`
	Error string    `json:"error"`
	Good  time.Time `json:"last_read,omitzero"`
}

// list puts the feeds of an OPML list in its place. It opens files, and addresses
// that end in .opml, but asks no server for a feed. It shows no password.
func (s *selection) list(ctx context.Context) ([]listed, error) {
	return flow.Step(ctx, "list", nil, s.expand)
}

func (s *selection) expand(ctx context.Context) ([]listed, error) {
	given, err := s.sources(ctx)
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
		for _, link := range unique(found.list, known) {
			h := healths[story.Key(link.URL)]
			link.URL = redact(link.URL)
			link.Title = cmp.Or(link.Title, found.feed.Title, h.Title, host(link.URL), conceal(link.URL))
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
	for _, f := range feeds {
		r.Items = append(r.Items, feedItem(f.Title, f.URL, f.health(now.Location())))
	}
	if len(feeds) == 0 {
		r.Notes = []string{starterNote}
	}
	return r, nil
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

// feedItem links only to an address that has nothing to hide.
func feedItem(title, address, summary string) delivery.Item {
	if shown := conceal(address); isFile(address) || shown != address {
		return delivery.Item{Title: title, Source: shown, Summary: summary}
	}
	return delivery.Item{Title: title, URL: address, Summary: summary}
}

type exportJob struct{ selection }

// Run leaves passwords out, since a result is stored and may go to a chat.
func (j *exportJob) Run(ctx context.Context) (delivery.Report, error) {
	feeds, err := j.list(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: count(len(feeds), "feed")}
	links := []feed.Link{}
	for _, f := range feeds {
		if strings.Contains(f.URL, mask+"@") {
			r.Notes = append(r.Notes, fmt.Sprintf("The password of %s is left out.", conceal(f.URL)))
		}
		links = append(links, f.Link)
	}
	r.Raw, err = feed.FormatOPML(command("aiflow feeds", j.Digest), links)
	r.Files, r.Result = []delivery.File{{Name: "feeds.opml", Data: r.Raw}}, links
	return r, err
}
