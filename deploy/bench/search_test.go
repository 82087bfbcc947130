package bench

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkSearch holds `search`, from exec to exit, against `runs list`, with 100,000 of each.
// An item has 40 of 50,000 words. The first of those is in nearly every item, and the last in few.
func BenchmarkSearch(b *testing.B) {
	const items = 100_000
	h := newHistory(b, items)
	db := h.Database()
	word := `format(' w%05dx', CAST(pow(50000, abs(random() % 1000000) / 1e6) AS INTEGER))`
	db.Exec(`WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?),
		texts AS MATERIALIZED (SELECT n, 'the only' || n || 'x' || `+strings.Repeat(word+" || ", 40)+`'' AS text FROM copies)
		INSERT INTO memories SELECT ? + n * 300000000, n, 'run0000002', 'digest', 'Item ' || n, 'https://example.org/' || n, 'Example', text, text FROM texts`,
		items, time.Now().AddDate(0, 0, -350).UnixMicro())

	cases := []struct {
		name, want string
		args       []string
	}{
		{"list", "run0100000", []string{"runs", "list"}},
		{"oldest", "Item 1", []string{"search", "only1x"}},
		{"common", "Item ", []string{"search", "w00001x"}},
		{"three", "Item ", []string{"search", "the w00020x w00300x"}},
		{"prefix", "Item ", []string{"search", "w0002"}},
		{"bounded", "Item ", []string{"search", "w00020x", "--since", "7mo", "--before", "6mo"}},
		{"partial", "have some", []string{"search", "absent w00020x only1x"}},
	}
	for b.Loop() {
		// In turns, so that a busy machine slows each alike.
		times := make([][]time.Duration, len(cases))
		for range 21 {
			for i, c := range cases {
				started := time.Now()
				out := h.Run(c.args...)
				if times[i] = append(times[i], time.Since(started)); !strings.Contains(out, c.want) {
					b.Fatalf("%s lacks %q:\n%.500s", c.name, c.want, out)
				}
			}
		}
		median := func(i int) time.Duration { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2] }
		for i, c := range cases {
			b.ReportMetric(median(i).Seconds()*1000, "ms-"+c.name)
			b.Logf("%s: median %s%s", c.name, median(i), load())
			if median(i) > 2*median(0) {
				b.Errorf("missed: %s within twice runs list", c.name)
			}
		}
	}
}
