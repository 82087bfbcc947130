package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// BenchmarkBuild is a first build, with a cold cache, through a failing round to a pass.
func BenchmarkBuild(b *testing.B) {
	binary := build(b)
	for _, language := range []string{"Go", "Node"} {
		b.Run(language, func(b *testing.B) {
			h, project := rig.NewHost(b, binary, flowtest.NewTelegram(b)), rig.Projects()[language]
			h.Configure("")
			h.World.When("").Func(func(r flowtest.Request) flowtest.Reply { return project.Play(r, "ls") }).Forever()
			peak := peakMiB(h.Start("build", "add double", "--repo", h.Checkout(project), "--no-send"))
			b.ReportMetric(peak, "peak-MiB")
			if peak >= 700 || peak < 30 {
				b.Errorf("missed: under 700 MiB, with %.0f", peak)
			}
		})
	}
}

// peakMiB waits for a run that must succeed. Its memory is sampled: the proportional set
// size of every process, plus the machine's growth in tmpfs.
func peakMiB(p *rig.Process) (peak float64) {
	idle := procMiB("/proc/meminfo", "Shmem:")
	p.Await("the report", func() bool {
		used := procMiB("/proc/meminfo", "Shmem:") - idle
		for _, pid := range p.Family() {
			used += procMiB(fmt.Sprintf("/proc/%d/smaps_rollup", pid), "\nPss:")
		}
		peak = max(peak, used)
		return p.Stdout() != ""
	})
	p.WantExit(0)
	return peak
}

// procMiB reads a size from a file of /proc. A process that has ended has none.
func procMiB(file, key string) float64 {
	text, _ := os.ReadFile(file)
	_, rest, _ := strings.Cut(string(text), key)
	var kib float64
	_, _ = fmt.Sscan(rest, &kib)
	return kib / 1024
}
