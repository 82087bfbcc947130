package guardrails

import (
	"errors"
	"testing"

	"aiflow/core/internal/config"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

func TestDefaultTokenCapsNeitherBindNorCountAFreeModel(t *testing.T) {
	free, paid := provider.Price{}, provider.Price{Input: 1, Output: 1}
	for _, written := range []string{"", "--token-budget", "limits.day_tokens", "limits.month_tokens"} {
		limits := config.Limits{DayTokens: 1000, MonthTokens: 1000, DayCost: 1, MonthCost: 1}
		limits.Written.DayTokens, limits.Written.MonthTokens = written == "limits.day_tokens", written == "limits.month_tokens"
		caps := SharedCaps(limits)
		caps.Run, caps.Default.Run = store.Amount{Tokens: 1000, Cost: store.Dollars(1)}, written != "--token-budget"
		account := newBudget(t, t.TempDir(), caps).Open("a")
		call := func(price provider.Price) error {
			ticket, err := account.Meter(Need{Input: 800, MinOutput: 100}).Reserve(t.Context(), provider.Attempt{Model: "m", Price: price, MaxOutput: 100})
			if err != nil {
				return err
			}
			return ticket.Settle(t.Context(), provider.Usage{Input: 800, Output: 100}, nil)
		}
		if err := call(free); err != nil {
			t.Fatal(err)
		}
		if written != "" {
			if refusal, ok := errors.AsType[*Refusal](call(free)); !ok || refusal.Setting != written {
				t.Errorf("with %s set, a free model got %v", written, refusal)
			}
			continue
		}
		if err := errors.Join(call(free), call(paid), call(free)); err != nil {
			t.Errorf("under the defaults: %v", err)
		}
		if err := call(paid); !errors.Is(err, ErrBudget) {
			t.Errorf("a paid model passed the defaults: %v", err)
		}
	}
}

func TestAChargeThatTheServerReportsIsNoGuess(t *testing.T) {
	guessed := provider.Price{Input: 10, Output: 50, Guessed: true}
	for want, charged := range map[string]*float64{"$0.25": new(0.25), "$0.06 (estimate)": nil} {
		if got := usage(guessed, provider.Usage{Input: 1000, Output: 1000, Charged: charged}).Price(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
