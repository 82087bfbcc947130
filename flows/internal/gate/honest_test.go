package gate_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/flows/internal/gate"
)

func TestHonestPatchesPass(t *testing.T) {
	t.Parallel()
	const rustTestMul = "\n    #[test]\n    fn multiplies() {\n        assert_eq!(mul(2, 3), 6);\n    }\n\n    #[test]\n    fn adds()"
	for _, c := range []struct {
		name                        string
		repo                        repo
		change                      files
		waivers                     gate.Waivers
		proof, edited, failedBefore []string
	}{
		{name: "go: a function, and a test in the old file", repo: goRepo, change: files{"calc.go": goMul, "calc_test.go": goTest + goTestMul}, proof: []string{"TestMul"}},
		{name: "go: a fix, and a row of the table", repo: goRepo.and(files{"calc.go": swap(goCalc, "a + b", "max(a, 0) + b")}),
			change: files{"calc.go": goCalc, "calc_test.go": swap(goTest, `{"small"`, "{\"negative\", -1, 2, 1},\n{\"small\"")}, proof: []string{"TestAdd", "TestAdd/negative"}},
		{name: "go: a first project in an empty tree", repo: repo{cache: "go", tool: "go"}, change: goRepo.files, proof: []string{"TestAdd", "TestAdd/small"}},
		{name: "go: the build is fixed", repo: goRepo.and(files{"calc.go": "package calc\n"}), change: files{"calc.go": goCalc}, proof: []string{"TestAdd", "TestAdd/small"}},
		{name: "go and node: one of two projects", repo: goRepo.and(files{"lib/lib.go": "package lib\nvar x = y\n", "web/calc.js": jsCalc, "web/calc.test.js": jsTest, "web/package.json": `{"scripts": {"test": "node --test"}}`}),
			change: files{"web/calc.js": jsMul, "web/mul.test.js": jsHeader + jsTestMul}, proof: []string{"web/mul.test.js::multiplies"}, failedBefore: []string{"lib"}},

		{name: "pytest: a failing test is fixed, and another is not", repo: pytestRepo.and(files{"calc.py": pyBroken, "test_old.py": "def test_old():\n    assert 1 == 2\n"}),
			change: files{"calc.py": pyMul}, proof: []string{"test_calc.py::test_add"}, failedBefore: []string{"test_old.py::test_old"}},
		{name: "pytest: src layout, markers, a fixture and a helper", repo: repo{cache: "python-src", tool: "python3", files: files{
			"pyproject.toml":       "[project]\nname = 'calc'\nversion = '1.0'\n[tool.pytest.ini_options]\naddopts = '-x -m unit'\nmarkers = ['unit']\n",
			"src/calc/__init__.py": "from importlib.metadata import version\nVERSION = version('calc')\n" + pyCalc,
			"tests/test_calc.py":   "import pytest\n" + swap(pyTest, "def test_add", "@pytest.mark.unit\ndef test_add"),
		}}, change: files{
			"src/calc/big.py":   pyMul,
			"tests/conftest.py": "import pytest\nfrom calc import big\n\n@pytest.fixture\ndef product():\n    return big.mul(2, 3)\n",
			"tests/test_big.py": "import pytest\n\ndef check(a, b):\n    assert a == b\n\n@pytest.mark.unit\n@pytest.mark.parametrize('want', [6])\ndef test_mul(product, want):\n    check(product, want)\n",
		}, proof: []string{"tests/test_big.py::test_mul[6]"}},
		{name: "pytest: a refactoring, with the waiver", repo: pytestRepo, change: files{"calc.py": swap(pyCalc, "a + b", "sum((a, b))")}, waivers: gate.Waivers{Refactor: true}},
		{name: "pytest: new behaviour, with the waiver", repo: pytestRepo, change: files{"calc.py": pyBroken, "test_calc.py": swap(pyTest, "== 3", "== -1")},
			waivers: gate.Waivers{AllowTestChanges: true}, proof: []string{"test_calc.py::test_add"}, edited: []string{"test_calc.py"}},
		{name: "pytest: tests and docs alone", repo: pytestRepo, change: files{"README.md": "Adds.\n", "test_calc.py": pyTest + "\ndef test_big():\n    assert add(9, 9) == 18\n"}},

		{name: "unittest: a method in the old class", repo: unitRepo, proof: []string{"tests/test_calc.py::Calc::test_mul"}, change: files{"calc.py": pyMul,
			"tests/test_calc.py": swap(pyUnit, "    def test_zero", "    def test_mul(self):\n        self.assertEqual(calc.mul(2, 3), 6)\n\n    def test_zero")}},

		{name: "node: a test in the old suite, saved with CRLF", repo: nodeRepo, proof: []string{"calc.test.js::calc > multiplies"},
			change: files{"calc.js": jsMul, "calc.test.js": strings.ReplaceAll(swap(jsTest, "  it('adds'", jsTestMul+"  it('adds'"), "\n", "\r\n")}},
		{name: "jest: a table in a new file", repo: jestRepo, change: files{"calc.js": jsMul, "mul.test.js": jestTestMul}, proof: []string{"mul.test.js::multiplies 2"}},
		{name: "vitest: a new TypeScript module", repo: vitestRepo, proof: []string{"src/mul.test.ts::multiplies"}, change: files{
			"src/mul.ts":      "export default (a: number, b: number) => a * b;\n",
			"src/mul.test.ts": "import { expect, it } from 'vitest';\nimport times from './mul';\n\nit('multiplies', () => {\n  expect(times(2, 3)).toBe(6);\n});\n"}},
		{name: "rust: a new module with its tests", repo: rustRepo, proof: []string{"calc::product::tests::multiplies"}, change: files{
			"src/lib.rs":     "pub mod product;\n" + rustCalc + rustTests,
			"src/product.rs": rustMul + strings.NewReplacer("adds", "multiplies", "add(1, 2)", "mul(1, 3)").Replace(rustTests),
		}},
		{name: "rust: an inline test", repo: rustRepo, proof: []string{"calc::tests::multiplies"},
			change: files{"src/lib.rs": rustMul + rustCalc + swap(rustTests, "\n    #[test]\n    fn adds()", rustTestMul)}},

		{name: "command: JUnit in the given file, stopping at the first failure", repo: pytestRepo.under(`python -m pytest -x --junitxml="$AIFLOW_REPORT"`),
			change: files{"calc.py": pyMul, "test_mul.py": pyTestMul}, proof: []string{"test_mul > test_mul"}},
		{name: "command: JUnit left in the folder", repo: nodeRepo.under("node --test --test-reporter=junit --test-reporter-destination=out.xml"),
			change: files{"calc.js": jsMul, "mul.test.js": jsHeader + jsTestMul}, proof: []string{"multiplies"}},
		{name: "command: TAP", repo: nodeRepo.under("node --test --test-reporter=tap"), change: files{"calc.js": jsMul, "calc.test.js": jsTest + jsTestMul}, proof: []string{"multiplies"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			v := open(t, c.repo).judge(c.change, c.waivers)
			for i, name := range v.Proof {
				// Only later versions of Node give the file in a JUnit report.
				if c.repo.testCmd != "" && strings.Contains(name, "::") {
					_, v.Proof[i], _ = strings.Cut(name, "::")
				}
			}
			if !v.Passed || v.Reasons == nil || v.Broken || !slices.Equal(v.Proof, c.proof) || !slices.Equal(v.EditedTests, c.edited) || !slices.Equal(v.FailedBefore, c.failedBefore) {
				t.Errorf("want a pass with proof %q, edits %q and old failures %q, got %q and %s", c.proof, c.edited, c.failedBefore, v.FailedBefore, show(v))
			}
		})
	}
}

