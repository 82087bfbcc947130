package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

const (
	benchFeeds = 500
	benchHosts = 100
	feedDelay  = 100 * time.Millisecond
)

// BenchmarkDigest makes a first digest of 500 feeds with the shipped defaults,
// then one of the same feeds with ten times the items.
func BenchmarkDigest(b *testing.B) {
	flowtest.Need(b, runtime.GOOS == "linux", "Linux, for 100 loopback addresses")
	binary := build(b)
	for b.Loop() {
		usual, tenfold := measureDigest(b, binary, 20), measureDigest(b, binary, 200)
		growth := tenfold.cpu.Seconds() / usual.cpu.Seconds()
		b.Logf(" 20 items a feed: %s", usual)
		b.Logf("200 items a feed: %s", tenfold)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(usual.wall.Seconds(), "s")
		b.ReportMetric(usual.peakMiB, "MiB")
		b.ReportMetric(float64(usual.tokens), "prompt-tokens")
		b.ReportMetric(growth, "x-CPU-at-10x")
		for target, met := range map[string]bool{
			"under 5 s":                           usual.wall < 5*time.Second,
			"under 100 MiB":                       usual.peakMiB < 100,
			"under 25,000 prompt tokens":          usual.tokens+usual.resent < 25_000,
			"at most 4 requests at once per host": max(usual.perHost, tenfold.perHost) <= 4,
			"at most 12 times the CPU":            growth <= 12,
			"no more tokens":                      tenfold.tokens <= usual.tokens,
		} {
			if !met {
				b.Errorf("missed: %s", target)
			}
		}
	}
}

type digestFigures struct {
	wall, cpu       time.Duration
	peakMiB         float64
	tokens, perHost int
	// resent are the tokens of prompts that were sent again, which is down to chance.
	resent int
}

func (f digestFigures) String() string {
	return fmt.Sprintf("%.2f s, %.2f s of CPU, %.0f MiB, %d prompt tokens and %d sent again, %d at once per host", f.wall.Seconds(), f.cpu.Seconds(), f.peakMiB, f.tokens, f.resent, f.perHost)
}

// measureDigest has the curator read five long articles, the most that its prompt
// allows. Tokens are those of all requests, triage included, at four bytes each.
func measureDigest(b *testing.B, binary string, items int) digestFigures {
	world := flowtest.New(b)
	var calls []flowtest.Call
	var picks []string
	for i := range 10 {
		calls = append(calls, flowtest.Call{Name: "fetch_article", Args: fmt.Sprintf(`{"id":"s%d"}`, i+1)})
		picks = append(picks, fmt.Sprintf(`{"id":"s%d","summary":"What happened.","why":"Why it matters."}`, i+1))
	}
	world.When(rig.TriageRole).Func(rig.Curate)
	// By turn, since a prompt whose count looks like a context's size is sent again.
	world.When("Shortlist:").Func(func(r flowtest.Request) flowtest.Reply {
		if rig.Turn(r) == 1 {
			return flowtest.Reply{Calls: calls[:5]}
		}
		return flowtest.Reply{Answer: `{"items":[` + strings.Join(picks, ",") + `]}`}
	}).Forever()
	sites := startFeedSites(b, items)
	config := filepath.Join(b.TempDir(), "config.yaml")
	yaml := fmt.Sprintf("digest:\n  interests: %s\n  feeds:\n  - %s\n", prose(0, 30), strings.Join(sites.feeds, "\n  - "))
	if err := os.WriteFile(config, []byte(yaml), 0o600); err != nil {
		b.Fatal(err)
	}

	var progress strings.Builder
	cmd := exec.Command(binary, "digest", "--json", "--config", config)
	cmd.Env, cmd.Dir, cmd.Stderr = append(world.Env(), "AIFLOW_ALLOW_HOSTS=127.0.1.0/24"), b.TempDir(), &progress
	start := time.Now()
	stdout, err := cmd.Output()
	wall := time.Since(start)
	var out struct {
		Result struct {
			Items   []struct{}
			Curated bool
			Triaged int
			Counts  struct{ Items, Old, Merged int }
		}
	}
	if err != nil || json.Unmarshal(stdout, &out) != nil {
		b.Fatalf("digest: %v\n%s%s", err, stdout, &progress)
	}
	if r := out.Result; len(r.Items) != 10 || !r.Curated || r.Triaged != 400 || r.Counts.Items != benchFeeds*items || r.Counts.Old > 0 || r.Counts.Merged < r.Counts.Items/25 {
		b.Fatalf("the digest did not do the whole job:\n%s", stdout)
	}

	figures := digestFigures{
		wall:    wall,
		cpu:     cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
		peakMiB: float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024,
		perHost: sites.mostAtOnce(),
	}
	for _, request := range world.Requests() {
		tokens := (len(request.Text) + len(request.Schema)) / 4
		if strings.HasPrefix(request.System, "(Request ") {
			figures.resent += tokens
		} else {
			figures.tokens += tokens
		}
	}
	return figures
}

