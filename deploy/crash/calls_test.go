package crash

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// thinkingTime makes a run last long enough for random kills to hit its middle.
const thinkingTime = 30 * time.Millisecond

// A witness is a curator that signs each reply with the number of its call, by
// which the reply can be found in the journal.
type witness struct {
	mu    sync.Mutex
	calls []call
}

// A call is one turn of one conversation. Each reading of a feed has new stories,
// so no two conversations have the same task.
type call struct {
	task string
	turn int
}

func (w *witness) reply(r flowtest.Request) flowtest.Reply {
	reply := rig.Curate(r)
	w.mu.Lock()
	reply.Text = fmt.Sprintf("Reply number %d.", len(w.calls))
	w.calls = append(w.calls, call{r.Messages[0].Text, rig.Turn(r)})
	w.mu.Unlock()
	time.Sleep(thinkingTime)
	return reply
}

func (w *witness) asked() []call {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.calls)
}

// journalled returns the numbers of the calls whose replies are in the journal.
func journalled(db rig.Database) map[int]bool {
	signature, numbers := regexp.MustCompile(`Reply number (\d+)\.`), map[int]bool{}
	for _, output := range db.Strings(`SELECT output FROM steps WHERE model_call`) {
		if match := signature.FindStringSubmatch(output); match != nil {
			number, _ := strconv.Atoi(match[1])
			numbers[number] = true
		}
	}
	return numbers
}

// checkCalls allows a call to be made again only if it was in flight at a kill: the
// last of its conversation, with no reply in the journal.
func (s *siege) checkCalls(runs []run) {
	calls, finished := s.model.asked(), map[call]int{}
	first, interrupted := 0, 0
	for i, life := range s.lives {
		inFlight := map[string]bool{}
		for number := first; number < life.calls; number++ {
			c := calls[number]
			if earlier, again := finished[c]; again {
				s.t.Errorf("call %d asks for turn %d again, though the reply to call %d was in the journal", number, c.turn, earlier)
			}
			if inFlight[c.task] {
				s.t.Errorf("call %d was made while the reply before it was not in the journal", number)
			}
			if life.journalled[number] {
				finished[c] = number
			} else {
				inFlight[c.task] = true
			}
		}
		if len(inFlight) > runSlots || life.aim == "" && len(inFlight) > 0 {
			s.t.Errorf("%s lost the replies of %d conversations", s.killedAt(i), len(inFlight))
		}
		first, interrupted = life.calls, interrupted+len(inFlight)
	}
	// This also catches a run that starts over with another task.
	if needed := rig.Turns * len(runs); len(calls) != needed+interrupted {
		s.t.Errorf("the model had %d calls, want the %d that %d runs need and the %d that were in flight at kills",
			len(calls), needed, len(runs), interrupted)
	}
	s.t.Logf("%d model calls, of which %d were in flight at a kill and made again", len(calls), interrupted)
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
