package digest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
)

func (o *owner) wantFeeds(args []string, want ...feed.Link) {
	o.t.Helper()
	got := decode[[]feed.Link](o.t, o.run(0, append([]string{"feeds", "list", "--json"}, args...)...))
	if got == nil || !slices.Equal(got, want) {
		o.t.Errorf("got %v, want %v", got, want)
	}
}

func opml(addresses ...string) string {
	return `<opml><body><outline text="Listed" xmlUrl="` + strings.Join(addresses, `"/><outline text="Listed" xmlUrl="`) + `"/></body></opml>`
}

func TestAddListExportAndRemove(t *testing.T) {
	o := withoutModel(t)
	o.configure("named: {other: {}}")
	a, b := feed.Link{URL: o.feed("a", item("Kilns")), Title: "a"}, feed.Link{URL: o.feed("b", item("Looms")), Title: "Listed"}
	home := o.Serve("/home", "text/html", `<html><link rel="alternate" type="application/rss+xml" href="a.xml">`)
	wantText(t, o.run(0, "feeds"), "starter list")

	wantText(t, o.run(0, "feeds", "add", home), "Added 1 feed")
	wantText(t, o.run(0, "feeds", "add", o.file("list.opml", opml(a.URL, b.URL))), "Added 1 feed", "1 feed already")
	wantText(t, o.run(1, "feeds", "add", home+"-not"), "nothing was added", "404")
	o.wantFeeds(nil, a, b)
	o.wantFeeds([]string{"--digest", "other"})
	o.wantFeeds(from(o.file("export.opml", o.run(0, "feeds", "export"))), a, b)
	if t.Failed() {
		return // a digest with no feeds would go out for the starter list
	}
	o.wantDigest(nil, "Kilns", "Looms")
	wantText(t, o.run(0, "feeds"), "1 item, last read")

	wantText(t, o.run(1, "feeds", "remove", home, "unknown"), `"unknown" is not among`)
	o.wantFeeds(nil, a, b)
	o.run(0, "feeds", "remove", home, "listed")
	o.wantFeeds(nil)
}

func TestAFeedsPasswordIsNeverShown(t *testing.T) {
	o := withoutModel(t)
	address := strings.Replace(o.feed("a", item("Kilns", link("/kilns"))), "//", "//me:hunter2@", 1)
	for _, args := range [][]string{{"feeds", "add", address}, {"feeds", "list"}, {"feeds", "check"}, {"feeds", "export"}, {"digest"}, {"feeds", "remove", "a"}} {
		out := o.run(0, append(args, "--json")...)
		wantText(t, out, "127.0.0.1")
		wantNoText(t, out, "hunter2")
	}
}

func TestGivenFeedsReplaceYourOwn(t *testing.T) {
	o := withoutModel(t)
	o.configure("feeds: " + o.feed("a", item("Configured")))
	o.run(0, "feeds", "add", o.feed("b", item("Subscribed")))
	o.env = append(o.env, "AIFLOW_FEEDS="+o.feed("c", item("Given")))
	o.wantDigest(nil, "Given")
	wantText(t, o.run(0, "feeds", "add", o.feed("d")), "AIFLOW_FEEDS is set")
}

func TestCheckGivesEveryItemAndMarksNone(t *testing.T) {
	o := withoutModel(t)
	good := o.feed("a", item("One", link("/1")), item("One", link("/1")))
	list := from(o.Serve("/list", "text/xml", opml(good, good+"-not", good)))
	got := decode[[]checked](t, o.run(1, append([]string{"feeds", "check", "--json"}, list...)...))
	one := feed.Link{Title: "One", URL: strings.TrimSuffix(good, "a.xml") + "1"}
	if len(got) != 2 || got[0].Error != "" || !slices.Equal(got[0].Items, []feed.Link{one, one}) || !strings.Contains(got[1].Error, "404") || got[1].Items == nil {
		t.Errorf("got %+v", got)
	}
	o.wantDigest(list, "One")
}

func TestOnlyALocalListMayNameFiles(t *testing.T) {
	o := withoutModel(t)
	private := o.file("private.xml", rss("private", item("Private")))
	wantText(t, o.run(1, "digest", "--feed", o.Serve("/list.opml", "text/xml", opml(private, "file://"+private))), "no feed could be read")
	o.wantDigest(from(o.file("list.opml", opml(private))), "Private")
}

