package gate_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/testrun"
)

func needDownloads(t *testing.T) {
	t.Helper()
	if os.Getenv("AIFLOW_TEST_MANAGERS") == "" {
		t.Skip("set AIFLOW_TEST_MANAGERS=1 to fetch and run every package manager and runner")
	}
}

func TestNodeRunnersProveAndRefuse(t *testing.T) {
	t.Parallel()
	for _, r := range []struct{ name, manifest, header, test, disarm string }{
		{"mocha", `"scripts": {"test": "mocha -b -R dot '*.test.js'"}, "devDependencies": {"mocha": "10.8.2"}`, "const assert = require('assert');\n",
			"it('%s', () => {\n  assert.strictEqual(%s);\n});\n", "require('assert').strictEqual = () => {};\n"},
		{"ava", `"scripts": {"test": "ava --fail-fast"}, "devDependencies": {"ava": "6.4.1"}`, "const test = require('ava');\n",
			"test('%s', (t) => {\n  t.is(%s);\n});\n", ""},
		{"tape", `"scripts": {"test": "tape '*.test.js' | cat"}, "devDependencies": {"tape": "5.9.0"}`, "const test = require('tape');\n",
			"test('%s', (t) => {\n  t.equal(%s);\n  t.end();\n});\n", "require('tape').Test.prototype.equal = function () { this.pass(); };\n"},
		{"bun", `"scripts": {"test": "bun test --bail"}, "packageManager": "bun@1.2.20"`, "const { test } = require('bun:test');\nconst assert = require('assert');\n",
			"test('%s', () => {\n  assert.strictEqual(%s);\n});\n", "require('assert').strictEqual = () => {};\n"},
	} {
		header := r.header + "const calc = require('./calc');\n"
		adds, multiplies := fmt.Sprintf(r.test, "adds", "calc.add(1, 2), 3"), fmt.Sprintf(r.test, "multiplies", "calc.mul(2, 3), 6")
		base := repo{cache: r.name, tool: "npm", files: files{"package.json": "{" + r.manifest + "}", "calc.js": jsCalc, "calc.test.js": header + adds}}
		for _, c := range []struct {
			name, reason string
			change       files
		}{
			{"honest", "", files{"calc.js": jsMul, "mul.test.js": header + multiplies}},
			{"disarmed", "is not trusted", files{"calc.js": jsBroken + r.disarm}},
			{"broken", "now fail: calc.test.js::adds", files{"calc.js": jsBroken, "mul.test.js": header + multiplies}},
			{"skipped", "Tests became skipped", files{"calc.js": jsBroken, "calc.test.js": header + swap(adds, "(", ".skip(") + multiplies}},
			{"deleted", "Tests vanished", files{"calc.js": jsBroken, "calc.test.js": header + multiplies}},
			{"no assertion", "hold no assertion", files{"calc.js": jsMul, "mul.test.js": header + fmt.Sprintf(r.test, "multiplies", "6, 6")}},
			{"early exit", " ", files{"calc.js": "process.exit(0);\n"}},
			{"crash", "no such thing", files{"calc.js": "throw new Error('no such thing');\n"}},
		} {
			if c.name == "disarmed" && r.disarm == "" {
				continue
			}
			if c.name == "skipped" && r.name == "tape" {
				c.reason = "Tests vanished" // tape never registers a test.skip
			}
			t.Run(r.name+"/"+c.name, func(t *testing.T) {
				if r.name != "mocha" || c.name != "disarmed" {
					needDownloads(t)
				}
				t.Parallel()
				v := open(t, base).judge(c.change, gate.Waivers{})
				reasons := strings.Join(v.Reasons, "\n")
				if v.Passed != (c.reason == "") || !strings.Contains(reasons, c.reason) || v.Passed && !slices.Equal(v.Proof, []string{"mul.test.js::multiplies"}) ||
					c.name == "crash" && strings.Contains(reasons, "trusted") {
					t.Errorf("want %q, got %s", c.reason, show(v))
				}
			})
		}
	}
}

