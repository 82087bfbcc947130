package bench

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"aiflow/core/flowtest"
)

// BenchmarkCodeGraph indexes and queries a repository of 100,000 lines, then one of a
// million. Each figure is that of a whole `aiflow build --show-context`.
func BenchmarkCodeGraph(b *testing.B) {
	binary := build(b)
	for b.Loop() {
		usual, tenfold := measureIndex(b, binary, 100_000), measureIndex(b, binary, 1_000_000)
		growth := tenfold.wall.Seconds() / usual.wall.Seconds()
		b.Logf("  100,000 lines: %s", usual)
		b.Logf("1,000,000 lines: %s", tenfold)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(usual.wall.Seconds(), "s")
		b.ReportMetric(usual.peakMiB, "MiB")
		b.ReportMetric(growth, "x-time-at-10x")
		b.ReportMetric(tenfold.cpu.Seconds()/usual.cpu.Seconds(), "x-CPU-at-10x")
		for target, met := range map[string]bool{
			"under 1 s":               usual.wall < time.Second,
			"under 100 MiB":           usual.peakMiB < 100,
			"under 12 times the time": growth < 12,
		} {
			if !met {
				b.Errorf("missed: %s", target)
			}
		}
	}
}

type indexFigures struct {
	wall, cpu time.Duration
	peakMiB   float64
}

func (f indexFigures) String() string {
	return fmt.Sprintf("%.2f s, %.2f s of CPU, %.0f MiB", f.wall.Seconds(), f.cpu.Seconds(), f.peakMiB)
}

// measureIndex returns the median of three runs, each with a new state folder.
func measureIndex(b *testing.B, binary string, lines int) indexFigures {
	repo := b.TempDir()
	files := lines / (functionsPerFile * linesPerFunction)
	for n := range files {
		name, text := sourceFile(n)
		path := filepath.Join(repo, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	if out, err := exec.Command("git", "init", repo).CombinedOutput(); err != nil {
		b.Fatalf("git init: %v\n%s", err, out)
	}
	wanted, _ := sourceFile(files / 2)
	var runs []indexFigures
	for range 3 {
		var progress strings.Builder
		cmd := exec.Command(binary, "build", "repair "+functionName(files/2, 7), "--repo", repo, "--show-context", "--json")
		cmd.Env, cmd.Dir, cmd.Stderr = append(flowtest.New(b).Env(), "PATH="+os.Getenv("PATH")), b.TempDir(), &progress
		start := time.Now()
		stdout, err := cmd.Output()
		wall := time.Since(start)
		var out struct {
			Result struct {
				Files   []struct{ Path string }
				Indexed struct{ Files, Symbols int }
			}
		}
		if err != nil || json.Unmarshal(stdout, &out) != nil {
			b.Fatalf("build: %v\n%s%s", err, stdout, &progress)
		}
		r := out.Result
		if r.Indexed.Files != files || r.Indexed.Symbols != files*functionsPerFile || !slices.Contains(r.Files, struct{ Path string }{wanted}) {
			b.Fatalf("want %s from %d files, got %+v", wanted, files, r)
		}
		runs = append(runs, indexFigures{
			wall:    wall,
			cpu:     cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(),
			peakMiB: float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024,
		})
	}
	slices.SortFunc(runs, func(a, b indexFigures) int { return int(a.wall - b.wall) })
	return runs[1]
}

const functionsPerFile, linesPerFunction = 25, 10

func functionName(file, i int) string {
	return fmt.Sprintf("%s_%d", strings.ReplaceAll(prose(file*functionsPerFile+i, 2), " ", "_"), file*functionsPerFile+i)
}

// sourceFile is in Go, Python and TypeScript by turns. Each function has a comment,
// six calls within its file, and one to an earlier file that it imports.
func sourceFile(n int) (name, text string) {
	syntax := [...]struct{ extension, head, comment, open, call, end string }{
		{".go", "package p\nimport other \"example.org/app/p%[1]d\"\n", "//", "func %s(%s int) int {", "\t%s := %s(%s, 1)", "}"},
		{".py", "from p%d import f%d as other\n", "#", "def %s(%s):", "    %s = %s(%s, 1)", ""},
		{".ts", "import * as other from '../p%d/f%d';\n", "//", "export function %s(%s: number): number {", "  const %s = %s(%s, 1);", "}"},
	}[n%3]
	const filesPerFolder = 20
	random := rand.New(rand.NewPCG(uint64(n), 2))
	imported := n - 3*random.IntN(n/3+1)
	var code strings.Builder
	fmt.Fprintf(&code, syntax.head, imported/filesPerFolder, imported)
	for i := range functionsPerFile {
		words := strings.Fields(prose(-n*functionsPerFile-i, 24))
		fmt.Fprintln(&code, syntax.comment, strings.Join(words[15:], " "))
		fmt.Fprintf(&code, syntax.open+"\n", functionName(n, i), words[14])
		for call := range linesPerFunction - 3 {
			callee := functionName(n, random.IntN(functionsPerFile))
			if call == 0 {
				callee = "other." + functionName(imported, i)
			}
			fmt.Fprintf(&code, syntax.call+"\n", words[2*call], callee, words[2*call+1])
		}
		fmt.Fprintln(&code, syntax.end)
	}
	return fmt.Sprintf("p%d/f%d%s", n/filesPerFolder, n, syntax.extension), code.String()
}
