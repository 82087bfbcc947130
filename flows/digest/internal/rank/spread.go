package rank

import (
	"slices"

	"aiflow/flows/digest/internal/story"
)

// Spread reorders ranked stories so that one busy feed does not fill a page of
// the given size. A feed has a third of the page; what it has beyond that comes
// after the share of every other feed, and so on. Nothing is dropped, so a page
// is full whenever there are stories enough.
func Spread(ranked []story.Story, page int) []story.Story {
	share := (page + 2) / 3
	var rounds [][]story.Story
	taken := map[string]int{}
	for _, s := range ranked {
		round := taken[s[0].Feed] / share
		taken[s[0].Feed]++
		if round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], s)
	}
	return slices.Concat(rounds...)
}

// Cap is the most places that a curator may give to one feed on a page chosen
// from spread: two thirds, or more if the other feeds cannot fill the rest.
func Cap(spread []story.Story, page int) int {
	most := (2*page + 2) / 3
	taken := map[string]int{}
	for _, s := range spread[:min(len(spread), page)] {
		taken[s[0].Feed]++
		most = max(most, taken[s[0].Feed])
	}
	return most
}
