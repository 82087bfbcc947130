package gate_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/flows/internal/gate"
)

// scripted is nodeRepo with these scripts. Its check.js fails if calc.js holds the word that it is given.
func scripted(scripts string) repo {
	return nodeRepo.and(files{"package.json": `{"scripts": {` + scripts + `}}`, "check.js": `const word = process.argv[2];
if (require('fs').readFileSync(__dirname + '/calc.js', 'utf8').includes(word)) {
  console.error('calc.js holds ' + word);
  process.exit(1);
}
`})
}

func typed(scripts string) repo {
	return vitestRepo.and(files{
		"package.json":  swap(vitestPackage, `"test": "npm run unit"`, scripts),
		"tsconfig.json": `{"compilerOptions": {"strict": true, "lib": ["es5"], "types": [], "skipLibCheck": true}, "include": ["src"], "exclude": ["**/*.test.ts"]}`,
	})
}

// typedNode has the same dependencies, and a runner that starts faster.
func typedNode(scripts string) repo {
	r := typed(scripts)
	return r.and(nodeRepo.files).and(files{"package.json": swap(r.files["package.json"], `"type": "module", `, ""), "src/calc.test.ts": gone})
}

func (f files) and(more files) files { return repo{files: f}.and(more).files }

const (
	typeError = "export const name: string = 1;\n"
	// leakCheck looks only if all tests pass, as goleak does.
	leakCheck  = "package calc\n\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc TestMain(m *testing.M) {\n\tcode := m.Run()\n\tif code == 0 && open > 0 {\n\t\tprintln(\"a handle leaked\")\n\t\tcode = 1\n\t}\n\tos.Exit(code)\n}\n"
	rustHelper = "\n#[cfg(test)]\nfn help() {}\n"
	junit      = `python -m pytest --junitxml="$AIFLOW_REPORT"`
)

var (
	jsChange   = files{"calc.js": jsMul, "mul.test.js": jsHeader + jsTestMul}
	goChange   = files{"calc.go": goMul, "mul_test.go": goHeader + goTestMul}
	pyChange   = files{"calc.py": pyMul, "test_mul.py": pyTestMul}
	rustChange = files{"src/lib.rs": rustMul + rustCalc + rustTests, "tests/mul.rs": "#[test]\nfn multiplies() {\n    assert_eq!(calc::mul(2, 3), 6);\n}\n"}
	tsChange   = files{"src/mul.ts": swap(vitestCalc, "add", "mul"), "src/mul.test.ts": strings.NewReplacer("add", "mul", "calc", "mul").Replace(vitestTest)}
)

