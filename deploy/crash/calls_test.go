package crash

import (
	"crypto/sha256"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// thinkingTime makes a run last long enough for random kills to hit its middle.
const thinkingTime = 30 * time.Millisecond

// A witness is the model of every errand and digest. It signs each reply with the number
// of its call, by which the reply can be found in the journal. The signature is in the
// usage, since any other part of a reply would change what its flow does.
type witness struct {
	trap *trap
	// errandCalls leaves out those of digests, which the schedules never cease to make.
	errandCalls atomic.Int64

	mu      sync.Mutex
	errands []*errand
	calls   []call
}

// A call is one turn of one conversation. An errand's name is in each of its tasks, and each
// reading of a feed has new stories, so no two conversations begin alike.
type call struct {
	// errand is 0 for a digest.
	errand       int
	conversation [sha256.Size]byte
	turn         int
}

func (w *witness) expect(e *errand) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.errands = append(w.errands, e)
}

// expected returns the errands, in the order of their numbers.
func (w *witness) expected() []*errand {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clip(w.errands)
}

func (w *witness) asked() []call {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clip(w.calls)
}

func (w *witness) reply(r flowtest.Request) (reply flowtest.Reply) {
	// The system prompt is cut from Text, where it has no date.
	opening, _, _ := strings.Cut(r.Text, r.Messages[0].Text)
	for _, m := range r.Messages {
		if m.Role == "assistant" {
			break
		}
		opening += m.Text
	}
	c := call{rig.ErrandIn(r.Text), sha256.Sum256([]byte(opening)), rig.Turn(r)}
	if c.errand == 0 {
		reply = rig.Curate(r)
	} else {
		e := w.expected()[c.errand-1]
		reply = e.play(e, r)
		w.errandCalls.Add(1)
	}
	w.mu.Lock()
	number := len(w.calls)
	w.calls = append(w.calls, c)
	w.mu.Unlock()
	reply.Usage = &flowtest.Usage{Input: 1000 + number/100, Output: 1 + number%100}
	if isParallel(r) {
		w.trap.pass(agentsInParallel, c.errand)
	}
	time.Sleep(thinkingTime)
	return reply
}

// journalled returns the numbers of the calls whose replies the journal has in the rows after one, and its last row.
func journalled(db rig.Database, after int) (numbers map[int]bool, last int) {
	numbers = map[int]bool{}
	for _, number := range rig.Rows(db, func(n *int) []any { return []any{n} },
		`SELECT (output ->> '$.usage.input' - 1000) * 100 + (output ->> '$.usage.output') - 1 FROM steps WHERE seq > ? AND model_call AND output <> ''`, after) {
		numbers[number] = true
	}
	return numbers, db.Count(`SELECT coalesce(max(seq), 0) FROM steps`)
}

// checkCalls allows a call to be made again only if it was in flight at a kill: the
// last of its conversation, with no reply in the journal.
func (s *siege) checkCalls(runs []run) {
	calls, errands, finished := s.model.asked(), s.model.expected(), map[call]int{}
	first, interrupted, paid := 0, 0, map[int]int{}
	for i, life := range s.lives {
		inFlight, lost := map[[sha256.Size]byte]bool{}, map[int]int{}
		for number := first; number < life.calls; number++ {
			c := calls[number]
			if earlier, again := finished[c]; again {
				s.t.Errorf("call %d asks for turn %d of errand %d again, though the reply to call %d was in the journal", number, c.turn, c.errand, earlier)
			}
			if inFlight[c.conversation] {
				s.t.Errorf("call %d, of errand %d, was made while the reply before it was not in the journal", number, c.errand)
			}
			if life.journalled[number] {
				finished[c] = number
				paid[c.errand]++
			} else {
				inFlight[c.conversation] = true
				lost[c.errand]++
			}
		}
		for number, n := range lost {
			if life.aim.window == "" || number == 0 && n > runSlots || number > 0 && n > errands[number-1].atOnce {
				s.t.Errorf("%s lost %d replies of errand %d", s.killedAt(i), n, number)
			}
		}
		first, interrupted = life.calls, interrupted+len(inFlight)
	}

	// These also catch a run that starts over with another task.
	digests := len(slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r.flow != "digest" }))
	if paid[0] != rig.Turns*digests {
		s.t.Errorf("%d digests had %d replies, want %d", digests, paid[0], rig.Turns*digests)
	}
	for _, e := range errands {
		if e.kind != digest && paid[e.number] != e.calls {
			s.t.Errorf("%s had %d replies, want %d", e, paid[e.number], e.calls)
		}
	}
	if kept, _ := journalled(s.Database(), 0); len(kept) != len(calls)-interrupted {
		s.t.Errorf("the journal has %d replies, want the %d calls less the %d that were in flight at kills", len(kept), len(calls), interrupted)
	}
	s.tally.add("model calls", len(calls))
	s.tally.add("model calls in flight at a kill, and made again", interrupted)
}

// checkLedger wants every request charged, to its run and to its day alike.
func checkLedger(h *rig.Host) {
	db := h.Database()
	db.TB.Helper()
	if open := db.Count(`SELECT count(*) FROM calls WHERE ended_at = 0`); open > 0 {
		db.TB.Errorf("%d reservations are still open", open)
	}
	if charged, made := db.Count(`SELECT count(*) FROM calls WHERE cost > 0`), len(h.World.Requests()); charged < made {
		db.TB.Errorf("the model had %d requests, and the ledger charges for %d", made, charged)
	}
	checkTotals(db)
}

func checkTotals(db rig.Database) {
	db.TB.Helper()
	calls := db.Count(`SELECT coalesce(sum(cost), 0) FROM calls WHERE ended_at > 0`)
	runs, days := db.Count(`SELECT coalesce(sum(cost), 0) FROM runs`), db.Count(`SELECT coalesce(sum(cost), 0) FROM spend`)
	if runs != calls || days != calls {
		db.TB.Errorf("the calls cost %d, the runs %d and the days %d", calls, runs, days)
	}
}
