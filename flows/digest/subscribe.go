package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

type addJob struct {
	config
	Digest string     `flag:"digest" help:"a digest under digest.named in the config"`
	Args   []location `arg:"FEED,optional" help:"a feed, a page, an OPML list, hn, r/NAME, OWNER/REPO on GitHub or @HANDLE on YouTube"`
	Feed   []location `flag:"feed" help:"the same as an argument"`
}

func (j *addJob) Validate() error {
	if len(j.Args)+len(j.Feed) == 0 {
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
	var adding []candidate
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
	if j.Digest == "" && len(j.Replacing) > 0 {
		r.Notes = append(r.Notes, "AIFLOW_FEEDS is set, and the digest reads only those feeds until you unset it.")
	}
	return r, err
}

func (j *addJob) subscribe(ctx context.Context, adding []candidate) (delivery.Report, error) {
	own := j.config
	own.Replacing = nil
	p, err := own.plan(j.Digest, nil)
	if err != nil {
		return delivery.Report{}, err
	}
	known, err := flow.Step(ctx, "known", nil, func(ctx context.Context) (map[string]bool, error) {
		have, err := p.sources(ctx)
		keys := map[string]bool{}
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
	for _, s := range adding {
		key := story.Key(s.URL)
		if known[key] {
			continue
		}
		known[key], added = true, append(added, s.shown())
		if err := flow.Save(ctx, p.state.subscriptions()+key, s.subscription, 0); err != nil {
			return delivery.Report{}, err
		}
		if len(s.baseline) > 0 {
			notes = append(notes, s.note)
			if err := flow.Save(ctx, p.state.baselines()+key, s.baseline, 0); err != nil {
				return delivery.Report{}, err
			}
		}
	}
	r := changed("Added", added)
	if again := len(adding) - len(added); again > 0 {
		notes = append(notes, fmt.Sprintf("You had %s already.", count(again, "feed")))
	}
	r.Notes = notes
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
	removed, err := flow.Step(ctx, "match", nil, func(ctx context.Context) (map[string]feed.Link, error) {
		subscribed, err := flow.Load[subscription](ctx, prefix)
		if err != nil {
			return nil, err
		}
		byKey := map[string]feed.Link{}
		for _, name := range slices.Concat(j.Args, j.Feed) {
			matches, err := named(subscribed, name)
			if err != nil {
				return nil, err
			}
			for _, s := range matches {
				byKey[story.Key(s.URL)] = s.shown()
			}
		}
		return byKey, nil
	})
	if err != nil {
		return delivery.Report{}, err
	}
	for key := range removed {
		if err := errors.Join(flow.Forget(ctx, prefix+key), flow.Forget(ctx, state{j.Digest}.baselines()+key)); err != nil {
			return delivery.Report{}, err
		}
	}
	return changed("Removed", slices.SortedFunc(maps.Values(removed), func(a, b feed.Link) int { return cmp.Compare(a.URL, b.URL) })), nil
}

func named(subscribed map[string]subscription, name string) ([]subscription, error) {
	path, _ := filepath.Abs(name) // with no working folder, only the other forms match
	forms := []string{name, path, feed.Expand(name), feed.Locate(name)}
	var byAddress, byTitle []subscription
	for _, s := range subscribed {
		page, _ := cutWatchMark(s.URL)
		if slices.Contains(forms, s.URL) || slices.Contains(forms, s.Typed) || page == name {
			byAddress = append(byAddress, s)
		} else if strings.EqualFold(s.Title, name) || withoutLogin(s.URL) == name || guard.ShownAddress(page) == name {
			byTitle = append(byTitle, s)
		}
	}
	switch {
	case len(byAddress) > 0:
		return byAddress, nil
	case len(byTitle) > 1:
		return nil, fmt.Errorf("%d feeds match %q: give the whole address of one, which `aiflow feeds export --out FILE` writes", len(byTitle), guard.ShownAddress(name))
	case len(byTitle) == 0:
		return nil, fmt.Errorf("%q is not among the feeds that `feeds add` added; one from the config or AIFLOW_FEEDS is removed there", guard.ShownAddress(name))
	}
	return byTitle, nil
}

func (s subscription) shown() feed.Link {
	return feed.Link{URL: withoutLogin(s.URL), Title: cmp.Or(s.Title, host(s.URL), guard.ShownAddress(s.URL))}
}

func changed(verb string, links []feed.Link) delivery.Report {
	r := delivery.Report{Title: verb + " " + count(len(links), "feed"), Result: append([]feed.Link{}, links...)}
	for _, link := range links {
		r.Items = append(r.Items, feedItem(link.Title, link.URL, ""))
	}
	return r
}
