package bench

import (
	"testing"
	"time"
)

const (
	// rest is how long after its last run the daemon counts as idle.
	rest = time.Minute
	// watch takes in every timer of an idle daemon. The slowest is Go's forced
	// garbage collection.
	watch = 2 * time.Minute
)

// BenchmarkIdle has the daemon deliver a digest of 1,500 stories in 50 feeds and
// rest, then watches it poll over TLS.
func BenchmarkIdle(b *testing.B) {
	binary := build(b)
	for b.Loop() {
		h := newHost(b, binary, 50, 30)
		daemon := h.Serve()
		makeDigests(b, h, daemon, 1)
		time.Sleep(rest)

		memory, cpuBefore, polls, since := anonymousMiB(b, daemon), cpuTime(b, daemon), h.Bot.Polls(), time.Now()
		time.Sleep(watch)
		cpu := 100 * (cpuTime(b, daemon) - cpuBefore).Seconds() / time.Since(since).Seconds()
		later := anonymousMiB(b, daemon)
		if h.Bot.Polls() == polls {
			b.Fatalf("the daemon has stopped polling\n%s", daemon.Stderr())
		}
		daemon.Stop()

		b.ReportMetric(0, "ns/op")
		b.ReportMetric(memory, "MiB")
		b.ReportMetric(cpu, "%-of-a-core")
		b.Logf("%.1f MiB after %s; in %s more, %.3f%% of a core and then %.1f MiB%s", memory, rest, watch, cpu, later, load())
		if max(memory, later) > 12 {
			b.Error("missed: at most 12 MiB of anonymous memory")
		}
		if cpu > 0.1 {
			b.Error("missed: at most 0.1% of a core")
		}
	}
}
