package stages

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/flows/build/internal/plan"
)

const mostTasks, mostParts = 40, 4

func (p *project) planTasks(ctx context.Context) (err error) {
	p.progress(ctx, "plan", "ordering the tasks")
	terms := plan.Terms{Criteria: p.Spec.IDs(), Least: 1, Most: mostTasks}
	if p.app != nil {
		terms.Required = p.app.Required()
	}
	p.plan, err = p.draft(ctx, terms, "Plan all of the work.")
	if errors.Is(err, agent.ErrNoAnswer) {
		err = fmt.Errorf("no valid plan was made, so nothing was built: %w", err)
	}
	if err != nil {
		return err
	}
	for _, t := range slices.Concat(p.plan.Groups()...) {
		p.Tasks = append(p.Tasks, TaskOutcome{Task: t, Status: NotBegun})
	}
	p.keep(delivery.File{Name: "plan.md", Data: []byte(p.plan.Markdown())})
	return nil
}

func (p *project) draft(ctx context.Context, terms plan.Terms, request string) (plan.Plan, error) {
	background, err := p.background(ctx, p.Spec.Markdown(), plan.Task{})
	if err != nil {
		return plan.Plan{}, err
	}
	terms.Generated = p.generated
	a := agent.Agent[plan.Plan]{Name: "planner", Tier: agent.Smart, Check: func(draft plan.Plan) error { return draft.Check(terms) }}
	var conventions string
	if p.app == nil {
		a.Tools = p.space.Readers()
	} else if conventions, err = p.app.Outline(); err != nil {
		return plan.Plan{}, err
	}
	return consult(ctx, p, a, "The project", background, "Conventions", conventions, "Files that some task must write", strings.Join(terms.Required, "\n"), "Request", request)
}

// split returns smaller tasks, in order, that cover the same files and criteria.
func (p *project) split(ctx context.Context, t plan.Task, failure string) ([]plan.Task, error) {
	parts, err := p.draft(ctx, plan.Terms{Criteria: t.Criteria, Required: t.Files, Least: 2, Most: mostParts}, fmt.Sprintf(
		"This task keeps failing, and its work has been undone. Split it into 2 to %d smaller ones, and plan nothing else.\n\n%s\n\nIt ended with:\n%s",
		mostParts, p.describe(t), failure))
	if err != nil {
		return nil, err
	}
	ordered := slices.Concat(parts.Groups()...)
	for i := range ordered {
		ordered[i].ID, ordered[i].After = fmt.Sprint(t.ID, ".", i+1), nil
	}
	return ordered, nil
}
