package bench

import (
	"os"
	"testing"
	"time"

	"aiflow/deploy/internal/rig"
)

func releasedBinary(b *testing.B) string {
	binary := os.Getenv("AIFLOW_RELEASED_BINARY")
	if binary == "" {
		b.Skip("`make bench-peers` builds the release and runs this")
	}
	return binary
}

// wantNoWorse fails if ours is more than the release's figure. The aim is two thirds of it.
func wantNoWorse(b *testing.B, what string, ours, released float64) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	if b.Logf("%s: %.1f, and %.1f for the release (%.0f%%)%s", what, ours, released, 100*ours/released, load()); ours > released {
		b.Error("missed: no worse than the release")
	}
}

// BenchmarkFirstPollAgainstTheRelease starts the two daemons in turns.
func BenchmarkFirstPollAgainstTheRelease(b *testing.B) {
	const rounds = 41
	released, ours := hostInUse(b, releasedBinary(b)), hostInUse(b, build(b))
	for b.Loop() {
		times := map[*rig.Host][]time.Duration{}
		for range rounds {
			for _, h := range []*rig.Host{ours, released} {
				times[h] = append(times[h], firstPoll(h))
			}
		}
		wantNoWorse(b, "ms to the first poll", medianOf(times[ours], ms), medianOf(times[released], ms))
	}
}

// BenchmarkIdleAgainstTheRelease has daemons of both rest side by side, after their
// start and after the digest of BenchmarkIdle.
func BenchmarkIdleAgainstTheRelease(b *testing.B) {
	const each = 5
	type daemon struct {
		host    *rig.Host
		process *rig.Process
	}
	released, ours := releasedBinary(b), build(b)
	for b.Loop() {
		daemons := map[string][]daemon{}
		for range each {
			for _, binary := range []string{ours, released} {
				h := newHost(b, binary, 50, 30)
				h.Run("runs") // an installation in use has its database already
				daemons[binary] = append(daemons[binary], daemon{h, h.Serve()})
			}
		}
		compare := func(what string) {
			time.Sleep(rest)
			memory := func(d daemon) float64 { return anonymousMiB(b, d.process) }
			wantNoWorse(b, what, medianOf(daemons[ours], memory), medianOf(daemons[released], memory))
		}
		compare("MiB after the start")
		for _, same := range daemons {
			for _, d := range same {
				makeDigests(b, d.host, d.process, 1)
			}
		}
		compare("MiB after a digest")
	}
}

// BenchmarkTurnAgainstTheRelease holds the CPU of a turn to 1.2 times that of the last release.
func BenchmarkTurnAgainstTheRelease(b *testing.B) {
	released := contender{name: "the release", binary: releasedBinary(b)}
	const turns, moreTurns, rounds, most = 4, 16, 41, 1.2
	binary, ours := build(b), contender{name: "aiflow"}
	for b.Loop() {
		short, long := map[contender][]lap{}, map[contender][]lap{}
		for range rounds {
			for _, c := range []contender{ours, released} {
				short[c] = append(short[c], c.lap(b, binary, "", turns, 0))
				long[c] = append(long[c], c.lap(b, binary, "", turns+moreTurns, 0))
			}
		}
		cpu := func(l lap) float64 { return ms(l.cpu) }
		perTurn := func(c contender) float64 { return (medianOf(long[c], cpu) - medianOf(short[c], cpu)) / (8 * moreTurns) }
		for _, c := range []contender{ours, released} {
			b.Logf("%-11s %.2f ms of CPU a turn, %.0f ms to the first call, %.0f MiB at the peak, %.1f MiB anonymous", c.name, perTurn(c),
				medianOf(short[c], func(l lap) float64 { return ms(l.toFirstCall) }),
				medianOf(short[c], func(l lap) float64 { return l.peakMiB }), medianOf(short[c], func(l lap) float64 { return l.anonymousMiB }))
		}
		ratio := perTurn(ours) / perTurn(released)
		b.ReportMetric(0, "ns/op")
		if b.Logf("a turn takes %.2f times the release's CPU; medians of %d%s", ratio, rounds, load()); ratio > most {
			b.Errorf("missed, the target is %.1f", most)
		}
	}
}
