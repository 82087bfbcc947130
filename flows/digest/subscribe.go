package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

type addJob struct {
	config
	Digest string          `flag:"digest" help:"a digest under digest.named in the config"`
	Args   []flow.Location `arg:"FEED,optional" help:"a feed, a site or an OPML list"`
	Feed   []flow.Location `flag:"feed" help:"the same as an argument"`
	// Replacing is only looked at, to warn that it hides what is added.
	Replacing []string `env:"AIFLOW_FEEDS"`
}

func (j *addJob) Validate() error {
	if len(j.Args)+len(j.Feed) == 0 {
		return errors.New("name a feed, a site or an OPML list: feeds add https://example.org/feed.xml")
	}
	_, err := j.plan(j.Digest, nil)
	return err
}

// Run adds a feed only if it can be read, but takes the feeds of a list on trust.
func (j *addJob) Run(ctx context.Context) (delivery.Report, error) {
	var given []feed.Link
	for _, location := range slices.Concat(j.Args, j.Feed) {
		given = append(given, feed.Link{URL: string(location)})
	}
	type opened struct {
		status        status
		subscriptions []subscription
	}
	var adding []subscription
	var failed []status
	for _, o := range inParallel(given, func(link feed.Link) opened {
		found, err := open(ctx, link.URL)
		o := opened{status: newStatus(link, found, err)}
		for _, listed := range found.list {
			o.subscriptions = append(o.subscriptions, subscription{URL: listed.URL, Title: listed.Title, Typed: link.URL})
		}
		if err == nil && found.list == nil {
			o.subscriptions = []subscription{{URL: found.address, Title: o.status.name, Typed: link.URL}}
		}
		return o
	}) {
		if adding = append(adding, o.subscriptions...); o.status.err != nil {
			failed = append(failed, o.status)
		}
	}
	if len(adding) == 0 {
		return delivery.Report{}, fmt.Errorf("nothing was added: %w", allDead(failed))
	}
	r, err := j.subscribe(ctx, adding)
	r.Notes, r.Missed = append(r.Notes, troubles(failed, len(failed))...), len(failed) > 0
	if len(j.Replacing) > 0 {
		r.Notes = append(r.Notes, "AIFLOW_FEEDS is set, and the digest reads only those feeds until you unset it.")
	}
	return r, err
}

func (j *addJob) subscribe(ctx context.Context, adding []subscription) (delivery.Report, error) {
	p, err := j.plan(j.Digest, nil)
	if err != nil {
		return delivery.Report{}, err
	}
	have, err := p.sources(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	known := map[string]bool{}
	unique(have, known)
	var added []subscription
	for _, s := range adding {
		if known[s.URL] {
			continue
		}
		known[s.URL], added = true, append(added, s)
		if err := flow.Save(ctx, p.state.subscriptions()+story.Key(s.URL), s, 0); err != nil {
			return delivery.Report{}, err
		}
	}
	r := changed("Added", added)
	if again := len(adding) - len(added); again > 0 {
		r.Notes = []string{fmt.Sprintf("You had %s already.", count(again, "feed"))}
	}
	return r, nil
}

type removeJob struct {
	config
	Digest string   `flag:"digest" help:"a digest under digest.named in the config"`
	Args   []string `arg:"FEED,optional" help:"a feed's address or title, or the site or list that it was added from"`
	Feed   []string `flag:"feed" help:"the same as an argument"`
}

func (j *removeJob) Validate() error {
	if len(j.Args)+len(j.Feed) == 0 {
		return errors.New("name a feed by its address or its title, as `feeds list` shows them")
	}
	_, err := j.plan(j.Digest, nil)
	return err
}

// Run removes all that are named, or none.
func (j *removeJob) Run(ctx context.Context) (delivery.Report, error) {
	prefix := state{j.Digest}.subscriptions()
	subscribed, err := flow.Load[subscription](ctx, prefix)
	if err != nil {
		return delivery.Report{}, err
	}
	var removed []subscription
	for _, name := range slices.Concat(j.Args, j.Feed) {
		matches, err := named(subscribed, name)
		if err != nil {
			return delivery.Report{}, err
		}
		removed = append(removed, matches...)
	}
	slices.SortFunc(removed, func(a, b subscription) int { return cmp.Compare(a.URL, b.URL) })
	removed = slices.Compact(removed)
	for _, s := range removed {
		if err := flow.Forget(ctx, prefix+story.Key(s.URL)); err != nil {
			return delivery.Report{}, err
		}
	}
	return changed("Removed", removed), nil
}

func named(subscribed map[string]subscription, name string) ([]subscription, error) {
	path, _ := filepath.Abs(name) // with no working folder, only the other forms match
	var byAddress, byTitle []subscription
	for _, s := range subscribed {
		if slices.Contains([]string{s.URL, redact(s.URL), s.Typed}, name) || path == s.URL || path == s.Typed {
			byAddress = append(byAddress, s)
		} else if strings.EqualFold(s.Title, name) {
			byTitle = append(byTitle, s)
		}
	}
	switch {
	case len(byAddress) > 0:
		return byAddress, nil
	case len(byTitle) > 1:
		return nil, fmt.Errorf("%d feeds are titled %q: give the address of one", len(byTitle), name)
	case len(byTitle) == 0:
		return nil, fmt.Errorf("%q is not among the feeds that `feeds add` added; one from the config or AIFLOW_FEEDS is removed there", redact(name))
	}
	return byTitle, nil
}

func changed(verb string, subscriptions []subscription) delivery.Report {
	r := delivery.Report{Title: verb + " " + count(len(subscriptions), "feed")}
	links := []feed.Link{}
	for _, s := range subscriptions {
		link := feed.Link{URL: redact(s.URL), Title: cmp.Or(s.Title, host(s.URL), redact(s.URL))}
		links, r.Items = append(links, link), append(r.Items, feedItem(link.Title, link.URL, ""))
	}
	r.Result = links
	return r
}
