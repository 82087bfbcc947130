package story

import (
	"fmt"
	"testing"
	"time"
)

func TestAnItemThatAFeedListsTwice(t *testing.T) {
	type listing struct {
		title, text, id string
		hour            int // zero is no date
	}
	const title, text = "Storm closes harbour bridge", "It stays shut until Friday."
	for _, c := range []struct {
		name     string
		listings []listing
		stories  int
	}{
		{"two addresses", []listing{{title, text, "a", 1}, {title, text, "b", 1}}, 1},
		{"three addresses", []listing{{title, text, "a", 1}, {title, text, "b", 1}, {title, text, "c", 1}}, 1},
		{"posted again", []listing{{title, text, "a", 1}, {title, text, "b", 4}}, 1},
		{"no date", []listing{{title, text, "a", 0}, {title, text, "b", 0}}, 1},
		{"no text", []listing{{title, "", "a", 1}, {title, "", "b", 1}}, 1},
		{"one episode under two titles", []listing{{"Strings", text, "a", 1}, {"Borg (extended)", text, "a", 1}}, 1},

		{"a daily thread", []listing{{"Open thread", "Be kind.", "a", 1}, {"Open thread", "Be kind.", "b", 25}}, 2},
		{"an hourly bulletin", []listing{{"News", "The latest.", "a", 1}, {"News", "The latest.", "b", 2}, {"News", "The latest.", "c", 3}}, 3},
		{"one title, two texts", []listing{{"Security update", "For kiln.", "a", 1}, {"Security update", "For loom.", "b", 1}}, 2},
		{"a bare short title", []listing{{"Security update", "", "a", 1}, {"Security update", "", "b", 1}}, 2},
		{"a stock text", []listing{{"Kilns", "Read on.", "a", 1}, {"Looms", "Read on.", "b", 1}}, 2},
		{"one id, two texts", []listing{{"Kilns", "Hot.", "a", 1}, {"Looms", "Loud.", "a", 1}}, 2},
		{"two releases", []listing{{"Kiln 1.9", "Get it.", "a", 1}, {"Kiln 2.1", "Get it.", "a", 1}}, 2},
		{"one id for all", []listing{{"Kilns", "Read on.", "a", 1}, {"Looms", "Read on.", "a", 1}, {"Pots", "Read on.", "a", 1}}, 3},
	} {
		var items []Item
		var ids []string
		for i, l := range c.listings {
			item := Item{Feed: "f", Title: l.title, Summary: l.text, URL: fmt.Sprint("https://example.org/", i)}
			if l.hour > 0 {
				item.Published = time.Date(2020, 1, 1, l.hour, 0, 0, 0, time.UTC)
			}
			items, ids = append(items, item), append(ids, l.id)
		}
		Identify(items, ids, "")
		if got := len(Merge(items)); got != c.stories {
			t.Errorf("%s: %d stories, want %d", c.name, got, c.stories)
		}
	}
}
