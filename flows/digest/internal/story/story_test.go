package story

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// alone is the only item of its feed.
func alone(feed, title, link, id string) Item {
	items := []Item{{Feed: feed, Source: feed, Title: title, URL: link}}
	Identify(items, []string{id}, "https://example.org/blog/")
	return items[0]
}

func TestTitles(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Harbour bridge closes after storm damage", "Storm damage closes the harbour bridge", true},
		{"Acme buys Widget Works for $2bn", "Acme acquires Widget Works in $2bn deal", true},
		{"Harbour Bridge Closes After Storm", "Storm closes harbour bridge to traffic", true},
		{"Kiln 2.1 released", "Kiln v2.1 is released | b", true},
		{"Шторм закрыл мост в порту", "Мост в порту закрыл сильный шторм", true},
		{"台風で港の橋が通行止めに", "港の橋が通行止めに、台風で", true},
		{"Release 1.2.3", "Release 1.2.4", false},
		{"Release 1.2.3", "Release 1.2.3", false},
		{"Kiln firing scheduler release 1.2.3", "Kiln firing scheduler release 1.2.4", false},
		{"Weekly notes", "Weekly notes", false},
		{"Weekly notes 12", "Weekly notes 12", false},
		{"Urgent security update for Kiln", "Urgent security update for Loom", false},
		{"Harbour bridge closes after storm", "Harbour festival opens with a parade", false},
	} {
		stories := Merge([]Item{alone("a", c.a, "https://a.example/1", ""), alone("b", c.b, "https://b.example/1", "")})
		if same := len(stories) == 1; same != c.same {
			t.Errorf("%q and %q: same = %v", c.a, c.b, same)
		}
	}
}

func TestLinksAndIDs(t *testing.T) {
	for _, c := range []struct {
		name string
		a, b Item
		same bool
	}{
		{"tracking", alone("a", "One", "http://www.example.org/p/?id=1&utm_source=a#ref=rss", ""), alone("b", "Two", "https://example.org/p?wt_mc=x&id=1", ""), true},
		{"another page", alone("a", "One", "https://example.org/p?id=1", ""), alone("a", "Two", "https://example.org/p?id=2", ""), false},
		{"entries of one page", alone("a", "One", "https://example.org/log#a", ""), alone("a", "Two", "https://example.org/log#b", ""), false},
		{"links to the site", alone("a", "One", "https://example.org/blog", ""), alone("a", "Two", "https://example.org/blog", ""), false},
		{"edited and moved", alone("a", "One", "https://example.org/1", "7"), alone("a", "Two", "https://example.org/2", "7"), true},
		{"one id in two feeds", alone("a", "One", "", "7"), alone("b", "One", "", "7"), false},
		{"no link and no id", alone("a", "One", "", ""), alone("a", "One", "", ""), true},
		{"a title used again", alone("a", "Daily open discussion thread", "https://example.org/1", ""), alone("a", "Daily open discussion thread", "https://example.org/2", ""), false},
	} {
		if same := len(Merge([]Item{c.a, c.b})) == 1; same != c.same {
			t.Errorf("%s: same = %v", c.name, same)
		}
	}
}

func TestALinkOrIDThatAFeedReusesIdentifiesNothing(t *testing.T) {
	items := []Item{{Title: "One", URL: "https://example.org/news"}, {Title: "Two", URL: "https://example.org/news"}}
	Identify(items, []string{"x", "x"}, "")
	if stories := Merge(items); len(stories) != 2 {
		t.Errorf("got %v", stories)
	}
}

func TestAVagueTitleDoesNotJoinTwoPreciseOnes(t *testing.T) {
	var items []Item
	for i, version := range []string{"", "1.2.3", "1.2.4"} {
		items = append(items, alone(fmt.Sprint(i), "Kiln firing scheduler release "+version, "", ""))
	}
	if stories := Merge(items); len(stories) != 2 {
		t.Errorf("got %v", stories)
	}
}

func TestTheSameTitleWeeksLaterIsANewStory(t *testing.T) {
	a, b := alone("a", "Storm closes harbour bridge", "", ""), alone("b", "Storm closes harbour bridge", "", "")
	a.Published = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	b.Published = a.Published.AddDate(0, 0, 20)
	if stories := Merge([]Item{a, b}); len(stories) != 2 {
		t.Errorf("got %v", stories)
	}
}

func TestFindsEveryRewordingAmongThousands(t *testing.T) {
	const events = 2000
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string {
		return fmt.Sprintf("w%c%c%ck", 'a'+random.IntN(20), 'a'+random.IntN(20), 'a'+random.IntN(20))
	}
	var first, second []Item
	for i := range events {
		words := []string{word(), word(), word(), word(), word(), word(), word()}
		first = append(first, alone("a", strings.Join(words[:6], " "), "", fmt.Sprint(i)))
		slices.Reverse(words)
		second = append(second, alone("b", strings.Join(words[:6], " "), "", fmt.Sprint(i)))
	}
	stories := Merge(append(first, second...))
	if len(stories) != events {
		t.Fatalf("got %d stories, want %d", len(stories), events)
	}
	for i, s := range stories {
		if len(s) != 2 || s[0].Title != first[i].Title || s[1].Title != second[i].Title {
			t.Fatalf("story %d is %v", i, s)
		}
	}
}
