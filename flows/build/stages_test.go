package build_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

func TestAVagueRequestGetsQuestionsUnlessYesAssumes(t *testing.T) {
	s := newRig(t).studio("node")
	s.swap("spec.json", `"assumptions"`, `"questions": [{"text": "Files too?", "assumed": "Only arguments are counted."}], "assumptions"`)
	s.When(planner).Fail(400)
	s.play()

	stdout := s.Run(3, "build", "--plan", "count").Stdout
	s.Has(stdout, "Files too? Otherwise: Only arguments are counted.")
	if out := s.json(3, "runs", "revise", "last", "yes, files"); out.Question != architecture {
		t.Errorf("asks %q", out.Question)
	}
	s.Has(s.Asked(analyst)[1].Text, "yes, files")

	s.Run(1, "build", "--plan", "count", "--yes")
	s.Has(s.Asked(planner)[0].Text, "- Only arguments are counted.")
}

func TestFaultsGoBackAndWhatStaysInvalidStopsTheRun(t *testing.T) {
	s := newRig(t).studio("node")
	invalid := strings.Replace(s.files["blueprint.json"], `"none"`, `"sqlite"`, 1)
	s.When(architect).Answer(invalid).Answer(invalid).Answer(invalid).Answer(invalid)
	s.swap("plan.json", `"criteria": ["AC1"]`, `"after": ["T2"]`)
	s.play()

	s.Has(s.json(1, "build", "--plan", "--yes", s.request()).Error, "no valid architecture", "a database, and no table")
	s.Has(s.Asked(architect)[1].Text, "a database, and no table")
	s.Has(s.json(1, "build", "--plan", "--yes", s.request()).Error, "no valid plan", "a cycle", "no task serves the criterion AC1")
	if calls := s.calls(architect, planner, supervisor); calls != "[5 3 0]" {
		t.Errorf("the calls are %s", calls)
	}
}

func TestATaskThatKeepsFailingIsSplitAndThenSkipped(t *testing.T) {
	s := newRig(t).studio("node")
	s.Config("build: {turns: 3}")
	part := func(id, files, criteria string) string {
		return `{"id":"` + id + `","title":"Part","instructions":"","files":[` + files + `],"criteria":[` + criteria + `]}`
	}
	// Only the command line is ever written, and its test never.
	s.set("T2.1/coder/cli.js", s.files["T2/coder/cli.js"])
	delete(s.files, "T2/tester/test/cli.test.js")
	s.When("Split it").Answer(`{"tasks":[` + part("a", `"cli.js"`, "") + "," + part("b", `"test/cli.test.js"`, `"AC2"`) + `]}`).
		Answer(`{"tasks":[` + part("a", `"cli.js"`, "") + "," + part("b", `"test/cli.test.js"`, `"AC2"`) + `]}`)
	s.When("# Task\nT2: ").Func(s.reply).Func(s.reply).
		Answer(`{"next":"finish","reason":"r","instructions":"Done."}`).Answer(`{"next":"finish","reason":"r","instructions":"Done."}`)
	for _, stuck := range []string{"T2.2", "T2.2.2"} {
		s.When("# Task\n" + stuck + ": ").Answer(`{"next":"finish","reason":"r","instructions":"Done."}`).Forever()
	}
	s.play()

	if out := s.json(3, "build", "--plan", "--yes", s.request()); !strings.Contains(out.Question, "skip") {
		t.Fatalf("asks %q", out.Question)
	}
	stdout := s.Run(1, "runs", "approve", "last", "skip").Stdout

	s.Has(stdout, "built in part", "Not done", "T2.2.2, Part (skipped)", "not AC2")
	s.Has(s.json(0, "runs", "show").tasks(), "T1 done; T2 split; T2.1 done; T2.2 split; T2.2.1 done; T2.2.2 skipped; ")
}

const correctness = "You are the correctness reviewer"

// reviews returns the correctness reviewer's requests, in which its role follows the change.
func (r *rig) reviews() []flowtest.Request {
	return slices.DeleteFunc(r.Asked(reviewer), func(q flowtest.Request) bool { return !strings.Contains(q.Text, correctness) })
}

// blocks has the correctness reviewer object for as long as the change holds a line.
func (s *studio) blocks(line string) { s.finds("blocker", line) }

func (s *studio) finds(severity, line string) {
	s.When(correctness).Func(func(q flowtest.Request) flowtest.Reply {
		if !strings.Contains(q.Text, line) {
			return flowtest.Reply{Answer: `{"findings":[]}`}
		}
		return flowtest.Reply{Answer: `{"findings":[{"file":"src/count.js","line":6,"quote":"` + line + `","severity":"` + severity + `",` +
			`"category":"correctness","title":"Null crashes it","failure":"countWords(null) throws.","fix":"Convert it."}]}`}
	}).Forever()
}

