package store

import (
	"fmt"
	"testing"
)

func TestADeadOwnersReservationIsChargedInFull(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s, other := p.store(), p.store()
		addRun(t, s)
		owner := got(other.Self()).ok(t)
		within(t, other, func(tx *Tx) {
			got(tx.Reserve(Call{RunID: "a", Day: "2026-03-01", Owner: owner, Usage: Usage{Input: 10, Output: 90, Cost: 7}})).ok(t)
		})
		want := Spend{Run: Amount{Tokens: 100, Cost: 7}, Month: Amount{Tokens: 100, Cost: 7}}
		must(t, s.SettleOrphans(""))
		got(s.Standing("a", "2026-03-02")).is(t, Standing{Reserved: want})

		must(t, other.Close())
		eventually(t, "the owner to be gone", func() bool { return !s.Alive(owner) })
		must(t, s.SettleOrphans(""))
		got(s.Standing("a", "2026-03-02")).is(t, Standing{Settled: want})
		if run := got(s.Run("a")).ok(t); run.Usage.Estimated != 1 {
			t.Errorf("usage = %+v", run.Usage)
		}
	})
}

func TestACallIsCountedOnceInEveryTotal(t *testing.T) {
	onBoth(t, func(t *testing.T, p place) {
		s := p.store()
		addRun(t, s)
		used := Usage{Calls: 1, Input: 30, Output: 10, Cached: 5, Cost: Dollars(40)}
		call := Call{RunID: "a", Flow: "digest", Agent: "curator", Model: "m", Day: "2026-03-01", Scheduled: true, Started: Now(), Usage: used}
		within(t, s, func(tx *Tx) {
			for range 2 {
				call.ID = got(tx.Reserve(call)).ok(t)
				must(t, tx.Settle(call, true))
				must(t, tx.Settle(call, false))
			}
		})
		used.Add(used)
		spent := Amount{Tokens: 80, Cost: Dollars(80)}
		got(s.Standing("a", call.Day)).is(t, Standing{Settled: Spend{spent, spent, spent, spent}, Overrun: true})
		for by, name := range map[Grouping]string{ByDay: call.Day, ByFlow: "digest", ByAgent: "curator", ByModel: "m"} {
			got(s.Costs(by, call.Day)).is(t, []Cost{{name, used}})
		}
		if calls := got(s.Calls("a")).ok(t); len(calls) != 2 || got(s.Run("a")).ok(t).Usage != used {
			t.Errorf("calls = %+v", calls)
		}
	})
}

func TestOnlyAWriteThatAsksForItSkipsTheDisk(t *testing.T) {
	db, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	const normal, full = 1, 2
	for i, write := range []func(func(*Tx) error) error{db.Write, db.WriteUnsynced, db.Write} {
		var level int
		// The comment keeps the statement from being the prepared one of the last write.
		err := write(func(tx *Tx) (err error) {
			level, err = one(tx.Reader, whole[int], fmt.Sprint(`PRAGMA synchronous -- `, i))
			return err
		})
		if want := []int{full, normal, full}[i]; err != nil || level != want {
			t.Errorf("write %d: synchronous = %d, %v; want %d", i, level, err, want)
		}
	}
}
