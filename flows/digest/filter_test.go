package digest

import (
	"context"
	"errors"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/digest/internal/story"
)

func TestOldestLosesNothingToAnOutage(t *testing.T) {
	now := time.Date(2020, 6, 1, 0, 0, 0, 0, time.UTC)
	ago := func(days int) time.Time { return now.AddDate(0, 0, -days) }
	for _, c := range []struct {
		name                     string
		firstRead, lastRun, good time.Time
		newest, want             int
	}{
		{name: "first run", newest: 1, want: 7},
		{name: "daily runs", firstRead: ago(90), lastRun: ago(1), good: ago(1), newest: 1, want: 8},
		{name: "a month down", firstRead: ago(90), lastRun: ago(30), good: ago(30), newest: 1, want: 37},
		{name: "every run failed", firstRead: ago(10), good: ago(1), newest: 1, want: 17},
		{name: "the feed was down", firstRead: ago(90), lastRun: ago(1), good: ago(20), newest: 1, want: 27},
		{name: "a new feed of old items", lastRun: ago(1), newest: 100, want: 100 + backlog - 1},
		{name: "the same, days later", firstRead: ago(3), lastRun: ago(1), newest: 100, want: 100 + backlog - 1},
		{name: "the same, weeks later", firstRead: ago(20), lastRun: ago(1), newest: 100, want: 8},
	} {
		var items []story.Item
		for i := range 50 {
			items = append(items, story.Item{Published: ago(c.newest + i)})
		}
		s := filter{now: now, lastRun: c.lastRun, firstReads: map[string]time.Time{"f": c.firstRead}, health: map[string]health{"f": {Good: c.good}}}
		if got := s.oldest("f", items); !got.Equal(ago(c.want)) {
			t.Errorf("%s: got %.0f days ago, want %d", c.name, now.Sub(got).Hours()/24, c.want)
		}
	}
}

// ageJob makes every record older, and forgets those that would have expired.
type ageJob struct {
	By time.Duration `flag:"by"`
}

func (j *ageJob) Run(ctx context.Context) (delivery.Report, error) {
	prefix := state{}.records()
	records, err := flow.Load[record](ctx, prefix)
	for id, r := range records {
		r.Recorded, r.Renewed = r.Recorded.Add(-j.By), r.written().Add(-j.By)
		if time.Since(r.Renewed) > keepRecords {
			err = errors.Join(err, flow.Forget(ctx, prefix+id))
		} else {
			err = errors.Join(err, flow.Save(ctx, prefix+id, r, keepRecords))
		}
	}
	return delivery.Report{Quiet: true}, err
}

func TestAnItemStaysDeliveredWhileAFeedCarriesIt(t *testing.T) {
	r := withoutModel(t)
	r.Flows[0].Commands = append(r.Flows[0].Commands, flow.Flow{Name: "age", Role: flow.Instant, New: newJob[ageJob]})
	r.wantDigest(from(r.feed("a", item("Storm closes harbour bridge"), item("Brief"))), "Storm closes harbour bridge", "Brief")
	both := from(r.feed("a", item("Storm closes harbour bridge")), r.feed("b", item("Harbour bridge closed by storm")))
	r.wantDigest(both)
	for range 3 {
		r.Run(0, "age", "--by", "100d")
		r.wantDigest(both)
	}
	r.wantDigest(from(r.feed("a", item("Brief"))), "Brief")
}

func TestAStoryIsNotLostToOneThatSoundsLikeIt(t *testing.T) {
	r := withoutModel(t)
	const deal = "Acme will pay two billion in cash for the maker of valves."
	r.wantDigest(from(
		r.feed("a", item("Council passes harbour parking plan"), item("Acme buys Widget Works", described(deal)), item("Critical security flaw found")),
		r.feed("b", item("Critical security flaw found in loom")),
	), "Critical security flaw found", "Council passes harbour parking plan", "Acme buys Widget Works")
	r.wantDigest(from(
		r.feed("c", item("Council rejects harbour parking plan"), item("Acme acquires Widget Works", described(deal)), item("Critical security flaw found in kiln")),
	), "Council rejects harbour parking plan", "Critical security flaw found in kiln")
}

func TestANewItemAtAUsedLink(t *testing.T) {
	r := withoutModel(t)
	status, compare := link("https://example.org/status"), "https://example.org/compare?ref="
	for _, step := range []struct {
		title string
		extra []string
		isNew bool
	}{
		{"Database outage", []string{status, guid("inc-1")}, true},
		{"Login broken", []string{status, guid("inc-2")}, true},
		{"Login broken", []string{status, guid("inc-2b"), described("We are looking.")}, false},
		{"Login mended", []string{status, guid("inc-2b")}, false},
		{"Login mended", []string{status, guid("inc-2c"), described("All is well.")}, false},
		{"Database outage", []string{status, guid("inc-3"), described("Again."), aged(time.Hour)}, true},
		{"Changes", []string{link(compare + "v1.0")}, true},
		{"Changes", []string{link(compare + "v2.0")}, true},
		{"On main", []string{link(compare + "main")}, true},
		{"On main, edited", []string{link(compare + "main")}, false},
		{"On next", []string{link(compare + "next")}, true},
		{"Soup", []string{link("https://example.org/menu"), described("Leek."), aged(day)}, true},
		{"Stew", []string{link("https://example.org/menu"), described("Bean."), aged(time.Hour)}, true},
	} {
		var want []string
		if step.isNew {
			want = []string{step.title}
		}
		r.wantDigest(from(r.feed("a", item(step.title, step.extra...))), want...)
	}
}

func TestASchedulesSinceReachesBackToTheRunThatFailed(t *testing.T) {
	now := time.Date(2020, 6, 10, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		scheduled bool
		failing   time.Time
		wantDays  int
	}{{true, now.AddDate(0, 0, -2), 3}, {true, time.Time{}, 1}, {false, now.AddDate(0, 0, -2), 1}} {
		s := filter{now: now, scheduled: c.scheduled, health: map[string]health{"f": {Failing: c.failing}}}
		s.Since = flow.Period(day)
		if got := s.oldest("f", nil); !got.Equal(now.AddDate(0, 0, -c.wantDays)) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestASecondListingIsNotDeliveredLater(t *testing.T) {
	r := withoutModel(t)
	const title = "Storm closes harbour bridge"
	early, late := aged(5*time.Hour), aged(time.Hour)
	at := func(path, date string) string {
		return item(title, link("https://example.org/"+path), described("It stays shut until Friday."), date)
	}
	r.wantDigest(from(r.feed("a", at("news/1", early), at("local/1", early))), title)
	r.wantDigest(from(r.feed("a", at("top/1", late), at("news/1", early))))
	r.wantDigest(from(r.feed("a", at("moved/1", early))))
}
