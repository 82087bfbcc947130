package testrun

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
)

// A Test is one test, subtest or parametrised case.
type Test struct {
	// Name is unique in its Suite.
	Name string `json:"name"`
	// File is relative to the tree, or "" if neither the report nor the sources tell.
	File   string `json:"file,omitempty"`
	Status Status `json:"status"`
	// Message is the failure, cut to a few thousand bytes.
	Message string `json:"message,omitempty"`
	// Command says that it stands for a whole command, and its exit status.
	Command bool `json:"command,omitempty"`
	// Unverified says that such a command reported it, in a run with no planted test.
	Unverified bool `json:"unverified,omitempty"`
}

// A Suite is one run of all of a tree's tests.
type Suite struct {
	// Runners are such as "go test" and "pytest". A tree with no project yet has none.
	Runners []string `json:"runners"`
	// Command runs the same tests in a Script.
	Command string `json:"command"`
	Tests   []Test `json:"tests"`
	// Fault says why the report is missing or distrusted, or what did not build or load.
	Fault string `json:"fault,omitempty"`
	// Gaps is Fault in parts.
	Gaps []Gap `json:"gaps,omitempty"`
	// Output is the failures and faults in the runners' own words, then the counts. It is bounded.
	Output string `json:"output"`
}

// A Gap is a part of a tree whose tests are not all known.
type Gap struct {
	// Language is "" for the owner's test command.
	Language lang.Language `json:"language,omitempty"`
	// Path is a file or a package's folder, or with Whole, a project's.
	Path  string `json:"path"`
	Whole bool   `json:"whole,omitempty"`
	// Reason is a sentence.
	Reason string `json:"reason"`
	// Next is what the owner can do, if on an untouched tree the fault would be of the tools and not of the code.
	Next string `json:"next,omitempty"`
	// Unread is the runner, if it ran and its report cannot be believed.
	Unread string `json:"unread,omitempty"`
}

// A Baseline is how the untouched tree does.
type Baseline struct {
	Tree  git.Tree `json:"tree"`
	Suite Suite    `json:"suite"`
}

// Covers says whether a file's tests may be missing because of the gap.
func (g Gap) Covers(file string) bool {
	if g.Whole {
		return file == "" && g.Language != lang.Go || isBelow(file, g.Path) && (g.Language == "" || lang.Of(file) == g.Language)
	}
	return file == g.Path || g.Language == lang.Go && path.Dir(file) == g.Path && lang.Of(file) == lang.Go ||
		g.Language == lang.Python && isBelow(file, g.Path) && lang.Of(file) == lang.Python
}

// Same says whether two gaps are of the same part, whatever their reasons.
func (g Gap) Same(other Gap) bool {
	return g.Path == other.Path && g.Language == other.Language && g.Whole == other.Whole
}

// Covered says whether any of the gaps covers the file.
func Covered(gaps []Gap, file string) bool {
	return slices.ContainsFunc(gaps, func(g Gap) bool { return g.Covers(file) })
}

// GapsBeyond returns the gaps that are not among the known ones.
func GapsBeyond(gaps, known []Gap) []Gap {
	return slices.DeleteFunc(slices.Clone(gaps), func(gap Gap) bool { return slices.ContainsFunc(known, gap.Same) })
}

// Count returns how many tests ended with the status.
func (s Suite) Count(status Status) (n int) {
	for _, test := range s.Tests {
		if test.Status == status {
			n++
		}
	}
	return n
}

// A Result is a Suite, with what is known of its tests' text.
type Result struct {
	Suite
	// Status and Defined hold, by a test's name, how it ended and where it is written.
	Status  map[string]Status
	Defined map[string]*lang.Unit
	// Files are those that hold the tests and their helpers.
	Files []*lang.File
	// Unnamed holds the paths of those whose command went by its exit status.
	Unnamed map[string]bool
	// details are the faults in the runners' own words.
	details []string
}

func newResult(s Suite) *Result {
	return &Result{Suite: s, Status: map[string]Status{}, Defined: map[string]*lang.Unit{}, Unnamed: map[string]bool{}}
}

// add numbers tests of the same name, so that none hides another.
func (t *Result) add(r *projectRun) {
	for _, f := range r.tests {
		t.Unnamed[f.Path] = r.wentByStatus
	}
	repeats := map[string]int{}
	for _, one := range r.results {
		if r.distrust != "" && one.Status != Failed {
			continue
		}
		for name := one.Name; t.Status[one.Name] != ""; {
			repeats[name]++
			one.Name = fmt.Sprintf("%s #%d", name, repeats[name]+1)
		}
		t.Status[one.Name], t.Defined[one.Name] = one.Status, one.defined
		t.Tests = append(t.Tests, one.Test)
	}
	t.Gaps, t.details = append(t.Gaps, r.gaps...), append(t.details, r.details...)
}

func (t *Result) addGap(gap Gap, detail string) {
	gap.Reason += cause(detail)
	t.Gaps, t.details = append(t.Gaps, gap), append(t.details, detail)
}

// finish writes Fault and Output.
func (t *Result) finish() {
	// Runners finish files in any order.
	slices.SortStableFunc(t.Tests, func(a, b Test) int { return cmp.Compare(a.File, b.File) })
	var reasons []string
	for _, gap := range t.Gaps {
		reasons = append(reasons, gap.Reason)
	}
	t.Fault = snip.Ends(strings.Join(reasons, "; "), messageBytes)
	var parts []string
	for _, detail := range slices.Compact(t.details) {
		parts = append(parts, snip.Ends(detail, OutputBytes/2))
	}
	for _, test := range t.Tests {
		if test.Status == Failed {
			parts = append(parts, "FAIL "+test.Name+"\n"+test.Message)
		}
	}
	parts = append(parts, t.Fault, fmt.Sprintf("%d passed, %d failed, %d skipped", t.Count(Passed), t.Count(Failed), t.Count(Skipped)))
	t.Output = snip.Ends(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n"), OutputBytes)
}
