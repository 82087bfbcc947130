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
		{"Acme buys Widget Works for $2bn", "Acme acquires Widget Works in $2bn deal", false},
		{"Critical remote code execution flaw found in nginx", "Critical remote code execution flaw found in OpenSSH", false},
		{"Critical remote code execution flaw found in nginx", "Critical remote code execution flaw found in Log4j", false},
		{"Critical security flaw found - nginx", "Critical security flaw found - OpenSSH", false},
		{"Senate passes border security bill", "Senate rejects border security bill", false},
		{"Senate passes border security bill", "Border security bill rejected by Senate", false},
		{"Senate passes border security bill", "Senate won't pass border security bill", false},
		{"Senate votes for border security bill", "Senate votes against border security bill", false},
		{"Storm closes harbour bridge | Coast News", "Harbour bridge closed by storm | The Herald", true},
		{"Town bans cars on harbour bridge", "Cars banned on town harbour bridge", true},
		{"港の橋が台風で通行止めに", "台風で港の橋が通行止めに", true},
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
		{"a referrer", alone("a", "One", "https://example.org/p?ref=news.example", ""), alone("b", "Two", "https://example.org/p?ref=rss2", ""), true},
		{"a revision", alone("a", "One", "https://example.org/compare?ref=v1.0", ""), alone("b", "Two", "https://example.org/compare?ref=v2.0", ""), false},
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
		second = append(second, alone("b", strings.Join(words, " "), "", fmt.Sprint(i)))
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

func TestSummariesDecideOnAReplacedWord(t *testing.T) {
	const deal = "Acme will pay two billion in cash for the maker of valves, and keep its factory open."
	const advisory = "A critical flaw in %s lets attackers run commands. Patched packages are ready, so update today."
	for _, c := range []struct {
		name string
		a, b [2]string
		same bool
	}{
		{"a synonym", [2]string{"Acme buys Widget Works", deal}, [2]string{"Acme acquires Widget Works", "The maker of valves goes to Acme for two billion in cash."}, true},
		{"in title case", [2]string{"Acme Buys Widget Works", deal}, [2]string{"Acme Acquires Widget Works", deal}, true},
		{"other summaries", [2]string{"Acme buys Widget Works", deal}, [2]string{"Acme sues Widget Works", "Acme says in court that three patents were copied."}, false},
		{"a stock phrase", [2]string{"Acme buys Widget Works", "Read the full story online today."}, [2]string{"Acme sues Widget Works", "Read the full story online today."}, false},
		{"a template", [2]string{"Critical flaw found in loom", fmt.Sprintf(advisory, "loom")}, [2]string{"Critical flaw found in kiln", fmt.Sprintf(advisory, "kiln")}, false},
		{"a name", [2]string{"Critical flaw found in loom", fmt.Sprintf(advisory, "it")}, [2]string{"Critical flaw found in OpenKiln", fmt.Sprintf(advisory, "it")}, false},
	} {
		a, b := alone("a", c.a[0], "", ""), alone("b", c.b[0], "", "")
		a.Summary, b.Summary = c.a[1], c.b[1]
		if same := len(Merge([]Item{a, b})) == 1; same != c.same {
			t.Errorf("%s: same = %v", c.name, same)
		}
	}
}
