package review

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/forge"
)

// review never approves: a model's silence should not count towards a merge. What was there before is only in the summary.
func (d draft) review() forge.Review {
	review, ids := forge.Review{Event: forge.EventComment}, []string{d.PR.Head, fmt.Sprint(d.Incomplete)}
	for _, f := range d.Findings {
		if ids = append(ids, f.ID); f.ThereBefore {
			continue
		}
		if f.Severity.serious() {
			review.Event = forge.EventRequestChanges
		}
		c := forge.Comment{Path: f.File, Line: f.EndLine, Body: f.comment(), Fingerprint: f.ID, Aliases: f.Aliases}
		if f.Line < f.EndLine {
			c.StartLine = f.Line
		}
		review.Comments = append(review.Comments, c)
	}
	review.Body, review.Key = "aiflow has "+english.Plural(len(review.Comments), "finding", "")+".", digest(ids...)
	return review
}

// summary is the one comment that says how the pull request stands.
func (d draft) summary() string {
	const mostListed, longestNote = 50, 4000
	state := fmt.Sprintf("**aiflow at %.10s:** %s", d.PR.Head, english.Plural(len(d.Findings), "open finding", ""))
	if state += "."; d.Incomplete {
		state += " **The review is incomplete.**"
	}
	var list strings.Builder
	for _, f := range d.Findings[:min(len(d.Findings), mostListed)] {
		fmt.Fprintf(&list, "- **%s:** %s (%s, line %d)\n", f.label(), forge.Text(oneLine(f.Title)), forge.Text(oneLine(f.File)), f.Line)
	}
	if more := len(d.Findings) - mostListed; more > 0 {
		fmt.Fprintf(&list, "- and %d more\n", more)
	}
	parts := []string{paragraphs(d.Summary, forge.Text), state, list.String()}
	for _, note := range d.Coverage {
		parts = append(parts, forge.Text(snip.Start(note, longestNote)))
	}
	return strings.TrimSpace(strings.Join(parts, "\n\n"))
}

func (f finding) comment() string {
	body := fmt.Sprintf("**%s, %s:** %s\n\n%s", f.Severity, f.Category, forge.Text(f.Title), forge.Text(f.Failure))
	if f.Fix != "" {
		body += "\n\n**Fix:** " + forge.Text(f.Fix)
	}
	// Why a test did not come about may name the host's paths.
	switch {
	case f.Proof == nil:
	case f.Proof.Source != "":
		body += "\n\n" + forge.Text(f.Proof.String()) + "\n\n" + snip.Fenced("", f.Proof.Source)
	case f.Proof.CouldNotRun:
		body += "\n\nA test for this could not run."
	default:
		body += "\n\nNot reproduced by a test."
	}
	if f.Replacement != "" {
		body += "\n\n" + snip.Fenced("suggestion", f.Replacement)
	}
	return body
}
