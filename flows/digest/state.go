package digest

import (
	"cmp"
	"context"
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
	keepHealth   = 90 * day

	healthPrefix = "health/"
)

// state names what one digest remembers. Keys hold a story.Key in place of an
// address, which may have a password in it.
type state struct{ digest string }

func (s state) prefix(kind string) string { return kind + "/" + s.digest + "/" }

func (s state) subscriptions() string { return s.prefix("subscription") } // by feed
func (s state) firstReads() string    { return s.prefix("first-read") }   // by feed
func (s state) records() string       { return s.prefix("record") }       // by story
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
	Keys []string `json:"keys"`
	// Title is empty in the record of a repeat, which is known by its keys alone.
	Title     string    `json:"title,omitempty"`
	Feed      string    `json:"feed,omitempty"`
	Sources   int       `json:"sources,omitempty"`
	Published time.Time `json:"published,omitzero"`
	Recorded  time.Time `json:"recorded"`
	Renewed   time.Time `json:"renewed,omitzero"`
}

func (r record) written() time.Time { return cmp.Or(r.Renewed, r.Recorded) }

// health is what the latest reading of a feed showed, whoever read it.
type health struct {
	Title string    `json:"title,omitempty"`
	Items int       `json:"items,omitempty"`
	Error string    `json:"error,omitempty"`
	Good  time.Time `json:"good,omitzero"`
}

// lastRun is when the digest last ended well, or zero.
func (s state) lastRun(ctx context.Context) (time.Time, error) {
	last, err := flow.Load[time.Time](ctx, s.prefix("last-run"))
	return last["at"], err
}

// record takes effect with the run's result, so a run that fails loses nothing.
func (s state) record(ctx context.Context, stories []story.Story, now time.Time) error {
	for _, told := range stories {
		lead := told[0]
		r := record{Keys: told.Keys(), Title: lead.Title, Feed: lead.Feed, Sources: len(told.Sources()), Published: lead.Published, Recorded: now}
		if err := flow.Save(ctx, s.records()+told.ID(), r, keepRecords); err != nil {
			return err
		}
	}
	return flow.Save(ctx, s.prefix("last-run")+"at", now, 0)
}

// saveHealth writes at once, since it matters most when the run then fails.
func saveHealth(ctx context.Context, statuses []status, now time.Time) error {
	before, err := flow.Load[health](ctx, healthPrefix)
	if err != nil {
		return err
	}
	after := make(map[string]health, len(statuses))
	for _, s := range statuses {
		h := health{Title: s.name, Items: s.items, Good: now}
		if s.err != nil {
			h = before[s.key]
			h.Error = s.err.Error()
		}
		after[healthPrefix+s.key] = h
	}
	return flow.SaveNow(ctx, after, keepHealth)
}
