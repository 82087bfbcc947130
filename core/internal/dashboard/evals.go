package dashboard

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"aiflow/core/internal/eval"
	"aiflow/core/internal/store"
)

const comparisonsShown = 10

type evalsPage struct {
	frame
	Comparisons []comparison
}

type comparison struct {
	eval.Comparison
	Run runRow
}

// A measure is one of a comparison's, for today's setting and then the candidate.
type measure struct {
	Name  string
	Sides [2]reading
}

type reading struct {
	Label string
	Share float64
}

func readingOf(s eval.Share) reading {
	return reading{s.String(), float64(s.Count) / float64(max(s.Of, 1))}
}

// Measures leaves out those with nothing to count.
func (c comparison) Measures() (measures []measure) {
	shares := func(name string, today, candidate eval.Share) {
		if today.Of+candidate.Of > 0 {
			measures = append(measures, measure{name, [2]reading{readingOf(today), readingOf(candidate)}})
		}
	}
	amounts := func(name string, today, candidate float64, word func(float64) string) {
		most := cmp.Or(max(today, candidate), 1)
		measures = append(measures, measure{name, [2]reading{{word(today), today / most}, {word(candidate), candidate / most}}})
	}
	a, b := c.Today, c.Candidate
	shares("Your labels agreed with", a.Labels, b.Labels)
	shares("Answers that passed their checks", a.Checks, b.Checks)
	today, candidate := c.Preferred()
	shares("Preferred by the judge", today, candidate)
	if a.CostUSD != nil && b.CostUSD != nil {
		amounts("Cost", *a.CostUSD, *b.CostUSD, dollars.word)
	}
	amounts("Tokens", float64(a.Tokens), float64(b.Tokens), tokens.word)
	amounts("Time in model calls", a.Seconds, b.Seconds, func(seconds float64) string { return fmt.Sprintf("%.1fs", seconds) })
	return measures
}

func (s *site) evalsPage(w http.ResponseWriter, _ *http.Request) error {
	p := &evalsPage{frame: frame{Title: "Evals", Section: "/evals"}}
	for _, name := range []string{"eval", "eval run"} {
		runs, err := s.db.Browse(store.Filter{Flow: name, Status: store.Done}, comparisonsShown)
		if err != nil {
			return err
		}
		for _, run := range runs {
			// One that has been pruned has no result.
			if c := (comparison{Run: s.row(run)}); json.Unmarshal([]byte(run.Result), &c.Comparison) == nil {
				p.Comparisons = append(p.Comparisons, c)
			}
		}
	}
	slices.SortFunc(p.Comparisons, func(a, b comparison) int { return cmp.Compare(b.Run.Created, a.Run.Created) })
	p.Comparisons = p.Comparisons[:min(len(p.Comparisons), comparisonsShown)]
	return s.show(w, http.StatusOK, "evals", p)
}