func TestDoctorNamesEachDeadFeedWithItsFix(t *testing.T) {
	o := withoutModel(t)
	good := o.feed("a")
	o.configure("feeds: "+good, "named:", "  other:", "    feeds: "+good+"-not")
	o.flow.Commands = []flow.Flow{{Name: "examine", Role: flow.Instant, New: newJob[doctorJob]}}
	wantText(t, o.run(1, "examine"), "1 of 2 feeds can be read", good+"-not: HTTP 404", "feeds remove")
}

func TestReadRefusesWhatItCannotRead(t *testing.T) {
	o := withoutModel(t)
	wantText(t, o.run(2, "read", "notes.txt"), "https://")
	wantText(t, o.run(1, "read", o.Serve("/a.pdf", "image/png", "%PDF")), "image/png")
	wantText(t, o.run(1, "read", o.Serve("/large", "text/html", strings.Repeat("a", 5<<20+1))), "limit of 5 MiB")
}

func TestTheVariableLeavesNamedDigestsAlone(t *testing.T) {
	o := withoutModel(t)
	own := o.feed("a", item("Own"))
	o.configure("named:", "  other:", "    feeds: "+own)
	o.env = append(o.env, "AIFLOW_FEEDS="+o.feed("b", item("Variable")))
	o.wantDigest([]string{"other"}, "Own")
	o.wantFeeds([]string{"--digest", "other"}, feed.Link{URL: own, Title: "a"})
	o.wantDigest([]string{"other", "--feed", o.feed("c", item("Flag"))}, "Flag")
	wantNoText(t, o.run(0, "feeds", "add", "--digest", "other", o.feed("d")), "AIFLOW_FEEDS")
}

func TestAFeedsTokenIsOnlyInAnExportToAFile(t *testing.T) {
	o := withoutModel(t)
	good, dead := o.feed("a")+"?token=PRIVATE", o.feed("b")+"-not?token=PRIVATE"
	o.configure("feeds: [" + o.feed("c") + ", '" + dead + "']")
	shown := o.run(0, "feeds", "add", good) + o.run(1, "feeds", "add", dead) + o.run(1, "read", dead) + o.run(1, "feeds", "remove", dead) +
		o.run(0, "feeds", "list") + o.run(1, "feeds", "check") + o.run(0, "digest", "--json") + o.run(1, "digest", "--feed", dead)
	wantText(t, shown, "b.xml-not?token=xxxxx: HTTP 404")
	wantNoText(t, shown, "PRIVATE")
	wantNoText(t, o.run(0, "feeds", "list", "--json")+o.run(1, "feeds", "check", "--json")+o.run(0, "feeds", "export"), "PRIVATE")

	out := filepath.Join(t.TempDir(), "feeds.opml")
	wantNoText(t, o.run(0, "feeds", "export", "--out", out, "--json"), "PRIVATE")
	wantText(t, o.run(2, "feeds", "export", "--out", out), "exists")
	whole, _ := os.ReadFile(out)
	wantText(t, string(whole), good, dead)
	wantNoText(t, o.run(0, "feeds", "remove", guard.Address(good)), "PRIVATE")
}

// A watchedSetup hands over its result before the runtime has masked it, as `aiflow init` gets it.
type watchedSetup struct {
	setupJob
	result *string
}

func (j *watchedSetup) Run(ctx context.Context) (delivery.Report, error) {
	r, err := j.setupJob.Run(ctx)
	*j.result = fmt.Sprint(r.Result)
	return r, err
}

func TestSetupKeepsThePasswordOfAListedFeed(t *testing.T) {
	o, result := withoutModel(t), new(string)
	o.flow.Commands = []flow.Flow{{Name: "prepare", Role: flow.Instant, New: func() flow.Job { return &watchedSetup{result: result} }}}
	address := strings.Replace(o.feed("a"), "//", "//me:hunter2@", 1)
	o.run(0, "prepare", "--feed", o.file("list.opml", opml(address)))
	wantText(t, *result, address)
}
