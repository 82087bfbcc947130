package rank

import (
	"cmp"
	"slices"
	"time"

	"aiflow/flows/digest/internal/story"
)

// Pool chooses up to size of the ranked stories for a model to judge by meaning. The first
// best keep their places. Of the further places, the ranking gets one in three, and the feeds
// take turns at the others, whatever words their stories have. So any start of the result
// is as fair as the whole.
func Pool(ranked []story.Story, best, size int, now time.Time) []story.Story {
	size = min(size, len(ranked))
	best = min(best, size)
	pool := slices.Clone(ranked[:best])
	rest := ranked[best:]
	turns, taken := byTurns(rest, pool, now), make([]bool, len(rest))
	for next := 0; len(pool) < size; {
		var i int
		if (len(pool)-best)%3 == 2 {
			i, next = next, next+1
		} else {
			i, turns = turns[0], turns[1:]
		}
		if !taken[i] {
			taken[i], pool = true, append(pool, rest[i])
		}
	}
	return pool
}

// byTurns orders the indexes of stories: the newest of each feed, then the second newest, and
// so on. A feed sits out a turn for each story that it has in chosen. Within a turn the order
// is drawn anew each day, so that no feed always misses out where feeds outnumber places.
func byTurns(stories, chosen []story.Story, now time.Time) []int {
	order := make([]int, len(stories))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(stories[b][0].Published.Compare(stories[a][0].Published), a-b)
	})
	had, lots := map[string]int{}, map[string]string{}
	for _, s := range chosen {
		had[s[0].Feed]++
	}
	turn := make([]int, len(stories))
	for _, i := range order {
		feed := stories[i][0].Feed
		turn[i] = had[feed]
		had[feed]++
		if lots[feed] == "" {
			lots[feed] = story.Key(feed, now.Format(time.DateOnly))
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		if turn[a] != turn[b] {
			return turn[a] - turn[b]
		}
		return cmp.Compare(lots[stories[a][0].Feed], lots[stories[b][0].Feed])
	})
	return order
}
