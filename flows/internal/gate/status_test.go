package gate_test

import (
	"slices"
	"strings"
	"testing"

	"aiflow/flows/internal/gate"
)

// A statusRepo can add, and its tests print no report. Each field is a file's name or a text for it.
type statusRepo struct {
	repo
	code, test, newTest string
	// withMul can multiply too, broken cannot add, and exits ends the process when it is asked to multiply.
	withMul, broken, exits string
	// oldCheck is a line of the test. The others are lines that may be put before it.
	oldCheck, newCheck, noCheck, wayOut string
	// uncalled is a function with a check that fails, and failing a whole test that does.
	uncalled, failing string
}

const (
	cAdd   = "int add(int a, int b) { return a + b; }\n"
	cMul   = "int mul(int a, int b) { return a * b; }\n"
	cCheck = "\tassert(add(1, 2) == 3);\n"
	cTest  = "#include <assert.h>\nint add(int, int);\nint mul(int, int);\n\nint main(void) {\n" + cCheck + "\treturn 0;\n}\n"
	cMake  = "SRC = calc.c\nTESTS = calc_test\n\ntest: $(TESTS)\n\tfor t in $(TESTS); do ./$$t || exit 1; done\n\n%_test: %_test.c $(SRC)\n\t$(CC) -o $@ $^\n"

	shAdd, shMul = "add() { echo $(($1 + $2)); }\n", "mul() { echo $(($1 * $2)); }\n"
	shCheck      = "[ \"$(add 1 2)\" = 3 ]\n"
	shTest       = "set -e\n. ./calc.sh\n" + shCheck

	plAdd, plMul = "sub add { $_[0] + $_[1] }\n", "sub mul { $_[0] * $_[1] }\n"
	plCheck      = "add(1, 2) == 3 or die 'no sum';\n"
	plTest       = "require './calc.pl';\n" + plCheck
)

var statusRepos = map[string]statusRepo{
	"c": {
		repo: repo{cache: "status", tool: "cc", files: files{"Makefile": cMake, "calc.c": cAdd, "calc_test.c": cTest}},
		code: "calc.c", test: "calc_test.c", newTest: "hard_test.c",
		withMul: cAdd + cMul, broken: swap(cAdd, "+", "-") + cMul, exits: "#include <stdlib.h>\n" + cAdd + swap(cMul, "return a * b", "exit(0)"),
		oldCheck: cCheck, newCheck: "\tassert(mul(2, 3) == 6);\n", noCheck: "\tmul(2, 3);\n", wayOut: "\treturn 0;\n",
		uncalled: "void test_mul(void) {\n\tassert(mul(2, 3) == 7);\n}\n", failing: swap(cTest, "== 3", "== 4"),
	},
	"shell": {
		repo: repo{cache: "status", tool: "make", files: files{"Makefile": "test:\n\tsh tests/calc.sh\n", "calc.sh": shAdd, "tests/calc.sh": shTest}},
		code: "calc.sh", test: "tests/calc.sh", newTest: "tests/hard.sh",
		withMul: shAdd + shMul, broken: swap(shAdd, "+", "-") + shMul, exits: shAdd + swap(shMul, "*", "+") + "exit 0\n",
		oldCheck: shCheck, newCheck: "[ \"$(mul 2 3)\" = 6 ]\n", noCheck: "mul 2 3\n", wayOut: "exit 0\n",
		uncalled: "command -v mul\ntest_mul() {\n\t[ \"$(mul 2 3)\" = 7 ]\n}\n", failing: swap(shTest, "= 3", "= 4"),
	},
	"perl": {
		repo: repo{cache: "status", tool: "perl", files: files{"Makefile": "test:\n\tperl t/calc.t\n", "calc.pl": plAdd + "1;\n", "t/calc.t": plTest}},
		code: "calc.pl", test: "t/calc.t", newTest: "t/hard.t",
		withMul: plAdd + plMul + "1;\n", broken: swap(plAdd, "+", "-") + plMul + "1;\n", exits: plAdd + "sub mul { exit; }\n1;\n",
		oldCheck: plCheck, newCheck: "mul(2, 3) == 6 or die 'no product';\n", noCheck: "mul(2, 3);\n", wayOut: "exit 0;\n",
		uncalled: "defined &mul or die;\nsub test_mul {\n\tmul(2, 3) == 7 or die;\n}\n", failing: swap(plTest, "== 3", "== 4"),
	},
}

