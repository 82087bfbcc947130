package story

import (
	"slices"
	"strings"
	"time"

	"aiflow/flows/digest/internal/terms"
)

const (
	// minShared words keep apart titles like "Weekly notes", which anyone may use.
	minShared = 3
	// maxGap is how far apart two reports of one event may be dated.
	maxGap = 4 * 24 * time.Hour
)

// resembles reports whether the titles share at least half of all their words.
func (h headline) resembles(other headline) bool {
	shared := len(common(h.words, other.words))
	all := len(h.words) + len(other.words) - shared
	if shared == all && len(h.numbers) > 0 && slices.Equal(h.numbers, other.numbers) && strings.Contains(h.numbers[0], ".") {
		shared++ // a version is as telling as a word: "Kiln 2.1 released"
	}
	return shared >= minShared && 2*shared >= all
}

// retells reports whether the titles are alike, and one says all that the other
// does. Where each has a word of its own, nothing in them tells "buys" and
// "acquires" from "passes" and "rejects", so the summaries decide.
func (h headline) retells(other headline) bool {
	return h.resembles(other) &&
		(len(h.lacks(other.stems)) == 0 || len(other.lacks(h.stems)) == 0 || h.summaryAgrees(other))
}

// contradicts reports whether the titles, however alike, tell of different
// events: they are days apart, their numbers differ, only one is negated, each
// names something that the other does not, or a word is replaced.
func (h headline) contradicts(other headline) bool {
	dated := !h.published.IsZero() && !other.published.IsZero()
	return dated && h.published.Sub(other.published).Abs() > maxGap ||
		!isSubsequence(h.numbers, other.numbers) && !isSubsequence(other.numbers, h.numbers) ||
		h.negated != other.negated ||
		len(h.lacks(other.names)) > 0 && len(other.lacks(h.names)) > 0 ||
		h.replacesAWordOf(other) && !h.summaryAgrees(other)
}

// replacesAWordOf reports whether each title has words of its own in one place.
func (h headline) replacesAWordOf(other headline) bool {
	theirs := other.gaps(h)
	return slices.ContainsFunc(h.gaps(other), func(place string) bool { return slices.Contains(theirs, place) })
}

// gaps names each place where other lacks our words by the shared word before it.
func (h headline) gaps(other headline) (places []string) {
	before := ""
	for _, stem := range h.stems {
		if other.has(stem) {
			before = stem
		} else {
			places = append(places, before)
		}
	}
	return places
}

// summaryAgrees reports whether the summaries are evidence of one event. They
// must be about the titles' subject, which a stock phrase is not, and share half
// of what the shorter adds to it. Two advisories from one template do that too,
// so they must also not part where the titles do.
func (h headline) summaryAgrees(other headline) bool {
	ours, theirs := sortedStems(h.summary), sortedStems(other.summary)
	shared := common(ours, theirs)
	added := func(stems []string) int { return len(h.lacks(other.lacks(stems))) }
	if n := added(shared); n == len(shared) || n < minShared || 2*n < min(added(ours), added(theirs)) {
		return false
	}
	onlyOurs, onlyTheirs := without(other.lacks(h.stems), theirs), without(h.lacks(other.stems), ours)
	return !overlap(onlyOurs, h.names) && !overlap(onlyTheirs, other.names) &&
		(!overlap(onlyOurs, ours) || !overlap(onlyTheirs, theirs))
}

func sortedStems(text string) []string { return slices.Compact(slices.Sorted(terms.Of(text))) }

// common takes sorted words.
func common(a, b []string) (shared []string) {
	for len(a) > 0 && len(b) > 0 {
		order := strings.Compare(a[0], b[0])
		if order == 0 {
			shared = append(shared, a[0])
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return shared
}

func without(words, unwanted []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(unwanted, word) })
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(word string) bool { return slices.Contains(b, word) })
}

func isSubsequence(part, whole []string) bool {
	for _, s := range whole {
		if len(part) > 0 && part[0] == s {
			part = part[1:]
		}
	}
	return len(part) == 0
}
