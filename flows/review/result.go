package review

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/flows/internal/lint"
	"aiflow/flows/review/internal/change"
)

type verdict string

const (
	approve         verdict = "approve"
	comment         verdict = "comment"
	requestChanges  verdict = "request_changes"
	incomplete      verdict = "incomplete"
	nothingToReview verdict = "nothing_to_review"
)

func (v verdict) String() string { return strings.ReplaceAll(string(v), "_", " ") }

// A result is the review, as --json prints it.
type result struct {
	// Summary is a model's words on the change and its risk.
	Summary  string    `json:"summary"`
	Verdict  verdict   `json:"verdict"`
	Findings []finding `json:"findings"`
	// Fixed is the findings of the last review of a pull request that no longer hold.
	Fixed    []finding `json:"fixed,omitempty"`
	Files    []covered `json:"files"`
	Refuted  []refuted `json:"refuted"`
	Dropped  []dropped `json:"dropped"`
	DiffOnly bool      `json:"diff_only"`
	// Lint is set with --prove, and has only the findings on changed lines.
	Lint *lint.Report `json:"lint,omitempty"`

	notes, checks []string
}

// covered says what became of one changed file.
type covered struct {
	Path     string `json:"path"`
	Reviewed bool   `json:"reviewed"`
	Reason   string `json:"reason"`
	// Skipped tells a file with nothing to review from one that went unread.
	Skipped bool `json:"skipped,omitempty"`
}

func (c covered) unread() bool { return !c.Reviewed && !c.Skipped }

func conclude(c change.Change, p plan, e examination, dismissed map[string]severity) result {
	const mostSummaries = 3 // of the riskiest batches
	r := result{
		Summary: strings.Join(e.summaries[:min(len(e.summaries), mostSummaries)], "\n\n"), Files: []covered{}, Refuted: append([]refuted{}, e.refuted...),
		Dropped: append([]dropped{}, e.dropped...), DiffOnly: c.DiffOnly, notes: slices.Concat(c.Notes, p.Notes, e.notes),
	}
	for _, file := range c.Files {
		if p.Mentioned[file.Path] {
			file.Skip = ""
		}
		reason := cmp.Or(file.Skip, file.Unread, p.Unread[file.Path], e.unread[file.Path])
		r.Files = append(r.Files, covered{Path: file.Path, Reviewed: reason == "", Reason: reason, Skipped: file.Skip != ""})
	}
	secrets, waived := secretFindings(c)
	all := slices.Concat(secrets, e.standing)
	merged := merge(all)
	r.Findings, r.Fixed = e.earlier.carry(merged, e.fixed, r.Files, c.Partial)
	remove := func(is func(finding) bool) int {
		before := len(r.Findings)
		r.Findings = slices.DeleteFunc(r.Findings, is)
		return before - len(r.Findings)
	}
	r.checks = []string{fmt.Sprintf("%d of %s reviewed", r.reviewed(), english.Plural(len(r.Files), "file", ""))}
	for _, count := range []struct {
		n          int
		noun, fate string
	}{
		{len(e.dropped), "finding", "dropped for quoting no real line"}, {e.moved, "line number", "corrected"},
		{len(e.refuted), "finding", "refuted"}, {len(all) - len(merged), "duplicate", "merged"},
		{remove(func(f finding) bool { return f.among(dismissed) }), "finding", "dismissed before"},
		{remove(func(f finding) bool { return f.Severity.rank() < severity(c.Rules.MinSeverity).rank() }), "finding", "below " + c.Rules.MinSeverity},
		{waived, "secret", "waived"}, {len(r.Fixed), "earlier finding", "closed"},
	} {
		if count.n > 0 {
			r.checks = append(r.checks, english.Plural(count.n, count.noun, "")+" "+count.fate)
		}
	}
	r.decide()
	return r
}

// decide sorts the findings and derives the verdict.
func (r *result) decide() {
	r.Findings = append([]finding{}, slices.SortedStableFunc(slices.Values(r.Findings), worstFirst)...)
	switch {
	case slices.ContainsFunc(r.Files, covered.unread), slices.ContainsFunc(r.Dropped, r.affectsVerdict):
		r.Verdict = incomplete
	case r.has(major):
		r.Verdict = requestChanges
	case r.has(info):
		r.Verdict = comment
	case r.reviewed() == 0:
		r.Verdict = nothingToReview
	default:
		r.Verdict = approve
	}
}

func (r result) reviewed() (files int) {
	for _, file := range r.Files {
		if file.Reviewed {
			files++
		}
	}
	return files
}

