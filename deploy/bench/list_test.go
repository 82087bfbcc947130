package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"aiflow/deploy/internal/rig"
)

// newHistory returns a host whose runs are all copies of one real digest, with its report and result.
func newHistory(b *testing.B, runs int) *rig.Host {
	h := newHost(b, build(b), 1, 3)
	h.Run("digest")
	db := h.Database()
	columns := strings.Join(db.Strings(`SELECT name FROM pragma_table_info('runs') WHERE name NOT IN ('seq', 'id')`), ", ")
	db.Exec(`WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
		INSERT INTO runs (id, `+columns+`) SELECT format('run%07d', n), `+columns+` FROM copies, runs`, runs)
	if stored := db.Count(`SELECT count(*) FROM runs`); stored != runs {
		b.Fatalf("the history has %d runs", stored)
	}
	return h
}

// BenchmarkRunsList times `runs list`, from exec to exit, on a history of 100,000 runs.
func BenchmarkRunsList(b *testing.B) {
	const runs = 100_000
	h := newHistory(b, runs)

	list := func(args ...string) func() time.Duration {
		return func() time.Duration {
			started := time.Now()
			out := h.Run(args...)
			took := time.Since(started)
			if !strings.Contains(out, fmt.Sprintf("run%07d", runs)) {
				b.Fatalf("the newest run is not listed:\n%.500s", out)
			}
			return took
		}
	}
	for b.Loop() {
		wantPrompt(b, "text", list("runs", "list"))
		wantPrompt(b, "json", list("runs", "list", "--json"))
	}
}
