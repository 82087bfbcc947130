package spawn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/cite"
)

// Limits are the flags of a flow that spawns. Embed them in its job.
type Limits struct {
	MaxSubagents   int           `flag:"max-subagents" config:"max_subagents" help:"most sub-agents in the run"`
	WorkerMaxTurns int           `flag:"worker-max-turns" config:"worker_max_turns" help:"most model calls for each sub-agent"`
	WorkerTimeout  time.Duration `flag:"worker-timeout" config:"worker_timeout" help:"longest that a sub-agent may work"`
}

// DefaultLimits returns the limits of a run that sets none.
func DefaultLimits() Limits {
	return Limits{MaxSubagents: 8, WorkerMaxTurns: 6, WorkerTimeout: 5 * time.Minute}
}

// Check says what is wrong with the limits.
func (l Limits) Check() error {
	if l.MaxSubagents < 0 || l.WorkerMaxTurns < 1 || l.WorkerTimeout <= 0 {
		return errors.New("--max-subagents cannot be negative, and --worker-max-turns and --worker-timeout must be above zero")
	}
	return nil
}

// A Team is the sub-agents of one run.
type Team struct {
	limits  Limits
	task    string
	sources *cite.Sources
	// offered gives the ids of the addresses in the owner's task.
	offered string

	// workers grows only in Admit, while none of them runs.
	workers  []*worker
	refusals atomic.Int64
	// clock orders the starts and ends of the workers.
	clock atomic.Int64

	mu sync.Mutex
	// returned is what the owner's MCP tools gave.
	returned []string
}

// NewTeam returns a team with nobody in it, for the owner's task.
func NewTeam(limits Limits, task string) *Team {
	sources := cite.NewSources()
	return &Team{limits: limits, task: cite.WithoutPasswords(task), sources: sources, offered: sources.Offer(task)}
}

func (t *Team) recordResult(result string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.returned = append(t.returned, result)
}

// Refuse counts a spawn that does not happen, and returns what to tell the lead.
func (t *Team) Refuse(format string, args ...any) error {
	t.refusals.Add(1)
	return fmt.Errorf("refused: "+format, args...)
}

// Admit takes an order, for a tool made with agent.NewOrderedTool.
func (t *Team) Admit(order Order) (agent.Work, error) {
	if strings.TrimSpace(order.Task) == "" {
		return nil, t.Refuse("the task is empty")
	}
	if len(t.workers) >= t.limits.MaxSubagents {
		return nil, t.Refuse("all %d sub-agents of this run are used. Answer with what you have", t.limits.MaxSubagents)
	}
	w := &worker{Order: order, team: t, sources: t.sources.Fork()}
	w.Label = fmt.Sprintf("%s-%d", order.Label, len(t.workers)+1)
	t.workers = append(t.workers, w)
	return w.run, nil
}

// peak returns the most sub-agents that were at work at once. One that only
// waited for the budget, and was refused, never worked.
func (t *Team) peak() (most int) {
	for _, w := range t.workers {
		atOnce := 0
		for _, other := range t.workers {
			if !other.refused && other.began <= w.began && w.began < other.ended {
				atOnce++
			}
		}
		most = max(most, atOnce)
	}
	return most
}

// Stats say how much of its limits a run used.
type Stats struct {
	Subagents    int `json:"subagents"`
	PeakParallel int `json:"peak_parallel"`
	MaxParallel  int `json:"max_parallel"`
	Tokens       int `json:"tokens"`
	TokenBudget  int `json:"token_budget"`
	Refusals     int `json:"refusals"`
}

func (s Stats) String() string {
	return fmt.Sprintf("subagents=%d peak_parallel=%d/%d tokens=%d/%d refusals=%d",
		s.Subagents, s.PeakParallel, s.MaxParallel, s.Tokens, s.TokenBudget, s.Refusals)
}

// Lead has an agent, whose tool calls Admit, answer the owner's task. Its
// answer passes the same checks as that of research, with one more call to repair it.
// If it gives none, the results of the sub-agents that finished take its place.
func (t *Team) Lead(ctx context.Context, lead agent.Agent[string]) (delivery.Report, error) {
	lead.Instructions += fmt.Sprintf("\n\nYou may start %d sub-agents in all.", t.limits.MaxSubagents)
	answer, err := lead.Run(ctx, strings.TrimSpace(t.task+"\n\n"+t.offered))
	var troubles []string
	if err != nil {
		if answer = t.results(); answer == "" || ctx.Err() != nil {
			return delivery.Report{}, err
		}
		troubles = append(troubles, "the lead gave no answer: "+err.Error())
	}

	notes, rules := t.evidence()
	checked := cite.Answer{Text: answer}
	if err == nil {
		checked = t.sources.Revise(ctx, lead, t.task+"\n\nThe sub-agents have finished.\n\nChecked notes:\n\n"+t.sources.Brief(notes), answer, notes, rules)
	}

	// As a step, the figures are the same in a replay, which spends nothing.
	stats, statsErr := flow.Step(ctx, "stats", checked.Text, func(ctx context.Context) (Stats, error) {
		budget := agent.CurrentBudget(ctx)
		return Stats{
			PeakParallel: t.peak(), MaxParallel: budget.MaxParallel,
			Tokens: budget.Tokens, TokenBudget: budget.MaxTokens, Refusals: int(t.refusals.Load()),
		}, nil
	})
	if statsErr != nil {
		return delivery.Report{}, statsErr
	}
	dropped, failed := 0, 0
	for _, w := range t.workers {
		dropped += w.dropped
		if w.refused {
			continue
		}
		stats.Subagents++
		if errors.Is(w.failure, agent.ErrOutage) {
			failed++
		}
		if w.failure != nil {
			troubles = append(troubles, "a sub-agent did not finish: "+w.failure.Error())
		}
	}
	report := t.sources.Report(checked, notes, rules)
	result := report.Result.(cite.Result)
	if err != nil {
		result.Answer = "The lead gave no answer. These are the results of the sub-agents that finished.\n\n" + result.Answer
		report.Markdown, report.Missed = result.Answer, true
	}
	// The lead then answered with nothing of what it had asked for.
	report.Missed = report.Missed || failed > 0 && failed == stats.Subagents
	report.Notes = slices.Concat(troubles, report.Notes)
	if len(notes)+dropped > 0 {
		report.Checks = slices.Insert(report.Checks, 0, fmt.Sprintf("%d of %d notes passed the quote check", len(notes), len(notes)+dropped))
	} else {
		report.Checks = slices.Insert(report.Checks, 0, "no page is cited, so no fact is checked")
	}
	report.Checks = append(report.Checks, stats.String())
	report.Result = struct {
		cite.Result
		Stats Stats `json:"stats"`
	}{result, stats}
	flow.Progress(ctx, stats.String())
	return report, nil
}

// evidence returns what the lead's answer is held against.
func (t *Team) evidence() (notes []cite.Note, rules cite.Rules) {
	rules = cite.Rules{Question: t.task, Returned: slices.Sorted(slices.Values(t.returned)), Judged: true}
	for _, w := range t.workers {
		notes, rules.Researched = append(notes, w.notes...), rules.Researched || !w.refused && w.readsWeb()
	}
	return notes, rules
}

// results sets out what each sub-agent that finished had to say.
func (t *Team) results() string {
	var parts []string
	for _, w := range t.workers {
		if w.answer != "" {
			parts = append(parts, "## "+w.Label, w.answer)
		}
	}
	return strings.Join(parts, "\n\n")
}
