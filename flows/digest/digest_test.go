package digest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/flows/digest/internal/feed"
)

// server is for answers that a World does not give.
func (r *rig) server(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	r.Cleanup(server.Close)
	return server.URL
}

func TestDemoNeedsNoKeyAndNoNetwork(t *testing.T) {
	r := withoutModel(t)
	out := r.Run(0, "digest", "--config", "../../configs/demo/config.yaml").Stdout
	r.Has(out, "ranked by code", "Why copying a live SQLite file", "2 duplicates merged", "1 muted")
	r.Lacks(out, "Sponsored", "keyboards")
}

func TestAwkwardTitleAndLinkArriveAsTyped(t *testing.T) {
	const title, address = "a <br> b & c <...", "https://example.org/p?wt_mc=x_y&z=*1*"
	r := withoutModel(t)
	telegram := r.WithBot()
	out := r.wantDigest(from(r.feed("a", item(title, link(address)), "<item><link><</link></item>", item("Next"))), title, "Next")
	r.Has(strings.Join(out.Notes, "\n"), "1 of its 3 items could not be read")

	message := telegram.Wait(title)
	if out.Result.Items[0].URL != address || !slices.Contains(message.Links, address) {
		t.Errorf("got %s, and %q in chat", out.Result.Items[0].URL, message.Links)
	}
	if len(message.Buttons) != 1 || len(message.Buttons[0]) != 4 {
		t.Errorf("want one row with two votes for each item, got %v", message.Buttons)
	}
}

func TestOneStoryInFiveFeedsArrivesOnce(t *testing.T) {
	const title, address = "Storm closes the harbour bridge", "https://example.org/bridge"
	r := withoutModel(t)
	feeds := []string{
		r.feed("a", item(title, link(address))),
		r.feed("b", item("Worth a look", link(address+"?utm_source=b"))),
		r.feed("c", item(title, link("http://www.example.org/bridge/?fbclid=1"))),
		r.feed("d", item("Harbour bridge closed by storm")),
		r.feed("e", item("Storm damage closes harbour bridge")),
	}
	out := r.wantDigest(from(feeds...), title)
	var also []string
	for _, source := range out.Result.Items[0].Also {
		also = append(also, source.Title)
	}
	if !slices.Equal(also, []string{"b", "c", "d", "e"}) {
		t.Errorf("other sources are %q", also)
	}

	r.feed("a", item(title, link(address+"?utm_campaign=day2")))
	r.feed("d", item("The harbour bridge is closed after a storm"))
	r.wantDigest(from(append(feeds, r.feed("f", item("Heavy storm closes harbour bridge")))...))
}

func TestSimilarTitlesStayApart(t *testing.T) {
	r := withoutModel(t)
	r.wantDigest(from(
		r.feed("a", item("Release 1.2.3"), item("Weekly notes", link("https://a.example/notes"))),
		r.feed("b", item("Release 1.2.4"), item("Weekly notes", link("https://b.example/notes"))),
	), "Release 1.2.3", "Weekly notes", "Release 1.2.4", "Weekly notes")
}

func TestCarelessFeedDeliversEachItemOnce(t *testing.T) {
	r := withoutModel(t)
	address := r.Serve("/blog/feed", "text/xml; charset=iso-8859-1", "Notice: line 3\n<?xml version=\"1.0\"?>"+rss("a",
		item("Relative", link("post")), item("Future", aged(-400*day)), "<item><title>Caf\xe9</title></item>",
		"<item><description>No title</description></item>", "<item></item>"))
	args := append(from(address), "--since", "1h")
	out := r.wantDigest(args, "Relative", "Future", "Café", "No title")
	if want := strings.TrimSuffix(address, "feed") + "post"; out.Result.Items[0].URL != want {
		t.Errorf("got %s, want %s", out.Result.Items[0].URL, want)
	}
	r.wantDigest(args)
}