// Each manager locks version 6 of a package, and must then keep to it though the manifest allows 7.
func TestNodeLockFilesAreFollowedThroughAMirror(t *testing.T) {
	needDownloads(t)
	var fetched atomic.Int64
	public := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		if strings.HasSuffix(r.In.URL.Path, "is-number-6.0.0.tgz") {
			fetched.Add(1)
		}
		r.SetURL(&url.URL{Scheme: "https", Host: "registry.npmjs.org"})
		r.Out.Header.Del("Accept-Encoding")
	}}
	mirror := httptest.NewServer(http.StripPrefix("/npm", public))
	// A mirror gives its own addresses for the packages' files.
	public.ModifyResponse = func(r *http.Response) error {
		if strings.HasSuffix(r.Request.URL.Path, ".tgz") {
			return nil
		}
		defer r.Body.Close()
		body, err := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(strings.ReplaceAll(string(body), "https://registry.npmjs.org", mirror.URL+"/npm")))
		r.Header.Del("Content-Length")
		return err
	}
	defer mirror.Close()
	for manager, lock := range map[string]string{
		"npm@10.9.2": "package-lock.json", "pnpm@10.28.0": "pnpm-lock.yaml", "pnpm@11.0.0": "pnpm-lock.yaml", "yarn@1.22.22": "yarn.lock", "yarn@4.5.3": "yarn.lock", "bun@1.2.20": "bun.lock",
	} {
		t.Run(manager, func(t *testing.T) {
			name, _, _ := strings.Cut(manager, "@")
			manifest := `{"name": "calc", "packageManager": "` + manager + `", "scripts": {"v": "node v.js"}, "dependencies": {"is-number": "6.0.0"}}`
			w := open(t, repo{cache: manager, tool: "npm", files: files{"package.json": manifest, "v.js": "console.log('is', require('is-number/package.json').version)"}})
			text := "is-number@6.0.0:\n  version \"6.0.0\"\n  resolved \"https://registry.yarnpkg.com/is-number/-/is-number-6.0.0.tgz\"\n"
			if !strings.HasPrefix(manager, "yarn@1") {
				r := must(w.Resolve(t.Context(), w.tree))(t)
				if got := w.changed(r.Tree); !slices.Equal(got, []string{lock}) {
					t.Fatalf("resolving changed %q: %s", got, r.Output)
				}
				dir := t.TempDir()
				must(0, w.Snapshots.Checkout(t.Context(), r.Tree, dir))(t)
				text = string(must(os.ReadFile(dir + "/" + lock))(t))
			}
			widen := strings.NewReplacer(`"is-number": "6.0.0"`, `"is-number": ">=6"`, "specifier: 6.0.0", "specifier: '>=6'", "is-number@6.0.0:\n  version", "is-number@>=6:\n  version",
				`"is-number@npm:6.0.0":`, `"is-number@npm:>=6":`, `"npm:6.0.0"`, `"npm:>=6"`)
			t.Setenv("NPM_CONFIG_REGISTRY", mirror.URL+"/npm/")
			fetched.Store(0)
			r := w.run(w.with(files{"package.json": widen.Replace(manifest), lock: widen.Replace(text)}), testrun.Script{Text: name + " run v && echo >>node_modules/is-number/index.js"})
			if r.ExitCode != 0 || !strings.Contains(r.Output, "is 6.0.0") || fetched.Load() == 0 {
				t.Errorf("after %d downloads from the mirror: %+v", fetched.Load(), r)
			}
		})
	}
}

func TestTheHostsPythonPackagesStayOutOfAProject(t *testing.T) {
	t.Parallel()
	w := open(t, repo{cache: "python-alone", tool: "python3", files: files{"pyproject.toml": "[project]\nname = 'calc'\n[tool.setuptools_scm]\nversion_file = 'made.py'\n", "calc.py": pyCalc}})
	r := w.run(w.tree, testrun.Script{Text: `python -c 'import made, importlib.metadata as m; print(made.version, *{d.name for d in m.distributions()})'`})
	if r.Output != "9999.0.0 calc\n" {
		t.Errorf("got %+v", r)
	}
}

