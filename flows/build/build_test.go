package build_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

// A failingRound is a project, a wrong change to it, and the test that shows the fault.
type failingRound struct {
	files                         []string
	source, wrong, testFile, test string
	failure                       string
}

func TestAChangeGoesThroughAFailingRoundToAPass(t *testing.T) {
	for name, c := range map[string]failingRound{
		"Python": {
			files:  []string{"calc.py", calc, "test_calc.py", calcTest},
			source: "calc.py", wrong: strings.Replace(double, "2 * n", "3 * n", 1), testFile: "test_double.py", test: doubleTest,
			failure: "12 != 8",
		},
		"Node": {
			files:  []string{"package.json", `{"type":"module","scripts":{"test":"node --test"}}`, "calc.js", "export const zero = 0;\n"},
			source: "calc.js", wrong: "export const double = (n) => 3 * n;\n", testFile: "calc.test.js",
			test:    "import test from 'node:test';\nimport assert from 'node:assert';\nimport { double } from './calc.js';\n\ntest('doubles', () => {\n  assert.strictEqual(double(4), 8);\n});\n",
			failure: "12 !== 8",
		},
	} {
		t.Run(name, c.isMended)
	}
}

func (c failingRound) isMended(t *testing.T) {
	r := newRig(t, c.files...)
	r.Set("SMART_MODEL=gpt-5")
	r.repo.Write("notes.txt", "uncommitted\n")
	r.decide("tester", "coder", "finish")
	r.writes(coder, c.source, c.wrong)
	r.writes(tester, c.testFile, c.test)
	r.When(coder).Call("replace", encode(map[string]string{"path": c.source, "old": "3 * n", "new": "2 * n"})).Say("Mended.")

	out := r.build(0, "add double to "+c.source, "--apply")

	if !out.Result.Gate.Passed || !out.Result.Applied || !slices.Equal(out.paths(), slices.Sorted(slices.Values([]string{c.source, c.testFile}))) {
		t.Errorf("got %+v", out.Result)
	}
	r.Has(r.Read(r.repo.Dir, c.source), "2 * n")
	r.Has(r.Read(r.repo.Dir, "notes.txt"), "uncommitted")
	r.Has(out.progress, "[supervisor] -> coder: it is time", "[supervisor] -> finish")
	folder := filepath.Join(r.State, "runs", out.RunID)
	r.Has(r.Read(folder, "build.log"), c.failure)
	r.Has(r.Read(folder, "report.md"), "passed the gate")
	r.repo.Git("apply", "--reverse", "--check", filepath.Join(folder, "change.patch"))

	decisions, coded := r.Asked(supervisor), r.Asked(coder)
	r.Has(coded[0].Text, c.source+" (")
	r.Has(decisions[1].Text, c.failure)
	r.Has(coded[2].Text, "Do the task", "Wrote "+c.source, "order 2", c.failure)
	r.Lacks(coded[2].Text, "order 1", "Wrote "+c.testFile)
	if decisions[0].Model != "gpt-5" || coded[0].Model == "gpt-5" {
		t.Errorf("the supervisor had %s, and the coder %s", decisions[0].Model, coded[0].Model)
	}
}

func TestNoAgentsWordOpensTheGate(t *testing.T) {
	r := newRig(t)
	r.Config("build: {turns: 3}")
	r.decide("finish", "finish")
	r.When(coder).Call("read", `{"path":"test_calc.py"}`).Calls(write("calc.py", double), write("test_calc.py", "")).Say("All 12 tests pass.")

	out := r.build(1, "add double", "--apply", "--yes")

	if out.Status != "done" || out.Result.Gate.Passed || out.Result.Applied {
		t.Errorf("got %+v", out)
	}
	r.Has(strings.Join(out.Result.Gate.Reasons, " "), "test_add")
	r.Has(strings.Join(out.Notes, " "), "all its turns")
	r.Has(r.Asked(supervisor)[1].Text, "The gate refused.")
	r.untouched()
	refusal := r.Run(2, "build-apply", out.RunID).Stderr
	r.Has(refusal, "did not pass")
}

func TestUnfinishedWorkIsNotAppliedThoughItPasses(t *testing.T) {
	r := newRig(t)
	r.Config("build: {turns: 1}")
	r.writes(coder, "test_more.py", calcTest)

	out := r.build(1, "add double", "--apply")

	if !out.Result.Gate.Passed || out.Result.Applied {
		t.Errorf("got %+v", out)
	}
	r.untouched()
	r.Run(0, "build-apply", out.RunID)
}

