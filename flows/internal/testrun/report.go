package testrun

import (
	"strings"

	"aiflow/flows/internal/lang"
)

// A Status is how a test ended.
type Status string

// A test that is expected to fail, or is still to do, is Skipped.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// A reportCase is one test, subtest or set of parameters. A file, suite or package is none.
type reportCase struct {
	// Where is the file, package or program as the runner names it, or "".
	Where string `json:"where"`
	// Titles are those of the suites or classes around the test, then its own.
	Titles  []string `json:"titles"`
	Status  Status   `json:"status"`
	Message string   `json:"message"`
	// Program says that it is a whole test program, of which only the exit status is known.
	Program bool `json:"-"`
}

// A fault is a file or package that did not build, load or run to its end.
type fault struct {
	// Where is "" if the fault is of the whole run.
	Where   string
	Message string
}

// A report is one run. Cases of the same name are all kept.
type report struct {
	Cases  []reportCase
	Faults []fault
	// Silent lists the files and packages that ran, and succeeded without reporting any test.
	Silent []string
	// Complete says that the runner got to the end of its report.
	Complete bool
}

// isFile says whether a title is the path of a source file, which some runners report like a test.
func isFile(title string) bool {
	return (lang.Of(title) != "" || matches(title, "*.t", "*.sh")) && (strings.HasPrefix(title, "/") || !strings.Contains(title, " "))
}

// add files an entry under cases or, if it stands for a whole file, where that belongs.
func (r *report) add(c reportCase) {
	switch last := c.Titles[len(c.Titles)-1]; {
	case len(c.Titles) > 1 || !isFile(last):
		r.Cases = append(r.Cases, c)
	case c.Status == Failed:
		r.Faults = append(r.Faults, fault{last, c.Message})
	case c.Status == Passed:
		r.Silent = append(r.Silent, last)
	}
}
