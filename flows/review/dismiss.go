package review

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
)

func dismissals(key string) string { return "dismissed/" + key + "/" }

// A reason is a maintainer's own words on a finding.
type reason struct {
	File, Title, Words string
	At                 time.Time
}

func reasons(key string) string { return "reasons/" + key + "/" }

func saveDismissal(ctx context.Context, key string, f finding, words string) error {
	now, err := flow.Now(ctx)
	return errors.Join(err, flow.Save(ctx, dismissals(key)+f.ID, f.Severity, 0), flow.Vote(ctx, f.ID, false),
		flow.Save(ctx, reasons(key)+f.ID, reason{f.File, f.Title, words, now}, 0))
}

// loadReasons returns the latest that fit, a line each.
func loadReasons(ctx context.Context, key string) (text string, err error) {
	const mostBytes = 3000
	stored, err := flow.Load[reason](ctx, reasons(key))
	for _, r := range slices.SortedFunc(maps.Values(stored), func(a, b reason) int { return b.At.Compare(a.At) }) {
		if line := oneLine(fmt.Sprintf("- %s (%s): %s", r.Title, r.File, r.Words)) + "\n"; len(text)+len(line) <= mostBytes {
			text += line
		}
	}
	return text, err
}

type dismissJob struct {
	Key      string   `arg:"REPOSITORY"`
	Finding  string   `arg:"FINDING"`
	Severity severity `arg:"SEVERITY"`
}

func (j *dismissJob) Run(ctx context.Context) (delivery.Report, error) {
	button := delivery.Button{Flow: "review-dismiss", Args: []string{j.Key, j.Finding, string(j.Severity)}}
	pulls, err := flow.Load[pull](ctx, "pulls/"+j.Key+"/")
	for _, number := range slices.Sorted(maps.Keys(pulls)) {
		if p := pulls[number]; p.Posted && slices.ContainsFunc(p.Draft.Findings, func(f finding) bool { return f.ID == j.Finding }) {
			err = errors.Join(err, flow.Queue(ctx, "review-update", "--", p.Draft.PR.URL))
		}
	}
	return delivery.Report{Title: "Dismissed. Later reviews leave it out.", Quiet: true},
		errors.Join(err, flow.Save(ctx, dismissals(j.Key)+j.Finding, j.Severity, 0), flow.Vote(ctx, j.Finding, false), flow.ChooseButton(ctx, button))
}
