package guardrails

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

var plenty = store.Amount{Tokens: 1e9, Cost: 1e15}

// newBudget starts a run with a connection of its own, as another process would have.
func newBudget(t *testing.T, dir string, caps Caps) *Budget {
	t.Helper()
	db, err := store.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	b := &Budget{Store: db, Caps: caps, Zone: time.UTC, RunID: store.NewID(), Mask: strings.Clone, Abort: func(err error) { t.Error(err) }}
	b.Owner, err = db.Self()
	if err = errors.Join(err, db.Write(func(tx *store.Tx) error { return tx.AddRun(store.Run{ID: b.RunID}) })); err != nil {
		t.Fatal(err)
	}
	return b
}

func tokenBudget(t *testing.T, tokens int) *Budget {
	return newBudget(t, t.TempDir(), Caps{Run: store.Amount{Tokens: tokens}, Day: plenty, Month: plenty})
}

func reserve(t *testing.T, a *Account, need Need, output int) (provider.Ticket, error) {
	return a.Meter(need).Reserve(t.Context(), provider.Attempt{Model: "m", MaxOutput: output})
}

func TestACallShrinksBeforeItIsRefused(t *testing.T) {
	a := tokenBudget(t, 1000).Open("a")
	if _, err := reserve(t, a, Need{Input: 950, MinOutput: 100}, 5000); !errors.Is(err, ErrBudget) {
		t.Errorf("with no room for a useful reply: %v", err)
	}
	if ticket, err := reserve(t, a, Need{Input: 700, MinOutput: 100}, 5000); err != nil || ticket.MaxOutput() != 300 {
		t.Errorf("got %+v, %v; want an output cap of 300", ticket, err)
	}
}

func TestACallWaitsForOthersRatherThanShrink(t *testing.T) {
	b := tokenBudget(t, 1000)
	need := Need{Input: 100, MinOutput: 10}
	first, err := reserve(t, b.Open("a"), need, 600)
	if err != nil {
		t.Fatal(err)
	}
	second := b.Open("b").Meter(need).(*meter)
	ticket, settled, err := second.try(provider.Attempt{MaxOutput: 600})
	if ticket != nil || err != nil {
		t.Fatalf("got %+v, %v; want a wait", ticket, err)
	}
	if err := first.Settle(t.Context(), provider.Usage{Input: 50, Output: 50}, nil); err != nil {
		t.Fatal(err)
	}
	<-settled
	if ticket, _, err = second.try(provider.Attempt{MaxOutput: 600}); err != nil || ticket.MaxOutput() != 600 {
		t.Errorf("got %+v, %v; want the whole cap", ticket, err)
	}
}

func TestAHoldIsKeptForItsAgentAlone(t *testing.T) {
	b := tokenBudget(t, 1000)
	lead, need := b.Open("lead"), Need{Input: 300, MinOutput: 300}
	lead.Hold(provider.Price{}, 300, 300)
	if _, err := reserve(t, b.Open("worker"), need, 300); !errors.Is(err, ErrBudget) {
		t.Errorf("the worker got the lead's reserve: %v", err)
	}
	if _, err := reserve(t, lead, need, 300); err != nil {
		t.Errorf("the lead cannot answer: %v", err)
	}
}

func TestParallelRunsNeverPassACap(t *testing.T) {
	price := provider.Price{Input: 3, Output: 15}
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			// The first cap to bind is a different one for each seed.
			caps := Caps{Run: plenty, Day: plenty, Month: plenty}
			switch seed {
			case 0:
				caps.Run.Tokens = 9_000
			case 1:
				caps.Run.Cost = store.Dollars(0.08)
			case 2:
				caps.Day.Tokens = 20_000
			case 3:
				caps.Month.Cost = store.Dollars(0.2)
			}
			dir := t.TempDir()
			budgets := []*Budget{newBudget(t, dir, caps), newBudget(t, dir, caps), newBudget(t, dir, caps)}
			var agents sync.WaitGroup
			for i := range uint64(24) {
				agents.Go(func() { spendUntilRefused(t, budgets[i%3].Open("a"), price, rand.New(rand.NewPCG(seed, i))) })
			}
			agents.Wait()

			var total store.Usage
			for _, b := range budgets {
				spent := b.Spent()
				total.Add(spent)
				if spent.Tokens() > caps.Run.Tokens || spent.Cost > caps.Run.Cost {
					t.Errorf("a run spent %+v", spent)
				}
			}
			if total.Tokens() > caps.Day.Tokens || total.Cost > caps.Month.Cost || total.Tokens() < 15_000 {
				t.Errorf("all runs spent %+v", total)
			}
		})
	}
}

func spendUntilRefused(t *testing.T, a *Account, price provider.Price, random *rand.Rand) {
	for {
		need := Need{Input: 1 + random.IntN(800), MinOutput: 50}
		ticket, err := a.Meter(need).Reserve(t.Context(), provider.Attempt{Price: price, MaxOutput: 1 + random.IntN(1500)})
		if err == nil {
			used := provider.Usage{Input: 1 + random.IntN(need.Input), Output: 1 + random.IntN(ticket.MaxOutput()), Missing: random.IntN(5) == 0}
			err = ticket.Settle(t.Context(), used, nil)
		}
		if err != nil {
			if !errors.Is(err, ErrBudget) {
				t.Error(err)
			}
			return
		}
	}
}