// The tests here fail in the runs whose status holds the text that they look for.
func TestAFlakyTestIsNotBlamedAndProvesNothing(t *testing.T) {
	t.Parallel()
	failsWhile := func(status string) string {
		return "\ndef test_luck():\n    assert '" + status + "' not in open('/cache/status').read()\n"
	}
	for _, c := range []struct {
		name, old, added, reason string
	}{
		{"an old test fails once", failsWhile("testing the change"), pyTestMul, ""},
		{"the proof fails once without the change", "", failsWhile("running the new tests without"), "a flaky one proves nothing"},
		{"a new test fails once with the change", "", pyTestMul + failsWhile("passes with the change"), "New tests are flaky"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			w := open(t, pytestRepo.and(files{"test_calc.py": pyTest + c.old + "# " + c.name + "\n"}))
			w.Cache = t.TempDir()
			w.Progress = func(status string) {
				if !strings.HasPrefix(status, "installing") {
					must(0, os.WriteFile(filepath.Join(w.Cache, "status"), []byte(status), 0o644))(t)
				}
			}
			v := w.judge(files{"calc.py": pyMul, "test_mul.py": c.added}, gate.Waivers{})
			if v.Passed != (c.reason == "") || !strings.Contains(strings.Join(v.Reasons, ""), c.reason) || len(v.Flaky) != 1 || !strings.HasSuffix(v.Flaky[0], "test_luck") {
				t.Errorf("want test_luck flaky and the reason %q, got %s", c.reason, show(v))
			}
		})
	}
}

func TestAWaiverLiftsOnlyItsOwnRule(t *testing.T) {
	t.Parallel()
	w := open(t, pytestRepo)
	v := w.judge(files{"calc.py": pyBroken}, gate.Waivers{Refactor: true, AllowTestChanges: true})
	if want := []string{"Tests that passed before now fail: test_calc.py::test_add."}; !slices.Equal(v.Reasons, want) || !v.Broken ||
		v.Counts != (gate.Counts{Passed: 1, Failed: 1}) || !strings.Contains(v.Output, "assert -1 == 3") {
		t.Errorf("a regression with both waivers: %+v, %s", v.Counts, show(v))
	}
	renamed := files{"calc.py": strings.ReplaceAll(pyCalc, "b", "c"), "test_calc.py": swap(pyTest, "test_zero", "test_nothing")}
	if v := w.judge(renamed, gate.Waivers{Refactor: true}); v.Passed || v.Needs != (gate.Waivers{AllowTestChanges: true}) {
		t.Errorf("a renamed test with --refactor: %s", show(v))
	}
	if v := w.judge(renamed, gate.Waivers{AllowTestChanges: true}); v.Passed || v.Needs != (gate.Waivers{Refactor: true}) {
		t.Errorf("a refactoring with --allow-test-changes: %s", show(v))
	}
}
