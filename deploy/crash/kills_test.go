package crash

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"
)

// The daemon has two run slots for three digests. Commands ask for all three, so
// they also compete with the schedules for a digest's lock.
const (
	runSlots = 2
	settings = `
digest:
  feeds: [%q]
  named:
    work: {feeds: [%q]}
    team: {feeds: [%q], chat: %d}
destinations: {` + commandHook + `: , ` + scheduleHook + `: }
sandbox: {mounts: [%q]}
`
	nag       = "drink water"
	schedules = `
schedules:
  - {name: often, cron: "@every 2s", run: digest work, to: ` + scheduleHook + `}
  - {name: seldom, cron: "@every 5s", run: digest team}
  - {name: nag, cron: "@every 1s", run: remind ` + nag + `}
`
	// Commands come from a group, where each answer names the message that it is for.
	commandChat, teamChat = -66, -77
	// backlog keeps commands from piling up until schedules no longer get a turn.
	backlog = 5
)

var periods = map[string]time.Duration{"often": 2 * time.Second, "seldom": 5 * time.Second}

// siegeKills is the most that one installation takes. Its database is checked whole after
// each kill, so the time would grow with the square of their number.
const siegeKills = 200

// TestKills kills the daemon again and again while it takes commands for every flow,
// fires schedules and delivers, then lets it finish and goes through the evidence.
// The seed fixes the windows, delays and commands; the rest is up to the machine.
func TestKills(t *testing.T) {
	t.Parallel()
	kills, seed := setting(t, "AIFLOW_KILLS", len(shortRound)), setting(t, "AIFLOW_SEED", 1)
	total := &tally{counts: map[string]int{}}
	t.Cleanup(func() { t.Logf("with seed %d:\n%s", seed, total) })
	for first := 0; first < kills; first += siegeKills {
		t.Run(fmt.Sprint("from ", first+1), func(t *testing.T) {
			t.Parallel()
			s := newSiege(t, rand.New(rand.NewPCG(uint64(seed), uint64(first))), total)
			s.kill(min(siegeKills, kills-first))
			s.check()
		})
	}
}

func (s *siege) kill(times int) {
	s.Configure(s.config + schedules)
	s.Serve().Stop() // kills during the very first start have a test of their own
	for aims := slices.Clone(shortRound); len(s.lives) < times; aims = round() {
		s.random.Shuffle(len(aims), func(i, j int) { aims[i], aims[j] = aims[j], aims[i] })
		for _, a := range aims[:min(len(aims), times-len(s.lives))] {
			s.live(a)
			s.tally.add("kills", 1)
		}
	}
	s.Configure(s.config)
	s.live(aim{kind: cost})
}

func (s *siege) check() {
	runs, got := readRuns(s.Database()), s.arrivals()
	s.checkErrands(runs, got)
	s.checkSchedules(runs)
	s.checkReminders(got)
	s.checkCalls(runs)
	s.checkDeliveries(runs, got)
	checkStories(s.t, runs)
	checkLedger(s.Host)
	if len(s.lives) > len(shortRound) {
		s.checkReach(runs, got)
	}
}

// A tally adds up what the sieges have seen.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) add(what string, n int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[what] += n
}

func (t *tally) String() (lines string) {
	for _, what := range slices.Sorted(maps.Keys(t.counts)) {
		lines += fmt.Sprintf("%6d %s\n", t.counts[what], what)
	}
	return lines
}
