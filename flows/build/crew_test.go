package build_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aiflow/core/flowtest"
)

const otherTest = "import unittest\n\n\nclass Other(unittest.TestCase):\n    def test_other(self):\n        self.assertEqual(open('word.txt').read(), 'one')\n"

func TestASmallFixTakesOneDecisionAndOnlyTheWholeSuitePassesIt(t *testing.T) {
	r := newRig(t, "calc.py", calc, "test_calc.py", calcTest, "test_other.py", otherTest, "word.txt", "one")
	r.When(coder).Calls(write("calc.py", double), write("test_double.py", doubleTest), call("replace", `{"path":"word.txt","old":"one","new":"two"}`)).Say("Written.")
	r.decide("finish")
	r.Config("build: {turns: 2}")

	out := r.build(1, "add double")

	r.Has(r.Asked(coder)[0].Text, "calc.py (2 lines): add 1-2")
	r.Lacks(r.Asked(coder)[0].Text, "return a + b")
	r.Has(r.Asked(supervisor)[0].Text, "affects 2 tests, 1 of them new. Of all these, 2 passed and 0 failed")
	r.Has(strings.Join(out.Result.Gate.Reasons, " "), "test_other")
	if n := strings.Count(out.progress, "testing the change"); n != 1 || len(r.Requests()) != 3 {
		t.Errorf("the gate ran %d times, and there were %d calls", n, len(r.Requests()))
	}
}

func TestAgentsGetGuidesAndHistoryWithoutItsSecrets(t *testing.T) {
	const old = "correcthorsebattery"
	r := newRig(t, "calc.py", calc, "AGENTS.md", "Use tabs.\n", "CLAUDE.md", "Use tabs.\n", "lib/CLAUDE.md", "No globals here.\n", "lib/a.txt", "a\n",
		"web/AGENTS.md", "Mind the browser.\n", "web/b.txt", "both\n", "api/AGENTS.md", "Keep it stable.\n", "api/v1/c.txt", "both\nonly here\n",
		"db/AGENTS.md", "Migrate.\n", "cmd/AGENTS.md", "Parse flags.\n", ".env", "DB_PASSWORD="+old+"\n")
	r.repo.Write(".env", "DB_HOST=here\n")
	r.repo.Git("commit", "--all", "--message", "Drop the password")
	r.repo.Git("switch", "--create", "later")
	r.repo.Git("commit", "--allow-empty", "--message", "Not yet")
	r.repo.Git("switch", "main")

	r.try(
		trial{call("read", `{"path":"lib/a.txt"}`), "No globals here."},
		trial{call("read", `{"path":"lib/a.txt","from":1}`), "1\ta"},
		trial{call("search", `{"pattern":"both"}`), "web/b.txt:1"},
		trial{call("search", `{"pattern":"only here"}`), "Keep it stable."},
		trial{call("search", `{"pattern":"absent","path":"db"}`), "Migrate."},
		trial{call("run", `{"command":"echo x >cmd/new.txt"}`), "Parse flags."},
		trial{call("log", `{"path":".env"}`), "Drop the password"},
		trial{call("log", `{"path":".env","commit":"HEAD"}`), "-DB_PASSWORD=[secret"},
		trial{call("log", `{"path":".env","commit":"HEAD~1"}`), "+DB_PASSWORD=[secret"},
		trial{call("log", `{"commit":"later"}`), "is not among the commits"},
		trial{call("blame", `{"path":".env"}`), "Drop the password\n1\tDB_HOST=here"},
		trial{call("blame", `{"path":"calc.py","from":2,"to":9}`), "2\t    return a + b\n[lines 2-2 of 2"},
		trial{call("blame", `{"path":"../calc.py"}`), "outside the project"},
	)

	asked := r.Asked(coder)
	r.Has(asked[0].Text, "Use tabs.")
	r.Lacks(asked[0].Text, "No globals")
	r.Lacks(asked[1].Text, old, "Mind the browser.")
	if text := asked[1].Text; strings.Count(text, "Use tabs.") != 1 || strings.Count(text, "No globals") != 1 {
		t.Errorf("a guide is repeated:\n%s", text)
	}
}

func TestNoModelIsAskedWhereNothingCouldPass(t *testing.T) {
	r := newRig(t)
	r.Has(r.build(2, "add double", "--test-cmd", "absent-runner").Error, "No change can be checked", "--test-cmd")
	if len(r.Requests()) > 0 {
		t.Error("a model was asked")
	}
}

func TestAResumeRepeatsNoFinishedTestRunAndABaselineIsKept(t *testing.T) {
	const baseline, change, proof = "testing the untouched tree", "testing the change", "running the new tests without the change"
	r := newRig(t)
	patch := r.patch("calc.py", double, "test_double.py", doubleTest)
	first := r.Start("build", "--repo", r.repo.Dir, "--patch", patch)
	first.AwaitLog(proof)
	first.Stop()

	resumed := r.json(0, "runs", "resume", "last")
	r.Lacks(resumed.progress, baseline, change)
	r.Has(resumed.progress, "passes: 2 tests passed")

	failing := r.patch("test_double.py", doubleTest)
	r.Lacks(r.build(1, "--patch", failing).progress, baseline)
	r.Config("sandbox: {timeout: 9m}")
	r.Has(r.build(1, "--patch", failing).progress, baseline)

	pattern := filepath.Join(r.State, "flows/build/repos/*/baselines/*")
	kept, _ := filepath.Glob(pattern)
	for _, path := range kept {
		r.Must(os.Chtimes(path, time.Time{}, time.Now().Add(-25*time.Hour)))
	}
	r.housekeep()
	if left, _ := filepath.Glob(pattern); len(kept) != 2 || len(left) > 0 {
		t.Errorf("kept %q, and housekeeping left %q", kept, left)
	}
}

func TestACorrectedTestIsShownAndWaivedWithNoSecondRun(t *testing.T) {
	r := newRig(t)
	r.Run(0, "repos", "add", "calc", r.repo.Dir)
	const edit = "+        self.assertEqual(calc.add(1, 2), 4)"
	patch := r.patch("calc.py", "def add(a, b):\n    return a + b + 1\n", "test_calc.py", strings.Replace(calcTest, "2), 3", "2), 4", 1))

	r.Has(r.Run(1, "build", "--repo", r.repo.Dir, "--patch", patch).Stdout, edit, "aiflow build-waive --allow-test-changes ")
	id := r.json(0, "runs", "show").RunID
	r.json(1, "build-waive", "--refactor", id)
	waived := r.json(0, "build-waive", "--allow-test-changes", "--apply", id)
	r.Lacks(waived.progress, "[gate]")
	r.Has(r.Read(r.repo.Dir, "calc.py"), "a + b + 1")

	tg := r.serve()
	tg.Post(flowtest.TelegramMessage{Text: "/build calc", FileName: "fix.patch", File: []byte(r.Read(patch))})
	refused := offer(tg, "Allow test changes", 1)
	r.Has(refused.Text, edit)
	tg.Press(flowtest.Owner, refused, "Allow test changes")
	r.Has(offer(tg, "Apply", 1).Text, "passed the gate", "Waived by you: --allow-test-changes")
}
