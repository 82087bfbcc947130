package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/flows/review/internal/change"
)

const (
	security    = "security"
	correctness = "correctness"
	style       = "style"
)

// A panel is the three specialists and the chair, on one batch.
type panel struct {
	change change.Change
	plan   plan
	batch  batch
	seats  []*seat
	// earlier has the findings of the last review that the chair is to look at again.
	earlier *seat
	// lapsed are those whose lines in this batch have changed.
	lapsed []finding
	// reasons are why maintainers have dismissed other findings.
	reasons string
}

// A seat is one specialist's part.
type seat struct {
	specialty string
	// prefix starts the ids under which the chair sees its findings.
	prefix string

	askedAgain bool
	anchored
	summary string
	failure error
}

func newPanel(c change.Change, p plan, b batch) *panel {
	return &panel{change: c, plan: p, batch: b, earlier: &seat{prefix: "e"}, seats: []*seat{
		{specialty: security, prefix: "s"}, {specialty: correctness, prefix: "c"}, {specialty: style, prefix: "t"},
	}}
}

// opening starts every task, with the change first so that the specialists' requests begin alike.
func (p *panel) opening(text string) string {
	task := "The change:\n" + text
	if len(p.plan.Batches) > 1 {
		task += "\nThis is one part of it. The other parts are read separately.\n"
	}
	if p.plan.Intent != "" {
		task += "\nWhat its author says of it:\n" + p.plan.Intent + "\n"
	}
	if rules := p.plan.Rules + p.batch.Rules; rules != "" {
		task += "\nThe project's rules:\n" + rules
	}
	return task
}

// task gives style the changed lines, security their functions too, and correctness also the callers and callees.
func (p *panel) task(specialty string) string {
	task := p.opening(p.batch.Text) + listed("An earlier review found these in lines that have changed since. Report any of your specialty that is still there:", p.lapsed)
	if p.change.Partial {
		task += listed("These are reported already, so do not repeat them:", p.earlier.Findings)
	}
	return task + map[string]string{security: p.batch.Functions, correctness: p.batch.Functions + p.batch.Calls}[specialty]
}

// listed is "" for no findings.
func listed(heading string, findings []finding) string {
	var out strings.Builder
	for i, f := range findings {
		if i == 0 {
			out.WriteString("\n" + heading + "\n")
		}
		fmt.Fprintf(&out, "- %s:%d, %s: %s\n", f.File, f.Line, f.Category, f.Title)
	}
	return out.String()
}

type claims struct {
	Summary  string  `json:"summary,omitempty"`
	Findings []claim `json:"findings"`
}

func specialistAgent(c change.Change, specialty string) agent.Agent[claims] {
	return agent.Agent[claims]{
		Name: specialty, Tier: agent.Fast, Effort: agent.EffortMedium, Tools: repositoryTools(c), MaxTurns: 6, SharedPrompt: "specialists", PromptLast: true,
	}
}

// consult has a specialist read the batch. What it finds is added to the seat.
func (p *panel) consult(ctx context.Context, s *seat, question string) error {
	var badQuotes, stepErr error
	var found anchored
	checks, specialist := 0, specialistAgent(p.change, s.specialty)
	specialist.Check = func(answer claims) error {
		var next anchored
		next, stepErr = flow.Step(ctx, "anchor", answer, func(ctx context.Context) (anchored, error) {
			return anchor(ctx, p.change, answer.Findings), nil
		})
		next.dropped, s.summary = droppedOf(p.change, answer.Findings, next.Faults), cmp.Or(s.summary, answer.Summary)
		if checks++; checks > 1 {
			found.amend(next)
			return nil
		}
		if found = next; len(found.Faults) > 0 {
			badQuotes = fmt.Errorf("%s. Copy each quote exactly, and leave out what you cannot quote", strings.Join(found.Faults, "; "))
		}
		return badQuotes
	}
	_, err := specialist.Run(ctx, p.task(s.specialty)+question)
	if badQuotes != nil && errors.Is(err, badQuotes) {
		err = nil // it did answer, only with no turn left for a correction
	}
	s.Findings = append(s.Findings, slices.DeleteFunc(found.Findings, func(f finding) bool { return slices.ContainsFunc(s.Findings, f.repeats) })...)
	s.dropped, s.Moved = append(s.dropped, found.dropped...), s.Moved+found.Moved
	return cmp.Or(err, stepErr)
}

// cause is the failure without the specialist's name.
func (s *seat) cause() error {
	if unfinished, ok := errors.AsType[*agent.Unfinished](s.failure); ok {
		return unfinished.Err
	}
	return s.failure
}

func (s *seat) id(index int) string { return fmt.Sprint(s.prefix, index+1) }

func (s *seat) describe() string {
	var out strings.Builder
	for i, f := range s.Findings {
		fmt.Fprintf(&out, "%s: %s:%d, %s, %s\nCode: %s\nFails: %s\n\n", s.id(i), f.File, f.Line, f.Severity, f.Title, f.code(), f.Failure)
	}
	return out.String()
}

func (p *panel) findings() (all []finding) {
	for _, s := range p.seats {
		all = append(all, s.Findings...)
	}
	return all
}

// run returns why each refuted finding fell, by id. Its error is the chair's, and
// leaves all findings standing: the specialists have had their say even then.
func (p *panel) run(ctx context.Context) (map[string]string, error) {
	flow.Each(ctx, "consult", 0, p.seats, func(ctx context.Context, s *seat) (struct{}, error) {
		s.failure = p.consult(ctx, s, "")
		return struct{}{}, nil
	})
	found := p.findings()
	p.earlier.Findings = slices.DeleteFunc(p.earlier.Findings, func(f finding) bool {
		return slices.ContainsFunc(found, f.repeats) || !p.change.Partial && slices.ContainsFunc(found, f.sharesLine)
	})
	if len(found)+len(p.earlier.Findings) == 0 {
		return nil, nil
	}
	return p.judge(ctx)
}