// feedSites serves the feeds and their articles, each host on its own address.
type feedSites struct {
	feeds []string
	items int
	now   time.Time

	mu      sync.Mutex
	running map[string]int
	most    int
}

func startFeedSites(b *testing.B, items int) *feedSites {
	s := &feedSites{items: items, now: time.Now(), running: map[string]int{}}
	server := &http.Server{Handler: s}
	b.Cleanup(func() { server.Close() })
	for host := range benchHosts {
		listener, err := net.Listen("tcp", fmt.Sprintf("127.0.1.%d:0", host+1))
		if err != nil {
			b.Fatal(err)
		}
		go func() { _ = server.Serve(listener) }() // it ends with Close
		for range benchFeeds / benchHosts {
			s.feeds = append(s.feeds, fmt.Sprintf("http://%s/feed/%d", listener.Addr(), len(s.feeds)))
		}
	}
	return s
}

func (s *feedSites) count(host string, change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running[host] += change
	s.most = max(s.most, s.running[host])
}

func (s *feedSites) mostAtOnce() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.most
}

// ServeHTTP makes each document when it is asked for. Linux starts a child's peak
// memory at its parent's, so this process must stay small.
func (s *feedSites) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.count(r.Host, 1)
	time.Sleep(feedDelay)
	s.count(r.Host, -1)
	feed, err := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/feed/"))
	if err != nil {
		fmt.Fprintf(w, "<html><article><p>%s</p></article>", prose(1, 2000))
		return
	}
	w.Header().Set("ETag", `"1"`)
	fmt.Fprintf(w, "<rss><channel><title>Feed %03d</title>", feed)
	for i := range s.items {
		story := 1000*feed + i + 2
		title := prose(story, 8)
		if i%10 == 9 { // two feeds tell this story, one with a word more
			title = prose(1000*(feed/2*2)+i+2, 7+feed%2)
		}
		fmt.Fprintf(w, "<item><title>%s</title><link>/story/%d?utm_source=feed</link><guid>%[2]d</guid><pubDate>%s</pubDate>"+
			"<description><![CDATA[<p>%s</p>]]></description></item>",
			title, story, s.now.Add(-time.Duration(i+1)*30*time.Minute).Format(time.RFC1123Z), prose(-story, 80))
	}
	fmt.Fprint(w, "</channel></rss>")
}

// prose makes words that are as unevenly common as real ones. All have one length,
// so that the size of a prompt does not depend on which stories are in it.
func prose(seed, words int) string {
	const letters = "bcfhjklmnpqrtvwxz"
	zipf := rand.NewZipf(rand.New(rand.NewPCG(uint64(seed), 1)), 1.1, 20, 50_000)
	var text []byte
	for range words {
		for n, i := zipf.Uint64(), 0; i < 6; n, i = n/uint64(len(letters)), i+1 {
			text = append(text, letters[n%uint64(len(letters))])
		}
		text = append(text, ' ')
	}
	return string(text[:len(text)-1])
}
