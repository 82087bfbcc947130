package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/core/flowtest"
	"aiflow/deploy/internal/rig"
)

// BenchmarkLargeInputs reviews changes that are too large to read, and works in a
// repository that is too large to link. Each has one line of code that must be read.
func BenchmarkLargeInputs(b *testing.B) {
	binary := build(b)
	b.Run("12MiB-JSON", func(b *testing.B) {
		repo := newRepository(b, 3)
		repo.fill("data.json", 12<<20, func(n int) string { return fmt.Sprintf(`  {"id": %d, "name": "row %[1]d", "on": true},`, n) })
		repo.measureReviews(binary)
	})
	b.Run("17MiB-short-lines", func(b *testing.B) {
		repo := newRepository(b, 3)
		// With its sign, each line is a byte longer in the diff.
		repo.fill("lines.py", 17<<20*6/7, func(n int) string { return fmt.Sprintf("%05x", n%(1<<20)) })
		repo.measureReviews(binary)
	})
	b.Run("60000-files", func(b *testing.B) {
		repo := newRepository(b, 60_000)
		b.Run("review", func(b *testing.B) {
			requests := measureLarge(b, binary, repo.changed, "review", "--repo", repo.dir)
			if !slices.ContainsFunc(requests, func(r flowtest.Request) bool { return strings.Contains(r.Text, "(for context: this calls") }) {
				b.Error("no caller was shown")
			}
		})
		b.Run("build", func(b *testing.B) {
			measureLarge(b, binary, repo.changed, "build", "repair "+functionName(0, 0), "--repo", repo.dir, "--show-context")
		})
	})
}

type repository struct {
	*testing.B
	dir, changed string
}

// newRepository commits so many files of 40 lines, and then changes one line.
func newRepository(b *testing.B, files int) repository {
	r := repository{B: b, dir: b.TempDir()}
	r.git("init")
	text := func(n, result int) string {
		var code strings.Builder
		fmt.Fprintf(&code, "from p%d import f%d as other\n", n/2/20, n/2)
		for i := range 4 {
			fmt.Fprintf(&code, "# %s\ndef %s(a):\n", prose(n*4+i, 8), functionName(n, i))
			for call := range 6 {
				fmt.Fprintf(&code, "    a = other.%s(a, %d)\n", functionName(n/2, i), call)
			}
			fmt.Fprintf(&code, "    return a + %d\n\n", result)
			result = 0
		}
		return code.String()
	}
	name := func(n int) string { return fmt.Sprintf("p%d/f%d.py", n/20, n) }
	for n := range files {
		r.write(name(n), text(n, 0))
	}
	r.git("-c", "core.bigFileThreshold=1", "add", ".") // into one pack, as in a clone
	r.git("-c", "user.name=Bench", "-c", "user.email=bench@example.org", "-c", "gc.auto=0", "commit", "-qm", "Start")
	r.changed = name(0)
	r.write(r.changed, text(0, 1))
	return r
}

func (r repository) git(args ...string) {
	if out, err := exec.Command("git", append([]string{"-C", r.dir}, args...)...).CombinedOutput(); err != nil {
		r.Fatalf("git %s: %v\n%s", args, err, out)
	}
}

func (r repository) write(name, text string) {
	path := filepath.Join(r.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		r.Fatal(err)
	}
}

func (r repository) fill(name string, size int, line func(int) string) {
	var text strings.Builder
	for n := 0; text.Len() < size; n++ {
		text.WriteString(line(n) + "\n")
	}
	r.write(name, text.String())
}

// measureReviews gives the change once as the work tree, and once as a diff.
func (r repository) measureReviews(binary string) {
	diff := filepath.Join(r.TempDir(), "change.diff")
	r.git("add", "--intent-to-add", ".")
	r.git("diff", "--output", diff)
	r.Run("tree", func(b *testing.B) { measureLarge(b, binary, r.changed, "review", "--repo", r.dir) })
	r.Run("diff", func(b *testing.B) { measureLarge(b, binary, r.changed, "review", "--repo", r.dir, "--diff", diff) })
}

// measureLarge takes the larger of aiflow's own peak, and the sampled sum of it and its children.
func measureLarge(b *testing.B, binary, wanted string, args ...string) []flowtest.Request {
	h := rig.NewHost(b, binary, flowtest.NewTelegram(b))
	h.Configure("")
	h.Setenv("PATH", os.Getenv("PATH"))
	if args[0] == "review" {
		h.World.When("").Answer(`{"findings":[]}`).Forever()
	}
	p, peak := h.Start(append(args, "--json", "--no-send")...), 0.0
	for own := 1.0; own > 0; time.Sleep(5 * time.Millisecond) {
		together := 0.0
		for _, pid := range p.Family() {
			// Until its exec, a child has aiflow's name and shares its memory.
			if name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid)); pid == p.Pid() || string(name) != "aiflow\n" {
				together += procMiB(fmt.Sprintf("/proc/%d/status", pid), "VmRSS:")
			}
		}
		own = procMiB(fmt.Sprintf("/proc/%d/status", p.Pid()), "VmHWM:")
		peak = max(peak, own, together)
	}
	p.WantExit(0)
	cpu, _ := p.Usage()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak, "peak-MiB")
	b.ReportMetric(cpu.Seconds(), "CPU-s")
	if peak >= 200 || peak < 20 {
		b.Errorf("missed: under 200 MiB, with %.0f", peak)
	}
	type file struct {
		Path, Text string
		Reviewed   bool
	}
	var out struct{ Result struct{ Files []file } }
	err := json.Unmarshal([]byte(p.Stdout()), &out)
	if err != nil || !slices.ContainsFunc(out.Result.Files, func(f file) bool { return f.Path == wanted && (f.Reviewed || f.Text != "") }) {
		b.Errorf("%s was not read (%v): %.500s", wanted, err, p.Stdout())
	}
	return h.World.Requests()
}
