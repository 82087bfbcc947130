package feed

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

// eachInCorpus calls check with every file that a folder's expected.json names.
func eachInCorpus[T any](t *testing.T, folder string, check func(*testing.T, []byte, T)) {
	corpus := os.Getenv("AIFLOW_CORPUS")
	flowtest.Need(t, corpus != "", "AIFLOW_CORPUS, a folder of real feeds")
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