func TestDeadFeedsAreNotesUntilAllAreDead(t *testing.T) {
	r := withoutModel(t)
	site := r.server(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/gone":
			w.WriteHeader(http.StatusGone)
		case "/busy":
			w.WriteHeader(http.StatusTooManyRequests)
		case "/shield":
			fmt.Fprint(w, "<html><title>Just a moment...</title>")
		case "/large":
			w.Header().Set("Content-Length", fmt.Sprint(maxFeedBytes+1))
		default:
			fmt.Fprint(w, "<html><p>Welcome")
		}
	})
	large := r.Write("large.xml", "")
	if err := os.Truncate(large, maxFeedBytes+1); err != nil {
		t.Fatal(err)
	}
	dead := from(strings.Replace(site, "//", "//me:hunter2@", 1)+"/gone", site+"/busy", site+"/shield", site+"/large", site+"/page", large, large+".missing")
	home := r.Serve("/home", "text/html", `<html><link rel="alternate" type="application/rss+xml" href="a.xml">`)
	r.feed("a", item("Found"))

	notes := strings.Join(r.wantDigest(append(from(home), dead...), "Found").Notes, "\n")
	r.Has(notes, "/gone: HTTP 410", "/busy: HTTP 429", "/shield: blocked by a challenge page", "/large: larger than the limit of 20 MiB",
		"/page: not an RSS", "large.xml: larger than the limit of 20 MiB", "missing: no such file")
	failure := r.Run(1, append([]string{"digest"}, dead...)...).All()
	r.Has(failure, "no feed could be read", "HTTP 410")
	list := r.Run(0, append([]string{"feeds", "list"}, dead...)...).Stdout
	r.Has(list, "Failing: HTTP 429")
	r.Lacks(notes+failure+list, "hunter2")
}

func TestAllDeadIsTemporaryIfOneFeedMayReturn(t *testing.T) {
	gone := status{err: os.ErrNotExist}
	if (allFailed{gone}).Temporary() || !(allFailed{gone, {err: tooSlow{}}}).Temporary() {
		t.Error("want a retry only when a cause may pass")
	}
}

func TestWhatDidNotFitComesNextEvenIfTheFeedIsUnchanged(t *testing.T) {
	r := withoutModel(t)
	var full atomic.Int32
	args := append(from(r.server(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") == `"1"` {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		full.Add(1)
		w.Header().Set("ETag", `"1"`)
		fmt.Fprint(w, rss("a", numbered("Note", 3)...))
	})), "--max-items", "2")
	r.wantDigest(args, "Note 1", "Note 2")
	r.wantDigest(args, "Note 3")
	r.wantDigest(args)
	if full.Load() != 1 {
		t.Errorf("the feed was sent %d times", full.Load())
	}
}

func TestInterestsMuteRulesAndTheShareOfABusyFeed(t *testing.T) {
	r := withoutModel(t)
	r.configure("interests: I fire kilns.", "mute: [advert]", "max_items: 3", "feeds:",
		"- "+r.feed("busy", numbered("Kiln", 9)...),
		"- "+r.feed("quiet", item("Looms"), item("Kilns for sale", "<category>Advert</category>")),
		"- "+r.feed("mixed", item("Weather"), item("A wood kiln")))
	r.wantDigest(nil, "Kiln 1", "A wood kiln", "Looms")
}

func TestDates(t *testing.T) {
	r := withoutModel(t)
	live := r.feed("live", item("Today", aged(time.Hour)), item("This week", aged(4*day)), item("Last year", aged(400*day)))
	r.wantDigest(append(from(live), "--since", "24h"), "Today")
	r.wantDigest(from(live), "This week")
	r.wantDigest(from(r.feed("dormant", item("Older", aged(900*day)), item("Old", aged(800*day)))), "Old", "Older")
}