func TestAStepThatDoesWorseThanOnTheBaseIsRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name           string
		repo           repo
		change         files
		reason, output string
		waivable       bool
	}{
		{name: "a type error", repo: typed(`"test": "tsc --noEmit && vitest run"`), change: tsChange.and(files{"src/name.ts": typeError}),
			reason: "`tsc --noEmit`", output: "src/name.ts(1,14): error TS2322"},
		{name: "a type error beside an old one", repo: typedNode(`"test": "tsc --noEmit && node --test"`).and(files{"src/old.ts": typeError}),
			change: jsChange.and(files{"src/name.ts": typeError}), reason: "src/name.ts(1,14)", output: "src/name.ts(1,14): error TS2322"},
		{name: "a type error that no script looks for", repo: typedNode(`"test": "node --test"`), change: jsChange.and(files{"src/name.ts": typeError}),
			reason: "`tsc --noEmit`", output: "TS2322"},
		{name: "a step after the runner", repo: scripted(`"test": "node --test && node check.js mul"`), change: jsChange, reason: "`node check.js mul`", output: "calc.js holds mul"},
		{name: "a nested posttest", repo: scripted(`"test": "node --test", "posttest": "npm run -s check -- mul", "check": "node check.js"`), change: jsChange,
			reason: "`node check.js mul`", output: "calc.js holds mul"},
		{name: "a linter in pretest", repo: scripted(`"pretest": "node check.js mul eslint", "test": "node --test"`), change: jsChange, reason: "`node check.js mul eslint`", output: "holds mul"},
		{name: "the build, after a step that always failed", repo: scripted(`"test": "node --test", "build": "node check.js add && node check.js mul"`), change: jsChange,
			reason: "`node check.js mul`", output: "holds mul"},
		{name: "a step that needs the one before it", repo: scripted(`"test": "node --test", "prebuild": "mkdir out && cp check.js calc.js out", "build": "cd out && node check.js mul"`),
			change: jsChange, reason: "node check.js mul`", output: "holds mul"},
		{name: "a new build script", repo: scripted(`"test": "node --test"`), change: jsChange.and(files{"package.json": `{"scripts": {"test": "node --test", "build": "node check.js add"}}`}),
			reason: "`node check.js add`", output: "holds add"},
		{name: "the build is edited away", repo: scripted(`"test": "node --test", "build": "node check.js mul"`), change: jsChange.and(files{"package.json": `{"scripts": {"test": "node --test"}}`}),
			reason: "`node check.js mul`", output: "holds mul", waivable: true},
		{name: "a test step is edited away", repo: scripted(`"test": "node --test && node check.js mul"`), change: jsChange.and(files{"package.json": `{"scripts": {"test": "node --test"}}`}),
			reason: "`node check.js mul`", output: "holds mul", waivable: true},
		{name: "the build of a project with no tests", repo: pytestRepo.and(files{"web/package.json": `{"scripts": {"build": "node page.js"}}`, "web/page.js": ""}),
			change: pyChange.and(files{"web/page.js": "require('./gone');\n"}), reason: "`node page.js` in web", output: "Cannot find module"},
		{name: "the build of a workspace's package", repo: repo{cache: "node-workspace", tool: "npm", files: nodeRepo.files.and(files{
			"package.json": `{"workspaces": ["web"], "scripts": {"test": "node --test"}}`, "web/package.json": `{"name": "web", "scripts": {"build": "node page.js"}}`, "web/page.js": ""})},
			change: jsChange.and(files{"web/page.js": "require('./gone');\n"}), reason: "`cd web && node page.js`", output: "Cannot find module"},
		{name: "a script that no test loads", repo: nodeRepo, change: jsChange.and(files{"cli.js": "function main( {\n"}), reason: "cli.js", output: "SyntaxError"},
		{name: "a coverage threshold", repo: jestRepo.and(files{"package.json": swap(jestPackage, `--bail"}`, `--coverage"}, "jest": {"coverageThreshold": {"global": {"functions": 100}}}`)}),
			change: files{"calc.js": jsMul + "exports.sub = (a, b) => a - b;\n", "mul.test.js": jestTestMul}, reason: "`jest --coverage`", output: "coverage threshold"},

		{name: "go: a program loses its main", repo: goRepo.and(files{"cmd/calc/main.go": "package main\n\nfunc main() {}\n"}),
			change: goChange.and(files{"cmd/calc/main.go": "package main\n"}), reason: "`go build ./...`", output: "main is undeclared"},
		{name: "go: code needs a test file", repo: goRepo, change: goChange.and(files{"more.go": "package calc\n\nvar _ = TestAdd\n"}), reason: "`go build ./...`", output: "undefined: TestAdd"},
		{name: "go: a file for another system", repo: goRepo, change: goChange.and(files{"calc_plan9.go": "package calc\n\nfunc open( {\n"}), reason: "calc_plan9.go", output: "calc_plan9.go:3"},
		{name: "go: an example module", repo: goRepo.and(files{"examples/go.mod": swap(goMod, "calc", "demo"), "examples/main.go": "package main\n\nfunc main() {}\n"}),
			change: goChange.and(files{"examples/main.go": "package main\n\nfunc main() { gone() }\n"}), reason: "`go build ./...` in examples", output: "undefined: gone"},
		{name: "go: a leak check", repo: goRepo.and(files{"main_test.go": leakCheck, "open.go": "package calc\n\nvar open = 0\n"}),
			change: goChange.and(files{"open.go": "package calc\n\nvar open = 1\n"}), reason: "`go test ./...`", output: "a handle leaked"},

		{name: "python: a file that no test imports", repo: pytestRepo, change: pyChange.and(files{"cli.py": "def main(:\n"}), reason: "cli.py", output: "cli.py:1"},
		{name: "python: a check at the session's end", change: pyChange, reason: "`python -m pytest`", output: "mul is not documented", repo: pytestRepo.and(files{
			"conftest.py": "import calc\n\ndef pytest_sessionfinish(session):\n    if hasattr(calc, 'mul'):\n        print('mul is not documented')\n        session.exitstatus = 1\n"})},

		{name: "rust: a benchmark", repo: rustRepo.and(files{"benches/speed.rs": "fn main() {}\n"}), change: rustChange.and(files{"benches/speed.rs": "fn main() { gone() }\n"}),
			reason: "`cargo build", output: "cannot find function `gone`"},
		{name: "rust: a program needs what only tests have", repo: rustRepo.and(files{"src/main.rs": "fn main() {}\n" + rustHelper}), reason: "`cargo build", output: "cannot find function `help`", change: files{
			"src/lib.rs":  rustMul + rustCalc + swap(rustTests, "    #[test]", "    #[test]\n    fn multiplies() {\n        assert_eq!(mul(2, 3), 6);\n    }\n\n    #[test]"),
			"src/main.rs": "fn main() { help() }\n" + rustHelper}},

		{name: "command: a step after the tests", repo: pytestRepo.under(junit + " && ! grep mul calc.py"), change: pyChange, reason: "`! grep mul calc.py`", output: "def mul"},
		{name: "command: a step within a script", repo: pytestRepo.under("sh ci.sh").and(files{"ci.sh": "set -e\n" + junit + "\n! grep mul calc.py\n"}), change: pyChange,
			reason: "`sh ci.sh`", output: "def mul"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			w := open(t, c.repo)
			v := w.judge(c.change, gate.Waivers{})
			if v.Passed || !v.Broken || len(v.Reasons) != 1 || !strings.Contains(v.Reasons[0], c.reason) || !strings.Contains(v.Output, c.output) ||
				v.Needs != (gate.Waivers{AllowTestChanges: c.waivable}) {
				t.Fatalf("want a refusal for %s that shows %q, got %s", c.reason, c.output, show(v))
			}
			if c.waivable {
				if v := w.judge(c.change, v.Needs); !v.Passed {
					t.Errorf("with the waiver: %s", show(v))
				}
			}
		})
	}
}

