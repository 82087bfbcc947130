package testrun

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

// A projectRun is one run of one project's tests.
type projectRun struct {
	*project
	// planted holds the name of the test that was planted in each file.
	planted map[string]string
	// caught counts the planted tests that were reported as failed.
	caught  int
	results []reportedTest
	gaps    []Gap
	details []string
	// distrust says why no pass of this run is believed, or is "".
	distrust string
	// wentByStatus is set for a project that is byStatus, and for an owner's command that reported nothing.
	wentByStatus bool
}

type reportedTest struct {
	Test
	where   string
	defined *lang.Unit
}

func (r *projectRun) label() string {
	if r.dir == "." {
		return r.runner
	}
	return r.runner + " in " + r.dir
}

func (r *projectRun) whole(reason string) Gap {
	return Gap{Language: r.language, Path: r.dir, Whole: true, Reason: reason}
}

func (r *projectRun) pathOf(where string) string {
	if r.locate != nil {
		return r.locate(where)
	}
	return strings.TrimPrefix(strings.TrimPrefix(where, sandbox.WorkDir+"/"), "./")
}

// readReport reads the report, takes the planted tests out of it, and judges whether to believe it.
func (r *projectRun) readReport(ended sandbox.Result, planted bool) {
	read := r.read(ended)
	if r.byStatus || r.language == "" && !read.Complete && len(read.Cases)+len(read.Faults) == 0 {
		r.readStatus(read, ended)
		return
	}
	names := map[string]bool{}
	for _, name := range r.planted {
		names[name] = true
	}
	index, address := r.index(), regexp.MustCompile(`0x[0-9a-f]{8,}`)
	caughtIn, passed := map[string]bool{}, false
	for _, c := range read.Cases {
		where := r.pathOf(c.Where)
		if r.isPlanted(c, names) {
			passed = passed || c.Status == Passed
			if c.Status == Failed {
				caughtIn[where] = true
				r.caught++
			}
			continue
		}
		one := reportedTest{where: where, defined: r.find(index, where, c.Titles)}
		// An address in a name differs from run to run.
		one.Test = Test{Name: address.ReplaceAllString(r.name(where, c.Titles), "0x"), Status: c.Status, Message: snip.Ends(r.tidy(c.Message), messageBytes), Command: c.Program}
		if one.defined != nil {
			one.File = one.defined.Path()
		} else if lang.Of(where) != "" && !path.IsAbs(where) {
			one.File = where
		}
		r.results = append(r.results, one)
	}
	r.noteGaps(read, ended)
	if planted {
		if r.distrust = r.whyUntrusted(caughtIn, passed); r.distrust != "" {
			r.gaps = append(r.gaps, r.untrusted())
		}
	}
}

func (r *projectRun) untrusted() Gap {
	gap := r.whole("the report of " + r.label() + " is not trusted: " + r.distrust)
	gap.Next, gap.Unread = nextCommand, r.label()
	return gap
}

func (r *projectRun) stopped(limit sandbox.Limit) Gap {
	return r.whole(fmt.Sprintf("%s was stopped at the sandbox's %s limit", r.label(), limit)).advising(nextLimit)
}

func (r *projectRun) isPlanted(c reportCase, names map[string]bool) bool {
	title := c.Titles[len(c.Titles)-1]
	if names[title] || r.language != "" && r.language != lang.Python {
		return names[title]
	}
	// A fixture's parameters, or the owner's runner, may add to the name.
	for name := range names {
		if strings.Contains(title, name) {
			return true
		}
	}
	return false
}

