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
func (o *owner) server(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	o.t.Cleanup(server.Close)
	return server.URL
}

func TestDemoNeedsNoKeyAndNoNetwork(t *testing.T) {
	o := withoutModel(t)
	out := o.run(0, "digest", "--config", "../../configs/demo/config.yaml")
	wantText(t, out, "ranked by code", "Why copying a live SQLite file", "2 duplicates merged", "1 muted")
	wantNoText(t, out, "Sponsored", "keyboards")
}

func TestAwkwardTitleAndLinkArriveAsTyped(t *testing.T) {
	const title, address = "a <br> b & c <...", "https://example.org/p?wt_mc=x_y&z=*1*"
	o := withoutModel(t)
	telegram := flowtest.NewTelegram(t)
	o.env = append(o.env, telegram.Env()...)
	out := o.wantDigest(from(o.feed("a", item(title, link(address)), "<item><link><</link></item>", item("Next"))), title, "Next")
	wantText(t, strings.Join(out.Notes, "\n"), "1 of its 3 items could not be read")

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
	o := withoutModel(t)
	feeds := []string{
		o.feed("a", item(title, link(address))),
		o.feed("b", item("Worth a look", link(address+"?utm_source=b"))),
		o.feed("c", item(title, link("http://www.example.org/bridge/?fbclid=1"))),
		o.feed("d", item("Harbour bridge closed by storm")),
		o.feed("e", item("Storm damage closes harbour bridge")),
	}
	out := o.wantDigest(from(feeds...), title)
	var also []string
	for _, source := range out.Result.Items[0].Also {
		also = append(also, source.Title)
	}
	if !slices.Equal(also, []string{"b", "c", "d", "e"}) {
		t.Errorf("other sources are %q", also)
	}

	o.feed("a", item(title, link(address+"?utm_campaign=day2")))
	o.feed("d", item("The harbour bridge is closed after a storm"))
	o.wantDigest(from(append(feeds, o.feed("f", item("Heavy storm closes harbour bridge")))...))
}

func TestSimilarTitlesStayApart(t *testing.T) {
	o := withoutModel(t)
	o.wantDigest(from(
		o.feed("a", item("Release 1.2.3"), item("Weekly notes", link("https://a.example/notes"))),
		o.feed("b", item("Release 1.2.4"), item("Weekly notes", link("https://b.example/notes"))),
	), "Release 1.2.3", "Weekly notes", "Release 1.2.4", "Weekly notes")
}

func TestCarelessFeedDeliversEachItemOnce(t *testing.T) {
	o := withoutModel(t)
	address := o.Serve("/blog/feed", "text/xml; charset=iso-8859-1", "Notice: line 3\n<?xml version=\"1.0\"?>"+rss("a",
		item("Relative", link("post")), item("Future", aged(-400*day)), "<item><title>Caf\xe9</title></item>",
		"<item><description>No title</description></item>", "<item></item>"))
	args := append(from(address), "--since", "1h")
	out := o.wantDigest(args, "Relative", "Future", "Café", "No title")
	if want := strings.TrimSuffix(address, "feed") + "post"; out.Result.Items[0].URL != want {
		t.Errorf("got %s, want %s", out.Result.Items[0].URL, want)
	}
	o.wantDigest(args)
}

