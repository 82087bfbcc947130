package review

import (
	"context"
	"errors"
	"slices"
	"strings"

	"aiflow/core/agent"
)

// A judgement has no place for a finding: the chair can only take some away.
type judgement struct {
	Refuted []refutation `json:"refuted" jsonschema:"The findings that do not stand. All others are kept."`
}

type refutation struct {
	ID     string `json:"id"`
	Reason string `json:"reason" jsonschema:"What in the code shows it."`
}

type consultArgs struct {
	Specialist string `json:"specialist" enum:"security,correctness,style"`
	Question   string `json:"question" jsonschema:"What it should look at closely."`
}

func (p *panel) chair() agent.Agent[judgement] {
	again := agent.NewOrderedTool("consult", "Have a specialist read the change again. Each can be asked once.",
		func(_ context.Context, in consultArgs) (agent.Work, error) {
			i := slices.IndexFunc(p.seats, func(s *seat) bool { return s.specialty == in.Specialist && !s.askedAgain })
			if i < 0 {
				return nil, errors.New("that specialist has been asked again already")
			}
			s := p.seats[i]
			s.askedAgain = true
			return func(ctx context.Context) (string, error) {
				err := p.consult(ctx, s, "\nThe chair asks you to look closely at this: "+in.Question)
				return "Its findings are now these, and no others:\n" + s.describe(), err
			}, nil
		})
	return agent.Agent[judgement]{Name: "chair", Tier: agent.Smart, Effort: agent.EffortMedium, Tools: append(repositoryTools(p.change), again), MaxTurns: 6}
}

// chairsTask has, of a long batch, only the files with findings, unless an earlier one may have been fixed in any.
func (p *panel) chairsTask() string {
	text, found := p.batch.Text, p.findings()
	const long = 16_000
	if len(text) > long && len(p.earlier.Findings) == 0 && !slices.ContainsFunc(found, func(f finding) bool { return !slices.Contains(p.batch.Files, f.File) }) {
		text = p.batch.only(func(path string) bool {
			return len(repositoryTools(p.change)) == 0 || slices.ContainsFunc(found, func(f finding) bool { return f.File == path })
		})
	}
	task := p.opening(text) + p.batch.Functions + p.batch.Calls
	if p.reasons != "" {
		task += "\nFindings that maintainers of this repository have dismissed:\n" + p.reasons
	}
	if len(found) > 0 {
		var described []string
		for _, s := range p.seats {
			described = append(described, s.describe())
		}
		task += "\nThe specialists' findings:\n\n" + strings.Join(described, "")
	}
	if len(p.earlier.Findings) > 0 {
		task += "\nFindings from an earlier review, whose lines are still there:\n\n" + p.earlier.describe()
	}
	return task
}

func (p *panel) judge(ctx context.Context) (map[string]string, error) {
	answer, err := p.chair().Run(ctx, p.chairsTask())
	refuted := map[string]string{}
	for _, r := range answer.Refuted {
		if r.Reason != "" {
			refuted[r.ID] = r.Reason
		}
	}
	return refuted, err
}
