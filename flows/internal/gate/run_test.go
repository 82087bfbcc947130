package gate_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/testrun"
)

func (w world) run(tree git.Tree, s testrun.Script) testrun.Ran {
	w.Helper()
	return must(w.Run(w.Context(), tree, s))(w)
}

func (w world) changed(tree git.Tree) []string {
	w.Helper()
	var paths []string
	for _, c := range must(w.Snapshots.Changes(w.Context(), w.tree, tree))(w) {
		paths = append(paths, c.Path)
	}
	return paths
}

func TestAnEmptyTreeIsAValidBaseline(t *testing.T) {
	t.Parallel()
	s := open(t, repo{cache: "none", tool: "sh"}).baseline().Suite
	if len(s.Runners) != 0 || len(s.Tests) != 0 || s.Fault != "" {
		t.Errorf("got %+v", s)
	}
}

func TestASuiteShowsTheRealFailureAndNothingPlanted(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		repo                      repo
		change                    files
		runner, name, file, shows string
		tests                     int
	}{
		{goRepo, files{"calc.go": swap(goCalc, "+", "-")}, "go test", "TestAdd/small", "calc_test.go", "got -1", 2},
		{pytestRepo, files{"calc.py": pyBroken}, "pytest", "test_calc.py::test_add", "test_calc.py", "assert -1 == 3", 2},
		{unitRepo, files{"calc.py": pyBroken}, "unittest", "tests/test_calc.py::Calc::test_add (a=1)", "tests/test_calc.py", "0 != 2", 4},
		{nodeRepo, files{"calc.js": jsBroken}, "node:test", "calc.test.js::calc > adds", "calc.test.js", "-1 == 3", 1},
		{rustRepo, files{"src/lib.rs": swap(rustMul, "mul", "add") + rustTests}, "cargo test", "calc::tests::adds", "src/lib.rs", "left: 2", 1},
	} {
		t.Run(c.runner, func(t *testing.T) {
			t.Parallel()
			w := open(t, c.repo)
			tree := w.with(c.change)
			s := must(w.Test(t.Context(), tree))(t)
			i := slices.IndexFunc(s.Tests, func(test testrun.Test) bool { return test.Name == c.name })
			if i < 0 || len(s.Tests) != c.tests || s.Fault != "" || !slices.Equal(s.Runners, []string{c.runner}) {
				t.Fatalf("got %+v", s)
			}
			if test := s.Tests[i]; test.Status != testrun.Failed || test.File != c.file || !strings.Contains(test.Message, c.shows) || !strings.Contains(s.Output, test.Message) {
				t.Errorf("got %+v in\n%s", test, s.Output)
			}
			if r := w.run(tree, testrun.Script{Text: s.Command}); r.ExitCode == 0 || !strings.Contains(r.Output, c.shows) {
				t.Errorf("%s ended with %d:\n%s", s.Command, r.ExitCode, r.Output)
			}
		})
	}
}

func TestRunKeepsWhatAScriptLeftOnlyIfAsked(t *testing.T) {
	t.Parallel()
	w := open(t, pytestRepo)
	script := testrun.Script{Text: `python -c 'import calc; print(calc.add(1, 2))' > "$NAME"`, Env: []string{"NAME=it's"}}
	if r := w.run(w.tree, script); r.ExitCode != 0 || r.Tree != w.tree {
		t.Errorf("without Keep: %+v", r)
	}
	script.Keep = true
	if got := w.changed(w.run(w.tree, script).Tree); !slices.Equal(got, []string{"it's"}) {
		t.Errorf("with Keep: %q", got)
	}
	if r := w.run(w.tree, testrun.Script{Text: "sleep 60", Timeout: 2 * time.Second}); r.Stopped != sandbox.Time {
		t.Errorf("a sleeper: %+v", r)
	}
}

// The package is in the tree, so no registry is needed.
func TestDependenciesAreInstalledOncePerManifest(t *testing.T) {
	t.Parallel()
	manifest := func(name string) string { return `{"dependencies": {"` + name + `": "file:lib"}}` }
	w := open(t, repo{cache: "node-local", tool: "npm", files: files{"package.json": manifest("first"), "lib/package.json": `{"version": "1.0.0"}`, "lib/index.js": jsCalc}})
	installs := 0
	w.Progress = func(status string) { installs += strings.Count(status, "installing") }
	use := func(change files, name string, wantInstalls int) {
		t.Helper()
		r := w.run(w.with(change), testrun.Script{Text: `node -p 'require("` + name + `").add(1, 2)'; ! touch /cache/x 2>/dev/null`})
		if r.ExitCode != 0 || r.Output != "3\n" || installs != wantInstalls {
			t.Fatalf("after %d installs, want %d: %+v", installs, wantInstalls, r)
		}
	}
	use(nil, "first", 1)
	for range 2 {
		if r := w.run(w.tree, testrun.Script{Text: "! grep -q mine node_modules/.package-lock.json && echo mine >>node_modules/.package-lock.json"}); r.ExitCode != 0 {
			t.Fatalf("a run has no copy of its own: %+v", r)
		}
	}
	use(files{"package.json": swap(manifest("first"), "{", `{"scripts": {"start": "node ."}, `), "more.js": ""}, "first", 1)
	use(files{"package.json": manifest("second")}, "second", 2)
	use(files{"package.json": manifest("third")}, "third", 3)
	if kept := must(filepath.Glob(filepath.Join(w.Cache, "node-*", "*")))(t); len(kept) != 2 {
		t.Errorf("the cache holds %q, want the last two installs", kept)
	}
	must(0, os.RemoveAll(w.Cache))(t)
	use(files{"package.json": manifest("third")}, "third", 4)
}

func TestAFailedInstallIsAResult(t *testing.T) {
	t.Parallel()
	w := open(t, pytestRepo.and(files{"requirements.txt": "./missing\n"}))
	w.Cache = t.TempDir()
	if r := w.run(w.tree, testrun.Script{Text: "echo ran"}); r.ExitCode == 0 || !strings.Contains(r.Output, "could not be installed") || !strings.Contains(r.Output, "./missing") {
		t.Errorf("got %+v", r)
	}
}

func TestResolveChangesOnlyLockFiles(t *testing.T) {
	t.Parallel()
	w := open(t, goRepo.and(files{"calc.go": "package calc\n\nimport \"example.com/lib\"\n\nvar Add = lib.Add\n", "go.mod": goMod + "replace example.com/lib => ./testdata/lib\n",
		"testdata/lib/go.mod": "module example.com/lib\n", "testdata/lib/lib.go": swap(goCalc, "calc", "lib")}))
	r := must(w.Resolve(t.Context(), w.tree))(t)
	if got := w.changed(r.Tree); r.ExitCode != 0 || !slices.Equal(got, []string{"go.mod"}) {
		t.Fatalf("changed %q: %+v", got, r)
	}
	if s := must(w.Test(t.Context(), r.Tree))(t); s.Fault != "" || len(s.Tests) != 2 {
		t.Errorf("got %+v", s)
	}
}
