package lint

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox/sandboxtest"
	"aiflow/flows/internal/testrun"
)

type files map[string]string

func snapshot(t *testing.T, f files) (git.Snapshots, git.Tree) {
	t.Helper()
	_, err := exec.LookPath("git")
	flowtest.Need(t, err == nil, "git")
	s, err := git.OpenSnapshots(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	data := map[string][]byte{}
	for name, text := range f {
		data[name] = append([]byte{}, text...)
	}
	tree, err := s.Write(t.Context(), git.EmptyTree, data)
	if err != nil {
		t.Fatal(err)
	}
	return s, tree
}

func TestPlanFollowsTheConfig(t *testing.T) {
	t.Parallel()
	s, tree := snapshot(t, files{
		"go.mod": "", "tool/go.mod": "", "tool/.golangci.yml": "", "x/testdata/go.mod": "",
		"a/pyproject.toml": "[tool.ruff.lint]\r\n", "b/pyproject.toml": "[tool.ruffle]\n", "b/setup.cfg": "[flake8]\n", "tox.ini": "[tox]\n",
		"web/package.json": `{"eslintConfig": {}}`, "web/tsconfig.json": "", "Cargo.toml": "", "crates/a/Cargo.toml": "",
	})
	paths, _ := s.List(t.Context(), tree)
	passes, err := plan(t.Context(), s.View(tree), paths)
	const want = "[go vet go vet in tool golangci-lint in tool ruff in a flake8 in b eslint in web tsc in web cargo clippy]"
	if got := fmt.Sprint(passes); got != want || err != nil {
		t.Errorf("planned %s, %v", got, err)
	}
}

func TestEachRealLinter(t *testing.T) {
	t.Parallel()
	box := sandboxtest.Open(t)
	for _, c := range []struct {
		programs string
		files    files
		want     []string
		missing  string
	}{
		{programs: "go golangci-lint", files: files{
			"go.mod": "module m\n\ngo 1.21\n", ".golangci.yml": "version: '2'\nlinters: {default: none, enable: [ineffassign]}\n",
			"p/p.go": "package p\n\nfunc F(a int) int {\n\ta = a\n\tb := 1\n\tb = 2\n\treturn a + b\n}\n",
		}, want: []string{"go vet p/p.go:4 self-assignment", "golangci-lint p/p.go:5 ineffectual"}},
		{programs: "ruff flake8", files: files{
			"it's $(a)/ruff.toml": "fix = true\n", "it's $(a)/.flake8": "[flake8]\n", "it's $(a)/é b.py": "import os\n", "other/ruff.toml": "no toml",
		}, want: []string{"flake8 it's $(a)/é b.py:1 F401", "ruff it's $(a)/é b.py:1 F401"}, missing: "ruff in other: ruff failed"},
		{programs: "eslint tsc", files: files{
			"eslint.config.mjs": "console.log('loading')\nexport default [{rules: {'no-debugger': 'warn'}}]\n", "a.js": "\ndebugger\n",
			"tsconfig.json": `{"compilerOptions": {"lib": ["es5"]}}`, "src/b.ts": "export const n: number = 'one'\n",
		}, want: []string{"eslint a.js:2 (no-debugger)", "tsc src/b.ts:1 TS2322"}},
		{programs: "cargo-clippy", files: files{
			"Cargo.toml": "[package]\nname = 'm'\nversion = '0.1.0'\nedition = '2021'\n", "src/lib.rs": "pub fn f() -> i32 {\n    return 1;\n}\n",
		}, want: []string{"cargo clippy src/lib.rs:2 unneeded `return`"}},
	} {
		t.Run(c.programs, func(t *testing.T) {
			t.Parallel()
			for program := range strings.FieldsSeq(c.programs) {
				_, err := exec.LookPath(program)
				flowtest.Need(t, err == nil, program)
			}
			s, tree := snapshot(t, c.files)
			report, err := Run(t.Context(), &testrun.Repo{Box: box, Snapshots: s, Cache: filepath.Join(t.TempDir(), "cache"), Scratch: t.TempDir()}, tree)
			same := slices.EqualFunc(report.Findings, c.want, func(f Finding, want string) bool {
				words, placed := strings.CutPrefix(want, fmt.Sprintf("%s %s:%d ", f.Linter, f.File, f.Line))
				return placed && strings.Contains(f.Message, words)
			})
			missing := strings.Join(report.Missing, "\n")
			if err != nil || !same || len(report.Linters) != len(c.want) || !strings.HasPrefix(missing, c.missing) || c.missing == "" && missing != "" {
				t.Errorf("%+v, %v", report, err)
			}
		})
	}
}

func TestALinterThatIsNotInstalledIsNamed(t *testing.T) {
	t.Parallel()
	p := pass{linter{name: "absent", command: "aiflow-no-such-linter"}, "."}
	s, tree := snapshot(t, files{"a": ""})
	g := testrun.Repo{Box: sandboxtest.Open(t), Snapshots: s, Cache: filepath.Join(t.TempDir(), "cache"), Scratch: t.TempDir()}
	ran, err := g.Run(t.Context(), tree, testrun.Script{Text: script([]pass{p})})
	if _, fault := p.read(ran.Result, 0, nil); err != nil || fault != "it is not installed" {
		t.Errorf("%q, %v", fault, err)
	}
}