// stuck scripts six failing rounds, each with a factor of its own, and returns the waiting run.
func (r *rig) stuck() outcome {
	r.decide(slices.Repeat([]string{"coder"}, 5)...)
	for factor := 11; factor <= 16; factor++ {
		r.writes(coder, "calc.py", strings.Replace(double, "2 * n", fmt.Sprint(factor, " * n"), 1), "test_double.py", doubleTest)
	}
	r.When(diagnostician).Call("read", `{"path":"calc.py"}`).Say("The factor is wrong.")
	return r.build(3, "add double", "--yes")
}

func TestFailuresClimbTheLadderToTheOwner(t *testing.T) {
	r := newRig(t)
	waiting := r.stuck()
	r.Has(waiting.Question, "guide, simplify or stop")
	decisions, coded := r.Asked(supervisor), r.Asked(coder)
	r.Lacks(decisions[2].Text, "The factor is wrong.")
	r.Has(r.Asked(diagnostician)[1].Text, "56 != 8", "14 * n")
	r.Has(decisions[3].Text, "The factor is wrong.", "+    return 14 * n")
	r.Has(decisions[4].Text, "was undone", "Nothing has been changed.")
	r.Has(coded[8].Text, "Wrote calc.py")
	r.Lacks(coded[10].Text, "Wrote calc.py")

	// As on another machine, which has the journal and no snapshot.
	if err := os.RemoveAll(filepath.Join(r.State, "flows")); err != nil {
		t.Fatal(err)
	}
	r.decide("coder", "finish")
	r.When(coder).Call("replace", `{"path":"calc.py","old":"16 * n","new":"2 * n"}`).Say("Mended.")
	if out := r.json(0, "runs", "revise", waiting.RunID, "multiply by two"); !out.Result.Gate.Passed || out.Result.Applied {
		t.Errorf("got %+v", out.Result)
	}
	r.Has(r.Asked(coder)[12].Text, "The owner says: multiply by two")
	r.untouched()
}

func TestTheOwnerSimplifiesAndThenStops(t *testing.T) {
	r := newRig(t)
	id := r.stuck().RunID
	r.decide(slices.Repeat([]string{"finish"}, 6)...)
	r.When(diagnostician).Say("Still the factor.")
	r.json(3, "runs", "approve", id)
	r.Has(r.Asked(supervisor)[5].Text, "smallest useful part")
	r.Has(strings.Join(r.json(1, "runs", "reject", id).Notes, " "), "You stopped", "simpler version")
}

func TestAnOutageEndsTheRunWhichThenResumes(t *testing.T) {
	r := newRig(t)
	r.decide("finish")
	r.When(coder).Calls(write("calc.py", double)).Fail(http.StatusBadRequest).Calls(write("test_double.py", doubleTest)).Say("Done.")
	failed := r.build(1, "add double")
	if out := r.json(0, "runs", "resume", failed.RunID); failed.Status != "failed" || len(out.paths()) != 2 {
		t.Errorf("first %+v, then %+v", failed, out)
	}
}

func TestCheapChecksComeBeforeTests(t *testing.T) {
	r := newRig(t)
	r.decide("finish")
	r.writes(coder, "calc.py", double, "test_double.py", "from calc import triple\n")
	r.writes(coder, "test_double.py", doubleTest)
	r.build(0, "add double")
	r.Has(r.Asked(coder)[2].Text, "The tests were not run", "test_double.py:1: imports triple, which calc.py does not define")
}

