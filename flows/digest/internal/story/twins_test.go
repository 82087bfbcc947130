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
		{"no date and no text", []listing{{title, "", "a", 0}, {title, "", "b", 0}}, 1},
		{"a bare guide", []listing{{"Kiln firing guide for beginners", "", "a", 0}, {"Kiln firing guide for beginners", "", "b", 0}}, 1},
		{"a bare release", []listing{{"Kiln 2.1 released", "", "a", 0}, {"Kiln 2.1 released", "", "b", 0}}, 1},
		{"text in only one", []listing{{title, text, "a", 1}, {title, "", "b", 1}}, 1},
		{"a trailer", []listing{{"Rust ships", "One text", "a", 1}, {"Rust ships", "One text. Read more", "b", 1}}, 1},
		{"a trailer and no date", []listing{{title, text + " Weiterlesen »", "a", 0}, {title, text, "b", 0}}, 1},
		{"a cut text", []listing{{title, text, "a", 1}, {title, "It stays […]", "b", 1}}, 1},
		{"a trailer in a series", []listing{{"News", "Rain.", "a", 1}, {"News", "Rain. Read more", "b", 1}, {"News", "Rain.", "c", 25}}, 2},
		{"one episode under two titles", []listing{{"Strings", text, "a", 1}, {"Borg (extended)", text, "a", 1}}, 1},

		{"a daily thread", []listing{{"Open thread", "Be kind.", "a", 1}, {"Open thread", "Be kind.", "b", 25}}, 2},
		{"an hourly bulletin", []listing{{"News", "The latest.", "a", 1}, {"News", "The latest.", "b", 2}, {"News", "The latest.", "c", 3}}, 3},
		{"one title, two texts", []listing{{"Security update", "For kiln.", "a", 1}, {"Security update", "For loom.", "b", 1}}, 2},
		{"a bare short title", []listing{{"Security update", "", "a", 1}, {"Security update", "", "b", 1}}, 2},
		{"a bare series", []listing{{"Weekly open thread", "", "a", 0}, {"Weekly open thread", "", "b", 0}}, 2},
		{"a bare series with a long name", []listing{{title, "", "a", 0}, {title, "", "b", 0}, {title, "", "c", 0}}, 3},
		{"a bare bulletin", []listing{{title, "", "a", 1}, {title, "", "b", 2}}, 2},
		{"a trailer on another day", []listing{{title, text, "a", 1}, {title, text + " Read more", "b", 25}}, 2},
		{"a longer sentence", []listing{{"Security update", "For kiln.", "a", 1}, {"Security update", "For kiln and loom.", "b", 1}}, 2},
		{"a longer number", []listing{{"Release", "Version 1.", "a", 1}, {"Release", "Version 1.2", "b", 1}}, 2},
		{"a stock opening", []listing{{"Advisory", "Update. Kiln leaks.", "a", 1}, {"Advisory", "Update. Loom leaks.", "b", 1}}, 2},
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

func TestDatesInAddressesKeepABareSeriesApart(t *testing.T) {
	const title = "Harbour bridge traffic report"
	for address, want := range map[string]int{"/2020/01/09/report": 2, "/amp/2020/01/02/report": 1, "/?p=7": 1} {
		items := []Item{{Feed: "f", Title: title, URL: "https://example.org/2020/01/02/report"}, {Feed: "f", Title: title, URL: "https://example.org" + address}}
		Identify(items, []string{"", ""}, "")
		if got := len(Merge(items)); got != want {
			t.Errorf("%s: %d stories, want %d", address, got, want)
		}
	}
}
