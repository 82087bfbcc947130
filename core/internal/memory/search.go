// Package memory is `aiflow search` and `aiflow forget`.
//
// The store remembers a run's items or its answer in the transaction that ends the run, from the
// masked report. A search lists the newest entries that have every word. If there is none, it lists
// those with the rarest of the words, and says so.
package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const maxWords, maxBytes, maxLimit = 32, 1000, 100

// Flow returns the commands.
func Flow() flow.Flow {
	return flow.Flow{
		Name: "search", Role: flow.Instant, New: func() flow.Job { return &searchJob{Limit: 10} },
		Help: `Find items, answers and links that you were sent before, by keywords. --since and --before take "last week", 3d or a date`,
		Commands: []flow.Flow{
			{Name: "forget", Help: "Remove an entry that search found, by its id or link", Role: flow.Instant, New: func() flow.Job { return &forgetJob{} }},
		},
	}
}

// An Entry is a memory as --json prints it.
type Entry struct {
	ID      string    `json:"id"`
	At      time.Time `json:"at"`
	Flow    string    `json:"flow"`
	RunID   string    `json:"run_id"`
	Title   string    `json:"title"`
	URL     string    `json:"url,omitempty"`
	Source  string    `json:"source,omitempty"`
	Summary string    `json:"summary,omitempty"`
}

func entryOf(m store.Memory, zone *time.Location) Entry {
	return Entry{strconv.FormatInt(m.ID, 36), m.Time().In(zone).Truncate(time.Second), m.Flow, m.RunID, m.Title, m.URL, m.Source, m.Summary}
}

type searchJob struct {
	Words  string `arg:"WORDS,optional" help:"what the title, link or text has; without any, the latest entries"`
	Since  string `flag:"since" help:"from then on: today, yesterday, this or last week, month or year, 3d, or 2027-03-01"`
	Before string `flag:"before" help:"up to then, in the same forms"`
	Limit  int    `flag:"limit" help:"most entries to list"`
}

func (j *searchJob) Validate() error {
	_, err := j.search(time.Now())
	return err
}

func (j *searchJob) search(now time.Time) (s store.Search, err error) {
	if len(j.Words) <= maxBytes {
		s.Words = store.SearchWords(j.Words)
	}
	switch {
	case len(j.Words) > maxBytes || len(s.Words) > maxWords:
		return s, fmt.Errorf("a search may have %d words and %d bytes: give the few that matter", maxWords, maxBytes)
	case len(s.Words) == 0 && strings.TrimSpace(j.Words) != "":
		return s, errors.New("there is no letter or digit to search for")
	case j.Limit < 1 || j.Limit > maxLimit:
		return s, fmt.Errorf("--limit must be from 1 to %d", maxLimit)
	}
	if s.Since, err = startOf(j.Since, now); err != nil {
		return s, fmt.Errorf("--since: %w", err)
	}
	if s.Before, err = startOf(j.Before, now); err != nil {
		return s, fmt.Errorf("--before: %w", err)
	}
	s.Limit = j.Limit + 1 // to learn whether there are more
	return s, nil
}

func (j *searchJob) Run(ctx context.Context) (delivery.Report, error) {
	run := scope.From(ctx)
	now := time.Now().In(run.Config.Zone)
	s, err := j.search(now)
	if err != nil {
		return delivery.Report{}, err
	}
	// What is due to be pruned is gone already.
	if kept := now.Add(-time.Duration(run.Config.KeepMemory)); kept.After(s.Since) {
		s.Since = kept
	}
	report := delivery.Report{Transient: true}
	found, err := run.Store.Memories(s)
	if err == nil && len(found) == 0 && len(s.Words) > 1 {
		if found, err = withSome(run.Store.Reader, s); len(found) > 0 {
			report.Notes = []string{"nothing has all of these words, so these entries have some"}
		}
	}
	if len(found) > j.Limit {
		found, report.Checks = found[:j.Limit], []string{"there are more: add a word, --before or --limit"}
	}
	entries := []Entry{}
	for _, m := range found {
		e := entryOf(m, now.Location())
		entries = append(entries, e)
		report.Items = append(report.Items, delivery.Item{
			Title: e.Title, URL: e.URL, Summary: e.Summary,
			Source: fmt.Sprintf("%s · %s · run %s · id %s", cmp.Or(e.Source, e.Flow), e.At.Format("2 Jan 2006"), e.RunID, e.ID),
		})
	}
	report.Title, report.Result = "Found", entries
	if len(entries) == 0 {
		report.Title = "Nothing found"
	}
	report.Title += " since " + s.Since.Format("2 Jan 2006")
	if !s.Before.IsZero() {
		report.Title += " and before " + s.Before.Format("2 Jan 2006")
	}
	return report, err
}

// withSome ranks by the words that an entry has, each weighing less the more entries have it.
func withSome(db store.Reader, s store.Search) ([]store.Memory, error) {
	weights := map[store.Memory]float64{}
	for _, word := range s.Words {
		found, err := db.Memories(store.Search{Words: []string{word}, Since: s.Since, Before: s.Before, Limit: maxLimit})
		if err != nil {
			return nil, err
		}
		for _, m := range found {
			weights[m] += 1 / float64(len(found))
		}
	}
	return slices.SortedFunc(maps.Keys(weights), func(a, b store.Memory) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(b.ID, a.ID))
	}), nil
}