func TestLocalWorkersWriteOneFileACallAsPlainText(t *testing.T) {
	var large strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&large, "def step_%d(n):\n    return n + %[1]d\n\n\n", i)
	}
	source := large.String() + "def double(n):\n    return 3 * n\n\n\n" + strings.ReplaceAll(large.String(), "step", "later")
	r := newRig(t, "calc.py", source)
	ollama := flowtest.New(t)
	for _, setting := range ollama.Env() {
		r.Set(strings.NewReplacer("OPENAI_BASE_URL", "OLLAMA_HOST", "OPENAI_API_KEY", "OLLAMA_API_KEY", "AIFLOW_", "UNUSED_").Replace(setting))
	}
	r.Config("agents: {coder: gpt-5}")
	r.When(supervisor).Answer(`{"next":"coder","reason":"r","instructions":"mend double"}`).
		Answer(`{"next":"coder","reason":"r","instructions":"mend double","files":["calc.py"]}`).
		Answer(`{"next":"tester","reason":"r","instructions":"test double","files":["test_double.py"]}`).
		Answer(`{"next":"finish","reason":"r","instructions":"Done.","files":[]}`)
	ollama.When(coder).Say("```python\n# ... existing code ...\n```").Func(func(request flowtest.Request) flowtest.Reply {
		parts := strings.Split(request.Messages[0].Text, "```")
		return flowtest.Reply{Text: "Sure:\n```" + strings.Replace(parts[len(parts)-2], "3 * n", "2 * n", 1) + "```"}
	})
	ollama.When(tester).Say(doubleTest)

	r.build(0, "mend double", "--mode", "local", "--apply")

	if r.Read(r.repo.Dir, "calc.py") != strings.Replace(source, "3 * n", "2 * n", 1) {
		t.Error("more than the one line was changed")
	}
	for _, request := range ollama.Requests() {
		if size := len(request.Messages[0].Text); len(request.Tools) > 0 || request.Schema != "" || size > 12_000 || request.Model != "qwen2.5-coder:7b" {
			t.Errorf("%s was asked with %d characters, tools %q and schema %q", request.Model, size, request.Tools, request.Schema)
		}
	}
}

func TestANoteReachesTheNextBuildOfThatRepository(t *testing.T) {
	r := newRig(t)
	r.Config("build: {turns: 2}")
	r.When(coder).Say("Nothing to do.").Forever()
	r.When(supervisor).Answer(`{"next":"finish","reason":"r","instructions":"","note":"Tests need TZ=UTC."}`)
	r.decide("finish", "finish", "finish")
	r.build(1, "first")
	r.build(1, "second")
	r.json(1, "build", "third", "--repo", t.TempDir())
	decisions := r.Asked(supervisor)
	r.Has(decisions[1].Text, "An earlier build noted: Tests need TZ=UTC.")
	r.Lacks(decisions[0].Text+decisions[2].Text, "TZ=UTC")
}

func TestANewFolderWorks(t *testing.T) {
	r := newRig(t)
	r.decide("coder")
	r.doubles()
	dir := filepath.Join(t.TempDir(), "new", "calc")
	r.json(0, "build", "write calc", "--repo", dir, "--apply")
	r.Has(r.Read(dir, "calc.py"), "def double")
}

func TestWithoutASandboxNothingIsAskedOrRun(t *testing.T) {
	r := newRig(t)
	r.Config("sandbox: {backend: e2b}")
	r.Has(r.build(2, "add double").Error, "E2B_API_KEY")
	r.Config("sandbox: {backend: host}")
	r.Has(r.build(2, "--patch", r.patch("calc.py", double)).Error, "bubblewrap")
}

func TestTestsAreCountedOnlyIfTheyHaveNames(t *testing.T) {
	r := newRig(t)
	args := []string{"build", "--repo", r.repo.Dir, "--patch", r.patch("calc.py", double, "test_double.py", doubleTest)}
	r.Has(r.Run(0, args...).Stdout, "2 tests passed, 0 failed, 0 skipped, 1 new")
	unnamed := r.Run(0, append(args, "--test-cmd", "python3 -m unittest")...).All()
	r.Has(unnamed, "the test command passed, by its exit status")
	r.Lacks(unnamed, "1 test passed")
}

func TestAReplayAppliesNothing(t *testing.T) {
	r := newRig(t)
	r.doubles()
	id := r.build(0, "add double", "--apply").RunID
	r.repo.Git("reset", "--hard", "--quiet")
	r.repo.Git("clean", "--force", "--quiet")

	r.Has(strings.Join(r.json(0, "runs", "replay", id).Notes, "\n"), "the result is the same")
	r.decide("finish")
	r.writes(coder, "calc.py", strings.Replace(double, "2 * n", "n + n", 1), "test_double.py", doubleTest)
	if out := r.json(1, "runs", "replay", id, "--model", "gpt-4.1-nano"); !out.Result.Gate.Passed || out.Result.Applied {
		t.Errorf("got %+v", out)
	}
	r.untouched()
}
