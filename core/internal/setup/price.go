package setup

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"aiflow/core/internal/provider"
)

// A rate is a model's entry under prices.
type rate struct {
	Input  float64 `yaml:"input"`
	Output float64 `yaml:"output"`
}

// setUpPrice asks what the model costs, if aiflow would have to guess.
func (w *Wizard) setUpPrice(ctx context.Context) error {
	if !w.hasModel() {
		return nil
	}
	services := w.runner.Services()
	model := services.ModelsInUse("")[0]
	facts := services.Models.Describe(ctx, model)
	if facts.Local != "" && w.Price == "" {
		w.say("It runs on a local %s, so it is free.", facts.Local)
	}
	if w.Price == "" && !facts.Price.Guessed {
		return nil
	}
	ask := func() error {
		return w.into(&w.Price, fmt.Sprintf("aiflow has no price for %s. Type free, or its dollars per million tokens as INPUT/OUTPUT (Enter to estimate it at %g/%g)",
			model, facts.Price.Input, facts.Price.Output), "", false)
	}
	return w.until(ctx, w.Price != "", ask, func() error {
		if w.Price == "" {
			w.say("%s", provider.PriceAdvice(model, facts.Price))
			return nil
		}
		price, ok := parseRate(w.Price)
		if !ok {
			return UsageError{fmt.Errorf("%q is not a price: give free, or dollars per million tokens as INPUT/OUTPUT, such as 0.5/2", w.Price)}
		}
		w.prices = map[string]rate{model: price}
		return nil
	})
}

func parseRate(text string) (rate, bool) {
	if strings.EqualFold(text, "free") || text == "0" {
		return rate{}, true
	}
	var dollars []float64
	for part := range strings.SplitSeq(text, "/") {
		amount, err := strconv.ParseFloat(strings.Trim(part, "$ "), 64)
		if err != nil || amount < 0 || math.IsNaN(amount) || math.IsInf(amount, 0) {
			return rate{}, false
		}
		dollars = append(dollars, amount)
	}
	if len(dollars) != 2 {
		return rate{}, false
	}
	return rate{dollars[0], dollars[1]}, true
}
