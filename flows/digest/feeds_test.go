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
	"aiflow/core/flowtest/apptest"
	"aiflow/core/guard"
	"aiflow/flows/digest/internal/feed"
)

func (r *rig) wantFeeds(args []string, want ...feed.Link) {
	r.Helper()
	got := apptest.Decode[[]feed.Link](r, r.Run(0, append([]string{"feeds", "list", "--json"}, args...)...).Stdout)
	if got == nil || !slices.Equal(got, want) {
		r.Errorf("got %v, want %v", got, want)
	}
}

func opml(addresses ...string) string {
	return `<opml><body><outline text="Listed" xmlUrl="` + strings.Join(addresses, `"/><outline text="Listed" xmlUrl="`) + `"/></body></opml>`
}

func TestAddListExportAndRemove(t *testing.T) {
	r := withoutModel(t)
	r.configure("named: {other: {}}")
	a, b := feed.Link{URL: r.feed("a", item("Kilns")), Title: "a"}, feed.Link{URL: r.feed("b", item("Looms")), Title: "Listed"}
	home := r.Serve("/home", "text/html", `<html><link rel="alternate" type="application/rss+xml" href="a.xml">`)
	r.Has(r.Run(0, "feeds").Stdout, "starter list", "feeds add URL")
	r.Has(r.Run(0, "feeds", "--digest", "other").Stdout, "starter list", "feeds add --digest other URL")

	r.Has(r.Run(0, "feeds", "add", home).Stdout, "Added 1 feed")
	r.Has(r.Run(0, "feeds", "add", r.Write("list.opml", opml(a.URL, b.URL))).Stdout, "Added 1 feed", "1 feed already")
	r.Has(r.Run(1, "feeds", "add", home+"-not").All(), "nothing was added", "404")
	r.wantFeeds(nil, a, b)
	r.wantFeeds([]string{"--digest", "other"})
	r.wantFeeds(from(r.Write("export.opml", r.Run(0, "feeds", "export").Stdout)), a, b)
	if t.Failed() {
		return // a digest with no feeds would go out for the starter list
	}
	r.wantDigest(nil, "Kilns", "Looms")
	r.Has(r.Run(0, "feeds").Stdout, "1 item, last read")

	r.Has(r.Run(1, "feeds", "remove", home, "unknown").All(), `"unknown" is not among`)
	r.wantFeeds(nil, a, b)
	r.Run(0, "feeds", "remove", home, "listed")
	r.wantFeeds(nil)
}

func TestAFeedsPasswordIsNeverShown(t *testing.T) {
	r := withoutModel(t)
	address := strings.Replace(r.feed("a", item("Kilns", link("/kilns"))), "//", "//me:hunter2@", 1)
	for _, args := range [][]string{{"feeds", "add", address}, {"feeds", "list"}, {"feeds", "check"}, {"feeds", "export"}, {"digest"}, {"feeds", "remove", "a"}} {
		out := r.Run(0, append(args, "--json")...).Stdout
		r.Has(out, "127.0.0.1")
		r.Lacks(out, "hunter2")
	}
}

func TestGivenFeedsReplaceYourOwn(t *testing.T) {
	r := withoutModel(t)
	r.configure("feeds: " + r.feed("a", item("Configured")))
	r.Run(0, "feeds", "add", r.feed("b", item("Subscribed")))
	r.Set("AIFLOW_FEEDS=" + r.feed("c", item("Given")))
	r.wantDigest(nil, "Given")
	r.Has(r.Run(0, "feeds", "add", r.feed("d")).Stdout, "AIFLOW_FEEDS is set")
}

func TestCheckGivesEveryItemAndMarksNone(t *testing.T) {
	r := withoutModel(t)
	good := r.feed("a", item("One", link("/1")), item("One", link("/1")))
	list := from(r.Serve("/list", "text/xml", opml(good, good+"-not", good)))
	got := apptest.Decode[[]checked](t, r.Run(1, append([]string{"feeds", "check", "--json"}, list...)...).Stdout)
	one := feed.Link{Title: "One", URL: strings.TrimSuffix(good, "a.xml") + "1"}
	if len(got) != 2 || got[0].Error != "" || !slices.Equal(got[0].Items, []feed.Link{one, one}) || !strings.Contains(got[1].Error, "404") || got[1].Items == nil {
		t.Errorf("got %+v", got)
	}
	r.wantDigest(list, "One")
}

