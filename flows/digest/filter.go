package digest

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

const (
	// window is how long an item stays a candidate while the digest keeps running,
	// and how long a delivered title is watched for in other feeds.
	window = 7 * day
	// backlog is how many items a newly added feed offers if all of them are old.
	backlog = 20

	summaryLength = 300
	// wholeLength is the least content that is taken for a whole article.
	wholeLength = 1500
)

// A filter lets through what one digest has yet to show.
type filter struct {
	plan
	now, lastRun time.Time
	scheduled    bool
	records      map[string]record
	delivered    story.Memory
	firstReads   map[string]time.Time
	health       map[string]health
}

func newFilter(ctx context.Context, p plan, now, lastRun time.Time) (*filter, error) {
	s := &filter{plan: p, now: now, lastRun: lastRun, scheduled: flow.Scheduled(ctx), delivered: story.NewMemory()}
	var errs [3]error
	s.records, errs[0] = flow.Load[record](ctx, p.state.records())
	s.firstReads, errs[1] = flow.Load[time.Time](ctx, p.state.firstReads())
	s.health, errs[2] = flow.Load[health](ctx, healthPrefix)
	for id, r := range s.records {
		s.delivered.Add(id, r.Keys, r.Marks)
	}
	return s, errors.Join(errs[:]...)
}

// filtered is what became of the items of one feed.
type filtered struct {
	items             []story.Item
	seen              []sighting
	muted, old, empty int
	// cut counts those of items whose links were changed or lost to the feed's login.
	cut int
}

// A sighting is an item that was seen before, as its feed now gives it.
type sighting struct {
	record string
	mark   story.Mark
}

// apply is safe for concurrent use.
func (s *filter) apply(from status, parsed feed.Feed) filtered {
	items := newItems(from, parsed, s.now)
	oldest := s.oldest(from.key, items)
	isCut := cutLinks(from.url, parsed.URL)
	sourceMuted := s.rules.MatchSource(from.name, from.url)
	var out filtered
	for i, item := range items {
		switch id := s.delivered.Find(item); {
		case id != "":
			out.seen = append(out.seen, sighting{id, item.Mark()})
		case !item.Published.IsZero() && item.Published.Before(oldest):
			out.old++
		case item.Title == "":
			out.empty++
		case sourceMuted || s.rules.Match(item.URL, append([]string{item.Title, item.Summary}, parsed.Items[i].Tags...)...):
			out.muted++
		default:
			if out.items = append(out.items, item); isCut(parsed.Items[i].URL) {
				out.cut++
			}
		}
	}
	return out
}

// oldest is the earliest date that an item of this feed may bear.
//
// With no --since, the window ends when the feed last served a digest, not now,
// so that failed runs, downtime and a feed's own outage lose nothing. With it, a
// schedule's window reaches back to that of the first run which the feed failed.
func (s *filter) oldest(key string, items []story.Item) time.Time {
	if s.Since > 0 {
		end := s.now
		if failing := s.health[key].Failing; s.scheduled && !failing.IsZero() {
			end = failing
		}
		return end.Add(-time.Duration(s.Since))
	}
	first := cmp.Or(s.firstReads[key], s.now)
	served := s.lastRun
	if good := s.health[key].Good; !good.IsZero() && good.Before(served) {
		served = good
	}
	if served.Before(first) {
		served = first
	}
	oldest := served.Add(-window)

	// A feed that had only old items when it was added counts as having brought
	// its latest ones then.
	var dates []time.Time
	for _, item := range items {
		if !item.Published.IsZero() && !item.Published.After(first) {
			dates = append(dates, item.Published)
		}
	}
	slices.SortFunc(dates, func(a, b time.Time) int { return b.Compare(a) })
	if first.After(oldest) && len(dates) > 0 && dates[0].Before(first.Add(-window)) {
		return dates[min(len(dates), max(backlog, s.MaxItems))-1]
	}
	return oldest
}

