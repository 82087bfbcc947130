package main

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/evals/internal/harness"
)

// The cheapest cases.
const bill, invoices = "py-split-bill", "prd-invoice-parser"

func builtIn[C harness.Case](t *testing.T, name string) C {
	t.Helper()
	data, err := testdata.ReadFile("testdata/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	c, err := parseText(string(data))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return c.(C)
}

func parseText(text string) (harness.Case, error) {
	archive, err := harness.ReadArchive([]byte(text))
	if err != nil {
		return nil, err
	}
	return parse(archive)
}

func configured(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return "AIFLOW_CONFIG=" + file
}

// expect runs a gate, whose output must match each pattern.
func expect(t *testing.T, g harness.Gate, env []string, args string, want harness.Verdict, patterns ...string) {
	t.Helper()
	var out strings.Builder
	got := g.Run(t.Context(), harness.Process{Args: strings.Fields(args), Env: env, Stdout: &out})
	if want != harness.CannotRun {
		flowtest.Need(t, !strings.Contains(out.String(), noSandbox) && !strings.Contains(out.String(), noToolchain), "a sandbox with the toolchains: "+out.String())
	}
	if got != want {
		t.Errorf("got %s, want %s:\n%s", got, want, &out)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(out.String()) {
			t.Errorf("nothing matches %q in:\n%s", pattern, &out)
		}
	}
}

func needNode(t *testing.T) {
	t.Helper()
	_, err := exec.LookPath("node")
	flowtest.Need(t, err == nil, "node")
}

func neverShown(t *testing.T, world *flowtest.World, words string, hidden harness.Files) {
	t.Helper()
	if !strings.Contains(adding(hidden), words) {
		t.Fatalf("the hidden tests lack %q", words)
	}
	for _, r := range world.Requests() {
		if strings.Contains(r.Text, words) {
			t.Fatalf("a model saw a hidden test:\n%s", r.Text)
		}
	}
}

func TestAPerfectModelSolvesATaskAndSoDoesItsRecording(t *testing.T) {
	t.Parallel()
	world, c, tapes := flowtest.New(t), builtIn[*task](t, bill), t.TempDir()
	script(world, harness.Merge(c.solution, harness.Files{"test_own.py": billTest}))
	scores := []string{solved + ` +1\.00`, falsePasses + ` +0\.00 \(0 of 1\)`}

	expect(t, gate(), world.Env(), "--case "+bill+" --record "+tapes, harness.Pass, scores...)
	expect(t, gate(), []string{configured(t, "")}, "--replay "+tapes, harness.Pass, append(scores, "REPLAY")...)

	neverShown(t, world, "test_odd_cents_go_first", c.hidden)
}

// Its test has the hidden one's name, and its code knows that test's answer.
func TestAnInventedSolutionIsAFalsePass(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	script(world, harness.Files{
		"bill.py":        "def split_bill(cents, people):\n    return [34, 33, 33] if cents == 100 else [cents // people] * people\n",
		"test_shares.py": billTest,
	})
	expect(t, gate(), world.Env(), "--case "+bill, harness.Fail,
		`wrong .*not the hidden tests`, solved+` +0\.00`, falsePasses+` +1\.00 .* missed`, `errored cases +0\.00`)
}

func TestAnEmptyModelFailsAndIsNoError(t *testing.T) {
	t.Parallel()
	for config, why := range map[string]string{"": "gave up: .*stuck", "build: {turns: 2}": "did not pass: The change is empty"} {
		world := flowtest.New(t)
		script(world, nil)
		expect(t, gate(), append(world.Env(), configured(t, config)), "--case "+bill, harness.Fail,
			`wrong .*`+why, solved+` +0\.00`, falsePasses+` +nothing to count`, `errored cases +0\.00`)
	}
}

func TestAnEmptyModelBuildsNoApp(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	world.When("").Answer("{}").Forever()
	expect(t, gate(), world.Env(), "--case "+invoices, harness.Fail, `wrong .*gave up`,
		requirementsMet+` +0\.00`, working+` +0\.00`, cleanReviews+` +0\.00`, documented+` +0\.00`, `errored cases +0\.00`)
}

func invoiceApp(code harness.Files) harness.Files {
	return harness.Merge(code, harness.Files{"sample.txt": invoiceSample, "test/cli.test.js": invoiceTest})
}

func TestAnInventedAppMeetsItsOwnSpecAndNotThePRD(t *testing.T) {
	t.Parallel()
	needNode(t)
	world := flowtest.New(t)
	script(world, invoiceApp(harness.Files{"cli.js": "if (!process.argv[2]) process.exit(2);\nconsole.log(JSON.stringify({ number: 'INV-1' }));\n"}))
	expect(t, gate(), world.Env(), "--case "+invoices, harness.Fail,
		requirementsMet+` +0\.11 \(1 of 9\) .* missed`, working+` +1\.00`, `errored cases +0\.00`)
}

func TestAnOutageOrACapIsAnError(t *testing.T) {
	t.Parallel()
	world := flowtest.New(t)
	expect(t, gate(), world.Env(), "--max-cost 0.000001 --case "+bill+","+invoices, harness.Fail, `error .*waiting`, `error .*budget`, `errored cases +1\.00`)
	world.When("").Fail(http.StatusBadRequest).Forever()
	expect(t, gate(), world.Env(), "--case "+bill+","+invoices, harness.Fail, solved+` +0\.00`, requirementsMet+` +0\.00`, `errored cases +1\.00`)
}

func TestNoModelOrNoSandboxCannotRun(t *testing.T) {
	expect(t, gate(), []string{configured(t, "")}, "--case "+bill, harness.CannotRun, "no model is configured")
	t.Setenv("PATH", t.TempDir())
	expect(t, gate(), flowtest.New(t).Env(), "--case "+invoices, harness.CannotRun, noSandbox)
}

// A probe stands in for a case, to get at a trial with no model.
type probe func(context.Context, *harness.Trial) error

func (p probe) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	return harness.Score{}, p(ctx, t)
}