func (r *projectRun) noteGaps(read report, ended sandbox.Result) {
	for _, fault := range read.Faults {
		detail := r.tidy(fault.Message)
		gap := r.whole(r.label() + " did not get through its tests")
		if fault.Where != "" {
			where := r.pathOf(fault.Where)
			gap = Gap{Language: r.language, Path: where, Reason: describePath(where) + " did not build, load or run to its end"}
		}
		gap.Reason += cause(detail)
		r.gaps, r.details = append(r.gaps, gap), append(r.details, detail)
	}
	for _, where := range read.Silent {
		gap := Gap{Language: r.language, Path: r.pathOf(where)}
		gap.Reason = describePath(gap.Path) + " exited before any of its tests was reported"
		if slices.ContainsFunc(r.tests, func(f *lang.File) bool { return gap.Covers(f.Path) && f.HasTests() }) {
			r.gaps = append(r.gaps, gap)
		}
	}
	printed := r.tidy(ended.Output)
	switch {
	case ended.Stopped != "":
		r.gaps = append(r.gaps, r.stopped(ended.Stopped))
	case read.Complete || slices.ContainsFunc(r.gaps, func(g Gap) bool { return g.Whole }):
		// A step that failed may be why a test file did not load.
		if _, failed := ended.Files[stepFailed]; !failed || len(r.gaps) == 0 {
			return
		}
	case r.language == "":
		r.gaps = append(r.gaps, r.whole("the test command gave no complete report: have it write JUnit XML to $AIFLOW_REPORT, or print TAP").advising(nextCommand))
	default:
		gap := r.whole(fmt.Sprintf("%s ended with status %d before its report was complete%s", r.label(), ended.ExitCode, cause(printed)))
		// With no test or file named, the runner itself did not start.
		if len(read.Cases)+len(read.Faults) == 0 {
			gap.Next = nextCommand
		}
		r.gaps = append(r.gaps, gap)
	}
	r.details = append(r.details, printed)
}

func describePath(where string) string {
	if where == "." {
		return "the package at the top"
	}
	return where
}

// whyUntrusted requires each file, package or program that reports a pass to report its planted failure too.
func (r *projectRun) whyUntrusted(caughtIn map[string]bool, plantedPassed bool) string {
	const planted = "a test that the gate planted, and that must fail, "
	if plantedPassed {
		return planted + "was reported as passed"
	}
	for _, one := range r.results {
		switch {
		case one.Status != Passed || one.Command || Covered(r.gaps, one.File):
		case len(r.planted) == 0:
			return "the gate found no test beside which to plant a failing one"
		case r.caught == 0 || r.planted[one.File] != "" && !caughtIn[one.where]:
			return planted + "is not in it"
		}
	}
	return ""
}

// index holds the test files under each thing that a report may call them by: their path,
// their folder, and the names of their tests.
func (r *projectRun) index() map[string][]*lang.File {
	index := map[string][]*lang.File{}
	for _, f := range r.tests {
		keys := []string{f.Path}
		if f.Language == lang.Go {
			keys = append(keys, path.Dir(f.Path))
		}
		for _, u := range f.Tests() {
			keys = append(keys, "::"+u.Name)
		}
		for _, key := range keys {
			index[key] = append(index[key], f)
		}
	}
	for key, files := range index {
		index[key] = slices.Compact(files)
	}
	return index
}

func (r *projectRun) find(index map[string][]*lang.File, where string, titles []string) *lang.Unit {
	// A doc test is named after the item that it documents, as a test may be too.
	if r.language == lang.Rust && where == "" {
		return nil
	}
	files := index[where]
	if files == nil && (r.language == "" || r.language == lang.Rust) {
		title := titles[len(titles)-1]
		if files = index["::"+title]; files == nil {
			files = index["::"+title[:strings.IndexAny(title+" ", "[/ ")]]
		}
		// Of several files with such a test, one that the report names is the best guess.
		named := where + " " + strings.Join(titles[:len(titles)-1], " ")
		if i := slices.IndexFunc(files, func(f *lang.File) bool { return strings.Contains(named, lang.Stem(f.Path)) }); i > 0 {
			files = files[i:]
		}
	}
	for _, f := range files {
		if u := f.Find(titles); u != nil {
			return u
		}
	}
	return nil
}

func (r *projectRun) name(where string, titles []string) string {
	separator := cmp.Or(r.separator, " > ")
	if where == "" || where == "." {
		return strings.Join(titles, separator)
	}
	return where + "::" + strings.Join(titles, separator)
}