func TestDeadFeedsAreNotesUntilAllAreDead(t *testing.T) {
	o := withoutModel(t)
	site := o.server(func(w http.ResponseWriter, r *http.Request) {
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
	large := o.file("large.xml", "")
	if err := os.Truncate(large, maxFeedBytes+1); err != nil {
		t.Fatal(err)
	}
	dead := from(strings.Replace(site, "//", "//me:hunter2@", 1)+"/gone", site+"/busy", site+"/shield", site+"/large", site+"/page", large, large+".missing")
	home := o.Serve("/home", "text/html", `<html><link rel="alternate" type="application/rss+xml" href="a.xml">`)
	o.feed("a", item("Found"))

	notes := strings.Join(o.wantDigest(append(from(home), dead...), "Found").Notes, "\n")
	wantText(t, notes, "/gone: HTTP 410", "/busy: HTTP 429", "/shield: blocked by a challenge page", "/large: larger than the limit of 20 MiB",
		"/page: not an RSS", "large.xml: larger than the limit of 20 MiB", "missing: no such file")
	failure := o.run(1, append([]string{"digest"}, dead...)...)
	wantText(t, failure, "no feed could be read", "HTTP 410")
	list := o.run(0, append([]string{"feeds", "list"}, dead...)...)
	wantText(t, list, "Failing: HTTP 429")
	wantNoText(t, notes+failure+list, "hunter2")
}

func TestAllDeadIsTemporaryIfOneFeedMayReturn(t *testing.T) {
	gone := status{err: os.ErrNotExist}
	if (allDead{gone}).Temporary() || !(allDead{gone, {err: tooSlow{}}}).Temporary() {
		t.Error("want a retry only when a cause may pass")
	}
}

func TestWhatDidNotFitComesNextEvenIfTheFeedIsUnchanged(t *testing.T) {
	o := withoutModel(t)
	var full atomic.Int32
	args := append(from(o.server(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") == `"1"` {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		full.Add(1)
		w.Header().Set("ETag", `"1"`)
		fmt.Fprint(w, rss("a", numbered("Note", 3)...))
	})), "--max-items", "2")
	o.wantDigest(args, "Note 1", "Note 2")
	o.wantDigest(args, "Note 3")
	o.wantDigest(args)
	if full.Load() != 1 {
		t.Errorf("the feed was sent %d times", full.Load())
	}
}

func TestInterestsMuteRulesAndTheShareOfABusyFeed(t *testing.T) {
	o := withoutModel(t)
	o.configure("interests: I fire kilns.", "mute: [advert]", "max_items: 3", "feeds:",
		"- "+o.feed("busy", numbered("Kiln", 9)...),
		"- "+o.feed("quiet", item("Looms"), item("Kilns for sale", "<category>Advert</category>")),
		"- "+o.feed("mixed", item("Weather"), item("A wood kiln")))
	o.wantDigest(nil, "Kiln 1", "A wood kiln", "Looms")
}

func TestDates(t *testing.T) {
	o := withoutModel(t)
	live := o.feed("live", item("Today", aged(time.Hour)), item("This week", aged(4*day)), item("Last year", aged(400*day)))
	o.wantDigest(append(from(live), "--since", "24h"), "Today")
	o.wantDigest(from(live), "This week")
	o.wantDigest(from(o.feed("dormant", item("Older", aged(900*day)), item("Old", aged(800*day)))), "Old", "Older")
}

func TestVotesMoveLaterRankings(t *testing.T) {
	o := withoutModel(t)
	id := o.wantDigest(from(o.feed("a", item("Glazes for a wood kiln"))), "Glazes for a wood kiln").Result.Items[0].ID
	press := func(button int) {
		b := voteButtons("", id)[button]
		o.run(0, append([]string{b.Flow}, b.Args...)...)
	}
	o.wantDigest(from(o.feed("b", item("Looms 1"), item("Glazes 1"), item("Weather 1"))), "Looms 1", "Glazes 1", "Weather 1")
	press(0)
	press(0)
	o.wantDigest(from(o.feed("b", item("Looms 2"), item("Glazes 2"), item("Weather 2"))), "Glazes 2", "Looms 2", "Weather 2")
	press(1) // were presses counted, two up would outweigh it
	o.wantDigest(from(o.feed("b", item("Looms 3"), item("Glazes 3"), item("Weather 3"))), "Looms 3", "Weather 3", "Glazes 3")
	wantText(t, o.run(1, "digest-vote", "up", "unknown"), "does not remember")
}

func TestNamedDigestsHaveTheirOwnFeedsMemoryAndChat(t *testing.T) {
	o := withoutModel(t)
	telegram := flowtest.NewTelegram(t)
	telegram.AddChat(-77)
	o.env = append(o.env, telegram.Env()...)
	shared := o.feed("shared", item("Looms"), item("Kilns"))
	o.configure("max_items: 1", "feeds: ["+shared+", "+o.feed("main", item("Kilns at home"))+"]",
		"named:", "  pottery:", "    interests: kilns", "    chat: -77", "    feeds: "+shared)

	o.wantDigest([]string{"pottery"}, "Kilns")
	if chat := telegram.Wait("Digest pottery").Chat; chat != -77 {
		t.Errorf("it went to chat %d", chat)
	}
	o.wantDigest([]string{"--max-items", "5"}, "Looms", "Kilns", "Kilns at home")
	wantText(t, o.run(2, "digest", "potery"), `no digest is named "potery"`, "pottery")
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
	o := withoutModel(t)
	wantText(t, o.run(2, "digest", "--max-items", "-1"), "from 1 to 1000")
	wantText(t, o.run(2, "digest", "--max-items", "0"), "from 1 to 1000")
	wantText(t, o.run(2, "digest", "--since", "0"), "such as 24h")
	wantText(t, o.run(2, "digest", "--since", "6m"), "ambiguous")
	wantText(t, o.run(0, "digest", "--help"), "--max-items int ", "to deliver (default 10)\n")
	o.configure("feeds: "+o.feed("a"), "max_items: 0")
	wantText(t, o.run(2, "digest"), "from 1 to 1000")
	o.configure("feeds: "+o.feed("a"), "named: {other: {mute: ['/(/']}}")
	wantText(t, o.run(2, "digest"), "digest other: mute rule")
}

func TestStarterListStandsInOnlyForNoFeeds(t *testing.T) {
	starters, notes := orStarters(nil)
	if len(starters) == 0 || len(notes) != 1 {
		t.Fatalf("got %v and %q", starters, notes)
	}
	for _, starter := range starters {
		wantText(t, notes[0], starter.Title)
	}
	if own, notes := orStarters([]feed.Link{{URL: "mine"}}); len(own) != 1 || notes != nil {
		t.Errorf("got %v and %q", own, notes)
	}
}
