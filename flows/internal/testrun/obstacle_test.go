package testrun

import (
	"strings"
	"testing"

	"aiflow/flows/internal/sandbox"
)

func TestOnlyAToolingFaultIsAnObstacle(t *testing.T) {
	passed := reportCase{Titles: []string{"adds"}, Status: Passed}
	for name, c := range map[string]struct {
		read  report
		ended sandbox.Result
		want  string
	}{
		"no tests yet":           {read: report{Complete: true}},
		"a failing test":         {read: report{Complete: true, Cases: []reportCase{{Titles: []string{"adds"}, Status: Failed}}}},
		"code that cannot build": {read: report{Complete: true, Faults: []fault{{"calc.py", "SyntaxError: bad"}}}},
		"a limit":                {ended: sandbox.Result{Stopped: sandbox.Time}, want: "time limit. Raise"},
		"a missing runner":       {ended: sandbox.Result{ExitCode: 127, Output: "sh: pytest: not found"}, want: "pytest: not found). Give"},
		"an unreadable report":   {read: report{Complete: true, Cases: []reportCase{passed}}, want: "cannot tell a failing test of pytest from a passing one"},
	} {
		p := &project{language: "Python", dir: ".", runner: "pytest", read: func(sandbox.Result) report { return c.read }}
		run, result := projectRun{project: p, planted: map[string]string{"test_calc.py": "test_planted"}}, newResult(Suite{})
		run.readReport(c.ended, true)
		result.add(&run)
		got := Baseline{Suite: result.Suite}.Obstacle()
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) || strings.Contains(got, "trusted") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
