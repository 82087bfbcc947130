package stages

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/plan"
	"aiflow/flows/internal/gate"
)

// deepestSplit is how often a task and its parts are split, before the owner is asked.
const deepestSplit = 2

// extraPrefix starts the id of a task that the plan does not have.
const extraPrefix = "extra-"

// A Status says what became of a task.
type Status string

// A task that was Split is followed by its parts.
const (
	Done       Status = "done"
	Simplified Status = "simplified"
	Split      Status = "split"
	Skipped    Status = "skipped"
	NotBegun   Status = "not_begun"
	Unfinished Status = "unfinished"
)

// A TaskOutcome is a task of the plan, a part of one, or a repair.
type TaskOutcome struct {
	plan.Task
	Status Status `json:"status"`
}

// Undone says whether the task is to be reported as not done.
func (t TaskOutcome) Undone() bool { return t.Status != Done && t.Status != Split }

func (p *project) code(ctx context.Context) error {
	for _, group := range p.plan.Groups() {
		for _, t := range group {
			if err := p.carryOut(ctx, t, 0); err != nil {
				return err
			}
		}
		if err := p.repair(ctx, "Fix the project, so that it builds", p.checkGroup); err != nil {
			return err
		}
	}
	return nil
}

func (p *project) carryOut(ctx context.Context, t plan.Task, depth int) error {
	p.progress(ctx, "code", "%s: %s", t.ID, t.Title)
	outcome, err := p.assign(ctx, t, crew.Assignment{
		Judge:     func(ctx context.Context) (gate.Verdict, error) { return p.checkTask(ctx, t) },
		Review:    p.shortReview(t),
		Divisible: depth < deepestSplit,
	})
	if err != nil || outcome.Ending != crew.Stuck {
		return err
	}
	p.progress(ctx, "plan", "%s keeps failing: splitting it", t.ID)
	parts, err := p.split(ctx, t, snip.Middle(outcome.Summary, 4000))
	if errors.Is(err, agent.ErrNoAnswer) {
		return p.carryOut(ctx, t, deepestSplit)
	} else if err != nil {
		return err
	}
	at := p.mark(t, Split)
	for i, part := range parts {
		p.Tasks = slices.Insert(p.Tasks, at+1+i, TaskOutcome{part, NotBegun})
	}
	for _, part := range parts {
		if err := p.carryOut(ctx, part, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// assign has the crew do a task, in the same loop as a short build.
func (p *project) assign(ctx context.Context, t plan.Task, a crew.Assignment) (outcome crew.Outcome, err error) {
	if a.Background, err = p.background(ctx, p.Spec.Outline(), t); err != nil {
		return outcome, err
	}
	if p.app != nil {
		if a.Conventions, err = p.app.Guide(t.Files...); err != nil {
			return outcome, err
		}
		a.Generated = p.generated
	}
	a.Probe = p.probe(t)
	a.Task, a.Base, a.AfterTurn, a.Part = p.describe(t), p.space.Tree, p.wire, true
	p.Crew.Log("task "+t.ID, a.Task)
	if outcome, err = p.Crew.Work(ctx, a); err != nil {
		return outcome, err
	}
	p.Rounds += outcome.Rounds
	switch {
	case outcome.Ending == crew.Stopped:
		p.mark(t, Unfinished)
		return outcome, errStopped
	case outcome.Ending == crew.Skipped:
		p.mark(t, Skipped)
	case outcome.Ending == crew.Stuck:
	// A planned task's checks do not show that it is done, as a repair's do.
	case outcome.Ending == crew.OutOfTurns && !strings.HasPrefix(t.ID, extraPrefix):
		p.mark(t, Unfinished)
	case outcome.Simplified:
		p.mark(t, Simplified)
	default:
		p.mark(t, Done)
	}
	return outcome, nil
}

// mark returns the task's place in the list.
func (p *project) mark(t plan.Task, status Status) int {
	at := slices.IndexFunc(p.Tasks, func(o TaskOutcome) bool { return o.ID == t.ID })
	if at < 0 {
		at, p.Tasks = len(p.Tasks), append(p.Tasks, TaskOutcome{Task: t})
	}
	p.Tasks[at].Status = status
	return at
}

// extra returns a task that the plan does not have.
func (p *project) extra(title, instructions string) plan.Task {
	return plan.Task{ID: fmt.Sprint(extraPrefix, len(p.Tasks)+1), Title: title, Instructions: instructions, Files: []string{}}
}

// repair makes a task of whatever judge refuses.
func (p *project) repair(ctx context.Context, title string, judge func(context.Context) (gate.Verdict, error)) error {
	v, err := judge(ctx)
	if err != nil || v.Passed || v.Needs != (gate.Waivers{}) {
		return err
	}
	p.progress(ctx, "repair", "%s", strings.Join(v.Reasons, " "))
	_, err = p.assign(ctx, p.extra(title, "Fix this:\n- "+strings.Join(v.Reasons, "\n- ")+"\n\n"+snip.Middle(v.Output, p.Crew.Chars/6)), crew.Assignment{Judge: judge, Repair: true})
	return err
}
