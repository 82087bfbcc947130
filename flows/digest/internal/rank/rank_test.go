package rank

import (
	"strings"
	"testing"
	"time"

	"aiflow/flows/digest/internal/story"
)

func TestSortLiftsTheSecondStory(t *testing.T) {
	now := time.Date(2020, 6, 1, 0, 0, 0, 0, time.UTC)
	titled := func(title string) story.Story { return story.Story{{Title: title}} }
	for _, c := range []struct {
		name, interests string
		votes           []Vote
		worse, better   story.Story
	}{
		{name: "interests", interests: "I like to read about databases.", worse: titled("What I like to read"), better: titled("A database in a file")},
		{name: "title over summary", interests: "kilns", worse: story.Story{{Summary: "kiln kiln kiln"}}, better: titled("Kiln")},
		{name: "dislikes", interests: "Pottery, but no auctions\nor fairs. Kilns.", worse: titled("Pottery fair"), better: titled("Pottery")},
		{name: "a dislike ends with its sentence", interests: "No auctions. Kilns.", worse: titled("Looms"), better: titled("Kilns")},
		{name: "German", interests: "Mich interessieren Datenbanken", worse: titled("Das Wetter"), better: titled("Eine neue Datenbank")},
		{name: "Russian", interests: "космос и ракеты", worse: titled("Погода и цены"), better: titled("Новая ракета")},
		{name: "Japanese", interests: "人工知能に興味があります", worse: titled("明日の天気"), better: titled("人工知能の研究")},
		{name: "interest over recency", interests: "kilns", worse: story.Story{{Published: now}}, better: story.Story{{Title: "Kiln", Published: now.AddDate(0, 0, -3)}}},
		{name: "recency", worse: story.Story{{Published: now.AddDate(-9, 0, 0)}}, better: story.Story{{Published: now.AddDate(-8, 0, 0)}}},
		{name: "sources", worse: story.Story{{Feed: "a"}, {Feed: "a"}}, better: story.Story{{Feed: "a"}, {Feed: "b"}}},
		{name: "a vote up", votes: []Vote{{Up: true, Title: "Old kilns"}}, worse: titled("Looms"), better: titled("A kiln")},
		{name: "a vote down", votes: []Vote{{Title: "Old looms"}}, worse: titled("A loom"), better: titled("Kilns")},
		{name: "a vote on a feed", votes: []Vote{{Up: true, Feed: "b"}}, worse: story.Story{{Feed: "a"}}, better: story.Story{{Feed: "b"}}},
	} {
		stories := []story.Story{c.worse, c.better}
		if Sort(stories, c.interests, c.votes, now); &stories[0][0] != &c.better[0] {
			t.Errorf("%s: got %v", c.name, stories)
		}
	}
}

func TestSpreadAndCap(t *testing.T) {
	for _, c := range []struct {
		feeds, want string
		most        int
	}{
		{"aaaaaabcbd", "aabcbdaaaa", 4},
		{"aaaaaaab", "aabaaaaa", 5},
		{"aaaaaaa", "aaaaaaa", 6},
	} {
		var ranked []story.Story
		for feed := range strings.SplitSeq(c.feeds, "") {
			ranked = append(ranked, story.Story{{Feed: feed}})
		}
		spread := Spread(ranked, 6)
		var got strings.Builder
		for _, s := range spread {
			got.WriteString(s[0].Feed)
		}
		if most := Cap(spread, 6); got.String() != c.want || most != c.most {
			t.Errorf("%s: got %s and a cap of %d, want %s and %d", c.feeds, &got, most, c.want, c.most)
		}
	}
}