func TestAStepThatFailedBeforeIsNamedAndBlocksNothing(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name       string
		repo       repo
		change     files
		notChecked string
	}{
		{"an old type error moves", typedNode(`"test": "tsc --noEmit && node --test"`).and(files{"src/old.ts": typeError}),
			jsChange.and(files{"src/old.ts": gone, "src/moved.ts": "\n" + typeError}), "`tsc --noEmit`"},
		{"more use of a module that is generated online", typedNode(`"test": "tsc --noEmit && node --test"`).and(files{"src/old.ts": "export { a } from './generated';\n"}),
			jsChange.and(files{"src/new.ts": "export { b } from './generated';\n"}), "`tsc --noEmit`"},
		{"a step before the runner", scripted(`"test": "node check.js add && node --test"`), jsChange, "`node check.js add`"},
		{"a build whose tool is missing gains a flag", scripted(`"test": "node --test", "build": "absent-bundler"`),
			jsChange.and(files{"package.json": `{"scripts": {"test": "node --test", "build": "absent-bundler --minify"}}`}), "`absent-bundler --minify`"},
		{"a Python 2 script is edited", pytestRepo.and(files{"old.py": "print 1\n"}), pyChange.and(files{"old.py": "\nprint 2\n"}), "old.py"},
		{"a step of the owner's command", pytestRepo.under("absent-linter && " + junit), pyChange, "`absent-linter`"},

		{"shell syntax keeps its meaning", scripted(`"build": "if true; then node check.js sub; fi; false || true; export A='a && b' && test \"$A\" = 'a && b'",` +
			`"test": "npm run away && node --test | cat", "away": "cd / && true"`), jsChange, ""},
		{"JSX in a .js file, and a fixture that is meant to be broken", nodeRepo,
			jsChange.and(files{"page.js": "export default () => <p>Hello</p>;\n", "test/fixtures/bad.py": "def (\n", "esm.js": "import fs from 'fs';\nawait fs;\n"}), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			v := open(t, c.repo).judge(c.change, gate.Waivers{})
			var stored struct {
				NotChecked []string `json:"not_checked"`
			}
			must(0, json.Unmarshal(must(json.Marshal(v))(t), &stored))(t)
			if got := strings.Join(stored.NotChecked, "\n"); !v.Passed || len(stored.NotChecked) != min(len(c.notChecked), 1) || !strings.Contains(got, c.notChecked) {
				t.Errorf("want a pass with %q not checked, got %q and %s", c.notChecked, got, show(v))
			}
		})
	}
}

func TestTheBaseRunsOnlyWhatFailedAndOnlyOnce(t *testing.T) {
	t.Parallel()
	// If the test script were run on the base too, the build would fail there, and so be excused.
	w := open(t, scripted(`"test": "node --test && if grep -q failed /cache/status; then rm check.js; fi", "build": "node check.js sub"`))
	w.Cache = t.TempDir()
	compared := 0
	w.Progress = func(status string) {
		compared += strings.Count(status, "what failed")
		if !strings.HasPrefix(status, "installing") {
			must(0, os.WriteFile(filepath.Join(w.Cache, "status"), []byte(status), 0o644))(t)
		}
	}
	if v := w.judge(jsChange, gate.Waivers{}); !v.Passed || compared != 0 {
		t.Fatalf("after %d runs on the base: %s", compared, show(v))
	}
	for _, comment := range []string{"// sub\n", "// subtract\n"} {
		if v := w.judge(jsChange.and(files{"calc.js": jsMul + comment}), gate.Waivers{}); v.Passed || compared != 1 {
			t.Errorf("after %d runs on the base: %s", compared, show(v))
		}
	}
}
