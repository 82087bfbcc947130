package review

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/flows/internal/lint"
	"aiflow/flows/review/internal/change"
)

const mostLintShown = 20

// lint adds what the linters say of the lines that the change added.
func (env testEnv) lint(ctx context.Context, c change.Change, r *result) {
	flow.Progress(ctx, "running the linters")
	report, err := withSnapshot(ctx, env, "lint", env.tree, func(ctx context.Context) (lint.Report, error) {
		report, err := lint.Run(ctx, env.repo, env.tree)
		added := addedLines(c)
		report.Findings = slices.DeleteFunc(report.Findings, func(f lint.Finding) bool { return !added[f.File][f.Line] })
		for i, f := range report.Findings {
			report.Findings[i].Message = guard.Mask(f.Message)
		}
		for i, fault := range report.Missing {
			report.Missing[i] = guard.Mask(fault)
		}
		return report, err
	})
	if err != nil {
		r.notes = append(r.notes, "No linter could run: "+err.Error())
		return
	}
	r.Lint = &report
	for _, fault := range report.Missing {
		r.notes = append(r.notes, "Could not run "+fault)
	}
	if hidden := len(report.Findings) - mostLintShown; hidden > 0 {
		r.notes = append(r.notes, english.Plural(hidden, "more linter finding is", "more linter findings are")+" in --json.")
	}
	if len(report.Linters) > 0 {
		r.checks = append(r.checks, fmt.Sprintf("%d from %s on changed lines", len(report.Findings), strings.Join(report.Linters, ", ")))
	} else if len(report.Missing) == 0 {
		r.checks = append(r.checks, "no linter is configured")
	}
}

func addedLines(c change.Change) map[string]map[int]bool {
	added := map[string]map[int]bool{}
	for _, file := range c.Files {
		added[file.Path] = map[int]bool{}
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				added[file.Path][line.New] = line.Op == "+"
			}
		}
	}
	return added
}

// linted returns the linters' findings in the form of the others. They have no say in the verdict.
func (r result) linted() (findings []finding) {
	if r.Lint == nil {
		return nil
	}
	for _, f := range r.Lint.Findings {
		findings = append(findings, finding{
			claim:   claim{File: f.File, Line: f.Line, Severity: info, Category: "style", Title: f.Linter, Failure: f.Message},
			EndLine: f.Line, ID: digest(f.Linter, f.File, f.Message),
		})
	}
	return findings
}

func (r result) lintItems(c change.Change) (items []delivery.Item) {
	linted := r.linted()
	for _, f := range linted[:min(len(linted), mostLintShown)] {
		items = append(items, delivery.Item{Title: f.Title, Source: fmt.Sprintf("%s:%d", f.File, f.Line), Summary: f.Failure, Buttons: f.fixButton(c)})
	}
	return items
}
