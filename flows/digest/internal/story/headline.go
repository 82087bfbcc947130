package story

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"aiflow/flows/digest/internal/terms"
)

const (
	// minShared words keep apart titles like "Weekly notes", which anyone may use.
	minShared = 3
	// maxGap is how far apart two reports of one event may be dated.
	maxGap = 4 * 24 * time.Hour
)

// A headline is a title, ready to be compared.
type headline struct {
	// words are sorted stems, numbers aside; names are those with a capital.
	words, names []string
	// numbers are in the title's order.
	numbers   []string
	published time.Time
}

func newHeadline(item Item) headline {
	h := headline{published: item.Published}
	for word := range terms.Words(withoutSource(item)) {
		switch stem := terms.Stem(word); {
		case stem == "":
		case terms.HasDigit(stem):
			h.numbers = append(h.numbers, strings.TrimPrefix(stem, "v"))
		default:
			h.words = append(h.words, stem)
			if strings.ContainsFunc(word, unicode.IsUpper) {
				h.names = append(h.names, stem)
			}
		}
	}
	slices.Sort(h.words)
	h.words = slices.Compact(h.words)
	return h
}

// withoutSource drops the site's name from a title like "Kilns | The Potter".
func withoutSource(item Item) string {
	for _, mark := range [...]string{" | ", " - ", " – ", " — "} {
		if title, ok := strings.CutSuffix(item.Title, mark+item.Source); ok {
			return title
		}
	}
	return item.Title
}

// resembles reports whether the titles share at least half of all their words.
func (h headline) resembles(other headline) bool {
	shared := 0
	for a, b := h.words, other.words; len(a) > 0 && len(b) > 0; {
		order := strings.Compare(a[0], b[0])
		if order == 0 {
			shared++
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	all := len(h.words) + len(other.words) - shared
	if shared == all && len(h.numbers) > 0 && slices.Equal(h.numbers, other.numbers) && strings.Contains(h.numbers[0], ".") {
		shared++ // a version is as telling as a word: "Kiln 2.1 released"
	}
	return shared >= minShared && 2*shared >= all
}

// contradicts reports whether the titles, however alike, tell of different
// events: their numbers differ, each names something that the other does not,
// or they are days apart.
func (h headline) contradicts(other headline) bool {
	dated := !h.published.IsZero() && !other.published.IsZero()
	return dated && h.published.Sub(other.published).Abs() > maxGap ||
		!isSubsequence(h.numbers, other.numbers) && !isSubsequence(other.numbers, h.numbers) ||
		h.namesMoreThan(other) && other.namesMoreThan(h)
}

func (h headline) namesMoreThan(other headline) bool {
	return slices.ContainsFunc(h.names, func(name string) bool {
		_, found := slices.BinarySearch(other.words, name)
		return !found
	})
}

func isSubsequence(part, whole []string) bool {
	for _, s := range whole {
		if len(part) > 0 && part[0] == s {
			part = part[1:]
		}
	}
	return len(part) == 0
}
