package bench

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A contender does the fan-out: a binary of aiflow, or a script in peers/.
type contender struct{ name, binary, script string }

// A lap is one process, from its exec to its exit.
type lap struct {
	toFirstCall, firstToLastReply, cpu time.Duration
	peakMiB, anonymousMiB              float64
}

func (c contender) lap(b *testing.B, binary, python string, turns int, latency time.Duration) (l lap) {
	h := rig.NewHost(b, cmp.Or(c.binary, binary), flowtest.NewTelegram(b))
	h.Configure("")
	h.Run("runs") // an installation in use has its database already
	team := rig.Team{Size: 8, Turns: turns, Page: h.World.Page("WAL", strings.Repeat(rig.Sentence+" ", 20)).URL}
	var mu sync.Mutex
	var p *rig.Process
	h.World.When("").Func(func(r flowtest.Request) flowtest.Reply {
		mu.Lock()
		if l.toFirstCall == 0 {
			l.toFirstCall = time.Since(p.Started)
		} else if rig.IsLead(r) {
			l.firstToLastReply, l.peakMiB = time.Since(p.Started)-l.toFirstCall+latency, statusMiB(b, p, "VmHWM")
			l.anonymousMiB = anonymousMiB(b, p)
		}
		mu.Unlock()
		time.Sleep(latency)
		return team.Play(r)
	}).Forever()

	mu.Lock()
	if task := "Explain " + team.Page; c.script == "" {
		p = h.Start("dispatch", task, "--no-send", "--max-parallel", "8", "--worker-max-turns", fmt.Sprint(turns+1), "--max-cost", "100", "--token-budget", "5000000")
	} else {
		p = h.StartProgram(python, c.script, task)
	}
	mu.Unlock()
	p.WantExit(0)
	if calls, finished := len(h.World.Requests()), strings.Count(p.Stdout(), "Finished part-"); calls != 2+8*turns || finished != 8 || h.World.Visits(team.Page) != 8 {
		b.Fatalf("%s made %d calls, and read the page %d times:\n%s%s", c.name, calls, h.World.Visits(team.Page), p.Stdout(), p.Stderr())
	}
	l.cpu, _ = p.Usage()
	return l
}

// BenchmarkPeers gives aiflow and two Python frameworks the work of BenchmarkFanOut, in turns.
func BenchmarkPeers(b *testing.B) {
	python := os.Getenv("AIFLOW_PEERS_PYTHON")
	if python == "" {
		b.Skip("`make bench-peers` installs the peers and runs this")
	}
	const latency, turns, moreTurns, rounds = 200 * time.Millisecond, 4, 16, 5
	scripts, err := filepath.Abs("peers")
	if err != nil {
		b.Fatal(err)
	}
	binary, contenders := build(b), []contender{
		{name: "aiflow"},
		{name: "OpenAI Agents SDK", script: filepath.Join(scripts, "openai_agents.py")},
		{name: "LangGraph", script: filepath.Join(scripts, "lang_graph.py")},
	}
	for b.Loop() {
		timed, short, long := map[contender][]lap{}, map[contender][]lap{}, map[contender][]lap{}
		for range rounds {
			for _, c := range contenders {
				timed[c] = append(timed[c], c.lap(b, binary, python, turns, latency))
				short[c] = append(short[c], c.lap(b, binary, python, turns, 0))
				long[c] = append(long[c], c.lap(b, binary, python, turns+moreTurns, 0))
			}
		}
		cpu := func(l lap) float64 { return ms(l.cpu) }
		for _, m := range []struct {
			name   string
			figure func(contender) float64
			// share is the most that aiflow may take of each peer's figure, if there is a target.
			share float64
		}{
			{"ms to the first call", func(c contender) float64 { return medianOf(timed[c], func(l lap) float64 { return ms(l.toFirstCall) }) }, 0.1},
			{"ms of CPU a turn", func(c contender) float64 { return (medianOf(long[c], cpu) - medianOf(short[c], cpu)) / (8 * moreTurns) }, 0.1},
			{"ms of CPU in all", func(c contender) float64 { return medianOf(timed[c], cpu) }, 0.1},
			{"MiB at the peak", func(c contender) float64 { return medianOf(timed[c], func(l lap) float64 { return l.peakMiB }) }, 1.0 / 3},
			{"MiB anonymous", func(c contender) float64 { return medianOf(timed[c], func(l lap) float64 { return l.anonymousMiB }) }, 0},
			{"ms for the fan-out", func(c contender) float64 {
				return medianOf(timed[c], func(l lap) float64 { return ms(l.firstToLastReply) })
			}, 0},
		} {
			ours := m.figure(contenders[0])
			line, missed := fmt.Sprintf("%-21s aiflow %.2f", m.name, ours), false
			for _, peer := range contenders[1:] {
				theirs := m.figure(peer)
				line += fmt.Sprintf(" | %s %.2f (aiflow takes %.0f%%)", peer.name, theirs, 100*ours/theirs)
				missed = missed || m.share > 0 && ours > m.share*theirs
			}
			if missed {
				b.Errorf("%s: missed, the aim is %.0f%%", line, 100*m.share)
			} else {
				b.Log(line)
			}
		}
		b.ReportMetric(0, "ns/op")
		b.Logf("medians of %d%s", rounds, load())
	}
}

func ms(d time.Duration) float64 { return d.Seconds() * 1000 }
