package stages

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/proof"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/build/internal/score"
	"aiflow/flows/internal/gate"
)

const nothingBuilt = "Nothing was built."

const mostListed = 10

// conclude has the gate judge exactly the tree that is handed over, README and all.
func (p *project) conclude(ctx context.Context) (err error) {
	if !p.Approved {
		// The work may have gone on since it was last proved and reviewed.
		if p.takeProof(); p.review.tree != p.space.Tree {
			p.Reviewed, p.Findings = false, []Finding{}
		}
	}
	if p.space.Tree == p.space.Base {
		p.Verdict, p.Empty = gate.Verdict{Reasons: []string{nothingBuilt}}, true
		return nil
	}
	if p.Verdict, err = p.judge(ctx); err != nil {
		return err
	}
	// The verdict is what a commit and a pull request quote.
	if untried := p.Untried(); untried != "" {
		p.Verdict.NotChecked = append(slices.Clip(p.Verdict.NotChecked), untried)
	}
	for _, file := range p.screenshots() {
		// The owner has had them with the question, unless that was never put.
		file.NoSend = !p.Yes
		p.Files = append(p.Files, file)
	}
	p.Proof.Output, p.Proof.Pages = "", slices.Clone(p.Proof.Pages)
	for i := range p.Proof.Pages {
		p.Proof.Pages[i].Screenshot = nil
	}
	if p.Approved {
		p.Scorecard, err = p.score(ctx)
	}
	return err
}

func (p *project) score(ctx context.Context) ([]score.Score, error) {
	// An old test may name a criterion of some earlier spec.
	old := map[string]bool{}
	for _, test := range p.Baseline.Suite.Tests {
		old[test.Name] = true
	}
	passing := slices.DeleteFunc(slices.Clone(p.Verdict.Passing), func(name string) bool { return old[name] })
	offPage, err := p.offPage(ctx, passing)
	reviewed, unread := p.review.count()
	review := score.Review(prose.Lines(p.Findings, func(f Finding) string { return f.Severity }), reviewed, unread)
	if p.review.incomplete() && unread == 0 {
		review.Score, review.Reason = 0, "the review is incomplete"
	}
	return []score.Score{
		score.Criteria(p.Spec.Criteria(), passing, offPage),
		score.Tests(p.Verdict.Counts),
		review,
		score.Readme(p.readmeHas, p.readmeLacks),
	}, err
}

// Account says in Markdown how the work stands. All of it is counted or quoted by code.
func (o Outcome) Account() string {
	var d prose.Document
	part := func(label string, lines []string) {
		if len(lines) > 0 {
			d.Paragraph("**" + label + ":**")
			d.List(prose.Lines(snip.First(lines, mostListed, "and %d more"), prose.Text))
		}
	}
	if o.Empty && !o.Approved {
		return nothingBuilt
	}
	if o.runs() {
		d.Paragraph("**It runs:** " + tried(o.Proof) + ".")
	} else if len(o.Proof.Faults) == 0 {
		d.Paragraph("It was not run, apart from any tests.")
	}
	part("It does not run", o.Proof.Faults)
	part("Not tried", o.Proof.Untried)
	if o.Verdict.Passed {
		d.Paragraph(fmt.Sprintf("**The gate passes:** %s passed, %d of them new.", english.Plural(o.Verdict.Counts.Passed, "test", ""), o.Verdict.Counts.New))
	} else {
		part("The gate refuses", o.Verdict.Reasons)
	}
	if !o.Reviewed && len(o.Tasks) > 0 {
		d.Paragraph("**The review has not read all of it.**")
	}
	var undone []string
	for _, t := range o.Tasks {
		if t.Undone() {
			undone = append(undone, fmt.Sprintf("%s, %s (%s)", t.ID, t.Title, strings.ReplaceAll(string(t.Status), "_", " ")))
		}
	}
	part("Not done", undone)
	part("Open findings", prose.Lines(o.Findings, Finding.String))
	part("Scorecard", prose.Lines(o.Scorecard, func(s score.Score) string { return fmt.Sprintf("%s %d: %s", s.Name, s.Score, s.Reason) }))
	return d.String()
}

func tried(r proof.Report) string {
	endpoints, readBack := map[string]bool{}, 0
	for _, call := range r.Calls {
		if endpoints[call.Endpoint] = true; call.ReadBack != "" {
			readBack++
		}
	}
	var facts []string
	for _, count := range []struct {
		n          int
		noun, fate string
	}{
		{len(endpoints), "endpoint", "answered"}, {readBack, "write", "read back"}, {len(r.KeptPrivate), "private table", "kept from a second user"},
		{len(r.Pages), "page", "loaded"}, {r.Actions(), "main action", "clicked through"}, {len(r.Examples), "example", "worked"},
	} {
		if count.n > 0 {
			facts = append(facts, english.Plural(count.n, count.noun, "")+" "+count.fate)
		}
	}
	return strings.Join(facts, ", ")
}