func TestVotesMoveLaterRankings(t *testing.T) {
	r := withoutModel(t)
	id := r.wantDigest(from(r.feed("a", item("Glazes for a wood kiln"))), "Glazes for a wood kiln").Result.Items[0].ID
	press := func(button int) {
		b := voteButtons("", id)[button]
		r.Run(0, append([]string{b.Flow}, b.Args...)...)
	}
	r.wantDigest(from(r.feed("b", item("Looms 1"), item("Glazes 1"), item("Weather 1"))), "Looms 1", "Glazes 1", "Weather 1")
	press(0)
	press(0)
	r.wantDigest(from(r.feed("b", item("Looms 2"), item("Glazes 2"), item("Weather 2"))), "Glazes 2", "Looms 2", "Weather 2")
	press(1) // were presses counted, two up would outweigh it
	r.wantDigest(from(r.feed("b", item("Looms 3"), item("Glazes 3"), item("Weather 3"))), "Looms 3", "Weather 3", "Glazes 3")
	r.Has(r.Run(1, "digest-vote", "up", "unknown").All(), "does not remember")
}

func TestNamedDigestsHaveTheirOwnFeedsMemoryAndChat(t *testing.T) {
	r := withoutModel(t)
	telegram := flowtest.NewTelegram(t)
	telegram.AddChat(-77)
	r.Set(telegram.Env()...)
	shared := r.feed("shared", item("Looms"), item("Kilns"))
	r.configure("max_items: 1", "feeds: ["+shared+", "+r.feed("main", item("Kilns at home"))+"]",
		"named:", "  pottery:", "    interests: kilns", "    chat: -77", "    feeds: "+shared)

	r.wantDigest([]string{"pottery"}, "Kilns")
	if chat := telegram.Wait("Digest pottery").Chat; chat != -77 {
		t.Errorf("it went to chat %d", chat)
	}
	r.wantDigest([]string{"--max-items", "5"}, "Looms", "Kilns", "Kilns at home")
	r.Has(r.Run(2, "digest", "potery").All(), `no digest is named "potery"`, "pottery")
}

func TestSchedulesAndLocks(t *testing.T) {
	j := job{config: config{
		settings: settings{Schedule: "30 7 * * *", Timezone: "Asia/Tokyo"},
		Named:    map[string]settings{"weekly": {Schedule: "0 9 * * 6"}, "by-hand": {}},
	}}
	want := []flow.Schedule{
		{Name: "digest", Cron: "30 7 * * *", Timezone: "Asia/Tokyo", Args: []string{}},
		{Name: "digest weekly", Cron: "0 9 * * 6", Timezone: "Asia/Tokyo", Args: []string{"weekly"}},
	}
	if got := j.Schedules(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	main := j.Policy().Lock
	if j.Name = "weekly"; main == "" || main == j.Policy().Lock {
		t.Errorf("locks are %q and %q", main, j.Policy().Lock)
	}
}

func TestWrongSettingsAreUsageErrors(t *testing.T) {
	r := withoutModel(t)
	r.Has(r.Run(2, "digest", "--max-items", "-1").All(), "from 1 to 1000")
	r.Has(r.Run(2, "digest", "--max-items", "0").All(), "from 1 to 1000")
	r.Has(r.Run(2, "digest", "--since", "0").All(), "such as 24h")
	r.Has(r.Run(2, "digest", "--since", "6m").All(), "ambiguous")
	r.Has(r.Run(0, "digest", "--help").Stdout, "--max-items int ", "to deliver (default 10)\n")
	r.configure("feeds: "+r.feed("a"), "max_items: 0")
	r.Has(r.Run(2, "digest").All(), "from 1 to 1000")
	r.configure("feeds: "+r.feed("a"), "named: {other: {mute: ['/(/']}}")
	r.Has(r.Run(2, "digest").All(), "digest other: mute rule")
}

func TestStarterListStandsInOnlyForNoFeeds(t *testing.T) {
	starters, note := orStarters(nil), starterNote("")
	if len(starters) == 0 {
		t.Fatal("there are no starters")
	}
	for _, starter := range starters {
		if !strings.Contains(note, starter.Title) {
			t.Errorf("%q is missing from %q", starter.Title, note)
		}
	}
	if own := orStarters([]feed.Link{{URL: "mine"}}); len(own) != 1 {
		t.Errorf("got %v", own)
	}
}
