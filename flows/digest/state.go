package digest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/digest/internal/story"
)

const day = 24 * time.Hour

const (
	// A record lasts for keepRecords after a feed last carried its story. It is
	// written again only every renewRecords, to keep most runs from writing.
	keepRecords  = 180 * day
	renewRecords = 30 * day
	keepVotes    = 365 * day
	keepPassed   = 30 * day
	// Triage passes over hundreds of stories a run, and by their titles alone.
	keepUnwanted = window

	// otherTitles is how many of a story's further titles its record keeps.
	otherTitles = 4
)

// state names what one digest remembers. Keys hold a story.Key in place of an
// address, which may have a password in it.
type state struct{ digest string }

func (s state) prefix(kind string) string { return kind + "/" + s.digest + "/" }

func (s state) subscriptions() string { return s.prefix("subscription") } // by feed
func (s state) firstReads() string    { return s.prefix("first-read") }   // by feed
func (s state) records() string       { return s.prefix("record") }       // by story
func (s state) passed() string        { return s.prefix("passed") }       // by story
func (s state) warnings() string      { return s.prefix("warning") }      // by feed
func (s state) votes() string         { return s.prefix("vote") }         // by story

// A subscription is a feed that `feeds add` added.
type subscription struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	// Typed is the address that led to URL, such as the site's home page.
	Typed string `json:"typed,omitempty"`
}

// A record says that a story must not be offered again.
type record struct {
	Keys  []string              `json:"keys"`
	Marks map[string]story.Mark `json:"marks,omitempty"`
	// Title is empty in the record of a repeat, which is known by its keys alone.
	Title     string    `json:"title,omitempty"`
	Others    []string  `json:"others,omitempty"`
	Summary   string    `json:"summary,omitempty"`
	Feed      string    `json:"feed,omitempty"`
	Sources   int       `json:"sources,omitempty"`
	Published time.Time `json:"published,omitzero"`
	Recorded  time.Time `json:"recorded"`
	Renewed   time.Time `json:"renewed,omitzero"`
}

func (r record) written() time.Time { return cmp.Or(r.Renewed, r.Recorded) }

// A pass says that triage or the curator left a story off a page that was not full. The
// story remains a candidate.
type pass struct {
	Keys  []string              `json:"keys"`
	Marks map[string]story.Mark `json:"marks"`
	// Room is the size of that page.
	Room int `json:"room"`
}

// lastRun is when the digest last ended well, or zero.
func (s state) lastRun(ctx context.Context) (time.Time, error) {
	last, err := flow.Load[time.Time](ctx, s.prefix("last-run"))
	return last["at"], err
}

// record takes effect with the run's result, so a run that fails loses nothing.
func (p plan) record(ctx context.Context, found collection, chosen choice, now time.Time) error {
	errs := []error{flow.Save(ctx, p.state.prefix("last-run")+"at", now, 0)}
	for _, e := range chosen.entries {
		errs = append(errs, flow.Save(ctx, p.state.records()+e.story.ID(), newRecord(e.story, now), keepRecords))
	}
	passOver := func(s story.Story, keep time.Duration) {
		errs = append(errs, flow.Save(ctx, p.state.passed()+s.ID(), pass{s.Keys(), s.Marks(), p.MaxItems}, keep))
	}
	for _, i := range chosen.passed {
		if i < found.Fresh { // the others have a pass with as much room, or more
			passOver(chosen.shortlist[i], keepPassed)
		}
	}
	for _, s := range chosen.unwanted {
		passOver(s, keepUnwanted)
	}
	for _, key := range found.Overdue {
		errs = append(errs, flow.Save(ctx, p.state.warnings()+key, now, remindAfter))
	}
	return errors.Join(errs...)
}

func newRecord(told story.Story, now time.Time) record {
	lead := told[0]
	r := record{
		Keys: told.Keys(), Marks: told.Marks(), Title: lead.BareTitle(), Summary: lead.Summary,
		Feed: lead.Feed, Sources: len(told.Sources()), Published: lead.Published, Recorded: now,
	}
	for _, other := range told[1:] {
		if title := other.BareTitle(); title != r.Title && len(r.Others) < otherTitles && !slices.Contains(r.Others, title) {
			r.Others = append(r.Others, title)
		}
	}
	return r
}
