package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

type compareJob struct {
	flows   command.Catalog
	Prompts flow.Path `flag:"prompts" help:"try the prompts in this folder"`
	Cases   []string  `flag:"case" help:"only this case, or those of this flow"`
	NoJudge bool      `flag:"no-judge" help:"do not ask a model which result is better"`
}

func (j *compareJob) Validate() error { return checkPrompts(j.flows, string(j.Prompts)) }

func (j *compareJob) Policy() flow.Policy {
	return flow.Policy{Lock: "compare", Apart: true, MaxCost: 5, TokenBudget: 2_500_000, Timeout: 6 * time.Hour}
}

// NeedsConfirm is true since an eval has a higher cap than other runs.
func (*compareJob) NeedsConfirm() bool { return true }

func (j *compareJob) Run(ctx context.Context) (delivery.Report, error) {
	run := scope.From(ctx)
	switch {
	case run.Options.Model == "" && j.Prompts == "":
		return delivery.Report{}, flow.Misuse(errors.New("name what to try: --model X, or --prompts DIR"))
	case run.Models.DefaultModel() == "":
		return delivery.Report{}, flow.Misuse(agent.ErrNoModel)
	}
	cases, err := flow.Step(ctx, "cases", nil, j.choose)
	if err != nil {
		return delivery.Report{}, err
	}
	c := Comparison{Model: run.Options.Model, Prompts: string(j.Prompts), Cases: []pair{}}
	for i, k := range cases {
		flow.Progress(ctx, fmt.Sprintf("case %d of %d: run %s", i+1, len(cases), k.RunID))
		p, err := j.try(scope.Enter(ctx, "case-"+k.RunID), k)
		if errors.Is(err, agent.ErrBudget) {
			c.Unrun = len(cases) - i
			break
		} else if err = cmp.Or(context.Cause(ctx), err); err != nil {
			return delivery.Report{}, fmt.Errorf("case %s: %w", k.RunID, err)
		}
		c.Cases = append(c.Cases, p)
	}
	return c.report(), nil
}

func (j *compareJob) choose(ctx context.Context) ([]kept, error) {
	cases, err := allCases(ctx, j.flows)
	if err != nil {
		return nil, err
	} else if len(cases) == 0 {
		return nil, flow.Misuse(errors.New(noCases))
	}
	matches := func(k kept, name string) bool {
		return strings.HasPrefix(k.RunID, name) || strings.HasPrefix(k.Command+" ", name+" ")
	}
	for _, name := range j.Cases {
		if !slices.ContainsFunc(cases, func(k kept) bool { return matches(k, name) }) {
			return nil, flow.Misuse(fmt.Errorf("--case %s matches no case: `eval list` shows them", name))
		}
	}
	return slices.DeleteFunc(cases, func(k kept) bool {
		return len(j.Cases) > 0 && !slices.ContainsFunc(j.Cases, func(name string) bool { return matches(k, name) })
	}), nil
}

// try asks both sides anew: the run's own result would win, since the labels are about it.
// A side that a cap has cut short is no evidence, so that is agent.ErrBudget.
func (j *compareJob) try(ctx context.Context, k kept) (p pair, err error) {
	run := scope.From(ctx)
	past, err := Finished(run.Store, j.flows, k.RunID)
	if err != nil {
		return p, err
	}
	recording, err := run.Store.Recording(past)
	if err != nil {
		return p, err
	}
	today := replay(ctx, j.flows, "today", "", &scope.Replay{Recording: recording, Anew: true})
	if today.tally.Starved {
		return p, agent.ErrBudget
	}
	candidate := replay(ctx, j.flows, "candidate", run.Options.Model, &scope.Replay{Recording: recording, Anew: true, Prompts: string(j.Prompts)})
	if candidate.tally.Starved {
		return p, agent.ErrBudget
	}
	calls, err := run.Store.Calls(run.ID)
	p = pair{RunID: k.RunID, Command: k.Command, Today: measure(today, k, calls), Candidate: measure(candidate, k, calls), Judge: noVerdict}
	switch tally := candidate.tally; {
	case tally.Accepted+tally.Refused == 0 && p.Candidate.Error == "":
		p.Untried = noModelAsked
	case run.Options.Model == "" && !tally.Reworded && p.Candidate.Error == "":
		p.Untried = samePrompts
	}
	if err != nil || j.NoJudge || p.Untried != "" || p.Today.Error+p.Candidate.Error != "" {
		return p, err
	}
	job, err := jobOf(run.Store, recording)
	if err != nil {
		return p, err
	}
	if p.Judge, err = judge(ctx, job, today.report, candidate.report); err != nil && !errors.Is(err, agent.ErrBudget) {
		p.JudgeError = err.Error()
		return p, nil
	}
	return p, err
}

func measure(a attempt, k kept, calls []store.Call) (s side) {
	s.Checks = Share{a.tally.Accepted, a.tally.Accepted + a.tally.Refused}
	switch {
	case a.err != nil:
		s.Error = a.err.Error()
	case a.tally.Accepted == 0 && a.tally.Refused > 0:
		// Some flows make do without a model.
		s.Error = strings.TrimSuffix("no answer was accepted: "+strings.Join(a.report.Notes, "; "), ": ")
	}
	// To report nothing would otherwise agree with every dismissal.
	s.Empty = s.Error == "" && k.Standing > 0 && !slices.ContainsFunc(a.report.Items, func(item delivery.Item) bool { return item.ID != "" })
	for id, wanted := range k.Labels {
		if s.Labels.Of++; s.Error == "" && !s.Empty && shows(a.report.Items, id) == wanted {
			s.Labels.Count++
		}
	}
	for _, call := range calls {
		if a.path != "" && strings.HasPrefix(call.Step.Path+"/", a.path+"/") {
			s.spend(call.Usage, call.Ended.Time().Sub(call.Started.Time()))
		}
	}
	return s
}
