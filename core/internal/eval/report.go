package eval

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/core/internal/history"
)

// enoughCases is the fewest in which the sign test can find anything.
const enoughCases = 5

func (c Comparison) report() delivery.Report {
	c.conclude()
	name := c.Model
	if c.Prompts != "" {
		name = strings.TrimPrefix(name+" with the prompts in "+c.Prompts, " with ")
	}
	unchanged := c.count(func(p pair) bool { return p.Untried == samePrompts }) > 0 &&
		c.count(func(p pair) bool { return p.Untried == "" }) == 0
	unjudged := c.count(func(p pair) bool { return p.JudgeError != "" && p.Outcome == cannotTell })
	r := delivery.Report{
		Markdown: c.markdown(), Result: c, Missed: c.Verdict == worse || c.Unrun+unjudged > 0 || c.compared() == 0 && !unchanged,
		Checks: []string{fmt.Sprintf("%d better, %d worse, %d the same", c.outcomes[better], c.outcomes[worse], c.outcomes[same])},
	}
	switch {
	case c.Verdict == worse:
		r.Title = "A regression: " + name + " did worse than today's setting"
	case r.Missed:
		r.Title = "The eval of " + name + " is incomplete"
	case unchanged:
		r.Title = "Nothing to compare: no case uses a prompt that differs from today's"
	case c.Verdict == better:
		r.Title = "An improvement: " + name + " did better than today's setting"
	default:
		r.Title = "No regression found with " + name
	}
	for _, p := range c.Cases {
		if p.Outcome != same {
			r.Items = append(r.Items, delivery.Item{Title: string(p.Outcome) + ": " + history.Clip(p.Command, 100), Source: "run " + p.RunID, Summary: p.explain()})
		}
	}
	if c.Unrun > 0 {
		r.Notes = append(r.Notes, "a cap stopped "+english.Plural(c.Unrun, "case", "")+" from running: raise --max-cost or --token-budget, or choose with --case")
	}
	if unjudged > 0 {
		r.Notes = append(r.Notes, "the judge gave no verdict on "+english.Plural(unjudged, "case", "")+": check the smart model, or leave it out with --no-judge")
	}
	if c.compared() > 0 && c.compared() < enoughCases {
		r.Notes = append(r.Notes, fmt.Sprintf("with fewer than %d cases, chance can explain either outcome", enoughCases))
	}
	return r
}

func (c Comparison) markdown() string {
	a, b := c.Today, c.Candidate
	lines := []string{"Today, and then the candidate:\n"}
	row := func(label string, today, candidate any) {
		lines = append(lines, "- "+delivery.Escape(fmt.Sprintf("%s: %v → %v", label, today, candidate)))
	}
	if a.Labels.Of > 0 {
		row("Your labels agreed with", a.Labels, b.Labels)
	}
	row("Answers that passed their checks", a.Checks, b.Checks)
	if today, candidate := c.Preferred(); today.Of > 0 {
		row("Preferred by the judge, in both orders", today, candidate)
	}
	row("Cost", a.usage.Price(), b.usage.Price())
	row("Tokens", humanize.Comma(int64(a.Tokens)), humanize.Comma(int64(b.Tokens)))
	row("Time in model calls", fmt.Sprintf("%.1fs", a.Seconds), fmt.Sprintf("%.1fs", b.Seconds))
	return strings.Join(lines, "\n")
}

func (p pair) explain() string {
	var facts []string
	for _, fact := range []struct {
		holds bool
		text  string
	}{
		{p.Untried != "", p.Untried},
		{p.Today.Error != "", "today's setting failed: " + history.Clip(p.Today.Error, 300)},
		{p.Candidate.Error != "", "the candidate failed: " + history.Clip(p.Candidate.Error, 300)},
		{p.Today.Labels != p.Candidate.Labels, fmt.Sprintf("labels %s → %s", p.Today.Labels, p.Candidate.Labels)},
		{p.Today.Empty, "today's setting reported nothing"},
		{p.Candidate.Empty, "the candidate reported nothing"},
		{p.JudgeError != "", "the judge failed: " + history.Clip(p.JudgeError, 300)},
		{p.Judge == forToday, "the judge prefers today's"},
		{p.Judge == forCandidate, "the judge prefers the candidate's"},
		{p.Today.Checks.against(p.Candidate.Checks) != 0, fmt.Sprintf("checks %s → %s", p.Today.Checks, p.Candidate.Checks)},
	} {
		if fact.holds {
			facts = append(facts, fact.text)
		}
	}
	return strings.Join(facts, "; ")
}