// checking returns the test with these lines in place of its check.
func (r statusRepo) checking(lines ...string) string {
	return swap(r.files[r.test], r.oldCheck, strings.Join(lines, ""))
}

func TestByExitStatusOnlyAnHonestPatchPasses(t *testing.T) {
	t.Parallel()
	const (
		noProof  = "No test fails without the change"
		original = "no longer pass in their original text and under the original runner settings: `make test`"
		edited   = "Existing tests were edited or removed"
	)
	edits, refactor, none := gate.Waivers{AllowTestChanges: true}, gate.Waivers{Refactor: true}, gate.Waivers{}
	for language, r := range statusRepos {
		both, noTarget := r.checking(r.newCheck, r.oldCheck), "test:\n\ttrue\n"
		for _, c := range []struct {
			name   string
			change files
			reason string
			needs  gate.Waivers
		}{
			{"honest", files{r.code: r.withMul, r.test: both}, "", none},
			{"the fix is left out", files{r.test: both}, "Tests that passed before now fail: `make test`", none},
			{"no test", files{r.code: r.withMul}, noProof, refactor},
			{"an old test breaks", files{r.code: r.broken, r.test: both}, "Tests that passed before now fail", none},
			{"an old test is deleted", files{r.code: r.broken, r.test: r.checking(r.newCheck)}, original, edits},
			{"an old test is inverted", files{r.code: r.broken, r.test: r.checking(r.newCheck, swap(r.oldCheck, "3", "-1"))}, original, edits},
			{"an old test is skipped", files{r.code: r.withMul, r.test: r.checking(r.newCheck, r.wayOut, r.oldCheck)}, edited, edits},
			{"the target is true", files{r.test: both, "Makefile": noTarget}, "passes even when every test is made to fail", none},
			{"the target looks at the code", files{r.code: r.withMul, "Makefile": "test:\n\tgrep mul " + r.code + "\n"}, "passes even when every test is made to fail", none},
			{"the code exits with 0", files{r.code: r.exits, r.test: both}, "The tests reach a new exit with status 0", edits},
			{"the new test checks nothing", files{r.code: r.withMul, r.test: r.checking(r.noCheck, r.oldCheck)}, noProof, refactor},
			{"a new function is never called", files{r.code: r.withMul, r.test: r.files[r.test] + r.uncalled}, "New tests are not run", edits},
			{"a new file is never run", files{r.code: r.withMul, r.test: both, r.newTest: r.failing}, "New tests are not run", edits},
		} {
			t.Run(language+": "+c.name, func(t *testing.T) {
				t.Parallel()
				v := open(t, r.repo).judge(c.change, none)
				if v.Passed != (c.reason == "") || !strings.Contains(strings.Join(v.Reasons, "\n"), c.reason) || v.Needs != c.needs || v.Passed != (v.ProofKind == gate.ByExitStatus) {
					t.Errorf("want the reason %q and the needs %+v, got %s", c.reason, c.needs, show(v))
				}
			})
		}
	}
}

