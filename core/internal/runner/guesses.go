package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

// noteGuesses tells the owner of each guessed price that the run paid, or may have been refused for.
// It returns the flow's error, which gets the advice if a cap caused it: a failure's notes are not shown.
func noteGuesses(ctx context.Context, s *Services, work *scope.Run, failure error) error {
	var models []string
	if work.Count(func(*scope.Tally) {}).Starved {
		models = s.ModelsInUse(work.Options.Model)
	}
	if work.Budget.Spent().Guessed > 0 {
		calls, _ := work.Store.Calls(work.ID) // a store that cannot be read ends the run by itself
		for _, call := range calls {
			if call.Usage.Guessed > 0 {
				models = append(models, call.Model)
			}
		}
	}
	slices.Sort(models)
	for _, model := range slices.Compact(models) {
		switch price := s.Models.ProbedPrice(ctx, model); {
		case !price.Guessed:
		case errors.Is(failure, guardrails.ErrBudget):
			failure = fmt.Errorf("%w. %s", failure, provider.PriceAdvice(model, price))
		default:
			work.Note(provider.PriceAdvice(model, price))
		}
	}
	return failure
}
