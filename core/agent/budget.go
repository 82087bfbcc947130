package agent

import (
	"context"

	"aiflow/core/internal/scope"
)

// A Budget says how a run stands against its own caps.
type Budget struct {
	// Tokens have been used, of MaxTokens.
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
	return Budget{Tokens: run.Budget.Spent().Tokens(), MaxTokens: o.TokenBudget, MaxParallel: o.MaxParallel, MaxTurns: o.MaxTurns}
}

// Reserve keeps back from the run's other agents what this one will need to
// answer a task of up to taskBytes in one call, but at most half of the run's dollars.
// Call release just before Run.
func (a Agent[T]) Reserve(ctx context.Context, taskBytes int) (release func()) {
	form, err := newForm(a.Check)
	if err != nil {
		return func() {} // Run reports it
	}
	c, err := begin(ctx, a.profile(form.schema), "")
	if err != nil {
		return func() {} // likewise
	}
	_, output := c.answerReserve()
	c.account.HoldAhead(c.run.Models.Price(c.models[0]), c.promptTokens(c.request())+taskBytes, output)
	return c.account.Close
}
