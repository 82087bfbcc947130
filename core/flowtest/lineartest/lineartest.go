// Package lineartest seeks text on which a parser's cost grows faster than the text.
package lineartest

import (
	"flag"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A Shape is the text Head, then Open many times, then Close as many times.
type Shape struct{ Head, Open, Close string }

const (
	longestUnit = 200
	// Text that is longer by this factor may cost the other as much. A square would be 64.
	longer, dearer = 8, 24
	// Costs under these are noise.
	leastBytes, leastTime = 1 << 20, 40 * time.Millisecond
)

// Fuzz compares the cost of parse on a shape at two sizes. It always counts the bytes
// allocated. Processor time is not steady, so it counts only under -fuzz.
func Fuzz(f *testing.F, parse func(text string), seeds ...Shape) {
	for _, s := range seeds {
		f.Add(s.Head, s.Open, s.Close)
	}
	timed := flag.Lookup("test.fuzz").Value.String() != ""
	smallBytes := 2 << 10
	if timed {
		smallBytes *= 4 // a square needs more text to show in the time
	}
	f.Fuzz(func(t *testing.T, head, open, end string) {
		unit := len(open) + len(end)
		if unit == 0 || unit > longestUnit {
			t.Skip()
		}
		cost := func(n int) (uint64, time.Duration) {
			text := head + strings.Repeat(open, n) + strings.Repeat(end, n)
			bytesBefore, timeBefore := used()
			parse(text)
			bytes, spent := used()
			return bytes - bytesBefore, spent - timeBefore
		}
		var bytes, moreBytes uint64
		var spent, moreSpent time.Duration
		// Both texts must end in one state, such as inside a string, so a unit comes in whole pairs and triples.
		n := smallBytes / unit / 6 * 6
		for range 3 {
			bytes, spent = cost(n)
			moreBytes, moreSpent = cost(n * longer)
			if moreBytes <= max(dearer*bytes, leastBytes) && (!timed || moreSpent <= max(dearer*spent, leastTime)) {
				return
			}
		}
		t.Errorf("%q, %q…, %q…: %d times the text takes %d bytes for %d, and %v for %v", head, open, end, longer, moreBytes, bytes, moreSpent, spent)
	})
}

func used() (allocated uint64, processor time.Duration) {
	var memory runtime.MemStats
	var usage syscall.Rusage
	runtime.ReadMemStats(&memory)
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for wrong arguments
	return memory.TotalAlloc, time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
