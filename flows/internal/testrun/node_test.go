package testrun

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/flows/internal/lang"
)

func layoutWith(t *testing.T, files map[string]string) *layout {
	t.Helper()
	root, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	for name, text := range files {
		if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := root.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	l, err := readLayout(root)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestThePackageManagerIsTheRepositorys(t *testing.T) {
	for _, c := range []struct{ manifest, file, lock, want string }{
		{`{}`, "package-lock.json", "{}", ""},
		{`{"packageManager": "npm@10.9.0"}`, "yarn.lock", "", "npm@10.9.0"},
		{`{"packageManager": "pnpm@9.1.0+sha512.ab"}`, "package-lock.json", "{}", "pnpm@9.1.0"},
		{`{"devEngines": {"packageManager": {"name": "pnpm", "version": "^10.2"}}}`, "README", "", "pnpm@^10.2"},
		{`{}`, "pnpm-lock.yaml", "lockfileVersion: 5.4\n", "pnpm@7"},
		{`{}`, "pnpm-lock.yaml", "lockfileVersion: '6.0'\n", "pnpm@8"},
		{`{}`, "yarn.lock", "# yarn lockfile v1\n", "yarn@1"},
		{`{}`, "yarn.lock", "#\r\n__metadata:\r\n  version: 6\r\n", "@yarnpkg/cli-dist@3"},
		{`{"packageManager": "yarn@4.5.3"}`, "yarn.lock", "", "@yarnpkg/cli-dist@4.5.3"},
		{`{"packageManager": "yarn@https://example.org/yarn.js"}`, "yarn.lock", "", "yarn@1"},
		{`{}`, "bun.lockb", "", "bun@1"},
	} {
		if got := managerOf(layoutWith(t, map[string]string{"package.json": c.manifest, c.file: c.lock}), ".").fetch; got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.manifest, c.file, got, c.want)
		}
	}
}

func TestTheRunnerIsFoundBehindScriptsAndWrappers(t *testing.T) {
	for _, c := range []struct{ scripts, test, runner, holds string }{
		{`"test": "nyc --reporter=lcov mocha -u tdd -R dot -b"`, "", mocha, "nyc --reporter=lcov mocha -u tdd --reporter /"},
		{`"test": "standard --env mocha && istanbul cover _mocha"`, "", mocha, "_mocha -- --reporter"},
		{`"test": "cross-env TZ=UTC c8 --100 npm run unit -- -s", "unit": "ava --verbose"`, "", ava, "export TZ=UTC && c8 --100 ava --tap"},
		{`"test": "run-s lint test:*", "lint": "xo", "test:a": "node --run b", "b": "jest"`, "", jest, "jest --json"},
		{`"test": "bun run unit", "unit": "bun test --bail src"`, "", bunTest, "bun test src --reporter=junit"},
		{`"test": "tape 'test/*.js' | tap-spec"`, "", tape, `tape_report.cjs" && tape 'test/*.js'`},
		{`"test": "node test"`, "const test = require('tape');", tape, "&& node test"},
		{`"test:unit": "vitest"`, "", vitest, "vitest --run"},
		{`"test": "node test/a.js"`, "require('node:test');", nodeTest, "node --test-reporter="},
		{`"test": "node test/a.js"`, "require('assert');", "", ""},
		{`"test": "mocha --grep=@unit"`, "", "", ""},
		{`"test": "mocha -g @slow -i"`, "", mocha, "mocha -g @slow -i --reporter"},
		{`"test": "mocha"`, "exports.adds = () => {}; //", "", ""},
		{`"test": "tsc -p test/jest && uvu test"`, "", "", ""},
	} {
		p := nodeProjects(layoutWith(t, map[string]string{"package.json": `{"scripts": {` + c.scripts + `}}`, "test/a.js": c.test + "it('a', () => {});"}))[0]
		script := p.testScript(selection{})
		if c.runner == "" && (p.problem != "" || !p.byStatus) || c.runner != "" && (p.runner != c.runner || !strings.Contains(script, c.holds)) {
			t.Errorf("%s: runner %q, problem %q, steps %+v", c.scripts, p.runner, p.problem, p.steps(selection{}))
		}
	}
}