func TestAMajorFindingGoesBackForRepair(t *testing.T) {
	s := newRig(t).studio("tiny")
	s.finds("major", "return text.split(")
	s.When(checker).Answer(`{"objections":[{"quote":"return text.split(","problem":"No guard."},{"quote":"not there","problem":"Made up."}]}`)
	s.set("extra-fix-what/coder/src/count.js", strings.Replace(s.files["all/coder/src/count.js"], "return text.", "return String(text).", 1))

	out := s.builds()

	s.Has(s.Read(out.Result.Repo, "src", "count.js"), "String(text)")
	s.Has(s.Asked(supervisor)[1].Text, "countWords(null) throws.")
	// The first review has all that workers wrote and no template, and the second only the repaired file.
	reviews := s.reviews()
	s.Has(reviews[0].Text, "src/count.js", "test/cli.test.js")
	s.Lacks(reviews[0].Text, "package.json", "docs/spec.md")
	s.Has(reviews[1].Text, "String(text)")
	s.Lacks(reviews[1].Text, "AC2")
	s.Has(s.Asked(architect)[0].Text, "- node. Given: package.json. To write: cli.js")
	s.Lacks(s.Asked(coder)[0].Text, "**AC2**")
}

func TestAnOpenBlockerIsNoSuccess(t *testing.T) {
	s := newRig(t).studio("tiny")
	s.blocks("return text.split(")
	s.play()
	stdout := s.Run(1, "build", "--plan", "--yes", s.request()).Stdout
	s.Has(stdout, "but the review has left a blocker open", "Null crashes it", "review 0: left open: 1 blocker", "Fix what the review found (unfinished)", "--yes did not apply the change")
	s.Lacks(stdout, "with the alias")
}

func TestAReviewThatReadNothingIsNoSuccess(t *testing.T) {
	s := newRig(t).studio("tiny")
	s.When(reviewer).Say("Looks fine.").Forever()
	s.play()
	out := s.json(1, "build", "--plan", "--yes", s.request())
	s.Has(s.Read(s.State, "runs", out.RunID, "report.md"), "**The review has not read all of it.**")
	applied := s.json(0, "build-apply", out.RunID)
	log, err := exec.Command("git", "-C", applied.Result.Repo, "log").Output()
	if s.Has(string(log), "But the review has not read"); err != nil || out.Result.Applied {
		t.Errorf("got %+v, %v", out.Result, err)
	}
}

func TestAStoppedRevisionClaimsNoEarlierProof(t *testing.T) {
	s := newRig(t).studio("tiny")
	s.set("extra-do-as/coder/cli.js", s.files["all/coder/cli.js"]+"process.exitCode = Number(process.argv.includes('three'));\n")
	s.Config("build: {turns: 3}")
	s.When("Do as the owner asks\nchange it").Func(s.reply).Func(s.reply).
		Answer(`{"next":"finish","reason":"r","instructions":"Done."}`).Answer(`{"next":"finish","reason":"r","instructions":"Done."}`)
	s.play()
	s.Run(3, "build", "--plan", s.request())
	s.Run(3, "runs", "approve", "last")
	s.Has(s.json(3, "runs", "revise", "last", "change it").Question, "stuck")
	stdout := s.Run(1, "runs", "reject", "last").Stdout
	s.Has(stdout, "was stopped", "It does not run", "has not read all")
	s.Lacks(stdout, "It runs")
}

func TestAPictureWithAScriptIsLeftOutAndACapIsRaised(t *testing.T) {
	s := newRig(t).studio("tiny")
	const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><path d="M0 0h8"/></svg>`
	s.swap("blueprint.json", `"folders"`, `"pictures": [{"name": "logo", "purpose": "A logo."}, {"name": "icon", "purpose": "An icon."}], "folders"`)
	s.set("pictures/logo.svg", "```svg\n"+svg+"\n```")
	s.set("pictures/icon.svg", strings.Replace(svg, "<path", `<path onclick="go()"`, 1))
	s.play()
	s.set("all/coder/README.md", "Run make magic.\n")
	dir := filepath.Dir(s.Write("sketch/schema.sql", "-- a sketch\n"))
	if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("mine\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}

	if out := s.json(3, "build", "--plan", "--yes", s.request(), "--repo", dir, "--apply", "--token-budget", "20000"); !strings.Contains(out.Question, "reached a cap") {
		t.Fatalf("asks %q", out.Question)
	}
	out := s.json(0, "runs", "revise", "last", "2,000,000")

	s.Has(strings.Join(out.Notes, "\n"), "icon.svg was refused", "onclick holds a script", "edit to README.md was dropped")
	s.Lacks(s.Read(dir, "README.md"), "magic")
	s.Has(s.Read(dir, ".gitignore"), "mine\r\n", "node_modules")
	s.Has(s.Read(dir, "assets", "manifest.json"), `"file": "logo.svg"`, `"view_box": "0 0 8 8"`)
	if files, err := os.ReadDir(filepath.Join(dir, "assets")); len(files) != 2 || s.calls(analyst, designer) != "[1 4]" {
		t.Errorf("the assets are %v (%v), after the calls %s", files, err, s.calls(analyst, designer))
	}
}

func TestATaskRunsTheWholeSuiteOnlyOnceItsOwnTestsPass(t *testing.T) {
	s := newRig(t).studio("python")
	s.set("T1/tester/tests/test_again.py", s.files["T1/tester/tests/test_slug.py"])
	s.set("T2/coder/tests/test_main.py", strings.Replace(s.files["T2/tester/tests/test_main.py"], "a-title", "wrong-title", 1))

	out := s.builds()

	s.Has(s.Asked(supervisor)[2].Text, "affects 1 test,", "0 passed and 1 failed", "wrong-title")
	task := capture(`(?s)\[code\] T2(.*?)\[proof\]`, out.progress)
	if strings.Count(task, "running the affected tests") != 2 || strings.Count(task, "running the tests") != 1 {
		t.Errorf("the second task went:%s", task)
	}
}