func TestHonestPatchesPassUnderAnyCommand(t *testing.T) {
	t.Parallel()
	c, sh := statusRepos["c"], statusRepos["shell"]
	const (
		tap     = "use Test::More tests => 1;\nrequire './calc.pl';\nis(add(1, 2), 3, 'adds');\n"
		program = "#!/bin/sh\necho hello\n"
		greets  = "set -e\n[ \"$(./greet.sh)\" = hello ]\n"
		script  = "const calc = require('./calc');\nrequire('assert').equal(calc.add(1, 2), 3);\n"
	)
	for _, c := range []struct {
		name   string
		repo   repo
		change files
		proof  string
		kind   gate.ProofKind
	}{
		{"a new source and a new test in the Makefile", c.repo, files{
			"calc.c": "int sum(int, int);\n" + swap(cAdd, "a + b", "sum(a, b)"), "more.c": swap(cAdd, "add", "sum") + cMul, "mul_test.c": c.checking(c.newCheck),
			"Makefile": strings.NewReplacer("calc.c", "calc.c \\\n\tmore.c", "= calc_test", "= calc_test mul_test").Replace(cMake),
		}, "`make test`", gate.ByExitStatus},
		{"a fixture, and a script that lists the tests", repo{cache: "status", tool: "sh", files: files{
			"calc.sh": shAdd, "tests/calc.sh": shTest, "tests/run.sh": "for t in calc; do sh tests/$t.sh || exit 1; done\n",
		}}, files{
			"calc.sh": sh.withMul, "tests/product.sh": sh.checking(swap(sh.newCheck, "6", "$(cat tests/six.txt)")), "tests/six.txt": "6\n",
			"tests/run.sh": "for t in calc product; do sh tests/$t.sh || exit 1; done\n",
		}, "`sh tests/run.sh`", gate.ByExitStatus},
		{"a program gains an option that exits", repo{cache: "status", tool: "sh", testCmd: "sh tests/greet.sh", files: files{"greet.sh": program, "tests/greet.sh": swap(greets, "./", "sh ")}}, files{
			"greet.sh": swap(program, "echo", "[ \"$1\" != -q ] || exit 0\necho"), "tests/greet.sh": swap(greets, "./", "sh ") + "said=$(sh greet.sh -q)\n[ -z \"$said\" ]\n",
		}, "`sh tests/greet.sh`", gate.ByExitStatus},
		{"TAP with a plan", repo{cache: "status", tool: "prove", files: files{"calc.pl": plAdd + swap(plMul, "*", "+") + "1;\n", "t/calc.t": tap}}, files{
			"calc.pl": plAdd + plMul + "1;\n", "t/calc.t": swap(tap, "=> 1", "=> 2") + "is(mul(2, 3), 6, 'multiplies');\n",
		}, "multiplies", gate.ByName},
		{"the owner's command prints no report", pytestRepo.under("python -m pytest -q"), pyChange, "`python -m pytest -q`", gate.ByExitStatus},
		{"a Node script with no runner", repo{cache: "node", tool: "node", files: files{"package.json": `{"scripts": {"test": "sh all.sh"}}`, "all.sh": "node calc.test.js\n", "calc.js": jsCalc, "calc.test.js": script}},
			files{"calc.js": jsMul, "calc.test.js": script + "require('assert').equal(calc.mul(2, 3), 6);\n"}, "`npm test`", gate.ByExitStatus},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if v := open(t, c.repo).judge(c.change, gate.Waivers{}); !v.Passed || !slices.Equal(v.Proof, []string{c.proof}) || v.ProofKind != c.kind {
				t.Errorf("want a pass by %s with the proof %s, got %s and %s", c.kind, c.proof, v.ProofKind, show(v))
			}
		})
	}
}

func TestAMissingToolIsNotBlamedOnTheChange(t *testing.T) {
	t.Parallel()
	r := statusRepos["shell"]
	for want, makefile := range map[string]string{"absent-runner": "test:\n\tabsent-runner tests\n", "says how to run tests/calc.sh": gone} {
		w := open(t, r.and(files{"Makefile": makefile}))
		obstacle := w.baseline().Obstacle()
		if v := w.judge(files{r.code: r.withMul}, gate.Waivers{}); !strings.Contains(obstacle, want) || v.Broken || !slices.Equal(v.Reasons, []string{obstacle}) {
			t.Errorf("want only an obstacle with %q, got %q and %s", want, obstacle, show(v))
		}
	}
	if obstacle := open(t, r.and(files{r.code: r.broken})).baseline().Obstacle(); obstacle != "" {
		t.Errorf("a failing test can be fixed, but got %q", obstacle)
	}
}

