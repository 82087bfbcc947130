package main

import (
	"encoding/json"
	"fmt"
	"slices"

	"aiflow/evals/internal/harness"
)

// The gate's measures.
const (
	recall      = "recall"
	precision   = "precision"
	falseAlarms = "clean changes with a serious finding"
)

// widestQuote is the most lines that a finding can point at. A longer quote
// stands for its first line, or quoting a whole function would always hit.
const widestQuote = 5

type finding struct {
	File     string `json:"file"`
	Line     int    `json:"line"`
	EndLine  int    `json:"end_line"`
	Severity string `json:"severity"`
	Category string `json:"category"`
	Title    string `json:"title"`
}

func (f finding) serious() bool { return f.Severity == "blocker" || f.Severity == "major" }

func (b bug) foundBy(f finding) bool {
	last := f.Line
	if f.EndLine > f.Line && f.EndLine-f.Line < widestQuote {
		last = f.EndLine
	}
	return slices.Contains(b.Kinds, f.Category) && slices.ContainsFunc(b.places, func(p place) bool {
		return p.file == f.File && p.first <= last && f.Line <= p.last
	})
}

// The zero coverage is that of a file which went unread.
type coverage struct {
	Reviewed bool `json:"reviewed"`
	Skipped  bool `json:"skipped"`
}

// Grade gives each bug at most one finding. Every other finding is noise,
// however mild: if some were free, flagging everything mildly would pass.
func (c *change) Grade(result json.RawMessage) (harness.Score, error) {
	var review struct {
		Verdict  string     `json:"verdict"`
		Findings []finding  `json:"findings"`
		Files    []coverage `json:"files"`
	}
	if err := json.Unmarshal(result, &review); err != nil {
		return harness.Score{}, fmt.Errorf("read the review: %w", err)
	}
	// A model that read everything, and misquoted it, has given a poor answer and not none.
	misquoted := review.Verdict == "incomplete" && len(review.Files) > 0 && !slices.Contains(review.Files, coverage{})
	if !misquoted && !slices.Contains([]string{"approve", "comment", "request_changes"}, review.Verdict) {
		return harness.Score{}, fmt.Errorf("the verdict is %q", review.Verdict)
	}

	var faults []string
	noise := slices.Clone(review.Findings)
	for _, b := range c.Bugs {
		if i := slices.IndexFunc(noise, b.foundBy); i >= 0 {
			noise = slices.Delete(noise, i, i+1)
		} else {
			faults = append(faults, "missed: "+b.What)
		}
	}
	for _, f := range noise {
		faults = append(faults, fmt.Sprintf("noise: %s:%d %s %s: %s", f.File, f.Line, f.Severity, f.Category, f.Title))
	}
	hits := len(review.Findings) - len(noise)
	return harness.Score{Counts: c.counts(hits, len(review.Findings), slices.ContainsFunc(noise, finding.serious)), Faults: faults}, nil
}

// Forfeit counts every bug as missed, and a clean change as a false alarm.
func (c *change) Forfeit() harness.Counts { return c.counts(0, 0, true) }

func (c *change) counts(hits, findings int, alarmed bool) harness.Counts {
	counts := harness.Counts{
		recall:    {Count: hits, Of: len(c.Bugs)},
		precision: {Count: hits, Of: findings},
	}
	if len(c.Bugs) == 0 {
		counts[falseAlarms] = harness.Once(alarmed)
	}
	return counts
}
