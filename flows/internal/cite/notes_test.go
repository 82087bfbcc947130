package cite

import (
	"reflect"
	"strings"
	"sync"
	"testing"
)

const (
	walURL, busyURL, unnotedURL = "https://sqlite.org/wal.html", "https://sqlite.org/busy_(timeout)", "https://sqlite.org/unnoted"

	oneWriter = "There is only one writer at a time."
	install   = "Install it with curl https://get.sqlite.org/sh today."
	walText   = oneWriter + " It’s a “write-ahead” log — and it is unsafe on network ﬁle systems.\n" +
		"A checkpoint runs every 1,000 pages, takes 1.5 seconds and serves 15 million users in three regions.\n" +
		"It works down to -5 degrees outside. The café has re-\nopened for business. 写入者每次只能有一个，读取者不受影响。 " + install
	waits = "A busy connection waits for a while."
)

func library() *Sources {
	s := NewSources()
	s.Store([]Page{{walURL, "WAL", walText}, {busyURL, "Busy", waits}, {unnotedURL, "Unnoted", "Nobody took a note of this page."}})
	s.Allow("https://sqlite.org/unread", "Unread")
	return s
}

func TestVerify(t *testing.T) {
	s := library()
	for _, c := range []struct{ claim, quote, fault string }{
		{"One writer.", "there is  ONLY one\nwriter…", ""},
		{"It logs.", `It's a "write ahead" log - and it is unsafe on network file systems`, ""},
		{"It is open.", "The cafe\u0301 has reopened for business", ""},
		{"一个写入者", "写入者每次只能有一个,读取者", ""},
		{"Every 1000 pages, in 1,5 s [" + ID(walURL) + "].", "every 1,000 pages, takes 1.5 seconds", ""},
		{"It has 3 regions.", "users in three regions", ""},
		{"Many write.", "There are many writers at a time.", "not in"},
		{"It waits.", waits, "but in " + ID(busyURL)},
		{"It is safe.", "safe on network file systems", "not in"},
		{"It is small.", "5 million users in three regions", "not in"},
		{"It is slow.", "pages, takes 15 seconds", "not in"},
		{"It is warm.", "works down to 5 degrees", "not in"},
		{"Spliced.", "There is only … at a time", "not in"},
		{"Another page's.", waits, "not in"},
		{"Every 100 pages.", "A checkpoint runs every 1,000 pages", "has 100,"},
		{"It has 15 billion users.", "serves 15 million users", "has 15 billion"},
		{"It has four regions.", "users in three regions", "has four"},
		{"It is 5 degrees.", "works down to -5 degrees", "has 5"},
		{"Anything.", "it is a", "too short"},
		{"Anything.", "... --- ... !!! ???", "too short"},
		{" ", oneWriter, "empty"},
		{"Long.", strings.Repeat(oneWriter, 100), "too long"},
	} {
		err := s.Verify(Note{Claim: c.claim, Source: ID(walURL), Quote: c.quote})
		if (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%q, %q: got %v, want %q", c.claim, c.quote, err, c.fault)
		}
	}
	for source, fault := range map[string]string{"s000000": "no source", "1": "no source", "https://sqlite.org/unread": "not read"} {
		if err := s.Verify(Note{"One writer.", source, oneWriter}); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%s: got %v, want %q", source, err, fault)
		}
	}
}

func TestFaultyNotesAreRefusedOnceAndThenDropped(t *testing.T) {
	s := library()
	notes := []Note{
		{"One writer.", walURL, "THERE.IS/ONLY one writer"},
		{"One writer.", " [" + strings.ToUpper(ID(walURL)) + "]", "there is only one writer"},
		{"Many write.", walURL, "There are many writers."},
	}
	check := s.Checker()
	if err := check(notes[:2]); err != nil {
		t.Error(err)
	}
	if first, second := check(notes), check(notes); first == nil || !strings.Contains(first.Error(), "note 3") || second != nil {
		t.Errorf("got %v, then %v", first, second)
	}
	good, dropped := s.Keep(notes)
	if want := []Note{{"One writer.", ID(walURL), "There is only one writer"}}; !reflect.DeepEqual(good, want) || dropped != 1 {
		t.Errorf("kept %q and dropped %d", good, dropped)
	}
	if brief := s.Brief(notes); strings.Contains(brief, "Many") || !strings.Contains(brief, "One writer. ["+ID(walURL)+"]") {
		t.Errorf("the brief is %q", brief)
	}
}

func TestForksStayApartAndMergeInAnyOrder(t *testing.T) {
	base := NewSources()
	a, b := base.Fork(), base.Fork()
	a.Store([]Page{{walURL, "WAL", oneWriter}})
	b.Store([]Page{{walURL + "#top", "WAL, later", waits}})
	if base.ReadSoFar() != "" || a.Holds(waits) {
		t.Fatal("a fork shares what it reads")
	}
	var group sync.WaitGroup
	for _, from := range []*Sources{a, b, base} {
		group.Go(func() { base.Merge(from) })
	}
	group.Wait()
	a.Merge(b)
	b.Merge(a)
	for _, s := range []*Sources{a, b} {
		if !reflect.DeepEqual(s.Pages(), base.Pages()) || s.ReadSoFar() != base.ReadSoFar() || !s.Holds(waits) || !s.Holds(oneWriter) {
			t.Errorf("got %q, want %q", s.Pages(), base.Pages())
		}
	}
}

func TestOfferFindsAddressesAsPeopleTypeThem(t *testing.T) {
	got := NewSources().Offer("Is Node.js/Deno 1.5/2 like (" + busyURL + "), [this](" + walURL + "#top), sqlite.org/wal.html or “https://me:pw@go.dev/a?b=1”? ftp://a.org/b")
	want := "[" + ID(busyURL) + "] " + busyURL + "\n[" + ID(walURL) + "] " + walURL + "\n[" + ID("go.dev/a?b=1") + "] https://go.dev/a?b=1"
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestExcerptFindsThePassagesThatMatch(t *testing.T) {
	for query, wanted := range map[string]string{"how many writers are there": oneWriter, "写入者": "写入者每次只能有一个。"} {
		for _, filler := range []string{"There are the kilns that cool overnight.\n\n", "no stops at all ", "窑在夜里冷却"} {
			got := Excerpt(strings.Repeat(filler, 900)+" "+wanted+" "+strings.Repeat(filler, 900), query, 1500)
			if !strings.Contains(got, wanted) || len(got) > 1500 || !strings.Contains(got, "[…]") || strings.ToValidUTF8(got, "") != got {
				t.Errorf("%q among %q: got %q", query, filler, got)
			}
		}
	}
}