// gather merges the items of all feeds into stories, and drops those that retell
// a recent record. What it learns holds whatever becomes of the run, so it saves
// that at once. It notes in statuses how many links were cut.
func (s *filter) gather(ctx context.Context, statuses []status, feeds []filtered, n *counts) ([]story.Story, error) {
	items := s.recent()
	records, firstReads := map[string]record{}, map[string]time.Time{}
	for i, f := range feeds {
		items = append(items, f.items...)
		statuses[i].cut = f.cut
		n.Items += statuses[i].items
		n.Seen += len(f.seen)
		n.Muted += f.muted
		n.Old += f.old
		n.Empty += f.empty
		for _, seen := range f.seen {
			if r, changed := s.renew(statuses[i].key, seen); changed {
				records[s.state.records()+seen.record] = r
			}
		}
		if key := statuses[i].key; statuses[i].err == nil && s.firstReads[key].IsZero() {
			firstReads[s.state.firstReads()+key] = s.now
		}
	}

	var stories []story.Story
	for _, told := range story.Merge(items) {
		// Records went in first, so one that is in a story leads it.
		recorded := told[0].Source == ""
		told = slices.DeleteFunc(told, func(item story.Item) bool { return item.Source == "" })
		if !recorded {
			slices.SortStableFunc(told, fullestFirst)
			stories = append(stories, told)
			n.Merged += len(told) - 1
		} else if len(told) > 0 {
			records[s.state.records()+told.ID()] = record{Keys: told.Keys(), Marks: told.Marks(), Recorded: s.now}
			n.Seen += len(told)
		}
	}
	n.Stories = len(stories)
	return stories, errors.Join(flow.SaveNow(ctx, records, keepRecords), flow.SaveNow(ctx, firstReads, 0))
}

// renew keeps a record alive, and in step with its item, so that two edits in a
// row do not add up to a new item.
func (s *filter) renew(feedKey string, seen sighting) (_ record, changed bool) {
	r := s.records[seen.record]
	last := r.Marks[feedKey]
	if last.GUID == seen.mark.GUID && last.Title == seen.mark.Title && s.now.Sub(r.written()) <= renewRecords {
		return r, false
	}
	if r.Marks == nil {
		r.Marks = map[string]story.Mark{}
	}
	r.Marks[feedKey], r.Renewed = seen.mark, s.now
	s.records[seen.record] = r
	return r, true
}

// recent returns the latest records as items, which have no Source.
func (s *filter) recent() []story.Item {
	var items []story.Item
	for _, id := range slices.Sorted(maps.Keys(s.records)) {
		if r := s.records[id]; r.Title != "" && s.now.Sub(r.Recorded) < window {
			if r.Sources > 1 {
				r.Feed = "" // news that went round, which even the same feed may retell
			}
			for _, title := range append([]string{r.Title}, r.Others...) {
				items = append(items, story.Item{
					Keys: []string{s.state.records() + id}, Feed: r.Feed, Title: title, Summary: r.Summary, Published: cmp.Or(r.Published, r.Recorded),
				})
			}
		}
	}
	return items
}

// newItems returns an item for each of the feed's, in its order. One with no
// title, text or link has no Title.
func newItems(from status, parsed feed.Feed, now time.Time) []story.Item {
	items, ids := make([]story.Item, len(parsed.Items)), make([]string, len(parsed.Items))
	for i, entry := range parsed.Items {
		content := feed.Text(entry.Content, wholeLength+summaryLength)
		item := story.Item{Feed: from.key, Source: from.name, URL: cmp.Or(entry.Article, entry.URL), Summary: feed.Text(entry.Summary, summaryLength)}
		item.Summary = cmp.Or(item.Summary, snip.Line(content, summaryLength))
		item.Title = cmp.Or(entry.Headline(), snip.Line(item.Summary, 100), entry.URL)
		if !entry.Published.After(now) {
			item.Published = entry.Published
		}
		if utf8.RuneCountInString(content) >= wholeLength {
			item.Length = story.Whole
		} else if len(content) > len(item.Summary) || strings.HasSuffix(item.Summary, "…") {
			item.Length = story.Excerpt
		}
		items[i], ids[i] = item, entry.ID
	}
	story.Identify(items, ids, parsed.Home)
	private := loginOf(from.url, parsed.URL)
	for i, item := range items {
		items[i].URL, items[i].Title, items[i].Summary = private.PublicLink(item.URL), private.Hide(item.Title), private.Hide(item.Summary)
		items[i].Comments = private.PublicLink(parsed.Items[i].Comments)
	}
	return items
}
