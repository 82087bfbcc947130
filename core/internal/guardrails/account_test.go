package guardrails

import (
	"testing"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

func TestAReservationCoversCacheWritesAndTheServersOwnPrompt(t *testing.T) {
	caps := Caps{Run: store.Amount{Tokens: 1e9, Cost: store.Dollars(0.1)}, Day: plenty, Month: plenty}
	b := newBudget(t, t.TempDir(), caps)
	meter := b.Open("a").Meter(Need{Input: 1000, MinOutput: 100})
	attempt := provider.Attempt{Price: provider.Price{Input: 4, CacheWrite: 8, Output: 20}, MaxOutput: 8000, ExtraInput: 9000}

	// The second reservation is a retry, to which the first one's extra must not add.
	for _, used := range []provider.Usage{{}, provider.WorstCase(10_000, 1000)} {
		ticket, err := meter.Reserve(t.Context(), attempt)
		if err != nil || ticket.MaxOutput() != 1000 {
			t.Fatalf("got %+v, %v; want an output cap of 1000", ticket, err)
		}
		if err := ticket.Settle(t.Context(), used, nil); err != nil {
			t.Fatal(err)
		}
	}
	if spent := b.Spent().Cost; spent != caps.Run.Cost {
		t.Errorf("spent %s of %s", spent, caps.Run.Cost)
	}
	if _, err := b.Open("b").Meter(Need{Input: 1}).Reserve(t.Context(), provider.Attempt{MaxOutput: 1}); err != nil {
		t.Errorf("the call counted as an overrun: %v", err)
	}
}