func TestALockFileIsPointedAtTheMirror(t *testing.T) {
	script, err := scripts.ReadFile("scripts/node_registry.sh")
	if err != nil {
		t.Fatal(err)
	}
	l := layoutWith(t, map[string]string{
		"script":   string(script),
		"bun.lock": `["@a/b@1.0.0", "", {}]`,
		"npmrc":    "registry=https://mirror.example/npm/\n",
		"lock":     "https://registry.yarnpkg.com/a.tgz#1 https://registry.npmjs.org/b.tgz https://npm.example/c.tgz\n",
	})
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "node() { :; }; . \"$0\"; use_mirror lock absent; echo $YARN_NPM_REGISTRY_SERVER $(cat lock bun.lock)", "./script")
	cmd.Dir, cmd.Env = l.root.Name(), []string{"PATH=" + os.Getenv("PATH"), "HOME=" + l.root.Name(), "NPM_CONFIG_USERCONFIG=npmrc"}
	const want = "https://mirror.example/npm https://mirror.example/npm/a.tgz#1 https://mirror.example/npm/b.tgz https://npm.example/c.tgz " +
		`["@a/b@1.0.0", "https://mirror.example/npm/@a/b/-/b-1.0.0.tgz", {}]` + "\n"
	if got, err := cmd.CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func outcomesOf(r report) (all []string) {
	for _, c := range r.Cases {
		all = append(all, c.Where+"|"+strings.Join(c.Titles, "|")+"|"+string(c.Status))
	}
	for _, f := range r.Faults {
		all = append(all, f.Where+"|fault")
	}
	return all
}

func TestAVAsTitlesAreTracedToTheirFiles(t *testing.T) {
	tests := []*lang.File{lang.Parse("test/calc.test.js", "test('adds', t => {})"), lang.Parse("test/deep/calc.js", "test('sums', t => {})"), lang.Parse("test/bad.js", "")}
	for tap, want := range map[string][]string{
		"ok 1 - sums\nnot ok 2 - other\n1..2\n": {"test/deep/calc.js|sums|passed", "test/deep/calc.js|other|failed"},
		"ok 1 - calc › adds\nok 2 - deep › calc › sums # SKIP\nnot ok 3 - test/bad.js exited with a non-zero exit code: 1\n1..3\n": {
			"test/calc.test.js|adds|passed", "test/deep/calc.js|sums|skipped", "test/bad.js|fault"},
	} {
		if r := parseAVA([]byte(tap), tests); !r.Complete || !slices.Equal(outcomesOf(r), want) {
			t.Errorf("%s: got %q", tap, outcomesOf(r))
		}
	}
}

func TestBunsLogAddsMessagesAndFilesThatDidNotLoad(t *testing.T) {
	const junit = `<testsuites><testsuite name="a.test.js"><testsuite name="calc"><testcase name="adds"><failure/></testcase></testsuite><testcase name="top"/></testsuite></testsuites>`
	const log = "b.test.js:\n\n# Unhandled error between tests\nerror: Cannot find module\n\na.test.js:\nReceived: 1\n(fail) calc > adds [1.28ms]\n(pass) top\n"
	r := parseBun([]byte(junit), log, "web")
	if want := []string{"web/a.test.js|top|passed", "web/a.test.js|calc|adds|failed", "web/b.test.js|fault"}; !r.Complete || !slices.Equal(outcomesOf(r), want) || r.Cases[1].Message != "Received: 1\n" {
		t.Errorf("got %+v", r)
	}
	if parseBun([]byte(junit[:60]), log, ".").Complete {
		t.Error("half a report counts as complete")
	}
}

func TestNothingPlantedPassesForItsTypesAlone(t *testing.T) {
	if name, _ := lang.Parse("a.test-d.ts", "test('types', () => {});").Plant(); name != "" {
		t.Errorf("planted %q in a test of types", name)
	}
	const checked = `"assertionResults": [{"title": "a", "status": "passed", "meta": {"typecheck": true}}]`
	r := parseJest([]byte(`{"testResults": [{"name": "a.test.ts", ` + checked + `}, {"name": "a.test-d.ts", ` + checked + `}]}`))
	if got := outcomesOf(r); !slices.Equal(got, []string{"a.test-d.ts|a|passed"}) {
		t.Errorf("got %q", got)
	}
}
