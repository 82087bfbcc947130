package telegram

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"
)

func TestLimiterKeepsTelegramsRates(t *testing.T) {
	for _, c := range []struct {
		name   string
		chat   func(i int) int64
		most   int
		window time.Duration
	}{
		{"one chat", func(int) int64 { return 1 }, 12, 10 * time.Second},
		{"one group", func(int) int64 { return -1 }, 20, time.Minute},
		{"many chats", func(i int) int64 { return int64(i) }, 30, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := newLimiter(true)
			var times []time.Time
			for i := range 2000 {
				must(t, l.wait(t.Context(), fmt.Sprint(c.chat(i))))
				times = append(times, time.Now())
				if i >= c.most && times[i].Sub(times[i-c.most]) < c.window {
					t.Fatalf("%s: more than %d messages in %s", c.name, c.most, c.window)
				}
			}
			if first := times[c.most-1].Sub(times[0]); first > c.window || times[burst-1].Sub(times[0]) > 100*time.Millisecond {
				t.Errorf("%s: slower than it need be: %s", c.name, first)
			}
			if len(l.refills) > 30 {
				t.Errorf("%s: %d chats are remembered", c.name, len(l.refills))
			}
		})
	}
}

func TestLimiterSitsOutAShortHold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, start := newLimiter(false), time.Now()
		l.hold("1", 5*time.Second)
		l.hold("1", time.Second)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if err := l.wait(ctx, "1"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a cancelled wait gave %v", err)
		}
		must(t, l.wait(t.Context(), "1"))
		if waited := time.Since(start); waited != 5*time.Second || len(l.holds) > 0 {
			t.Errorf("waited %s, and %d holds are left", waited, len(l.holds))
		}
	})
}