func TestOnlyALocalListMayNameFiles(t *testing.T) {
	r := withoutModel(t)
	private := r.Write("private.xml", rss("private", item("Private")))
	r.Has(r.Run(1, "digest", "--feed", r.Serve("/list.opml", "text/xml", opml(private, "file://"+private))).All(), "no feed could be read")
	r.wantDigest(from(r.Write("list.opml", opml(private))), "Private")
}

func TestDoctorNamesEachDeadFeedWithItsFix(t *testing.T) {
	r := withoutModel(t)
	good := r.feed("a")
	r.configure("feeds: "+good, "named:", "  other:", "    feeds: "+good+"-not")
	r.Flows[0].Commands = []flow.Flow{{Name: "examine", Role: flow.Instant, New: newJob[doctorJob]}}
	r.Has(r.Run(1, "examine").All(), "1 of 2 feeds can be read", good+"-not: HTTP 404", "feeds remove")
}

func TestReadRefusesWhatItCannotRead(t *testing.T) {
	r := withoutModel(t)
	r.Has(r.Run(2, "read", "notes.txt").All(), "https://")
	r.Has(r.Run(1, "read", r.Serve("/a.pdf", "image/png", "%PDF")).All(), "image/png")
	r.Has(r.Run(1, "read", r.Serve("/large", "text/html", strings.Repeat("a", 5<<20+1))).All(), "limit of 5 MiB")
}

func TestTheVariableLeavesNamedDigestsAlone(t *testing.T) {
	r := withoutModel(t)
	own := r.feed("a", item("Own"))
	r.configure("named:", "  other:", "    feeds: "+own)
	r.Set("AIFLOW_FEEDS=" + r.feed("b", item("Variable")))
	r.wantDigest([]string{"other"}, "Own")
	r.wantFeeds([]string{"--digest", "other"}, feed.Link{URL: own, Title: "a"})
	r.wantDigest([]string{"other", "--feed", r.feed("c", item("Flag"))}, "Flag")
	r.Lacks(r.Run(0, "feeds", "add", "--digest", "other", r.feed("d")).Stdout, "AIFLOW_FEEDS")
}

func TestAFeedsTokenIsOnlyInAnExportToAFile(t *testing.T) {
	r := withoutModel(t)
	good, dead := r.feed("a")+"?token=PRIVATE", r.feed("b")+"-not?token=PRIVATE"
	r.configure("feeds: [" + r.feed("c") + ", '" + dead + "']")
	shown := r.Run(0, "feeds", "add", good).Stdout + r.Run(1, "feeds", "add", dead).All() + r.Run(1, "read", dead).All() + r.Run(1, "feeds", "remove", dead+"2").All() +
		r.Run(0, "feeds", "list").Stdout + r.Run(1, "feeds", "check").All() + r.Run(0, "digest", "--json").Stdout + r.Run(1, "digest", "--feed", dead).All()
	r.Has(shown, "b.xml-not?token=xxxxx: HTTP 404")
	r.Lacks(shown, "PRIVATE")
	r.Lacks(r.Run(0, "feeds", "list", "--json").Stdout+r.Run(1, "feeds", "check", "--json").Stdout+r.Run(0, "feeds", "export").Stdout, "PRIVATE")

	out := filepath.Join(t.TempDir(), "feeds.opml")
	r.Lacks(r.Run(0, "feeds", "export", "--out", out, "--json").Stdout, "PRIVATE")
	r.Has(r.Run(2, "feeds", "export", "--out", out).All(), "exists")
	whole, _ := os.ReadFile(out)
	r.Has(string(whole), good, dead)
	r.Lacks(r.Run(0, "feeds", "remove", guard.Address(good)).Stdout, "PRIVATE")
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
	r, result := withoutModel(t), new(string)
	r.Flows[0].Commands = []flow.Flow{{Name: "prepare", Role: flow.Instant, New: func() flow.Job { return &watchedSetup{result: result} }}}
	address := strings.Replace(r.feed("a"), "//", "//me:hunter2@", 1)
	r.Run(0, "prepare", "--feed", r.Write("list.opml", opml(address)))
	r.Has(*result, address)
}
