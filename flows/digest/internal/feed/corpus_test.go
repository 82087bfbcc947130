package feed

import (
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// eachInCorpus calls check with every file that a folder's expected.json names.
func eachInCorpus[T any](t *testing.T, folder string, check func(*testing.T, []byte, T)) {
	corpus := os.Getenv("AIFLOW_CORPUS")
	if corpus == "" {
		t.Skip("needs AIFLOW_CORPUS, a folder of real feeds")
	}
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(corpus, folder, name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	var expected map[string]T
	if err := json.Unmarshal(read("expected.json"), &expected); err != nil || len(expected) == 0 {
		t.Fatalf("%d files: %v", len(expected), err)
	}
	for name, want := range expected {
		body := read(name)
		t.Run(name, func(t *testing.T) { check(t, body, want) })
	}
}

func TestRealFeeds(t *testing.T) {
	type expected struct {
		Items    int
		Title    string `json:"first_title"`
		Link     string `json:"first_link"`
		Relative bool   `json:"first_link_relative"`
	}
	eachInCorpus(t, "feeds", func(t *testing.T, body []byte, want expected) {
		feed, err := Parse(Document{Body: body, URL: "https://example.org/feed"})
		if err != nil || len(feed.Items) != want.Items {
			t.Fatalf("got %d items, %v; want %d", len(feed.Items), err, want.Items)
		}
		if want.Relative {
			want.Link = "https://example.org" + want.Link
		}
		if first := feed.Items[0]; first.Title != strings.Join(strings.Fields(want.Title), " ") || first.URL != want.Link {
			t.Errorf("got %q at %q, want %q at %q", first.Title, first.URL, want.Title, want.Link)
		}
	})
}

func TestRealSubscriptionLists(t *testing.T) {
	type expected struct {
		Feeds int
		First string `json:"first_url"`
	}
	eachInCorpus(t, "opml", func(t *testing.T, body []byte, want expected) {
		links, ok := ParseOPML(Document{Body: body})
		if !ok || len(links) != want.Feeds || links[0].URL != want.First {
			t.Errorf("got %v, want %+v", links, want)
		}
	})
}

// TestRealIndexPages reads NAME.input.html, and finds in it the entries' addresses that NAME.output.json lists.
func TestRealIndexPages(t *testing.T) {
	folder := os.Getenv("AIFLOW_INDEX_PAGES")
	if folder == "" {
		t.Skip("needs AIFLOW_INDEX_PAGES, a folder of saved index pages")
	}
	pages, _ := filepath.Glob(filepath.Join(folder, "*.input.html"))
	found, wanted := 0, 0
	for _, name := range pages {
		body, err := os.ReadFile(name)
		list, listErr := os.ReadFile(strings.Replace(name, ".input.html", ".output.json", 1))
		var want []string
		if err := cmp.Or(err, listErr, json.Unmarshal(list, &want)); err != nil {
			t.Fatal(err)
		}
		site, _ := url.Parse(want[0])
		page, err := ParsePage(Document{Body: body, ContentType: "text/html", URL: resolve(site, "/")})
		hits := 0
		for _, address := range want {
			if slices.ContainsFunc(page.Items, func(item Item) bool { return item.URL == withoutFragment(address) }) {
				hits++
			}
		}
		t.Logf("%s: %d of %d entries, among %d items of %d links; %v", filepath.Base(name), hits, len(want), len(page.Items), len(page.Links), err)
		found, wanted = found+hits, wanted+len(want)
	}
	if t.Logf("%d of %d entries", found, wanted); wanted == 0 || found*100 < wanted*95 {
		t.Error("want at least 95%")
	}
}
