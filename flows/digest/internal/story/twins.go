package story

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"aiflow/flows/digest/internal/terms"
)

// repostGap is how far apart a feed may date two listings of one item.
const repostGap = 12 * time.Hour

// joinTwins gives a common key to the items that one feed lists twice, whatever their
// addresses. marks has the Keys of each item's link and id.
func joinTwins(items []Item, marks [][2]string) {
	type text struct{ title, summary string }
	type slot struct {
		title string
		at    int64
	}
	byTitle, bySlot := make(map[string][]int, len(items)), make(map[slot][]int, len(items))
	byText, byMark := make(map[text][]int, len(items)), make(map[string][]int, 2*len(items))
	for i, item := range items {
		// This key also holds once the first listing has left the feed.
		if !item.Published.IsZero() && (item.Summary != "" || len(strings.Fields(item.Title)) >= minShared) {
			items[i].Keys = append(items[i].Keys, Key(item.Feed, item.Title, item.Summary, item.Published.UTC().Format(time.RFC3339)))
		}
		if item.Summary != "" {
			byText[text{item.Title, item.Summary}] = append(byText[text{item.Title, item.Summary}], i)
		}
		at := slot{item.Title, item.Published.Unix()}
		byTitle[item.Title], bySlot[at] = append(byTitle[item.Title], i), append(bySlot[at], i)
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
		pair := byTitle[item.Title]
		if len(pair) > 2 && !item.Published.IsZero() {
			pair = bySlot[slot{item.Title, item.Published.Unix()}]
		}
		if len(pair) == 2 && pair[1] == i && relisted(items[pair[0]], item) {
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

// relisted takes two items with one title, whose texts are missing or not quite the same.
func relisted(a, b Item) bool {
	if len(a.Summary) > len(b.Summary) {
		a, b = b, a
	}
	switch {
	case a.Title == "" || !reposted(a, b) || a.Summary != "" && a.Summary == b.Summary:
		return false
	case a.Summary != "":
		return continues(a.Summary, b.Summary)
	case !a.Published.IsZero() && !b.Published.IsZero():
		return a.Published.Equal(b.Published) && isSpecific(a)
	}
	// A series may date its items only in their addresses.
	ours, theirs := addressDate().FindString(a.URL), addressDate().FindString(b.URL)
	return (ours == theirs || ours == "" || theirs == "") && isSpecific(a)
}

var addressDate = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b20\d\d(?:[-/_]?\d\d){1,2}\b`) })

// isSpecific tells the title of one item from the name of a series, such as "Weekly open thread".
func isSpecific(item Item) bool {
	h := newHeadline(item)
	return len(h.words) > minShared || len(h.words) > 1 && len(h.numbers) > 0
}

// continues reports whether long is short with a trailer such as "Read more", or is the text that short was cut from.
func continues(short, long string) bool {
	const trailerWords = 5
	start := strings.TrimRight(short, " .…[]")
	rest, ok := strings.CutPrefix(long, start)
	if !ok || start == "" {
		return false
	}
	if end := short[len(start):]; strings.Contains(end, "…") || strings.Contains(end, "...") {
		return true
	}
	// A trailer does not carry on the sentence, and has no figure.
	first, _ := utf8.DecodeRuneInString(rest)
	next, _ := utf8.DecodeRuneInString(strings.TrimSpace(rest))
	words := len(strings.Fields(rest))
	last, _ := utf8.DecodeLastRuneInString(start)
	ended := strings.ContainsAny(string([]rune{last, first}), ".!?…。")
	return words <= trailerWords && !terms.HasDigit(rest) && (ended || first == ' ' && words > 1 && !unicode.IsLower(next))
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