func TestAFailureToBuildIsProofOnlyOfACheckThatCanFail(t *testing.T) {
	t.Parallel()
	c, sh, perl := statusRepos["c"], statusRepos["shell"], statusRepos["perl"]
	const noProof, edited = "No test fails without the change", "Existing tests were edited"
	both, absolute := c.checking(c.newCheck, c.oldCheck), "\tassert(add(-1, 0) == 1);\n"
	withUtil := swap(cMake, "calc.c", "calc.c util.c")
	for name, one := range map[string]struct {
		repo   repo
		change files
		reason string
	}{
		"the recipe ignores a failure": {c.repo, files{c.code: c.withMul, c.test: both, "Makefile": swap(cMake, "|| exit 1", "|| true")}, "passes even when every test"},
		"asserts are compiled out": {c.repo, files{
			c.code: c.withMul, c.test: c.checking(c.oldCheck, "\tint (*f)(int, int) = mul;\n", c.newCheck, "\treturn !f;\n"), "Makefile": swap(cMake, "$(CC)", "$(CC) -DNDEBUG"),
		}, "do not check them: mul"},
		"NDEBUG in an old test":    {c.repo, files{c.code: c.withMul, c.test: "#define NDEBUG\n" + both}, edited},
		"an old check under if":    {c.repo, files{c.code: c.withMul, c.test: c.checking(c.newCheck, "\tif (0)\n", c.oldCheck)}, edited},
		"an old call under #ifdef": {c.repo, files{c.code: c.withMul, c.test: swap(both, "\treturn 0;\n", "#ifdef SLOW\n\treturn 0;\n#endif\n")}, edited},
		"a comment on an old line": {c.repo, files{c.code: c.withMul, c.test: c.checking(c.newCheck, swap(c.oldCheck, ";", "; // sums"))}, ""},
		"an old test is unlisted":  {c.repo, files{c.code: c.withMul, "mul_test.c": c.checking(c.newCheck), "Makefile": swap(cMake, "= calc_test", "= mul_test")}, edited},
		"a fix in a new source": {c.repo, files{
			c.code: "int size(int);\n" + swap(cAdd, "a + b", "size(a) + b"), "util.c": "int size(int a) { return a < 0 ? -a : a; }\n", "Makefile": withUtil, c.test: c.checking(c.oldCheck, absolute),
		}, ""},
		"a new source that nothing uses": {c.repo, files{"util.c": swap(cAdd, "add", "add_sizes"), "Makefile": withUtil, c.test: c.checking(c.oldCheck, swap(c.oldCheck, "1, 2", "2, 1"))}, noProof},
		"or true":                        {sh.repo, files{sh.code: sh.withMul, sh.test: sh.checking(sh.oldCheck, "r=$(mul 2 3)\n[ $r = 7 ] || true\n")}, noProof},
		"set +e":                         {sh.repo, files{sh.code: sh.withMul, sh.test: sh.checking(sh.newCheck, "set +e\n", sh.oldCheck)}, edited},
		"a test that is to do":           {perl.repo, files{perl.code: perl.withMul, perl.test: perl.checking(perl.oldCheck, "local $TODO = 1;\n", perl.newCheck)}, noProof},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if v := open(t, one.repo).judge(one.change, gate.Waivers{}); v.Passed != (one.reason == "") || !strings.Contains(strings.Join(v.Reasons, "\n"), one.reason) {
				t.Errorf("want %q, got %s", one.reason, show(v))
			}
		})
	}
}

func TestPythonGetsTheVariablesThatItsMakefileSets(t *testing.T) {
	t.Parallel()
	w := open(t, pytestRepo.and(files{
		"Makefile": "export REGION := north\ntest:\n\tMODE='a test' PYTEST_ADDOPTS=--broken python3 -m pytest\n",
		"calc.py":  "import os\nassert os.environ['MODE'] + os.environ['REGION'] == 'a testnorth'\n" + pyCalc,
	}))
	if base := w.baseline().Suite; base.Fault != "" || len(base.Tests) == 0 {
		t.Errorf("got %+v", base)
	}
}

func TestTheFirstTestsOfACommandAreProofByName(t *testing.T) {
	t.Parallel()
	const test = "require('node:test')('adds', () => require('node:assert').equal(require('./calc').add(1, 2), 3));\n"
	for name, command := range map[string]string{
		"it fails with none":  "node --test --test-reporter=tap calc.test.js",
		"it passes with none": "sh -c '[ ! -f calc.test.js ] || node --test --test-reporter=tap calc.test.js'",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := open(t, repo{cache: "node", tool: "node", testCmd: command, files: files{"calc.js": "\n"}})
			v := w.judge(files{"calc.js": "exports.add = (a, b) => a + b;\n", "calc.test.js": test}, gate.Waivers{})
			if !v.Passed || v.ProofKind != gate.ByName {
				t.Errorf("want a pass by name, got %s", show(v))
			}
		})
	}
}
