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

// A panel is the chair and the three specialists, on one batch.
type panel struct {
	change change.Change
	// task is the project's rules and the batch: the same for all four.
	task  string
	seats []*seat
}

// A seat is one specialist's part.
type seat struct {
	specialty string
	// prefix starts the ids under which the chair sees its findings.
	prefix string

	consulted bool
	anchored
	failure error
}

func newPanel(c change.Change, rules string, b batch) *panel {
	task := "The change:\n" + b.Text
	if rules != "" {
		task = "The project's rules:\n" + rules + "\n" + task
	}
	return &panel{change: c, task: task, seats: []*seat{
		{specialty: "security", prefix: "s"}, {specialty: "correctness", prefix: "c"}, {specialty: "style", prefix: "t"},
	}}
}

type claims struct {
	Findings []claim `json:"findings"`
}

// consult has a specialist read the batch, and returns what to tell the chair.
func (p *panel) consult(ctx context.Context, s *seat, focus string) (string, error) {
	var badQuotes, stepErr error
	checks := 0
	specialist := agent.Agent[claims]{
		Name: s.specialty, Tier: agent.Fast, Effort: agent.EffortMedium, Tools: repositoryTools(p.change), MaxTurns: 6, SharedPrompt: "specialists",
		Check: func(answer claims) error {
			var found anchored
			found, stepErr = flow.Step(ctx, "anchor", answer, func(ctx context.Context) (anchored, error) {
				return anchor(ctx, p.change, answer.Findings), nil
			})
			found.dropped = droppedOf(p.change, answer.Findings, found.Faults)
			if checks++; checks > 1 {
				s.amend(found)
				return nil
			}
			if s.anchored = found; len(found.Faults) > 0 {
				badQuotes = fmt.Errorf("%s. Copy each quote exactly, and leave out what you cannot quote", strings.Join(found.Faults, "; "))
			}
			return badQuotes
		},
	}
	task := p.task
	if focus != "" {
		task += "\nReview all of it. The chair also asks: " + focus
	}
	_, err := specialist.Run(ctx, task)
	if badQuotes != nil && errors.Is(err, badQuotes) {
		err = nil // it did answer, only with no turn left for a correction
	}
	if s.failure = cmp.Or(err, stepErr); s.failure != nil && len(s.Findings) == 0 {
		return "", s.failure
	}
	return s.describe(), nil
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
	if len(s.Findings) == 0 {
		return "No " + s.specialty + " findings.\n"
	}
	var out strings.Builder
	for i, f := range s.Findings {
		fmt.Fprintf(&out, "%s: %s:%d, %s, %s\nCode: %s\nFails: %s\n\n", s.id(i), f.File, f.Line, f.Severity, f.Title, f.code(), f.Failure)
	}
	return out.String()
}

type consultArgs struct {
	Focus string `json:"focus,omitempty" jsonschema:"Anything that it should look at closely."`
}

func (p *panel) tool(s *seat) agent.Tool {
	return agent.NewOrderedTool("review_"+s.specialty, "Have the "+s.specialty+" specialist review the whole change.",
		func(_ context.Context, in consultArgs) (agent.Work, error) {
			if s.consulted {
				return nil, errors.New("that specialist has been consulted already")
			}
			s.consulted = true
			return func(ctx context.Context) (string, error) { return p.consult(ctx, s, in.Focus) }, nil
		})
}

// A judgement has no place for a finding: the chair can only take some away.
type judgement struct {
	Refuted []refutation `json:"refuted" jsonschema:"The findings that do not stand. All others are kept."`
}

type refutation struct {
	ID     string `json:"id"`
	Reason string `json:"reason" jsonschema:"What in the code shows it."`
}

// run returns why each refuted finding fell, by id. Its error is the chair's, and
// leaves all findings standing: the specialists have had their say even then.
func (p *panel) run(ctx context.Context) (map[string]string, error) {
	chair := agent.Agent[judgement]{Name: "chair", Tier: agent.Smart, Effort: agent.EffortMedium, Tools: repositoryTools(p.change), MaxTurns: 6}
	withPanel := chair
	for _, s := range p.seats {
		withPanel.Tools = append(slices.Clip(withPanel.Tools), p.tool(s))
	}
	refuted := map[string]string{}
	// Only findings that the chair has been shown can be refuted.
	record := func(j judgement, shown []*seat) {
		for _, s := range shown {
			for i := range s.Findings {
				if k := slices.IndexFunc(j.Refuted, func(r refutation) bool { return r.ID == s.id(i) && r.Reason != "" }); k >= 0 {
					refuted[s.id(i)] = j.Refuted[k].Reason
				}
			}
		}
	}
	first, err := withPanel.Run(ctx, p.task)
	record(first, p.seats)

	left := slices.DeleteFunc(slices.Clone(p.seats), func(s *seat) bool { return s.consulted })
	reports, _ := flow.Each(ctx, "consult", 0, left, func(ctx context.Context, s *seat) (string, error) { return p.consult(ctx, s, "") })
	if err != nil || !slices.ContainsFunc(left, func(s *seat) bool { return len(s.Findings) > 0 }) {
		return refuted, err
	}
	second, err := chair.Run(ctx, p.task+"\nThe specialists have been consulted. Their findings:\n\n"+strings.Join(reports, ""))
	record(second, left)
	return refuted, err
}
