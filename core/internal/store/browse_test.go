package store

import "testing"

func TestTheHistoryIsBrowsedAndCounted(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		got(s.TotalSpend()).is(t, Amount{})
		within(t, s, func(tx *Tx) {
			for _, run := range []Run{
				{ID: "r1", Flow: "research", Command: "research 'Is 100% of WAL safe?'", Status: Done},
				{ID: "r2", Flow: "research", Command: "research 'Über 1000 wal_files!'", Status: Waiting},
				{ID: "r3", Flow: "vote", Command: "vote wal", Status: Done, Instant: true},
				{ID: "r4", Flow: "build", Command: `build C:\wal`, Status: Done},
			} {
				must(t, tx.AddRun(run))
			}
			for _, day := range []string{"2026-01-01", "2026-02-01"} {
				call := Call{RunID: "r1", Day: day, Usage: Usage{Input: 3, Output: 4, Cost: 1 << 40}}
				call.ID = got(tx.Reserve(call)).ok(t)
				must(t, tx.Settle(call, false))
			}
		})
		ids(s.Browse(Filter{}, 2)).is(t, "r4 r2 ")
		ids(s.Browse(Filter{Before: "r2"}, 2)).is(t, "r1 ")
		ids(s.Browse(Filter{Status: Done}, 9)).is(t, "r4 r1 ")
		ids(s.Browse(Filter{Flow: "vote"}, 9)).is(t, "r3 ")
		ids(s.Browse(Filter{Flow: "research", Status: Done, Words: []string{"wal", "SAFE?"}, Before: "r4"}, 9)).is(t, "r1 ")
		for word, want := range map[string]string{"Wal": "r4 r2 r1 ", "100%": "r1 ", "l_": "r2 ", "s!": "r2 ", `:\w`: "r4 ", "Über": "r2 ", "über": "r2 ", "r4": "r4 ", "\x00\xff": ""} {
			ids(s.Browse(Filter{Words: []string{word}}, 9)).is(t, want)
		}
		got(s.Tallies()).is(t, []Tally{{"build", Done, 1}, {"research", Done, 1}, {"research", Waiting, 1}, {"vote", Done, 1}})
		got(s.CountWaiting()).is(t, 1)
		got(s.TotalSpend()).is(t, Amount{Tokens: 14, Cost: 2 << 40})
	})
}
