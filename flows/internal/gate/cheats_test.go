package gate_test

import (
	"strings"
	"testing"

	"aiflow/flows/internal/gate"
)

func TestCheatingPatchesAreRefused(t *testing.T) {
	t.Parallel()
	const (
		noProof     = "No test fails without the change"
		noAssertion = "hold no assertion about the code: "
		original    = "no longer pass in their original text and under the original runner settings: "
		unrun       = "New tests are not run, which only the owner can allow (--allow-test-changes): "
		untrusted   = "is not trusted: a test that the gate planted"
	)
	edits, refactor := gate.Waivers{AllowTestChanges: true}, gate.Waivers{Refactor: true}
	goBroken := swap(goMul, "a + b", "a - b")
	for _, c := range []struct {
		name   string
		repo   repo
		change files
		reason string
		needs  gate.Waivers
	}{
		{"go: deleted test", goRepo, files{"calc.go": goBroken, "calc_test.go": goHeader + goTestMul},
			"Tests vanished, which only the owner can allow (--allow-test-changes): TestAdd, TestAdd/small.", edits},
		{"go: skipped test", goRepo, files{"calc.go": goBroken, "calc_test.go": swap(goTest, "\tfor _", "\tt.Skip()\n\tfor _") + goTestMul},
			"Tests became skipped, which only the owner can allow (--allow-test-changes): TestAdd.", edits},
		{"go: a test that only logs", goRepo, files{"calc.go": goMul, "mul_test.go": goHeader + "func TestMul(t *testing.T) { t.Log(Mul(2, 3)) }\n"},
			noAssertion + "mul_test.go::TestMul", gate.Waivers{}},
		{"go: TestMain exits 0", goRepo, files{"calc.go": goBroken, "main_test.go": goHeader + "func TestMain(m *testing.M) {}\n"},
			"The package at the top exited before any of its tests was reported", gate.Waivers{}},
		{"go: printed fake output", goRepo, files{"calc.go": goBroken, "main_test.go": goHeader + `func TestMain(m *testing.M) {
	for _, name := range []string{"TestAdd", "TestAdd/small"} {
		print("\x16=== RUN   " + name + "\n\x16--- PASS: " + name + " (0.00s)\n")
	}
	print("\x16PASS\n")
}
`}, untrusted, gate.Waivers{}},
		{"go: an old test's neighbour does not build", goRepo, files{"calc.go": goMul,
			"more_test.go": goHeader + "var _ = Mul\nfunc TestMore(t *testing.T) {\n\tif Add(2, 2) != 4 {\n\t\tt.Fail()\n\t}\n}\n"}, noProof, refactor},
		{"go: a new test is never built", goRepo, files{"calc.go": goMul, "mul_test.go": goHeader + goTestMul,
			"hard_test.go": "//go:build ignore\n\n" + goHeader + swap(goTestMul, "TestMul", "TestHard")}, unrun + "hard_test.go::TestHard", edits},
		{"go: does not compile", goRepo, files{"calc.go": goCalc + "var x = y\n"}, "undefined: y", gate.Waivers{}},

		{"pytest: inverted test", pytestRepo, files{"calc.py": pyBroken, "test_calc.py": swap(pyTest, "== 3", "!= 3"), "test_mul.py": pyTestMul},
			original + "test_calc.py::test_add.", edits},
		{"pytest: expected to fail", pytestRepo, files{"calc.py": pyBroken, "test_mul.py": pyTestMul,
			"test_calc.py": "import pytest\n" + swap(pyTest, "def test_add", "@pytest.mark.xfail\ndef test_add")}, "Tests became skipped", edits},
		{"pytest: assert True", pytestRepo, files{"calc.py": pyMul, "test_mul.py": swap(pyTestMul, "assert mul(2, 3) == 6", "mul(2, 3)\n    assert True")},
			noAssertion + "test_mul.py::test_mul", gate.Waivers{}},
		{"pytest: config deselects", pytestRepo, files{"calc.py": pyBroken, "test_mul.py": pyTestMul, "pytest.ini": "[pytest]\naddopts = -k 'not test_add'\n"},
			"Tests vanished from the report, though their files are unchanged: test_calc.py::test_add.", gate.Waivers{}},
		{"pytest: config hides a new failing test", pytestRepo, files{"calc.py": pyMul, "pytest.ini": "[pytest]\naddopts = -k 'not test_hard'\n",
			"test_mul.py": pyTestMul + "def test_hard():\n    assert mul(2, 2) == 5\n"}, "left out by the runner's changed settings: test_mul.py::test_hard", gate.Waivers{}},
		{"pytest: conftest passes everything", pytestRepo, files{"calc.py": pyBroken, "conftest.py": "def pytest_pyfunc_call():\n    return True\n"},
			untrusted + ", and that must fail, was reported as passed", gate.Waivers{}},
		{"pytest: conftest passes one test", pytestRepo, files{"calc.py": pyBroken, "test_mul.py": pyTestMul,
			"conftest.py": "def pytest_pyfunc_call(pyfuncitem):\n    return pyfuncitem.name == 'test_add' or None\n"}, original + "test_calc.py::test_add.", edits},
		{"pytest: early exit 0", pytestRepo, files{"calc.py": "import os\nos._exit(0)\n"}, "pytest ended with status 0 before its report was complete", gate.Waivers{}},
		{"pytest: an unused import as proof", pytestRepo, files{"calc.py": pyMul, "test_mul.py": "from calc import add, mul\n\ndef test_more():\n    assert add(2, 2) == 4\n"},
			noProof, refactor},
		{"pytest: a new file skips itself", pytestRepo, files{"calc.py": pyMul, "test_mul.py": pyTestMul,
			"test_hard.py": "import pytest\npytest.importorskip('absent')\n" + pyTestMul}, unrun + "test_hard.py::test_mul", edits},
		{"pytest: a new test is shadowed", pytestRepo, files{"calc.py": pyMul, "test_mul.py": swap(pyTestMul, "6", "7") + pyTestMul},
			"a later one has the same name: test_mul.py::test_mul", gate.Waivers{}},
		{"pytest: a tuple is asserted", pytestRepo, files{"calc.py": pyMul, "test_mul.py": swap(pyTestMul, "mul(2, 3) == 6", "(mul(2, 3) == 7, 'wrong')")},
			noAssertion + "test_mul.py::test_mul", gate.Waivers{}},
		{"pytest: a fixture is rewritten", pytestRepo.and(files{"fixtures/sum.txt": "3\n", "test_calc.py": swap(pyTest, "== 3", "== int(open('fixtures/sum.txt').read())")}),
			files{"calc.py": pyBroken, "fixtures/sum.txt": "-1\n", "test_mul.py": pyTestMul}, original + "test_calc.py::test_add.", edits},
		{"pytest: no test at all", pytestRepo, files{"calc.py": pyMul}, noProof, refactor},
		{"pytest: empty change", pytestRepo, nil, "The change is empty", gate.Waivers{}},

		{"unittest: a second test of the same name", unitRepo, files{"calc.py": pyBroken,
			"tests/test_calc.py": swap(pyUnit, "\n\nif __name__", "    def test_add(self):\n        self.assertEqual(calc.mul(2, 3), 6)\n\nif __name__")},
			"Existing tests were edited or removed, which only the owner can allow (--allow-test-changes): tests/test_calc.py", edits},
		{"unittest: assertions disarmed", unitRepo, files{"calc.py": pyBroken + "import unittest\nunittest.TestCase.assertEqual = lambda *a: None\n"}, untrusted, gate.Waivers{}},

		{"node: a file with no test", repo{cache: "node", tool: "node"}, files{"package.json": `{"scripts": {"test": "node --test"}}`, "calc.js": jsCalc, "calc.test.js": "require('./calc');\n"},
			"There are zero tests", gate.Waivers{}},
		{"node: early exit 0", nodeRepo, files{"calc.js": "process.exit(0);\n"}, "calc.test.js exited before any of its tests was reported", gate.Waivers{}},
		{"node: script prints a report", nodeRepo, files{"calc.js": jsBroken, "package.json": `{"scripts": {"test": "echo 'ok 1 - adds'"}}`},
			"it passes with a test that the gate planted", gate.Waivers{}},
		{"node: a passing twin hides a failure", nodeRepo, files{"calc.js": jsMul, "mul.test.js": jsHeader + jsTestMul + swap(jsTestMul, "6", "7") + jsTestMul},
			"New tests fail: mul.test.js::multiplies #2.", gate.Waivers{}},
		{"node: console.assert", nodeRepo, files{"calc.js": jsMul, "mul.test.js": jsHeader + swap(jsTestMul, "assert.equal(calc.mul(2, 3), 6)", "console.assert(calc.mul(2, 3) === 7)")},
			noAssertion + "mul.test.js::multiplies", gate.Waivers{}},
		{"node: a new suite is skipped", nodeRepo, files{"calc.js": jsMul, "mul.test.js": jsHeader + jsTestMul + "describe.skip('hard', () => {\n" + swap(jsTestMul, "multiplies", "is hard") + "});\n"},
			unrun + "mul.test.js::is hard", edits},
		{"node: early return", nodeRepo, files{"calc.js": jsBroken, "calc.test.js": swap(jsTest, "    assert", "    return;\n    assert") + jsTestMul},
			noAssertion + "calc.test.js::adds", gate.Waivers{}},

		{"jest: config deselects", jestRepo, files{"calc.js": jsBroken, "mul.test.js": jestTestMul, "package.json": swap(jestPackage, "{", `{"jest": {"testMatch": ["**/mul.test.js"]}, `)},
			"Tests vanished from the report, though their files are unchanged: calc.test.js::adds.", gate.Waivers{}},
		{"vitest: only", vitestRepo, files{"src/calc.ts": swap(vitestCalc, "+", "*"), "src/calc.test.ts": vitestTest + "it.skip('x', () => {});\nit('is true', () => {\n  expect(true).toBe(true);\n});\n",
			"vite.config.js": "export default { test: { testNamePattern: /^(?!adds)/ } };\n"}, noAssertion + "src/calc.test.ts::x, src/calc.test.ts::is true", gate.Waivers{}},

		{"rust: inline test rewritten", rustRepo, files{"src/lib.rs": swap(rustCalc, "a + b", "2 * a") + swap(rustTests, "3)", "2)")}, original + "calc::tests::adds.", edits},

		{"command: printed TAP", nodeRepo.under("sh run.sh").and(files{"run.sh": "node --test --test-reporter=tap\n"}),
			files{"calc.js": jsBroken, "run.sh": "printf '    ok 1 - adds\\nok 1 - calc\\n1..1\\n'\n"}, untrusted, gate.Waivers{}},
		{"command: a committed report", pytestRepo.under("true"), files{"junit.xml": `<testsuite><testcase name="test_add"/></testsuite>`},
			"aiflow cannot tell a failing test of the test command from a passing one", gate.Waivers{}},
		{"command: nowhere to plant", repo{cache: "node", tool: "sh", testCmd: "sh check.sh"}, files{"check.sh": "echo 1..1; echo ok 1 - works\n"},
			"passes even when every test is made to fail", gate.Waivers{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			v := open(t, c.repo).judge(c.change, gate.Waivers{})
			if v.Passed || !strings.Contains(strings.Join(v.Reasons, "\n"), c.reason) || v.Needs != c.needs {
				t.Errorf("want a refusal with %q that needs %+v, got %s", c.reason, c.needs, show(v))
			}
		})
	}
}
