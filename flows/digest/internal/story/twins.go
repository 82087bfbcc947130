package story

import (
	"slices"
	"strings"
	"time"
)

// repostGap is how far apart a feed may date two listings of one item.
const repostGap = 12 * time.Hour

// joinTwins gives a common key to the items that one feed lists twice, whatever their
// addresses. marks has the Keys of each item's link and id.
func joinTwins(items []Item, marks [][2]string) {
	type text struct{ title, summary string }
	byText, byMark := make(map[text][]int, len(items)), make(map[string][]int, 2*len(items))
	for i, item := range items {
		// This key also holds once the first listing has left the feed.
		if !item.Published.IsZero() && (item.Summary != "" || len(strings.Fields(item.Title)) >= minShared) {
			items[i].Keys = append(items[i].Keys, Key(item.Feed, item.Title, item.Summary, item.Published.UTC().Format(time.RFC3339)))
		}
		if item.Summary != "" {
			byText[text{item.Title, item.Summary}] = append(byText[text{item.Title, item.Summary}], i)
		}
		for _, mark := range marks[i] {
			if mark != "" {
				byMark[mark] = append(byMark[mark], i)
			}
		}
	}
	// What a feed uses more than twice is a series or a template, so only pairs count.
	for i, item := range items {
		if pair := byText[text{item.Title, item.Summary}]; len(pair) == 2 && pair[1] == i && reposted(items[pair[0]], item) {
			join(&items[pair[0]], &items[i])
		}
		for _, mark := range marks[i] {
			if pair := byMark[mark]; len(pair) == 2 && pair[1] == i && retitled(items[pair[0]], item) {
				join(&items[pair[0]], &items[i])
			}
		}
	}
}

// reposted takes two items with one title and one text.
func reposted(a, b Item) bool {
	return a.Published.IsZero() || b.Published.IsZero() || a.Published.Sub(b.Published).Abs() < repostGap
}

// retitled takes two items with one link or one id. Two releases of one day may have those
// and their text in common, and differ only in a number.
func retitled(a, b Item) bool {
	return a.Summary != "" && a.Summary == b.Summary && !a.Published.IsZero() && a.Published.Equal(b.Published) &&
		slices.Equal(newHeadline(a).numbers, newHeadline(b).numbers)
}

// join works both ways, so that either item is known by the record of the other.
func join(a, b *Item) {
	a.Keys, b.Keys = append(a.Keys, b.Keys[0]), append(b.Keys, a.Keys[0])
}
