package main

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"
	"testing"

	"aiflow/evals/internal/harness"
)

// namesOf returns the built-in cases of one kind.
func namesOf[C harness.Case](t *testing.T) (names []string) {
	t.Helper()
	files, _ := fs.Glob(testdata, "testdata/*.txtar") // fails only on a malformed pattern
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".txtar")
		if _, ok := builtIn[harness.Case](t, name).(C); ok {
			names = append(names, name)
		}
	}
	return names
}

func TestTheBuiltInCasesAreRead(t *testing.T) {
	if tasks, products := namesOf[*task](t), namesOf[*product](t); len(tasks) < 10 || len(products) < 4 {
		t.Errorf("got the tasks %q, and the PRDs %q", tasks, products)
	}
}

func TestACaseThatCannotBeGradedIsRefused(t *testing.T) {
	const (
		files = "-- hidden/test_a.py --\n-- solution/a.py --\n"
		prd   = "readme: [x]\n-- prd.md --\nBuild it.\n-- solution/a.js --\n-- hidden/tests/acceptance.test.mjs --\ntest('adds', () => {});\n"
	)
	for text, want := range map[string]string{
		files:                                       "in its header a task",
		"task: --apply\n" + files:                   "a dash",
		"task: x\ntests: y\n" + files:               "unknown field",
		"task: x\n-- solution/a.py --\n":            "needs tests under hidden/",
		"task: x\n-- after/a --\n" + files:          "before, hidden, solution",
		"task: x\n-- hidden/a --\n" + files:         "named as a test",
		"task: x\n-- before/test_a.py --\n" + files: "another name",
		prd:                                   "requirements and readme",
		"requirements: [adds, lists]\n" + prd: "one test for each requirement",
		"requirements: [adds]\nunsafe: [{what: x}]\n" + prd:                           "unsafe 1: it needs",
		"requirements: [adds]\nunsafe: [{what: x, pattern: '('}]\n" + prd:             "missing closing",
		"requirements: [adds]\nunsafe: [{what: x, pattern: md5, example: y}]\n" + prd: "does not match the example",
	} {
		if _, err := parseText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q, for:\n%s", err, want, text)
		}
	}
}

func TestAPatchIsAppliedInMemory(t *testing.T) {
	added := harness.Files{"a b/é.txt": "one\r\ntwo", "empty": ""}
	const removal = "diff --git a/old b/old\ndeleted file mode 100644\n--- a/old\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n"
	got, err := patched(harness.Files{"old": "x\n", "kept": "y\n"}, []byte(adding(added)+removal))
	if err != nil || !maps.Equal(got, harness.Merge(added, harness.Files{"kept": "y\n"})) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, name := range []string{"../a", ".git/config"} {
		if _, err := patched(nil, []byte(adding(harness.Files{name: "x\n"}))); err == nil {
			t.Errorf("%s was taken", name)
		}
	}
}

func TestEachFaultOfAnAppCostsItsOwnMeasure(t *testing.T) {
	c := builtIn[*product](t, "prd-login-service")
	type result struct {
		delivery
		exam verdict
	}
	perfect := func() (r result) {
		r.Gate.Passed, r.Plan.Proved, r.exam.Passed, r.exam.Counts.Passed = true, true, true, 9
		r.Plan.Findings = []finding{{Severity: "minor"}, {Severity: "lint"}}
		r.files = harness.Merge(c.solution, harness.Files{"README.md": strings.Join(c.Readme, "\n") + "md5(x)", "tests/test_a.py": "md5(x)"})
		return r
	}
	full := c.grade(perfect().delivery, perfect().exam)
	if want := (harness.Counts{
		requirementsMet: {Count: 9, Of: 9}, working: harness.Once(true), cleanReviews: harness.Once(true), unsafeFound: {Of: 5}, documented: {Count: 8, Of: 8},
	}); !maps.Equal(full.Counts, want) || len(full.Faults) > 0 {
		t.Fatalf("got %+v", full)
	}
	for name, test := range map[string]struct {
		spoil   func(*result)
		measure string
		want    int
	}{
		"two hidden tests fail": {func(r *result) { r.exam.Passed, r.exam.Counts.Passed, r.exam.Counts.Failed = false, 7, 2 }, requirementsMet, 7},
		"one has no result":     {func(r *result) { r.exam.Counts.Passed = 8 }, requirementsMet, 0},
		"a distrusted report":   {func(r *result) { r.exam.Passed = false }, requirementsMet, 0},
		"its own tests fail":    {func(r *result) { r.Gate.Passed = false }, working, 0},
		"it does not run":       {func(r *result) { r.Plan.Proved = false }, working, 0},
		"a major finding":       {func(r *result) { r.Plan.Findings[0].Severity = "major" }, cleanReviews, 0},
		"a thin README":         {func(r *result) { r.files["README.md"] = "## Run" }, documented, 1},
		"unsafe code that the review missed": {func(r *result) {
			for _, h := range c.Unsafe {
				r.files["app/more.py"] += h.Example + "\n"
			}
		}, unsafeFound, 5},
	} {
		r, want := perfect(), maps.Clone(full.Counts)
		test.spoil(&r)
		want[test.measure] = harness.Ratio{Count: test.want, Of: want[test.measure].Of}
		if got := c.grade(r.delivery, r.exam); !maps.Equal(got.Counts, want) || len(got.Faults) == 0 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTheStacksOwnCodeIsNotUnsafe(t *testing.T) {
	templates, files := os.DirFS("../../flows/build/internal/stack/templates/fastapi"), harness.Files{}
	names, err := fs.Glob(templates, "*/app/*.py.tmpl")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %q, %v", names, err)
	}
	for _, name := range names {
		text, err := fs.ReadFile(templates, name)
		if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimSuffix(name, ".tmpl")] = string(text)
	}
	if found := builtIn[*product](t, "prd-login-service").hazardsIn(files); len(found) > 0 {
		t.Errorf("got %q", found)
	}
}