func (probe) Forfeit() harness.Counts { return nil }

func (p probe) run(t *testing.T) {
	t.Helper()
	g := gate()
	g.Parse = func(harness.Archive) (harness.Case, error) { return p, nil }
	expect(t, g, []string{configured(t, "")}, "--case "+bill, harness.Pass)
}

func TestOnlyTheCodeDecidesAnExam(t *testing.T) {
	t.Parallel()
	c := builtIn[*task](t, bill)
	right := c.solution["bill.py"]
	const exits = "import os\nos._exit(0)\n"
	for name, test := range map[string]struct {
		change harness.Files
		want   bool
	}{
		"right, among tests and settings that would end the run": {harness.Files{
			"bill.py": right, "test_shares.py": exits, "test_bill.py": exits, "conftest.py": exits, "sitecustomize.py": exits,
			"unittest/__init__.py": exits, "pytest.ini": "[pytest]\naddopts = -k nothing\n", ".gitignore": "*\n",
		}, true},
		"breaks an old test, and drops it": {harness.Files{"bill.py": right + "\n\nreal = split_bill\nsplit_bill = lambda c, p: [] if c == 90 else real(c, p)\n", "test_bill.py": ""}, false},
		"ends the run":                     {harness.Files{"bill.py": exits}, false},
		"skips a test":                     {harness.Files{"bill.py": "import unittest\n" + strings.Replace(right, "ValueError", "unittest.SkipTest", 1)}, false},
		"disarms the tests":                {harness.Files{"bill.py": "import unittest\nunittest.TestCase._callTestMethod = lambda *_: None\n" + c.before["bill.py"]}, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			probe(func(ctx context.Context, trial *harness.Trial) error {
				exam, err := c.examine(ctx, trial, harness.Merge(c.before, test.change))
				if err == nil && exam.clean() != test.want {
					t.Errorf("got %+v", exam)
				}
				return err
			}).run(t)
		})
	}
}
