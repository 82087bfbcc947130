package rank

import (
	"fmt"
	"testing"
	"time"

	"aiflow/flows/digest/internal/story"
)

var today = time.Date(2020, 6, 1, 0, 0, 0, 0, time.UTC)

// feedAfterFeed ranks every story of a feed above those of the next, and its newest last.
func feedAfterFeed(feeds, each int) (ranked []story.Story) {
	for i := range feeds * each {
		age := each - 1 - i%each
		ranked = append(ranked, story.Story{{Feed: fmt.Sprint(i / each), Title: fmt.Sprint(i/each, "/", age), Published: today.Add(-time.Duration(age) * time.Hour)}})
	}
	return ranked
}

func titles(stories []story.Story) map[string]bool {
	found := map[string]bool{}
	for _, s := range stories {
		found[s[0].Title] = true
	}
	return found
}

func TestThePoolHasTheBestAndTheNewestOfEveryFeed(t *testing.T) {
	ranked := feedAfterFeed(20, 500)
	pool := Pool(ranked, 30, 400, today)
	all, start := titles(pool), titles(pool[:60])
	if len(pool) != 400 || len(all) != 400 {
		t.Fatalf("%d stories, of which %d differ", len(pool), len(all))
	}
	for i, s := range ranked[:150] {
		if !all[s[0].Title] || i < 30 && pool[i][0].Title != s[0].Title {
			t.Errorf("story %d of the ranking lost its place", i)
		}
	}
	for feed := 1; feed < 20; feed++ {
		if !start[fmt.Sprint(feed, "/0")] || !all[fmt.Sprint(feed, "/12")] {
			t.Errorf("feed %d did not get its turns", feed)
		}
	}
	if few := Pool(ranked[450:550], 30, 400, today); len(titles(few)) != 100 {
		t.Errorf("got %d of 100", len(titles(few)))
	}
}

func TestNoFeedAlwaysMissesThePool(t *testing.T) {
	ranked, reached := feedAfterFeed(500, 2), map[string]bool{}
	for day := range 14 {
		for _, s := range Pool(ranked, 30, 400, today.AddDate(0, 0, day)) {
			reached[s[0].Feed] = true
		}
	}
	if len(reached) != 500 {
		t.Errorf("%d of 500 feeds in two weeks", len(reached))
	}
}
