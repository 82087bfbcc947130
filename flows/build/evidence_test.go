package build_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	jsCalc     = "exports.add = (a, b) => a + b;\n"
	jsDouble   = jsCalc + "exports.double = (n) => 2 * n;\n"
	jsTestHead = "const { test } = require('node:test');\nconst assert = require('node:assert');\nconst calc = require('./calc');\n"
	jsAddTest  = jsTestHead + "test('adds', () => assert.equal(calc.add(1, 2), 3));\n"
	jsNewTest  = jsTestHead + "test('doubles', () => assert.equal(calc.double(4), 8));\n"
)

func TestABrokenBuildGoesBackToTheWorkerAndAnOldFailureIsNamed(t *testing.T) {
	r := newRig(t, "calc.js", jsCalc, "calc.test.js", jsAddTest, "page.js", "",
		"package.json", `{"scripts": {"test": "node --test", "build": "node page.js && absent-uploader"}}`)
	r.decide("coder", "finish")
	r.writes(coder, "calc.js", jsDouble, "double.test.js", jsNewTest, "page.js", "require('./calc').triple(1);\n")
	r.writes(coder, "page.js", "require('./calc').double(1);\n")

	out := r.build(0, "add double")

	r.Has(r.Asked(supervisor)[0].Text, "The gate refuses", "`node page.js` fails")
	r.Has(r.Asked(coder)[2].Text, "triple is not a function")
	const notChecked = "Not checked: `absent-uploader` fails without the change too"
	r.Has(strings.Join(out.Notes, "\n"), notChecked)
	r.Has(r.repo.Git("log", "-1", r.json(0, "build-apply", out.RunID).Result.Branch), notChecked)
}

func TestAPlannedBuildIsNotHeldToABuildThatNeverWorked(t *testing.T) {
	s := newRig(t, "LICENSE", "Free.\n").studio("existing")
	s.repo.Commit("app/server.mjs", s.files["repo/app/server.mjs"])
	s.swap("blueprint.json", `"start": "node server.mjs"`, `"build": "absent-bundler", "start": "node app/server.mjs"`)
	s.play()

	out := s.build(0, "--plan", "--yes", "--apply", s.request())

	s.Has(strings.Join(out.Notes, "\n"), "Not checked: its build command does not work in the sandbox")
	s.Lacks(s.Read(s.repo.Dir, "README.md"), "absent-bundler")
	if plan := out.Result.Plan; plan.Proved || len(plan.Proof.Calls) == 0 || out.tasks() != "T1 done; " {
		t.Errorf("got %+v", plan)
	}
}

func TestWhatWasNotTriedIsNotProved(t *testing.T) {
	s := newRig(t, "LICENSE", "Free.\n").studio("existing")
	s.repo.Commit("app/server.mjs", s.files["repo/app/server.mjs"])
	s.swap("blueprint.json", "node server.mjs", "node app/server.mjs")
	s.swap("blueprint.json", `"endpoints": [`, `"endpoints": [{"method": "GET", "path": "/weather", "purpose": "Asks a service.", "access": "public", "untried": "It needs the network."},`)
	s.play()

	out := s.build(0, "--plan", "--yes", s.request())

	s.Has(s.Read(s.State, "runs", out.RunID, "report.md"), "# Notes is built, but 1 endpoint was not tried")
	s.Has(s.repo.Git("log", "-1", s.json(0, "build-apply", out.RunID).Result.Branch), "1 endpoint was not tried")
	if out.Result.Plan.Proved {
		t.Error("it counts as proved")
	}
}

func TestATaskThatRunsOutOfTurnsIsNotDone(t *testing.T) {
	s := newRig(t).studio("node")
	s.Config("build: {turns: 2}")
	s.play()
	s.Has(s.json(1, "build", "--plan", "--yes", s.request()).tasks(), "T1 unfinished; T2 unfinished; ")
}

func TestAReviewWhoseFindingsWereAllDroppedIsNoSuccess(t *testing.T) {
	s := newRig(t).studio("tiny")
	s.When(correctness).Answer(`{"findings":[{"file":"src/count.js","line":6,"quote":"no such line of code","severity":"blocker",` +
		`"category":"correctness","title":"Null crashes it","failure":"countWords(null) throws.","fix":"Convert it."}]}`).Forever()
	s.play()
	out := s.json(1, "build", "--plan", "--yes", s.request())
	s.Has(fmt.Sprintf("%+v", out.Result), "Applied:false", "Name:review Reason:the review is incomplete Score:0")
}
