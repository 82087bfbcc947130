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
	Verdict  verdict   `json:"verdict"`
	Findings []finding `json:"findings"`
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
	all := append(secretFindings(c.Secrets), e.standing...)
	merged := merge(all)
	kept := slices.DeleteFunc(slices.Clone(merged), func(f finding) bool { return f.among(dismissed) })
	r := result{
		Verdict: approve, Findings: append([]finding{}, kept...), Files: []covered{}, Refuted: append([]refuted{}, e.refuted...),
		Dropped: append([]dropped{}, e.dropped...), DiffOnly: c.DiffOnly, notes: slices.Concat(c.Notes, p.Notes, e.notes),
	}
	for _, file := range c.Files {
		if p.Mentioned[file.Path] {
			file.Skip = ""
		}
		reason := cmp.Or(file.Skip, file.Unread, p.Unread[file.Path], e.unread[file.Path])
		r.Files = append(r.Files, covered{Path: file.Path, Reviewed: reason == "", Reason: reason, Skipped: file.Skip != ""})
	}
	switch {
	case slices.ContainsFunc(r.Files, covered.unread), slices.ContainsFunc(r.Dropped, r.affectsVerdict):
		r.Verdict = incomplete
	case r.has(major):
		r.Verdict = requestChanges
	case r.has(info):
		r.Verdict = comment
	case r.reviewed() == 0:
		r.Verdict = nothingToReview
	}

	r.checks = []string{fmt.Sprintf("%d of %s reviewed", r.reviewed(), english.Plural(len(r.Files), "file", ""))}
	for _, count := range []struct {
		n          int
		noun, fate string
	}{
		{len(e.dropped), "finding", "dropped for quoting no real line"}, {e.moved, "line number", "corrected"},
		{len(e.refuted), "finding", "refuted"}, {len(all) - len(merged), "duplicate", "merged"},
		{len(merged) - len(kept), "finding", "dismissed before"},
	} {
		if count.n > 0 {
			r.checks = append(r.checks, english.Plural(count.n, count.noun, "")+" "+count.fate)
		}
	}
	return r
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

func secretFindings(secrets []change.Secret) (findings []finding) {
	for _, secret := range secrets {
		f := finding{EndLine: secret.Line, secret: true, claim: claim{
			File: secret.Path, Line: secret.Line, Quote: secret.Masked, Severity: blocker, Category: "security",
			Title:   "A secret is in the change: " + secret.Kind,
			Failure: "Anyone who can read the repository or its history can use it.",
			Fix:     "Revoke it, and read the new one from the environment or a secret store.",
		}}
		f.identify("", secret.Sum)
		findings = append(findings, f)
	}
	return findings
}

// has says whether a finding is at least this severe.
func (r result) has(least severity) bool {
	return slices.ContainsFunc(r.Findings, func(f finding) bool { return f.Severity.rank() >= least.rank() })
}

func (r result) fails(on severity) bool { return on != "" && (r.Verdict == incomplete || r.has(on)) }

func (r result) report(c change.Change, key string) delivery.Report {
	report := delivery.Report{
		Title: fmt.Sprintf("Review of %s: %s", c.Title, r.Verdict), Result: r.forPrograms(),
		Notes: slices.Concat(r.coverage(), r.notes), Checks: r.checks,
	}
	if len(r.Files) == 0 {
		report.Title, report.Quiet, report.Checks = "Nothing to review in "+c.Title, true, nil
	}
	for i, f := range r.Findings {
		item := delivery.Item{
			ID:      f.ID,
			Title:   fmt.Sprintf("%s: %s", f.Severity, f.Title),
			Source:  fmt.Sprintf("%s:%d · %s", f.File, f.Line, f.Category),
			Code:    f.code(),
			Summary: f.Failure, Remark: strings.TrimSuffix("Fix: "+f.Fix, "Fix: "),
			Buttons: append(f.fixButton(c), delivery.Button{Label: "Dismiss", Flow: "review-dismiss", Args: []string{key, f.ID, string(f.Severity)}}),
		}
		if f.Proof != nil {
			item.Summary += "\n" + f.Proof.String()
		}
		if f.Proof != nil && f.Proof.Reproduced {
			report.Files = append(report.Files, delivery.File{Name: fmt.Sprintf("%d-%s", i+1, path.Base(f.Proof.File)), Data: []byte(f.Proof.Source)})
		}
		report.Items = append(report.Items, item)
	}
	report.Items = append(report.Items, r.lintItems(c)...)
	return report
}

// forPrograms sets the addresses in the findings as code, since a program may post them where chat's rule does not hold.
func (r result) forPrograms() result {
	r.Findings = slices.Clone(r.Findings)
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Title, f.Failure, f.Fix = guard.Inert(f.Title), guard.Inert(f.Failure), guard.Inert(f.Fix)
	}
	return r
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
