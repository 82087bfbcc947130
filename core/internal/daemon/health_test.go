package daemon

import (
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"aiflow/core/internal/config"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

func TestAnOutageFeedsTheWatchdogAndAStallDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		defer db.Close()
		r := &runner.Runner{Store: db, Log: slog.New(slog.DiscardHandler)}
		r.Use(&runner.Services{Config: &config.Config{}})
		h := newHealth(t.Context(), r)

		for range 60 {
			time.Sleep(time.Minute)
			h.polled(errors.New("connection refused"))
			h.beat(scheduling)
			if p, stalled := h.stalled(); stalled {
				t.Fatalf("%s counts as stalled during an outage", p)
			}
		}
		time.Sleep(stalledAfter + time.Second)
		h.polled(nil)
		if p, _ := h.stalled(); p != scheduling {
			t.Errorf("stalled part = %q, want the scheduler", p)
		}
		if faults, _ := db.Faults(); len(faults) != 0 {
			t.Errorf("after the outage: %+v", faults)
		}
	})
}
