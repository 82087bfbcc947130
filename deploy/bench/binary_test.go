// Package bench measures the real binary. Each benchmark reports its figures
// and fails when it misses its target.
package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// build compiles aiflow as a release does, and returns the binary's path.
func build(tb testing.TB) string {
	tb.Helper()
	binary, err := rig.Build(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	return binary
}

// newHost returns an installation whose bot speaks TLS. It has a daily digest of
// so many feeds, each with fresh new stories at every reading, and a model that curates.
func newHost(b *testing.B, binary string, feeds, fresh int) *rig.Host {
	h, news := rig.NewHost(b, binary, flowtest.NewTelegramTLS(b)), rig.NewNews(b, fresh, nil)
	// Trust the stand-in beside all the system's roots, which cost time and memory.
	h.Setenv("SSL_CERT_DIR", "/etc/ssl/certs:/etc/pki/tls/certs:"+filepath.Dir(h.Getenv("SSL_CERT_FILE")))
	h.Setenv("SSL_CERT_FILE", "")
	outOfTheWay := time.Now().UTC().Add(12 * time.Hour).Format("15:04")
	config := fmt.Sprintf("timezone: UTC\ndigest:\n  schedule: %q\n  feeds:\n", outOfTheWay)
	for feed := range feeds {
		config += fmt.Sprintf("  - %s\n", news.Feed(fmt.Sprint("site-", feed)))
	}
	h.Configure(config)
	h.World.When("").Func(rig.Curate).Forever()
	return h
}

// makeDigests asks for n digests in chat, and returns once they have arrived.
func makeDigests(b *testing.B, h *rig.Host, daemon *rig.Process, n int) {
	const batch = 20
	curated := func() int {
		return h.Database().Count(`SELECT count(*) FROM runs WHERE status = 'done' AND result ->> 'curated'`)
	}
	before := curated()
	for asked := 1; asked <= n; asked++ {
		h.Bot.Say("/digest")
		if asked%batch == 0 || asked == n {
			daemon.Await("the digests", h.Settled)
		}
	}
	if made := curated() - before; made != n {
		b.Fatalf("%d of %d digests were curated\n%s", made, n, daemon.Stderr())
	}
}

// wantPrompt times several tries, reports their median in milliseconds, and fails
// if it is not under 50.
func wantPrompt(b *testing.B, name string, try func() time.Duration) {
	b.Helper()
	const target = 50 * time.Millisecond
	times := make([]time.Duration, 21)
	for i := range times {
		times[i] = try().Round(100 * time.Microsecond)
	}
	slices.Sort(times)
	median := times[len(times)/2]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median.Seconds()*1000, "ms-"+name)
	b.Logf("%s: median %s of %d, from %s to %s%s", name, median, len(times), times[0], times[len(times)-1], load())
	if median >= target {
		b.Errorf("missed: %s under %s", name, target)
	}
}

// load helps to tell a slow program from a busy machine.
func load() string {
	averages, err := os.ReadFile("/proc/loadavg")
	if err != nil {
		return ""
	}
	return ", at a load of " + strings.Fields(string(averages))[0]
}
