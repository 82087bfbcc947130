package review

import (
	"strings"
	"testing"

	"aiflow/flows/internal/testrun"
)

func TestOnlyANewTestThatRanAndFailedReproduces(t *testing.T) {
	t.Parallel()
	failed := func(name, file, message string) testrun.Test {
		return testrun.Test{Name: name, File: file, Status: testrun.Failed, Message: message}
	}
	untouched := testrun.Suite{Tests: []testrun.Test{failed("old", "", "")}}
	f := finding{claim: claim{Failure: "It raises NameError."}}
	for _, c := range []struct {
		test        testrun.Test
		fault, want string
	}{
		{failed("new", "t.py", "0 != 1"), "", "Reproduced: new"},
		{failed("new", "", "NameError: cents"), "", "Reproduced: new"},
		{failed("new", "t.py", "0 != 1"), "the planted test is missing", "did not build"},
		{failed("new", "t.py", "ImportError: cannot import"), "", "an import"},
		{failed("old", "", ""), "", "did not run"},
		{failed("new", "other.py", ""), "", "did not run"},
		{testrun.Test{Name: "new", File: "t.py", Status: testrun.Skipped}, "", "did not run"},
		{testrun.Test{Name: "new", File: "t.py", Status: testrun.Passed}, "", "passes"},
	} {
		var gaps []testrun.Gap
		if c.fault != "" {
			gaps = append(gaps, testrun.Gap{Reason: c.fault})
		}
		if got := judge(f, "t.py", untouched, testrun.Suite{Tests: []testrun.Test{c.test}, Gaps: gaps}).String(); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestReadTestFile(t *testing.T) {
	t.Parallel()
	for answer, want := range map[string]string{
		"FILE: a_test.go\n```\nx\n```":                                       "a_test.go x\n",
		"Here.\r\n**File:** `./a_test.go`\r\n\r\n```go\r\nx\r\n```\r\nDone.": "a_test.go x\n",
		"FILE: a_test.go\n````\n```\n````":                                   "a_test.go ```\n",
		"FILE: a_test.go\n```go\ncut short":                                  " ",
	} {
		if name, source := readTestFile(answer); name+" "+source != want {
			t.Errorf("%q: %q, %q", answer, name, source)
		}
	}
}

func TestAReproducingTestTravelsWhole(t *testing.T) {
	t.Parallel()
	f := finding{Proof: &proof{Reproduced: true, Test: "TestX", File: "x_test.go", Source: "```\ncode\n"}}
	for _, text := range []string{f.task(), f.comment()} {
		if !strings.Contains(text, "\n````\n```\ncode\n````") {
			t.Errorf("the test is missing, or closes its fence:\n%s", text)
		}
	}
}
