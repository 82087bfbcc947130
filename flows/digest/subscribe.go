package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

type addJob struct {
	config
	Digest string     `flag:"digest" help:"a named digest"`
	Args   []location `arg:"FEED,optional" help:"a feed, a page, an OPML list, hn, r/NAME, OWNER/REPO on GitHub or @HANDLE on YouTube"`
	Feed   []location `flag:"feed" help:"the same as an argument"`
	File   flow.File  `flag:"file" help:"an OPML list; in chat, attach it"`

	// creation, if set, makes the digest together with its feeds, and summary says so.
	creation *flow.Change
	summary  string
}

func (j *addJob) Validate() error {
	if len(j.Args)+len(j.Feed) == 0 && j.File.Name == "" {
		return errors.New("name a feed, a page or an OPML list, such as https://example.org/feed.xml, r/golang, hn, golang/go or @handle on YouTube")
	}
	_, err := j.plan(j.Digest, nil)
	return err
}

// A candidate is a subscription that is yet to be stored.
type candidate struct {
	subscription
	// baseline and note are those of a watched page that was just read.
	baseline []string
	note     string
}

// examine follows the links of a page that has no feed.
func (l loader) examine(ctx context.Context, given feed.Link) (s status, candidates []candidate) {
	found, err := l.open(ctx, given.URL, false)
	if errors.Is(err, errNoFeed) {
		if found, err = l.open(ctx, asWatched(given.URL), found.large); err != nil {
			err = fmt.Errorf("it has no feed, and %w", err)
		}
	}
	s = newStatus(given, found, err)
	for _, listed := range found.list {
		candidates = append(candidates, candidate{subscription: subscription{URL: listed.URL, Title: listed.Title, Typed: given.URL}})
	}
	if err == nil && found.list == nil {
		c := candidate{subscription: subscription{URL: found.address, Title: s.name, Typed: given.URL}}
		if len(found.feed.Links) > 0 {
			c.baseline, c.note = baselineOf(found.feed), watchNote(s, found.feed)
		}
		candidates = append(candidates, c)
	}
	return s, candidates
}

// Run adds a feed only if it can be read, but takes the feeds of a list on trust.
func (j *addJob) Run(ctx context.Context) (delivery.Report, error) {
	type opened struct {
		status     status
		candidates []candidate
	}
	adding, files, err := j.attached()
	if err != nil {
		return delivery.Report{}, err
	}
	var statuses []status
	loader := newLoader()
	for _, o := range inParallel(linksAt(slices.Concat(j.Args, j.Feed)), func(link feed.Link) (o opened) {
		o.status, o.candidates = loader.examine(ctx, link)
		return o
	}) {
		adding, statuses = append(adding, o.candidates...), append(statuses, o.status)
	}
	failed := failures(withDistinctFailures(statuses))
	if len(adding) == 0 {
		return delivery.Report{}, fmt.Errorf("nothing was added: %w", allFailed(failed))
	}
	r, err := j.subscribe(ctx, adding)
	r.Notes, r.Missed = append(r.Notes, troubles(failed, len(failed))...), len(failed) > 0
	if files > 0 {
		r.Notes = append(r.Notes, "The list also names "+count(files, "file")+", which an attached list cannot add.")
	}
	if j.Digest == "" && len(j.Replacing) > 0 {
		r.Notes = append(r.Notes, "AIFLOW_FEEDS is set, and the digest reads only those feeds until you unset it.")
	}
	return r, err
}

// attached returns the feeds of the OPML file, and how many of its entries were files. The sender may not name those.
func (j *addJob) attached() (adding []candidate, files int, err error) {
	if j.File.Name == "" {
		return nil, 0, nil
	}
	links, ok := feed.ParseOPML(feed.Document{Body: j.File.Data})
	for _, link := range links {
		if address := feed.Expand(link.URL); isFile(address) {
			files++
		} else {
			adding = append(adding, candidate{subscription: subscription{URL: address, Title: link.Title, Typed: j.File.Name}})
		}
	}
	if !ok || len(adding) == 0 {
		return nil, 0, fmt.Errorf("nothing was added: %s is not an OPML list with the address of a feed in it", j.File.Name)
	}
	return adding, files, nil
}

func (j *addJob) subscribe(ctx context.Context, adding []candidate) (delivery.Report, error) {
	own := j.config
	own.Replacing = nil
	p, err := own.plan(j.Digest, nil)
	if err != nil {
		return delivery.Report{}, err
	}
	// A key is true for a feed that is read, and false for one of the config that was removed.
	known, err := flow.Step(ctx, "known", nil, func(ctx context.Context) (map[string]bool, error) {
		have, err := p.sources(ctx)
		keys := map[string]bool{}
		for _, link := range linksAt(p.Feeds) {
			keys[story.Key(link.URL)] = false
		}
		for _, link := range have {
			keys[story.Key(link.URL)] = true
		}
		return keys, err
	})
	if err != nil {
		return delivery.Report{}, err
	}
	var added []feed.Link
	var notes []string
	change := cmp.Or(j.creation, &flow.Change{Within: within(j.Digest)})
	for _, s := range adding {
		id := story.Key(s.URL)
		isRead, configured := known[id]
		if isRead {
			continue
		}
		known[id], added = true, append(added, s.shown())
		if _, dropped := p.dropped[id]; dropped || configured {
			change.Set(key(j.Digest, feedsKey, id), "")
		}
		if !configured {
			change.Save(p.state.subscriptions()+id, s.subscription)
		}
		if len(s.baseline) > 0 {
			notes = append(notes, s.note)
			change.Save(p.state.baselines()+id, s.baseline)
		}
	}
	if again := len(adding) - len(added); again > 0 {
		notes = append(notes, fmt.Sprintf("You had %s already.", count(again, "feed")))
	}
	r, err := commitFeeds(ctx, change, j.summary, "Added", added)
	r.Notes = notes
	return r, err
}

func (s subscription) shown() feed.Link {
	return feed.Link{URL: withoutLogin(s.URL), Title: cmp.Or(s.Title, host(s.URL), guard.ShownAddress(s.URL))}
}

// commitFeeds words the summary itself if that is empty, and then commits nothing for no feed.
func commitFeeds(ctx context.Context, change *flow.Change, summary, verb string, links []feed.Link) (r delivery.Report, err error) {
	title := cmp.Or(summary, verb+" "+count(len(links), "feed"))
	switch {
	case summary != "" || len(links) > 1:
		r, err = change.Commit(ctx, title)
	case len(links) == 1:
		r, err = change.Commit(ctx, title+": "+oneLine(links[0].Title, titleBytes))
	}
	if err != nil {
		return r, err
	}
	r.Title, r.Result = title, append([]feed.Link{}, links...)
	for _, link := range links {
		r.Items = append(r.Items, feedItem(link.Title, link.URL, ""))
	}
	return r, nil
}
