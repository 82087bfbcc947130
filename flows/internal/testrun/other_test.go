package testrun

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFindsTheCommandOfOtherLanguages(t *testing.T) {
	const (
		makefile = "all: calc\ntest: all\n\t./calc_test\n"
		workflow = "jobs:\n  ci:\n    steps:\n      - uses: actions/checkout@v4\n      - run: sudo apt-get install check\n      - run: test -f x\n      - run: zig build test\n"
	)
	for want, files := range map[string]map[string]string{
		"mvn test":                {"pom.xml": "", "build.gradle": "", "src/test/java/ATest.java": ""},
		"(cd app && gradle test)": {"app/build.gradle.kts": "", "app/lib/build.gradle": ""},
		"cmake -B _build && cmake --build _build && ctest --test-dir _build": {"CMakeLists.txt": "project(a)", "tests/CMakeLists.txt": "add_test(a a)", "Makefile": makefile},
		"make test":                 {"CMakeLists.txt": "project(a)", "Makefile": makefile},
		"make check":                {"Makefile": "test := 1\n.PHONY: test\nlint check:\n\t./check\n"},
		"make -C tests test":        {"Makefile": "all:\n", "tests/Makefile": makefile},
		"prove -lrv t":              {"Makefile.PL": "", "t/a.t": ""},
		"bash tests/run.sh":         {"tests/run.sh": "#!/usr/bin/env bash\n"},
		"bash -ec 'zig build test'": {".github/workflows/ci.yml": workflow, "a.zig": ""},
		"go test ./...":             {"go.mod": "module a", "a.go": "", "a_test.go": "package a\nfunc TestA(t *testing.T) {}\n", "Makefile": makefile, "test/e2e.sh": ""},
		"":                          {"a.c": "", "Makefile": "all:\n"},
	} {
		dir, tree := t.TempDir(), fstest.MapFS{}
		for name, text := range files {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if err := os.CopyFS(dir, tree); err != nil {
			t.Fatal(err)
		}
		root, err := os.OpenRoot(dir)
		if err != nil {
			t.Fatal(err)
		}
		l, err := readLayout(root)
		if got := describe(l.projects(), nil).Command; err != nil || strings.TrimSpace(got) != want {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
		root.Close()
	}
}

func TestACountOfFailuresFailsACommand(t *testing.T) {
	for output, want := range map[string]bool{
		"PASSED: 14\nFAILED: 1": true, "12 passed, 2 failed": true, "Tests run: 3, Failures: 10, Errors: 0": true,
		"PASSED: 15\nFAILED: 0": false, "3 expected failures": false, "1 failed\n9 passed, 0 failed": false, "ok - retry 2 failed uploads": false,
		"connect failed: 111": false, "FAILED: 1\na\nb\nc\nd\nall good": false,
	} {
		if countsFailures(output) != want {
			t.Errorf("%q: got %t", output, !want)
		}
	}
}
