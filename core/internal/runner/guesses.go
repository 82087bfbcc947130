package runner

import (
	"context"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
)

// noteGuesses tells the owner of each guessed price that the run paid, or may have been refused for.
func noteGuesses(ctx context.Context, s *Services, work *scope.Run) {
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
	for _, model := range models {
		if price := s.Models.ProbedPrice(ctx, model); price.Guessed {
			work.Note(provider.PriceAdvice(model, price))
		}
	}
}
