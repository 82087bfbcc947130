package crash

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A busyModel plays errands. It uses all the output that a request allows, so that
// only exact reservations keep the spend under a cap.
type busyModel struct {
	mu     sync.Mutex
	asked  map[rig.ErrandCall]int
	tokens int
	// gate, unless it is nil, holds replies back. held lists them.
	gate chan struct{}
	held []rig.ErrandCall
}

func (m *busyModel) play(r flowtest.Request) flowtest.Reply {
	call, reply := rig.PlayErrand(r)
	reply.Usage = &flowtest.Usage{Input: len(r.Text), Output: r.MaxOutput}
	m.mu.Lock()
	m.asked[call]++
	m.tokens += reply.Usage.Input + reply.Usage.Output
	gate := m.gate
	if gate != nil {
		m.held = append(m.held, call)
	}
	m.mu.Unlock()
	if gate != nil {
		select {
		case <-gate:
		case <-time.After(rig.Patience): // the test has failed
		}
	}
	return reply
}

// hold keeps replies back until so many calls are in flight. release lets them go, and says which they were.
func (m *busyModel) hold(p *rig.Process, calls int, meanwhile func()) (release func() []rig.ErrandCall) {
	gate := make(chan struct{})
	m.locked(func() { m.gate, m.held = gate, nil })
	meanwhile()
	p.Await(fmt.Sprint(calls, " calls in flight"), func() (all bool) { m.locked(func() { all = len(m.held) >= calls }); return all })
	return func() (held []rig.ErrandCall) {
		m.locked(func() { m.gate, held = nil, m.held })
		close(gate)
		return held
	}
}

func (m *busyModel) locked(do func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	do()
}

func TestThreeWorkersOutlastAKillAFreezeAndARestartOfPostgres(t *testing.T) {
	t.Parallel()
	// The day's tokens last for some 180 runs.
	const runs, slots, dayTokens = 200, 4, 4_750_000
	postgres, h := rig.NewPostgres(t), rig.NewHost(t, binary, flowtest.NewTelegram(t))
	h.Setenv("AIFLOW_DATABASE_URL", postgres.Address)
	config := fmt.Sprintf("limits: {day_tokens: %d, month_tokens: 1000000000, day_cost: 1000, month_cost: 1000, schedule_share: 0, run_slots: %d}\n"+
		"cluster: {job_timeout: 5s, flows: [none]}\n", dayTokens, slots)
	if err := os.WriteFile(h.Getenv("AIFLOW_CONFIG"), []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	model := &busyModel{asked: map[rig.ErrandCall]int{}}
	h.World.When("").Func(model.play).Forever()
	daemon, db := h.Serve(), h.Database()
	steady, killed, frozen := h.Work("dispatch"), h.Work("dispatch"), h.Work("dispatch")
	asked := 0
	askUpTo := func(last int) func() {
		return func() {
			for ; asked < last; asked++ {
				h.AskErrand(asked)
			}
		}
	}

	release := model.hold(daemon, 3*slots, askUpTo(50))
	postgres.Restart()
	release()
	daemon.Await("the runs that saw the restart", h.Settled)

	model.hold(daemon, 3*slots, askUpTo(150))()
	daemon.Await("runs to be halfway", func() bool { return len(h.World.Requests()) > 60*rig.ErrandCalls })
	release = model.hold(daemon, 3*slots, func() {})
	killed.Kill()
	frozen.Signal(syscall.SIGSTOP)
	inFlight := release()
	daemon.Await("the lost workers' runs to be rescued", h.Settled)
	if done := db.Count(`SELECT count(*) FROM runs WHERE status = 'done'`); done != 150 {
		t.Fatalf("%d of 150 runs are done: %q", done, db.Strings(`SELECT DISTINCT error FROM runs`))
	}
	frozen.Signal(syscall.SIGCONT)
	frozen.Await("the woken worker to be refused", func() bool { return strings.Count(frozen.Stderr(), "taken over") >= slots })

	successor := h.Work("dispatch")
	model.hold(daemon, 3*slots, askUpTo(runs))()
	daemon.Await("the rest", h.Settled)
	for _, p := range []*rig.Process{steady, frozen, successor, daemon} {
		p.Stop()
	}

	ends := db.Strings(`SELECT count(a.id) || ' ' || status FROM runs r
		LEFT JOIN audit a ON a.run_id = r.id AND action IN ('done', 'failed', 'cancelled') GROUP BY r.id, status`)
	done, failed := strings.Count(strings.Join(ends, ","), "1 done"), strings.Count(strings.Join(ends, ","), "1 failed")
	if done+failed != runs || len(ends) != runs {
		t.Errorf("the runs ended so often: %q", ends)
	}
	if causes := db.Strings(`SELECT error FROM runs WHERE status = 'failed' AND error NOT LIKE '%day_tokens%'`); failed == 0 || len(causes) > 0 {
		t.Errorf("%d runs failed, and the day's cap should be what stops the last: %q", failed, causes)
	}
	results, said := map[int64]int{}, map[int64][]string{}
	for _, m := range h.Bot.Sent() {
		said[m.Chat] = append(said[m.Chat], m.Text)
		// Other runs may use up the day between a sub-agent's answer and its lead's.
		partial := strings.Contains(m.Text, "The lead gave no answer") && strings.Contains(m.Text, "day_tokens")
		if partial || strings.Contains(m.Text, "The errand is done.") || strings.Contains(m.Text, "dispatch failed") {
			results[m.Chat]++
		}
	}
	for n := range runs {
		if got := results[rig.ErrandChat(n)]; got != 1 {
			t.Errorf("errand %d sent %d results, in %q", n, got, said[rig.ErrandChat(n)])
		}
	}
	repeated := 0
	for _, call := range inFlight {
		repeated += model.asked[call] - 1
		model.asked[call] = min(model.asked[call], 1)
	}
	for call, times := range model.asked {
		if times > 1 {
			t.Errorf("%+v was asked for %d times, though no worker was lost with it in flight", call, times)
		}
	}
	if repeated != 2*slots {
		t.Errorf("%d calls were made again, and the lost workers had %d in flight", repeated, 2*slots)
	}
	if booked := db.Count(`SELECT sum(tokens) FROM spend`); model.tokens > booked || booked > dayTokens {
		t.Errorf("the model served %d tokens and the ledger has %d, under a cap of %d", model.tokens, booked, dayTokens)
	}
	t.Logf("%d runs done, %d stopped by the cap; %d of %d tokens served", done, failed, model.tokens, dayTokens)
}
