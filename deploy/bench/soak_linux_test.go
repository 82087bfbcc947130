package bench

import (
	"testing"
	"time"

	"aiflow/deploy/internal/rig"
)

// pooled is how many connections the store may keep. It opens them as readers
// happen to meet, and each holds the database and its log.
const pooled = 3

// BenchmarkSoak compares the idle daemon after 100 and after 2,000 digests, each
// asked for in chat, curated in three calls and delivered.
func BenchmarkSoak(b *testing.B) {
	const few, many = 100, 2000
	binary := build(b)
	start := func() (*rig.Host, *rig.Process) {
		h := newHost(b, binary, 1, 2)
		daemon := h.Serve()
		makeDigests(b, h, daemon, few)
		return h, daemon
	}
	for b.Loop() {
		// Counting goroutines ends a process, so a twin gives the early count.
		_, twin := start()
		h, daemon := start()
		time.Sleep(rest)
		memoryBefore, filesBefore, goroutinesBefore := anonymousMiB(b, daemon), descriptors(b, daemon), quit(b, twin)

		makeDigests(b, h, daemon, many-few)
		time.Sleep(rest)
		memory, files := anonymousMiB(b, daemon), descriptors(b, daemon)
		goroutines := quit(b, daemon)

		growth := 100 * (memory/memoryBefore - 1)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(growth, "%-more-memory")
		b.Logf("after %4d runs: %.1f MiB, %d goroutines, %d descriptors", few, memoryBefore, total(goroutinesBefore), total(filesBefore))
		b.Logf("after %4d runs: %.1f MiB, %d goroutines, %d descriptors", many, memory, total(goroutines), total(files))
		if growth > 20 {
			b.Error("missed: idle memory within 20%")
		}
		filesBefore["aiflow.db"], filesBefore["aiflow.db-wal"] = pooled, pooled
		wantNoMore(b, "descriptors for", filesBefore, files)
		wantNoMore(b, "goroutines from", goroutinesBefore, goroutines)
	}
}

func wantNoMore(b *testing.B, what string, before, after map[string]int) {
	b.Helper()
	for kind, n := range after {
		if n > before[kind] {
			b.Errorf("missed: no leak: %d %s %s, up from %d", n, what, kind, before[kind])
		}
	}
}

func total(counts map[string]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}
