package agent

import (
	"context"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

// A Budget says how a run stands against its own caps.
type Budget struct {
	// Tokens have been used, of MaxTokens. A free model's count only if the owner set that cap.
	Tokens, MaxTokens int
	// MaxParallel is the run's --max-parallel.
	MaxParallel int
	// MaxTurns is the owner's --max-turns, or zero.
	MaxTurns int
}

// CurrentBudget returns the run's budget as of now. That depends on timing, so it
// belongs in a report and never in a prompt.
func CurrentBudget(ctx context.Context) Budget {
	run := scope.From(ctx)
	o := run.Options
	return Budget{Tokens: run.Budget.Spent().Amount().Counted(o.DefaultTokens).Tokens, MaxTokens: o.TokenBudget, MaxParallel: o.MaxParallel, MaxTurns: o.MaxTurns}
}

// Unmetered says that no cap of the run limits the agent: its model is free, and the owner set no token cap.
func (a Agent[T]) Unmetered(ctx context.Context) bool {
	run, models := scope.From(ctx), modelsFor(ctx, a.profile(nil))
	return run.Options.DefaultTokens && len(models) > 0 && !run.Replay.Exact() && run.Models.ProbedPrice(ctx, models[0]).Free()
}

// Room returns how long a task may be, as measured by Tokens, if the model's context is to
// hold it and a reply. It is zero when the context is unknown, and may become known through
// an ErrTooLong. That depends on the server, so call it inside a flow.Step.
func (a Agent[T]) Room(ctx context.Context) int {
	c, _, err := a.begin(ctx, "")
	if err != nil {
		return 0 // Run reports it
	}
	if room, known := c.run.Models.Room(ctx, c.models[0], c.request()); known {
		return max(room, 1)
	}
	return 0
}

// Tokens estimates the size of a text, erring high.
func Tokens(text string) int { return provider.Estimate(text) }

// Reserve keeps back from the run's other agents what this one will need to
// answer a task of up to taskBytes in one call, but at most half of the run's dollars.
// Call release just before Run.
func (a Agent[T]) Reserve(ctx context.Context, taskBytes int) (release func()) {
	c, _, err := a.begin(ctx, "")
	if err != nil {
		return func() {} // Run reports it
	}
	_, output := c.answerReserve()
	c.account.HoldAhead(c.run.Models.ProbedPrice(ctx, c.models[0]), c.promptTokens(c.request())+taskBytes, output)
	return c.account.Close
}
