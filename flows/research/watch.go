package research

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/internal/cite"
)

const (
	// keepPages outlasts a yearly schedule.
	keepPages = 400 * 24 * time.Hour
	// Past maxWatchBytes, the pages that were read longest ago are forgotten.
	maxWatchBytes = 4 << 20
	// remindAfter is a week, less the hours by which a weekly run may come early.
	remindAfter = 7*24*time.Hour - 2*time.Hour
)

// A watch is what the runs of one question with --only-changes have read. News is
// a checked note whose quote is in none of that, however a model words or picks
// it. A nil watch has no past and records nothing.
type watch struct {
	prefix string
	// records are by source id, and before holds their pages.
	records map[string]record
	before  *cite.Sources
	// told, stored under toldPrefix, is when the owner last heard of each lasting fault.
	told       map[string]time.Time
	toldPrefix string
}

// A record has each text that an address gave in the last run that read it.
type record struct {
	Pages []cite.Page `json:"pages"`
	Read  time.Time   `json:"read"`
}

func watchKey(question string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(strings.ToLower(strings.TrimRight(question, "?. \n"))), " ")))
	return hex.EncodeToString(sum[:8])
}

func loadWatch(ctx context.Context, question string) (*watch, error) {
	w := &watch{prefix: "watch/" + watchKey(question) + "/", before: cite.NewSources()}
	w.toldPrefix = "told/" + watchKey(question) + "/"
	var err error
	if w.told, err = flow.Load[time.Time](ctx, w.toldPrefix); err != nil {
		return nil, err
	}
	w.records, err = flow.Load[record](ctx, w.prefix)
	for _, r := range w.records {
		w.before.Store(r.Pages)
	}
	return w, err
}

func (w *watch) hasPast() bool { return w != nil && len(w.records) > 0 }

func (w *watch) news(notes []cite.Note) []cite.Note {
	if w == nil {
		return notes
	}
	return slices.DeleteFunc(slices.Clone(notes), func(n cite.Note) bool { return w.before.Holds(n.Quote) })
}

// remind says whether any fault is new, or was last told a week ago. One that has
// ended is forgotten, so that it is news if it comes back.
func (w *watch) remind(ctx context.Context, faults []string, now time.Time) (due bool, err error) {
	if w == nil {
		return false, nil
	}
	for fault := range w.told {
		if !slices.Contains(faults, fault) {
			err = errors.Join(err, flow.Forget(ctx, w.toldPrefix+fault))
		}
	}
	if !w.due(faults, now) {
		return false, err
	}
	for _, fault := range faults {
		err = errors.Join(err, flow.Save(ctx, w.toldPrefix+fault, now, keepPages))
	}
	return true, err
}

func (w *watch) due(faults []string, now time.Time) bool {
	return slices.ContainsFunc(faults, func(fault string) bool { return now.Sub(w.told[fault]) >= remindAfter })
}

// changes shows a scout the lines that known pages have gained, which it might
// otherwise pass over for the facts that it chose last time.
func (w *watch) changes(sources *cite.Sources, query string, limit int) []string {
	if w == nil {
		return nil
	}
	var shown []string
	for _, page := range sources.Pages() {
		id := cite.ID(page.URL)
		known := map[string]bool{}
		for _, old := range w.records[id].Pages {
			for line := range strings.Lines(old.Text + "\n") {
				known[line] = true
			}
		}
		added := slices.DeleteFunc(slices.Collect(strings.Lines(page.Text+"\n")), func(line string) bool { return known[line] })
		if text := strings.TrimSpace(strings.Join(added, "")); text != "" && len(known) > 0 && limit >= minChangeBytes {
			text = cite.Excerpt(text, query, limit)
			shown, limit = append(shown, "["+id+"] has gained these lines since the last run. Note them first, if they bear on the question:\n"+text), limit-len(text)
		}
	}
	return shown
}

// minChangeBytes has room for one passage.
const minChangeBytes = 700

// record takes effect with the run's result. It leaves out the pages of a lookup
// that lost all its notes, so that their news is still news next time.
func (w *watch) record(ctx context.Context, findings []finding, now time.Time) error {
	if w == nil {
		return nil
	}
	seen := cite.NewSources()
	for _, f := range findings {
		if len(f.notes) > 0 || f.dropped == 0 {
			seen.Store(f.pages)
		}
		// A note may come from a page that an earlier round fetched.
		for _, page := range f.sources.Pages() {
			if id := cite.ID(page.URL); slices.ContainsFunc(f.notes, func(n cite.Note) bool { return n.Source == id }) {
				seen.Store([]cite.Page{page})
			}
		}
	}
	fresh := map[string]record{}
	for _, page := range seen.Pages() {
		id := cite.ID(page.URL)
		fresh[id] = record{Pages: append(fresh[id].Pages, page), Read: now}
	}
	for id, r := range fresh {
		if err := flow.Save(ctx, w.prefix+id, r, keepPages); err != nil {
			return err
		}
	}
	return w.forgetOldest(ctx, fresh)
}

func (w *watch) forgetOldest(ctx context.Context, fresh map[string]record) error {
	newestFirst := slices.SortedFunc(maps.Keys(w.records), func(a, b string) int {
		return cmp.Or(w.records[b].Read.Compare(w.records[a].Read), strings.Compare(a, b))
	})
	room := maxWatchBytes
	for _, id := range newestFirst {
		if _, renewed := fresh[id]; renewed {
			continue
		}
		for _, page := range w.records[id].Pages {
			room -= len(page.Text)
		}
		if room < 0 {
			if err := flow.Forget(ctx, w.prefix+id); err != nil {
				return err
			}
		}
	}
	return nil
}
