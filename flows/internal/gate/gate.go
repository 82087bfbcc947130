// Package gate decides, in plain code, whether a change to a repository is proved.
//
// It runs a tree's tests in the sandbox and compares them, by name and from the
// runner's own report, with those of the untouched tree. The build, and every step of
// the test script, is compared by its exit status. It knows nothing of flows or models,
// and all of its results can be stored as JSON.
//
// An error means that the sandbox, git or the context failed, or that a toolchain is
// missing. Whatever is the tree's fault, such as a failed install, is a result.
package gate

import (
	"sync"
	"time"

	"aiflow/flows/internal/gate/source"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
)

// A Gate tests the snapshots of one repository. It is safe for concurrent use.
type Gate struct {
	Box       *sandbox.Sandbox
	Snapshots git.Snapshots
	// Cache is this repository's dependency cache on the host.
	Cache string
	// Scratch is a folder for throwaway checkouts, each removed after use.
	Scratch string
	// TestCmd is the owner's command, in place of detection.
	TestCmd string
	// Progress may be nil.
	Progress func(status string)

	// baseRuns holds the outcomes of steps on an untouched tree, which every round of a build may ask for.
	baseRuns sync.Map
}

// A Script is a shell script to run in a tree.
type Script struct {
	Text string   `json:"text"`
	Env  []string `json:"env,omitempty"`
	// Keep asks for a snapshot of what the script left.
	Keep bool `json:"keep,omitempty"`
	// Self provides sandbox.SelfPath.
	Self bool `json:"self,omitempty"`
	// Timeout, unless zero, takes the place of the sandbox's time limit.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// Ran is how a script ended.
type Ran struct {
	sandbox.Result
	// Tree is what the script left, if that was asked for, or else the tree as it was.
	Tree git.Tree `json:"tree"`
}

// A Status is how a test ended.
type Status string

// A test that is expected to fail, or is marked as to do, counts as Skipped.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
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
	Language source.Language `json:"language,omitempty"`
	// Path is a file or a package's folder, or with Whole, a project's.
	Path  string `json:"path"`
	Whole bool   `json:"whole,omitempty"`
	// Reason is a sentence.
	Reason string `json:"reason"`
}

// A Baseline is how the untouched tree does.
type Baseline struct {
	Tree  git.Tree `json:"tree"`
	Suite Suite    `json:"suite"`
}

// Waivers are the exceptions that only the owner grants.
type Waivers struct {
	// Refactor waives the rule that some test must fail without the change.
	Refactor bool `json:"refactor"`
	// AllowTestChanges accepts that existing tests are edited, skipped or removed.
	AllowTestChanges bool `json:"allow_test_changes"`
}

// Counts are of the tests with the change.
type Counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
	New     int `json:"new"`
}

// A Verdict is the gate's answer about one change.
type Verdict struct {
	Passed bool `json:"passed"`
	// Reasons is never nil. Each is a sentence that says what to mend.
	Reasons []string `json:"reasons"`
	// Broken says that something does not build or a test fails, as against a change that is only unproved.
	Broken bool `json:"broken"`
	// Needs is set only if these waivers alone would make the change pass.
	Needs  Waivers `json:"needs"`
	Counts Counts  `json:"counts"`
	// Passing is every test that passes with the change.
	Passing []string `json:"passing,omitempty"`
	// Proof is the tests that fail without the change and pass with it.
	Proof []string `json:"proof,omitempty"`
	// FailedBefore is the tests that fail with the change and without it.
	FailedBefore []string `json:"failed_before,omitempty"`
	// NotChecked has a clause for each step of the tests or the build that could not vouch for the change.
	NotChecked []string `json:"not_checked,omitempty"`
	// Flaky is the tests that flipped on a rerun.
	Flaky []string `json:"flaky,omitempty"`
	// EditedTests is the paths of existing tests whose text was changed or removed.
	EditedTests []string `json:"edited_tests,omitempty"`
	// Output is that of the run that decided it.
	Output string `json:"output,omitempty"`
}
