package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// A fanOut is one dispatch with eight sub-agents at once, timed from exec to exit.
type fanOut struct {
	wall, cpu time.Duration
	peakMiB   float64
	// fixedBytes is the most prompt and tool text that any one call carried.
	fixedBytes int64
}

func runFanOut(b *testing.B, binary string, turns int, latency time.Duration) fanOut {
	h := rig.NewHost(b, binary, flowtest.NewTelegram(b))
	h.Configure("")
	h.Run("runs") // an installation in use has its database already
	team := rig.Team{Size: 8, Turns: turns, Page: h.World.Page("WAL", strings.Repeat(rig.Sentence+" ", 20)).URL}
	h.World.When("").Func(team.Play).Forever()
	var fixed atomic.Int64
	h.Setenv("OPENAI_BASE_URL", delayed(b, h.Getenv("OPENAI_BASE_URL"), latency, &fixed))

	p := h.Start("dispatch", "Explain "+team.Page, "--no-send", "--max-parallel", "8", "--worker-max-turns", fmt.Sprint(turns+1), "--max-cost", "100")
	p.WantExit(0)
	f := fanOut{wall: time.Since(p.Started), fixedBytes: fixed.Load()}
	f.cpu, f.peakMiB = p.Usage()
	if calls := len(h.World.Requests()); calls != 2+8*turns || !strings.Contains(p.Stdout(), "subagents=8") {
		b.Fatalf("%d calls:\n%s%s", calls, p.Stdout(), p.Stderr())
	}
	return f
}

// delayed puts a proxy before the model, which makes each call take latency and
// measures its system prompt and tools as they are on the wire.
func delayed(b *testing.B, base string, latency time.Duration, most *atomic.Int64) string {
	target, err := url.Parse(base)
	if err != nil {
		b.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: target.Scheme, Host: target.Host})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			proxy.ServeHTTP(w, r) // the probe for a local server
			return
		}
		due := time.After(latency)
		body, _ := io.ReadAll(r.Body)
		var request struct {
			Messages []json.RawMessage
			Tools    json.RawMessage
		}
		if err := json.Unmarshal(body, &request); err != nil {
			b.Error(err)
			return
		}
		for size := int64(len(request.Messages[0]) + len(request.Tools)); size > most.Load(); {
			most.Store(size)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		reply := httptest.NewRecorder()
		proxy.ServeHTTP(reply, r)
		<-due
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(reply.Code)
		_, _ = reply.Body.WriteTo(w) // aiflow reports a reply that is cut short
	}))
	b.Cleanup(server.Close)
	return server.URL + target.Path
}

func medianOf[R any, T time.Duration | float64](runs []R, figure func(R) T) T {
	var figures []T
	for _, run := range runs {
		figures = append(figures, figure(run))
	}
	slices.Sort(figures)
	return figures[len(figures)/2]
}

// BenchmarkFanOut has a coordinator start eight sub-agents of four turns each.
// The CPU of a turn is what eight more turns of each add, tool call included.
func BenchmarkFanOut(b *testing.B) {
	const latency, turns, moreTurns = 200 * time.Millisecond, 4, 8
	binary := build(b)
	for b.Loop() {
		var timed, short, long []fanOut
		for range 5 {
			timed = append(timed, runFanOut(b, binary, turns, latency))
			short = append(short, runFanOut(b, binary, turns, 0))
			long = append(long, runFanOut(b, binary, turns+moreTurns, 0))
		}
		cpu := func(f fanOut) time.Duration { return f.cpu }
		stretch := float64(medianOf(timed, func(f fanOut) time.Duration { return f.wall })) / float64((2+turns)*latency)
		perTurn := (medianOf(long, cpu) - medianOf(short, cpu)).Seconds() * 1000 / (8 * moreTurns)
		peak := medianOf(timed, func(f fanOut) float64 { return f.peakMiB })

		b.ReportMetric(0, "ns/op")
		b.Log("medians of 5" + load())
		for _, m := range []struct {
			unit          string
			figure, under float64
		}{
			{"x-critical-path", stretch, 1.1}, {"ms-cpu/turn", perTurn, 2},
			{"bytes-fixed/call", float64(timed[0].fixedBytes), 4000}, {"MiB-peak", peak, 64},
		} {
			if b.ReportMetric(m.figure, m.unit); m.figure >= m.under {
				b.Errorf("missed: %.3f %s, want under %g", m.figure, m.unit, m.under)
			}
		}
	}
}
