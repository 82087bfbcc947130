package testrun

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"aiflow/flows/internal/lang"
)

// parseLines reads what this package's reporters for pytest, unittest and node:test write:
// a reportCase a line, with the status "fault" or "silent" for a whole file, and "end" last.
func parseLines(data []byte) report {
	var r report
	for line := range bytes.Lines(data) {
		var c reportCase
		if json.Unmarshal(line, &c) != nil {
			continue
		}
		switch c.Status {
		case "end":
			r.Complete = true
		case "fault":
			r.Faults = append(r.Faults, fault{c.Where, c.Message})
		case "silent":
			r.Silent = append(r.Silent, c.Where)
		case Passed, Failed, Skipped:
			if len(c.Titles) > 0 {
				r.Cases = append(r.Cases, c)
			}
		}
	}
	return r
}

// parseJest reads the JSON report of Jest, which Vitest writes too.
func parseJest(data []byte) report {
	var doc struct {
		TestResults []struct {
			Name, Status, Message string
			AssertionResults      []struct {
				Title, Status                   string
				AncestorTitles, FailureMessages []string
				Meta                            struct{ Typecheck bool }
			}
		}
	}
	if json.Unmarshal(data, &doc) != nil || doc.TestResults == nil {
		return report{}
	}
	r := report{Complete: true}
	for _, file := range doc.TestResults {
		failures := 0
		for _, test := range file.AssertionResults {
			// Vitest may report a test a second time for its types, and that pass says nothing of its run.
			if test.Meta.Typecheck && Status(test.Status) == Passed && !lang.IsTypeTest(file.Name) {
				continue
			}
			titles := append(slices.DeleteFunc(test.AncestorTitles, func(title string) bool { return title == "" }), test.Title)
			c := reportCase{Where: file.Name, Titles: titles, Status: Skipped, Message: strings.Join(test.FailureMessages, "\n")}
			if status := Status(test.Status); status == Passed || status == Failed {
				c.Status = status
			}
			if c.Status == Failed {
				failures++
			}
			r.Cases = append(r.Cases, c)
		}
		if file.Status == "failed" && failures == 0 || strings.Contains(file.Message, "Test suite failed to run") {
			r.Faults = append(r.Faults, fault{file.Name, file.Message})
		}
	}
	return r
}

type goEvent struct{ Action, Package, ImportPath, Test, Output, FailedBuild string }

type goPackage struct {
	output strings.Builder
	order  []string
	tests  map[string]*goTest
	// finished says that the test program printed its own last word.
	finished bool
}

type goTest struct {
	status Status
	output strings.Builder
}

// parseGo reads the output of go test -json, with its stderr mixed in.
func parseGo(data []byte) report {
	var r report
	var loose strings.Builder
	told := 0
	packages := map[string]*goPackage{}
	builds := map[string][]byte{}
	for line := range bytes.Lines(data) {
		var e goEvent
		if json.Unmarshal(line, &e) != nil {
			loose.Write(line)
			continue
		}
		if e.Package == "" {
			builds[e.ImportPath] = append(builds[e.ImportPath], e.Output...)
			continue
		}
		p := packages[e.Package]
		if p == nil {
			p = &goPackage{tests: map[string]*goTest{}}
			packages[e.Package] = p
		}
		switch {
		case e.Test != "":
			p.record(e)
		case e.Action == "output":
			p.output.WriteString(e.Output)
			p.finished = p.finished || e.Output == "PASS\n" || e.Output == "FAIL\n"
		case e.Action == "pass" || e.Action == "fail" || e.Action == "skip":
			if e.Action == "fail" && len(p.order) == 0 {
				// Before Go 1.24, the compiler's errors are not among the events.
				// Either way they are told once, however many packages they stop.
				r.Faults = append(r.Faults, fault{e.Package, string(builds[e.FailedBuild]) + loose.String()[told:] + p.output.String()})
				delete(builds, e.FailedBuild)
				told = loose.Len()
			} else {
				p.end(&r, e)
			}
			delete(packages, e.Package)
			r.Complete = true
		}
	}
	r.Complete = r.Complete && len(packages) == 0 || strings.Contains(loose.String(), "matched no packages")
	return r
}

func (p *goPackage) record(e goEvent) {
	t := p.tests[e.Test]
	if t == nil {
		t = &goTest{}
		p.tests[e.Test], p.order = t, append(p.order, e.Test)
	}
	status := map[string]Status{"pass": Passed, "fail": Failed, "skip": Skipped}[e.Action]
	if status != "" && t.status != Failed {
		t.status = status
	}
	if text := strings.TrimSpace(e.Output); !strings.HasPrefix(text, "=== ") && !strings.HasPrefix(text, "--- FAIL") {
		t.output.WriteString(e.Output)
	}
}

func (p *goPackage) end(r *report, e goEvent) {
	failures := 0
	for _, name := range p.order {
		c := reportCase{Where: e.Package, Titles: []string{name}, Status: p.tests[name].status}
		// A test with no end was running when the program died.
		if c.Status == "" || c.Status == Failed {
			c.Status, c.Message = Failed, p.tests[name].output.String()
			failures++
		}
		r.Cases = append(r.Cases, c)
	}
	switch {
	case e.Action == "fail" && (!p.finished || failures == 0):
		r.Faults = append(r.Faults, fault{e.Package, "the test program died before it had finished\n" + p.output.String()})
	case e.Action == "pass" && len(p.order) == 0 && !p.finished:
		r.Silent = append(r.Silent, e.Package)
	}
}
