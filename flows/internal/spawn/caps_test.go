package spawn_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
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
	workers        map[string]bool
}

// bill draws a usage that a server could report: at most a token for each byte
// since the last reply, and a reply within its cap.
func (m *meter) bill(seed uint64, request flowtest.Request) (*rand.Rand, *flowtest.Usage) {
	hash := fnv.New64()
	hash.Write([]byte(request.Text))
	random := rand.New(rand.NewPCG(seed, hash.Sum64()))
	usage := &flowtest.Usage{Input: len(request.Text) / 4, Output: 1 + random.IntN(request.MaxOutput)}
	if len(request.Messages) == 1 {
		usage.Input += random.IntN(3 * len(request.Text) / 4)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.tokens += usage.Input + usage.Output
	m.dollars += (2*float64(usage.Input) + 10*float64(usage.Output)) / 1e6
	return random, usage
}

func (m *meter) enter(task string, n int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.workers[task] = true
	m.inFlight += n
	m.peak = max(m.peak, m.inFlight)
}

func TestFiftySubAgentsPassNoCapAndTheLeadAnswers(t *testing.T) {
	for seed := range uint64(8) {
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
			t.Logf("%s, $%.3f of $%.3f", stats, m.dollars, dollars)
			if m.tokens > tokens || m.dollars > dollars || m.peak > parallel || len(m.workers) > count {
				t.Errorf("the server saw %d tokens, $%f, %d at once and %d sub-agents", m.tokens, m.dollars, m.peak, len(m.workers))
			}
			if got.Result.Answer != "The answer." || stats.Tokens != m.tokens || stats.Subagents != len(m.workers) || stats.Subagents+stats.Refusals != 50 ||
				stats.PeakParallel < m.peak || stats.PeakParallel > min(parallel, stats.Subagents) {
				t.Errorf("answer %q with %s; the server saw %d tokens and %d sub-agents", got.Result.Answer, stats, m.tokens, len(m.workers))
			}
		})
	}
}
