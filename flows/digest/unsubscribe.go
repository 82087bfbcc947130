package digest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

type removeJob struct {
	config
	Digest string   `flag:"digest" help:"a named digest"`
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

func (*removeJob) NeedsConfirm() bool { return true }

// Preview names the feeds, since one name may stand for a whole list.
func (j *removeJob) Preview(ctx context.Context) (string, error) {
	removals, err := j.find(ctx)
	var titles []string
	for _, gone := range removals {
		titles = append(titles, gone.Title)
	}
	slices.Sort(titles)
	return "Removes " + count(len(titles), "feed") + ": " + oneLine(strings.Join(titles, ", "), 500), err
}

// A followed feed is one that a digest reads. It may be both subscribed and in the config.
type followed struct {
	subscription
	subscribed, configured bool
}

// A removal holds no secret, so it may be in the journal.
type removal struct {
	feed.Link
	Subscribed, Configured, Private bool
}

// Run removes all that are named, or none. A feed of the config is marked as dropped, since aiflow does not write that file.
func (j *removeJob) Run(ctx context.Context) (delivery.Report, error) {
	removals, err := flow.Step(ctx, "find", nil, j.find)
	if err != nil {
		return delivery.Report{}, err
	}
	own, change := state{j.Digest}, flow.Change{Within: within(j.Digest)}
	var links []feed.Link
	for _, id := range slices.SortedFunc(maps.Keys(removals), func(a, b string) int { return cmp.Or(cmp.Compare(removals[a].URL, removals[b].URL), cmp.Compare(a, b)) }) {
		gone := removals[id]
		links, change.Final = append(links, gone.Link), change.Final || gone.Private
		change.Forget(own.baselines() + id)
		if gone.Subscribed {
			change.Forget(own.subscriptions() + id)
		}
		if gone.Configured {
			change.Set(key(j.Digest, feedsKey, id), no)
		}
	}
	r, err := commitFeeds(ctx, &change, "", "Removed", links)
	if change.Final {
		r.Notes = append(r.Notes, "The credentials in a feed's address were erased, so this has no Undo.")
	}
	return r, err
}

func (j *removeJob) find(ctx context.Context) (map[string]removal, error) {
	feeds, err := j.followed(ctx)
	if err != nil {
		return nil, err
	}
	found, err := j.match(feeds)
	if errors.Is(err, errNotFollowed) {
		if err := learnTitles(ctx, feeds); err != nil {
			return nil, err
		}
		found, err = j.match(feeds)
	}
	removals := map[string]removal{}
	for _, f := range found {
		private := f.subscribed && (withoutLogin(f.URL) != f.URL || withoutLogin(f.Typed) != f.Typed)
		removals[story.Key(f.URL)] = removal{f.shown(), f.subscribed, f.configured, private}
	}
	return removals, err
}

// followed returns the feeds by their keys. With none of the owner's, those are the starter list.
func (j *removeJob) followed(ctx context.Context) (map[string]followed, error) {
	subscribed, err := flow.Load[subscription](ctx, state{j.Digest}.subscriptions())
	if err != nil {
		return nil, err
	}
	p, err := j.plan(j.Digest, nil)
	if err != nil {
		return nil, err
	}
	feeds := map[string]followed{}
	for _, given := range without(p.dropped, linksAt(p.Feeds)) {
		inList, err := (&selection{config: j.config, Digest: j.Digest, Feed: []location{location(given.URL)}}).expand(ctx)
		if err != nil {
			return nil, err
		}
		for _, link := range without(p.dropped, linksOf(inList)) {
			feeds[story.Key(link.URL)] = followed{subscription: subscription{link.URL, link.Title, given.URL}, configured: true}
		}
	}
	if len(feeds)+len(subscribed) == 0 {
		for _, link := range without(p.dropped, orStarters(nil)) {
			feeds[story.Key(link.URL)] = followed{subscription: subscription{URL: link.URL, Title: link.Title}, configured: true}
		}
	}
	for id, s := range subscribed {
		feeds[id] = followed{s, true, feeds[id].configured}
	}
	return feeds, nil
}

// learnTitles reads the feeds of the config that are known only by their host, as those from init are until the first digest.
func learnTitles(ctx context.Context, feeds map[string]followed) error {
	var untitled []feed.Link
	for _, f := range feeds {
		if !f.subscribed && f.Title == host(f.URL) {
			untitled = append(untitled, feed.Link{URL: f.URL})
		}
	}
	statuses, _, err := probe(ctx, untitled, nil, func(status, feed.Feed) struct{} { return struct{}{} })
	for _, s := range statuses {
		f, ok := feeds[s.key]
		if !ok { // it is in a list whose address did not show that
			f = followed{subscription: subscription{URL: s.url, Typed: feeds[s.list].URL}, configured: true}
		}
		f.Title = cmp.Or(s.name, f.Title)
		feeds[s.key] = f
	}
	return err
}

var errNotFollowed = errors.New("is not among the feeds, which `feeds list` shows")

// match takes the arguments as one title if there is such a feed, and otherwise each by itself.
func (j *removeJob) match(feeds map[string]followed) (found []followed, err error) {
	names, whole := j.Args, strings.Join(j.Args, " ")
	_, wholeErr := named(feeds, whole)
	if len(names) > 1 && !errors.Is(wholeErr, errNotFollowed) {
		names = []string{whole}
	}
	for i, name := range slices.Concat(names, j.Feed) {
		matches, err := named(feeds, name)
		if errors.Is(err, errNotFollowed) && i == 0 && len(names) > 1 && isFile(feed.Expand(name)) {
			return nil, wholeErr
		} else if err != nil {
			return nil, err
		}
		found = append(found, matches...)
	}
	return found, nil
}

// sameTitle ignores case, spacing, and the apostrophe that a keyboard happens to type.
func sameTitle(a, b string) bool {
	plain := func(title string) string { return strings.ReplaceAll(squeeze(title), "’", "'") }
	return strings.EqualFold(plain(a), plain(b))
}

func named(feeds map[string]followed, name string) ([]followed, error) {
	path, _ := filepath.Abs(name) // with no working folder, only the other forms match
	address := feed.Expand(name)
	forms := []string{name, path, address, address + "/", "http://" + name, feed.Locate(address)}
	var byAddress, byTitle, byHost []followed
	for _, f := range feeds {
		page, _ := cutWatchMark(f.URL)
		switch {
		case slices.Contains(forms, f.URL) || f.Typed != "" && slices.Contains(forms, f.Typed) || slices.Contains(forms, page):
			byAddress = append(byAddress, f)
		case sameTitle(f.Title, name) || withoutLogin(f.URL) == name || guard.ShownAddress(page) == name:
			byTitle = append(byTitle, f)
		case name != "" && strings.TrimPrefix(host(f.URL), "www.") == strings.TrimPrefix(strings.ToLower(name), "www."):
			byHost = append(byHost, f)
		}
	}
	if len(byTitle) == 0 {
		byTitle = byHost
	}
	switch {
	case len(byAddress) > 0:
		return byAddress, nil
	case len(byTitle) > 1:
		return nil, fmt.Errorf("%d feeds match %q: give the whole address of one, which `aiflow feeds export --out FILE` writes", len(byTitle), guard.ShownAddress(name))
	case len(byTitle) == 0:
		return nil, fmt.Errorf("%q %w%s", guard.ShownAddress(name), errNotFollowed, similarTitles(feeds, name))
	}
	return byTitle, nil
}

// similarTitles offers the titles that hold the name, if those are few.
func similarTitles(feeds map[string]followed, name string) string {
	var titles []string
	for _, f := range feeds {
		if strings.Contains(strings.ToLower(f.Title), strings.ToLower(squeeze(name))) {
			titles = append(titles, strconv.Quote(oneLine(f.Title, titleBytes)))
		}
	}
	if slices.Sort(titles); len(titles) == 0 || len(titles) > 3 {
		return ""
	}
	return "; did you mean " + strings.Join(titles, " or ") + "?"
}
