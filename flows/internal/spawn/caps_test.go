package spawn_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"aiflow/core/flowtest"
)

// A meter is the server's own account of a run.
type meter struct {
	mu             sync.Mutex
	tokens         int
	dollars        float64
	inFlight, peak int
	broken         int
	workers        map[string]bool
}

// breakOff bills the prompt, and what had been written when the stream broke.
func (m *meter) breakOff(random *rand.Rand, request flowtest.Request) flowtest.Reply {
	reply := flowtest.Reply{Answer: `{"result":"` + strings.Repeat("Half. ", 100) + `","notes":[]}`, BreakAt: 0.01 + random.Float64()*0.98}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.broken++
	m.add(flowtest.Usage{Input: len(request.Text) / 4, Output: int(reply.BreakAt * float64(len(reply.Answer)) / 4)})
	return reply
}

func (m *meter) add(usage flowtest.Usage) {
	m.tokens += usage.Input + usage.Output
	m.dollars += (2*float64(usage.Input) + 10*float64(usage.Output)) / 1e6
}

// bill draws a usage that a server could report: at most a token for each byte
// since the last reply, and a reply within its cap.
func (m *meter) bill(seed uint64, request flowtest.Request) (*rand.Rand, *flowtest.Usage) {
	random := seeded(seed, request)
	usage := &flowtest.Usage{Input: len(request.Text) / 4, Output: 1 + random.IntN(request.MaxOutput)}
	if len(request.Messages) == 1 {
		usage.Input += random.IntN(3 * len(request.Text) / 4)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.add(*usage)
	return random, usage
}

func seeded(seed uint64, request flowtest.Request) *rand.Rand {
	hash := fnv.New64()
	hash.Write([]byte(request.Messages[0].Text + fmt.Sprint(len(request.Messages))))
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}

func (m *meter) enter(task string, n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.workers[task] = true
	m.inFlight += n
	m.peak = max(m.peak, m.inFlight)
}

func TestFiftySubAgentsPassNoCapAndTheLeadAnswers(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			tokens, dollars, parallel, count := 1_000_000, 10.0, 50, 50
			if seed&1 != 0 {
				tokens = 25_000 + random.IntN(80_000)
			}
			if seed&2 != 0 {
				dollars = 0.15 + random.Float64()/2
			}
			if seed&4 != 0 {
				parallel, count = 2+random.IntN(20), 10+random.IntN(40)
			}
			r := newRig(t, "prices: {m: {input: 2, output: 10}}")
			var tried sync.Map
			m := &meter{workers: map[string]bool{}}
			r.When(coordinator).Func(func(request flowtest.Request) flowtest.Reply {
				_, usage := m.bill(seed, request)
				if len(request.Messages) > 1 {
					return flowtest.Reply{Text: "The answer.", Usage: usage}
				}
				reply := flowtest.Reply{Usage: usage}
				for i := range 50 {
					reply.Calls = append(reply.Calls, spawnAgent("w", fmt.Sprint("part ", i), "read_page"))
				}
				return reply
			}).Forever()
			r.When(subAgent).Func(func(request flowtest.Request) flowtest.Reply {
				task := request.Messages[0].Text[:min(7, len(request.Messages[0].Text))]
				m.enter(task, 1)
				defer m.enter(task, -1)
				if _, again := tried.LoadOrStore(request.Text, true); seed&8 != 0 && !again {
					if random := seeded(seed+1, request); random.IntN(3) == 0 || task == "part 0" {
						return m.breakOff(random, request)
					}
				}
				random, usage := m.bill(seed, request)
				time.Sleep(time.Duration(random.IntN(5)) * time.Millisecond)
				if len(request.Tools) > 0 && random.IntN(2) == 0 {
					return flowtest.Reply{Calls: []flowtest.Call{{Name: "read_page", Args: read(fmt.Sprint("s", random.Int()))}}, Usage: usage}
				}
				return flowtest.Reply{Answer: `{"result":"Done.","notes":[]}`, Usage: usage}
			}).Forever()

			got := r.run(0, "dispatch", "Fan out", "--model", "m", "--token-budget", fmt.Sprint(tokens), "--max-cost", fmt.Sprint(dollars),
				"--max-parallel", fmt.Sprint(parallel), "--max-subagents", fmt.Sprint(count), "--timeout", "3m")

			stats := got.Result.Stats
			t.Logf("%s, $%.3f of $%.3f, %d broken streams, %d tokens billed", stats, m.dollars, dollars, m.broken, m.tokens)
			if m.tokens > tokens || m.dollars > dollars || m.peak > parallel || len(m.workers) > count {
				t.Errorf("the server saw %d tokens, $%f, %d at once and %d sub-agents", m.tokens, m.dollars, m.peak, len(m.workers))
			}
			// What broke is booked by an estimate, and no half answer may pass for a whole one.
			if exact := stats.Tokens == m.tokens; seed&8 == 0 && !exact || stats.Tokens > tokens || strings.Contains(r.last(coordinator).Text, "Half.") {
				t.Errorf("%s, with %d broken streams; the server saw %d tokens", stats, m.broken, m.tokens)
			}
			if got.Result.Answer != "The answer." || stats.Subagents != len(m.workers) || stats.Subagents+stats.Refusals != 50 ||
				stats.PeakParallel < m.peak || stats.PeakParallel > min(parallel, stats.Subagents) {
				t.Errorf("answer %q with %s; the server saw %d tokens and %d sub-agents", got.Result.Answer, stats, m.tokens, len(m.workers))
			}
		})
	}
}

func TestFourSubAgentsOnATopModelWorkAtOnceWithinTheDefaultDollar(t *testing.T) {
	for _, price := range []string{"{input: 5, output: 25, cache_write: 6.25}", "{input: 10, output: 50, cache_write: 12.5}"} {
		t.Run(price, func(t *testing.T) {
			r := newRig(t, "effort: {default: high}\nprices: {m: "+price+"}")
			var calls []flowtest.Call
			for i := range 4 {
				calls = append(calls, spawnAgent("w", fmt.Sprint("part ", i), "read_page"))
			}
			r.When(coordinator).Calls(calls...).Say("The answer.")
			together := make(chan struct{})
			r.When(subAgent).Reply(flowtest.Reply{Answer: `{"result":"Done.","notes":[]}`, Usage: &flowtest.Usage{Input: 700, Output: 1900}}).After(together).Forever()
			go func() {
				r.Await(1 + 4)
				close(together)
			}()
			if got := r.run(0, "dispatch", "Fan out", "--model", "m"); got.Result.Stats.Refusals > 0 || len(got.Notes) > 0 || len(r.Requests()) != 6 {
				t.Errorf("%d requests:\n%s", len(r.Requests()), got.all)
			}
		})
	}
}