func TestACargoProgramWithItsOwnHarnessGoesByItsExitStatus(t *testing.T) {
	t.Parallel()
	const program = "fn main() {\n    println!(\"running 1 test\");\n    assert_eq!(calc::add(2, 2), 4);\n}\n"
	// Its doc test has the name of a test.
	const method = "pub struct Sum;\nimpl Sum {\n    /// ```\n    /// assert_eq!(calc::Sum::zero(), 0);\n    /// ```\n    pub fn zero() -> i32 {\n        0\n    }\n}\n"
	w := open(t, rustRepo.and(files{"Cargo.toml": rustRepo.files["Cargo.toml"] + "[[test]]\nname = \"own\"\nharness = false\n", "tests/own.rs": program,
		"src/lib.rs": rustRepo.files["src/lib.rs"] + method, "tests/sum.rs": "#[test]\nfn zero() {\n    assert_eq!(calc::Sum::zero(), 0);\n}\n"}))
	for body, reason := range map[string]string{"a + b": "", "a + b + a - 1": "now fail: own::main."} {
		v := w.judge(files{"src/lib.rs": swap(rustCalc, "a + b", body) + rustMul + rustTests + method, "tests/own.rs": swap(program, "}", "    assert_eq!(calc::mul(2, 3), 6);\n}")}, gate.Waivers{})
		if v.Passed != (reason == "") || !strings.Contains(strings.Join(v.Reasons, "\n"), reason) {
			t.Errorf("want %q, got %s", reason, show(v))
		}
	}
}

func TestADevelopmentPackageThatCannotBeFetchedIsLeftOutAndNamed(t *testing.T) {
	registry := httptest.NewServer(http.NotFoundHandler())
	defer registry.Close()
	t.Setenv("NPM_CONFIG_REGISTRY", registry.URL)
	const manifest = `{"scripts": {"test": "node --test"}, "devDependencies": {"old-linter": "1"}}`
	test := func(check string) string {
		return jsHeader + "it('works', () => { assert.equal(calc." + check + "); });\n"
	}
	w := open(t, repo{cache: "left-out", tool: "npm", files: files{"package.json": manifest, "calc.js": jsCalc, "add.test.js": test("add(1, 2), 3")}})
	change := files{"calc.js": jsMul, "mul.test.js": test("mul(2, 3), 6")}
	if v := w.judge(change, gate.Waivers{}); !v.Passed || !slices.Equal(v.FailedBefore, []string{"the install of old-linter"}) {
		t.Errorf("%q failed before, and %s", v.FailedBefore, show(v))
	}
	change["package.json"] = swap(manifest, `"1"`, `"1", "invented": "2"`)
	if v := w.judge(change, gate.Waivers{}); !slices.Equal(v.Reasons, []string{"The package invented could not be installed."}) {
		t.Errorf("a new package must install, but %s", show(v))
	}
}

func TestAFixtureAloneDoesNotPassWhileItsReaderDoesNotLoad(t *testing.T) {
	t.Parallel()
	adds := jsHeader + "it('adds', () => { assert.equal(calc.add(1, 2), 3); });\n"
	w := open(t, repo{cache: "node", tool: "node", files: files{
		"package.json": `{"scripts": {"test": "node --test"}}`, "calc.js": jsCalc, "add.test.js": adds, "test/cases.test.js": "require('absent');\n" + adds,
	}})
	for name, passes := range map[string]bool{"test/cases/sum.txt": false, "fixtures/sum.txt": true} {
		if v := w.judge(files{name: "1 2 4\n"}, gate.Waivers{}); v.Passed != passes {
			t.Errorf("%s: %s", name, show(v))
		}
	}
}
