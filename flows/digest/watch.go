package digest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/digest/internal/feed"
	"aiflow/flows/digest/internal/story"
)

// watchMark ends the address of a page whose new links are items. Being part of the address, it
// holds in a config and an export too. Without it a page is an error, as a feed that has died often is one.
const watchMark = "#links"

// cutWatchMark returns an address without the mark, and whether it had it.
func cutWatchMark(address string) (page string, watched bool) {
	page, public := strings.CutSuffix(address, guard.PublicMark)
	if page, watched = strings.CutSuffix(page, watchMark); public {
		page = asPublic(page)
	}
	return page, watched
}

func asWatched(address string) string {
	page, _, _ := strings.Cut(address, "#")
	if strings.HasSuffix(address, guard.PublicMark) {
		return asPublic(page + watchMark)
	}
	return page + watchMark
}

// baselines names, by page, the keys of the links that it had when the digest first saw it.
func (s state) baselines() string { return s.prefix("baseline") }

// linkKeys knows a link whatever its tracking parameters.
func linkKeys(addresses []string) []string {
	var links feed.Feed
	for _, address := range addresses {
		links.Items = append(links.Items, feed.Item{URL: address})
	}
	keys := make([]string, len(addresses))
	for i, item := range newItems(status{}, links, time.Time{}) {
		keys[i] = cmp.Or(item.Link, story.Key(addresses[i]))
	}
	return keys
}

// baselineOf counts the links of menus too, so that one which moves is no news.
func baselineOf(page feed.Feed) []string {
	return slices.Compact(slices.Sorted(slices.Values(linkKeys(page.Links))))
}

// readNews is readAll with the digest's filter, for which the links that a watched page
// has always had are old. Its notes name the pages that are watched from now on.
func (s *filter) readNews(ctx context.Context, links []feed.Link) (_ []status, _ []filtered, notes []string, _ error) {
	baselines, err := flow.Load[[]string](ctx, s.state.baselines())
	if err != nil {
		return nil, nil, nil, err
	}
	var mu sync.Mutex
	begun := map[string][]string{}
	statuses, feeds, err := readAll(ctx, links, s.dropped, s.health, func(from status, parsed feed.Feed) filtered {
		if _, watched := cutWatchMark(from.url); !watched {
			return s.apply(from, parsed)
		}
		baseline, known := baselines[from.key]
		if !known {
			baseline = baselineOf(parsed)
			mu.Lock()
			begun[s.state.baselines()+from.key], notes = baseline, append(notes, watchNote(from, parsed))
			mu.Unlock()
		}
		parsed.Items = notIn(baseline, parsed.Items)
		out := s.apply(from, parsed)
		out.old += from.items - len(parsed.Items)
		return out
	})
	if err != nil {
		return nil, nil, nil, err
	}
	slices.Sort(notes)
	return statuses, feeds, notes, flow.SaveNow(ctx, begun, 0)
}

func notIn(baseline []string, items []feed.Item) (news []feed.Item) {
	addresses := make([]string, len(items))
	for i, item := range items {
		addresses[i] = item.URL
	}
	for i, key := range linkKeys(addresses) {
		if _, old := slices.BinarySearch(baseline, key); !old {
			news = append(news, items[i])
		}
	}
	return news
}

// watchNote quotes a link, by which the owner can tell a page of news from an error page.
func watchNote(from status, page feed.Feed) string {
	sample := loginOf(from.url, page.URL).Hide(page.Items[(len(page.Items)-1)/2].Title)
	return fmt.Sprintf("%s is followed as a page: the links that it gains from now on become items. It has %s now, such as “%s”.",
		from.name, count(len(page.Items), "link"), snip.Line(sample, 80))
}