// affectsVerdict says whether the verdict would be another if a dropped claim were true.
func (r result) affectsVerdict(d dropped) bool {
	return !r.has(info) || d.Severity.serious() && !r.has(major)
}

// has says whether a finding that the change has brought is at least this severe.
func (r result) has(least severity) bool {
	return slices.ContainsFunc(r.Findings, func(f finding) bool { return !f.ThereBefore && f.Severity.rank() >= least.rank() })
}

func (r result) fails(on severity) bool { return on != "" && (r.Verdict == incomplete || r.has(on)) }

func (r result) report(c change.Change, key string) delivery.Report {
	report := delivery.Report{
		Title: fmt.Sprintf("Review of %s: %s", c.Title, r.Verdict), Result: r.forPrograms(),
		Markdown: paragraphs(r.Summary, delivery.Escape), Notes: slices.Concat(r.coverage(), r.notes), Checks: r.checks,
	}
	for _, f := range r.Fixed {
		report.Notes = append(report.Notes, fmt.Sprintf("No longer open: %s (%s)", f.Title, f.File))
	}
	if c.Partial {
		report.Notes = append(report.Notes, "Only what has changed since the last review was read.")
	}
	if len(r.Files) == 0 {
		report.Title, report.Quiet, report.Checks = "Nothing to review in "+c.Title, true, nil
	}
	for i, f := range r.Findings {
		item := delivery.Item{
			ID:      f.ID,
			Title:   f.label() + ": " + f.Title,
			Source:  fmt.Sprintf("%s:%d · %s", f.File, f.Line, f.Category),
			Code:    f.code(),
			Summary: f.Failure, Remark: strings.TrimSuffix("Fix: "+f.Fix, "Fix: "),
			Buttons: append(f.fixButton(c), delivery.Button{Label: "Dismiss", Flow: "review-dismiss", Args: []string{key, f.ID, string(f.Severity)}}),
		}
		if f.Proof != nil {
			item.Summary += "\n" + f.Proof.String()
		}
		if f.Proof != nil && f.Proof.Source != "" {
			report.Files = append(report.Files, delivery.File{Name: fmt.Sprintf("%d-%s", i+1, path.Base(f.Proof.File)), Data: []byte(f.Proof.Source)})
		}
		report.Items = append(report.Items, item)
	}
	report.Items = append(report.Items, r.lintItems(c)...)
	return report
}

// forPrograms sets the addresses in the findings as code, since a program may post them where chat's rule does not hold.
func (r result) forPrograms() result {
	r.Summary, r.Findings, r.Fixed = guard.Inert(r.Summary), slices.Clone(r.Findings), slices.Clone(r.Fixed)
	for _, list := range [][]finding{r.Findings, r.Fixed} {
		for i := range list {
			f := &list[i]
			f.Title, f.Failure, f.Fix = guard.Inert(f.Title), guard.Inert(f.Failure), guard.Inert(f.Fix)
		}
	}
	return r
}

func paragraphs(text string, escape func(string) string) string {
	parts := strings.Split(text, "\n\n")
	for i, part := range parts {
		parts[i] = escape(part)
	}
	return strings.Join(parts, "\n\n")
}

func (f finding) label() string {
	if f.ThereBefore {
		return string(f.Severity) + ", there before"
	}
	return string(f.Severity)
}

// code is the quote, under what the change removed there.
func (f finding) code() string {
	if f.Removed == "" {
		return f.Quote
	}
	return "-" + strings.ReplaceAll(f.Removed, "\n", "\n-") + "\n " + f.Quote
}

// coverage names every file that was not reviewed, and when some went unread,
// the others too. Then it lists the dropped claims.
func (r result) coverage() []string {
	var fates []string
	paths := map[string][]string{}
	for _, file := range r.Files {
		fate := "Not read, as " + file.Reason
		if file.Skipped {
			fate = "Skipped (" + file.Reason + ")"
		} else if file.Reviewed {
			fate = "Reviewed"
		}
		if paths[fate] == nil && (!file.Reviewed || r.Verdict == incomplete) {
			fates = append(fates, fate)
		}
		paths[fate] = append(paths[fate], file.Path)
	}
	slices.Sort(fates)
	for i, fate := range fates {
		fates[i] += ": " + strings.Join(paths[fate], ", ")
	}
	for _, d := range r.Dropped {
		line := fmt.Sprintf("Dropped, as it quotes no real line: %s: %s (%s:%d)", d.Severity, oneLine(d.Title), oneLine(d.File), d.Line)
		if !slices.Contains(fates, line) {
			fates = append(fates, line)
		}
	}
	return fates
}
