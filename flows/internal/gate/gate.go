package gate

// Waivers are the exceptions that only the owner grants.
type Waivers struct {
	// Refactor waives the rule that some test must fail without the change.
	Refactor bool `json:"refactor"`
	// AllowTestChanges accepts that existing tests are edited, skipped or removed.
	AllowTestChanges bool `json:"allow_test_changes"`
}

// Counts are of the tests with the change. A command that names no test counts as one.
type Counts struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Skipped int `json:"skipped"`
	New     int `json:"new"`
}

// A ProofKind is what a pass rests on.
type ProofKind string

// ByName is tests that a report names, and ByExitStatus only the exit status of a command.
const (
	ByName       ProofKind = "test_names"
	ByExitStatus ProofKind = "exit_status"
)

// A Verdict is the gate's answer about one change.
type Verdict struct {
	Passed bool `json:"passed"`
	// Reasons is never nil. Each is a sentence that says what to fix.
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
	// ProofKind is set if the change passed.
	ProofKind ProofKind `json:"proof_kind,omitempty"`
	// FailedBefore is the tests that fail with the change and without it.
	FailedBefore []string `json:"failed_before,omitempty"`
	// NotChecked has a clause for each step of the tests or the build that says nothing about the change.
	NotChecked []string `json:"not_checked,omitempty"`
	// Flaky is the tests that flipped on a rerun.
	Flaky []string `json:"flaky,omitempty"`
	// EditedTests is the paths of existing tests whose text was changed or removed.
	EditedTests []string `json:"edited_tests,omitempty"`
	// Output is that of the run that decided it.
	Output string `json:"output,omitempty"`
}
