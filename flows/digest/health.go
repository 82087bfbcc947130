package digest

import (
	"cmp"
	"context"
	"time"

	"aiflow/core/flow"
)

const (
	healthPrefix = "health/"
	keepHealth   = 90 * day

	// gracePeriod is how long a fault that may pass goes without a message of its own.
	gracePeriod = day
	// remindAfter is the least time between two such messages about one feed.
	remindAfter = 7 * day
)

// health is what the latest reading of a feed showed, whoever read it.
type health struct {
	Title string    `json:"title,omitempty"`
	Items int       `json:"items,omitempty"`
	Large bool      `json:"large,omitempty"`
	Error string    `json:"error,omitempty"`
	Good  time.Time `json:"good,omitzero"`
	// Failing is the time of the first failure since Good.
	Failing time.Time `json:"failing,omitzero"`
}

// saveHealth writes at once, since it matters most when the run then fails.
func saveHealth(ctx context.Context, before map[string]health, statuses []status, now time.Time) error {
	after := make(map[string]health, len(statuses))
	for _, s := range statuses {
		h := health{Title: s.name, Items: s.items, Large: s.large, Good: now}
		if s.err != nil {
			h = before[s.key]
			h.Error, h.Failing = s.err.Error(), cmp.Or(h.Failing, now)
		}
		after[healthPrefix+s.key] = h
	}
	return flow.SaveNow(ctx, after, keepHealth)
}

// overdue returns the keys of the failed feeds that the owner must hear of, even
// from a digest with nothing new.
func (s state) overdue(ctx context.Context, failed []status, before map[string]health, now time.Time) ([]string, error) {
	warned, err := flow.Load[time.Time](ctx, s.warnings())
	var keys []string
	for _, f := range failed {
		lasting := !f.temporary() || now.Sub(cmp.Or(before[f.key].Failing, now)) > gracePeriod
		if lasting && now.Sub(warned[f.key]) >= remindAfter {
			keys = append(keys, f.key)
		}
	}
	return keys, err
}
