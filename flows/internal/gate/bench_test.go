package gate_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/testrun"
)

// BenchmarkOwnCost fails if judging a change takes over 10% longer than the test runs that it needs.
//
// Those are timed apart, with the project's own command and by a clock within the sandbox.
// So all else is the gate's cost: snapshots, checkouts, starting sandboxes, linking
// dependencies, planted tests, reading reports, and any run beyond the three that a new function needs.
func BenchmarkOwnCost(b *testing.B) {
	for _, c := range []struct {
		name        string
		repo        repo
		code, tests files
	}{
		{"go", goRepo, files{"calc.go": goMul}, files{"mul_test.go": goHeader + goTestMul}},
		{"pytest", pytestRepo, files{"calc.py": pyMul}, files{"test_mul.py": pyTestMul}},
		{"vitest", vitestRepo, files{"src/mul.ts": swap(vitestCalc, "add", "mul")}, files{"src/mul.test.ts": strings.NewReplacer("add", "mul", "calc", "mul").Replace(vitestTest)}},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := open(b, c.repo)
			base, without := w.baseline(), w.with(c.tests)
			with := w.with(repo{files: c.code}.and(c.tests).files)
			const rounds = 9
			var judged, needed []time.Duration
			for range rounds {
				began := time.Now()
				v := must(gate.Judge(b.Context(), w.Repo, base, with, gate.Waivers{}))(b)
				judged = append(judged, time.Since(began))
				if !v.Passed {
					b.Fatal(show(v))
				}
				needed = append(needed, w.bare(with, base.Suite.Command)+w.bare(without, base.Suite.Command)+w.bare(with, base.Suite.Command))
			}
			// The least of each is what the machine's other work disturbed least.
			whole, runs := slices.Min(judged), slices.Min(needed)
			share := 100 * float64(whole-runs) / float64(runs)
			b.ReportMetric(float64(runs.Milliseconds()), "tests-ms")
			b.ReportMetric(float64((whole - runs).Milliseconds()), "gate-ms")
			b.ReportMetric(share, "gate-%")
			if share > 10 {
				b.Errorf("the gate adds %.1f%% (%s) to %s of test runs, and may add 10%%", share, whole-runs, runs)
			}
		})
	}
}

func (w world) bare(tree git.Tree, command string) time.Duration {
	r := w.run(tree, testrun.Script{Text: fmt.Sprintf("began=$(date +%%s%%N); { %s; } >/dev/null 2>&1; echo $(($(date +%%s%%N) - began))", command)})
	return time.Duration(must(strconv.ParseInt(strings.TrimSpace(r.Output), 10, 64))(w))
}
