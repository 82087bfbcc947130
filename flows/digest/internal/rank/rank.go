// Package rank puts stories in the order in which the owner would want them.
package rank

import (
	"cmp"
	"math"
	"slices"
	"time"

	"aiflow/flows/digest/internal/story"
	"aiflow/flows/digest/internal/terms"
)

// Each signal lies between -1 and 1, or 0 and 1, before it is weighed.
const (
	interestWeight = 4.0
	topicWeight    = 2.0 // words of titles that were voted on
	feedWeight     = 1.0 // feeds of items that were voted on
	sourcesWeight  = 1.5
	recencyWeight  = 1.0

	halfFresh = 36 * time.Hour
	// summaryShare is what a word counts in the summary, against 1 in the title.
	summaryShare = 0.5
)

// A Vote is the owner's verdict on a delivered item.
type Vote struct {
	Up    bool   `json:"up"`
	Title string `json:"title"`
	Feed  string `json:"feed"`
	// At is zero in a vote that an earlier release stored.
	At time.Time `json:"at,omitzero"`
}

// Sort puts the best story first. Equal stories keep their order.
func Sort(stories []story.Story, interests string, votes []Vote, now time.Time) {
	wanted := readInterests(interests)
	topics, feeds := tally(votes)
	// Only the words that the owner has a view on are kept, with their strength
	// in each story and the number of stories that have them.
	found := make([][]hit, len(stories))
	uses := map[string]int{}
	for i, s := range stories {
		if len(wanted)+len(topics) > 0 {
			found[i] = hits(s, func(word string) bool { return wanted[word] != 0 || topics[word] != 0 })
		}
		for _, h := range found[i] {
			uses[h.word]++
		}
	}

	type scored struct {
		story story.Story
		score float64
		place int
	}
	all := make([]scored, len(stories))
	for i, s := range stories {
		var interest, topic float64
		for _, h := range found[i] {
			weight := h.strength * rarity(uses[h.word], len(stories))
			interest += weight * wanted[h.word]
			topic += weight * saturate(topics[h.word])
		}
		all[i] = scored{story: s, place: i, score: interestWeight*saturate(interest) +
			topicWeight*saturate(topic) +
			feedWeight*saturate(feeds[s[0].Feed]/2) +
			sourcesWeight*saturate(float64(len(s.Sources())-1)) +
			recencyWeight*recency(s[0].Published, now)}
	}
	slices.SortFunc(all, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), a.place-b.place) })
	for i := range all {
		stories[i] = all[i].story
	}
}

type hit struct {
	word     string
	strength float64
}

// hits counts a word once, so that repeating it gains nothing.
func hits(s story.Story, matters func(word string) bool) []hit {
	var found []hit
	look := func(text string, strength float64) {
		for word := range terms.Of(text) {
			if matters(word) && !slices.ContainsFunc(found, func(h hit) bool { return h.word == word }) {
				found = append(found, hit{word, strength})
			}
		}
	}
	for _, item := range s {
		look(item.Title, 1)
	}
	look(s[0].Summary, summaryShare)
	return found
}

func tally(votes []Vote) (topics, feeds map[string]float64) {
	topics, feeds = map[string]float64{}, map[string]float64{}
	for _, vote := range votes {
		sign := -1.0
		if vote.Up {
			sign = 1
		}
		feeds[vote.Feed] += sign
		for word := range terms.Of(vote.Title) {
			topics[word] += sign
		}
	}
	return topics, feeds
}

// rarity is 1 for a word of one story, and nears 0 for a word of all.
func rarity(uses, stories int) float64 {
	return math.Log1p(float64(stories)/float64(uses)) / math.Log1p(float64(stories))
}

func saturate(x float64) float64 { return x / (1 + math.Abs(x)) }

// recency takes an undated item to be neither fresh nor stale. It falls slowly,
// so that it still orders items that are years old.
func recency(published, now time.Time) float64 {
	if published.IsZero() {
		return 0.5
	}
	return 1 / (1 + max(0, now.Sub(published).Hours())/halfFresh.Hours())
}
