package gate

import (
	"context"
	"fmt"
	"slices"

	"aiflow/flows/internal/git"
)

// checkProof looks for a test that fails without the change and passes with it.
func (j *judgement) checkProof(ctx context.Context) error {
	if j.final || j.waivers.Refactor || len(j.change.code()) == 0 {
		return nil
	}
	tree, err := j.withOldCode(ctx, j.change)
	if err != nil {
		return fmt.Errorf("put the new tests on the old code: %w", err)
	}
	var without *trial
	if tree != j.base.Tree {
		if without, err = j.try(ctx, tree, plan{focus: j.changedTests()}, "running the new tests without the change"); err != nil {
			return err
		}
		j.Proof = j.failingIn(without)
	}
	// New manifests come along with the tests, so what they mend shows only against the baseline.
	if len(j.Proof) == 0 && (without == nil || slices.ContainsFunc(j.change.paths, isManifest)) {
		j.Proof, tree, without = append(j.mended(), j.inNewModules()...), j.base.Tree, nil
	}
	if len(j.Proof) > 0 {
		if err := j.confirm(ctx, tree, without); err != nil {
			return err
		}
	}
	if len(j.Proof) > 0 || j.final {
		return nil
	}
	reason := "No test fails without the change and passes with it: add one that uses the changed code and would have failed before, " +
		"or have the owner allow a refactoring (--refactor)."
	if len(j.Flaky) > 0 {
		reason = "No test fails without the change and passes with it, and a flaky one proves nothing: " + list(j.Flaky) + "."
	}
	j.Reasons, j.Needs.Refactor = append(j.Reasons, reason), true
	return nil
}

// changedTests returns the files in which a proof may be, or nil if that is any.
func (j *judgement) changedTests() []string {
	mended := j.mended()
	files := filesOf(j.now.Suite, mended)
	if files == nil && len(mended) > 0 {
		return nil
	}
	for _, name := range j.change.where(func(_ string, f *changedFile) bool { return f.test || f.config || f.mixed }) {
		// A fixture, a helper or a setting may bear on any test.
		if !slices.ContainsFunc(j.now.Tests, func(test Test) bool { return test.File == name }) {
			return nil
		}
		files = append(files, name)
	}
	return files
}

// mended returns the old tests that failed or could not run, and now pass in their own text.
func (j *judgement) mended() []string {
	var names []string
	for _, test := range j.now.Tests {
		failed := j.before[test.Name] == Failed || j.before[test.Name] == "" && covered(j.base.Suite.Gaps, test.File) && j.isOld(test)
		if failed && test.Status == Passed && j.held != nil && j.held.status[test.Name] == Passed {
			names = append(names, test.Name)
		}
	}
	return names
}

// inNewModules returns the passing tests within new Rust files that use the new code.
// Without the change they cannot even exist.
func (j *judgement) inNewModules() (proof []string) {
	names := j.change.names()
	for _, test := range j.now.Tests {
		f, u := j.change.files[test.File], j.now.defined[test.Name]
		if f != nil && f.added && f.inline() && test.Status == Passed && u != nil && u.Uses(names, j.now.files) {
			proof = append(proof, test.Name)
		}
	}
	return proof
}

// isOld says whether the base has the test, token for token.
func (j *judgement) isOld(test Test) bool {
	f, u := j.change.files[test.File], j.now.defined[test.Name]
	return test.File != "" && (f == nil || u != nil && f.old.Has(u))
}

// failingIn returns the passing tests that fail on the old code. One that does not even
// build or load there counts only if it uses a name that the change brings or alters,
// since one such test takes all its neighbours down with it.
func (j *judgement) failingIn(without *trial) []string {
	names, mended := j.change.names(), j.mended()
	resettled := len(j.change.where(func(name string, f *changedFile) bool { return f.steers() || isManifest(name) })) > 0
	var proof []string
	for _, test := range j.now.Tests {
		u := j.now.defined[test.Name]
		switch status := without.status[test.Name]; {
		case test.Status != Passed || slices.Contains(j.Flaky, test.Name):
		case resettled && j.passedBefore(test.Name) && j.isOld(test):
			// It passed on this very code, so it is the new settings that make it fail.
		case status == Failed,
			status == "" && u != nil && !j.isOld(test) && u.Uses(names, j.now.files),
			status == "" && slices.Contains(mended, test.Name):
			proof = append(proof, test.Name)
		}
	}
	return proof
}

// confirm runs the proof once more on each side, and drops whatever flips. without is nil for the baseline.
func (j *judgement) confirm(ctx context.Context, tree git.Tree, without *trial) error {
	focus := filesOf(j.now.Suite, j.Proof)
	// What does not compile or import is no matter of chance.
	certain := without != nil && !slices.ContainsFunc(without.Gaps, func(g Gap) bool { return g.Whole }) &&
		!slices.ContainsFunc(j.Proof, func(name string) bool { return without.status[name] == Failed })
	if !certain {
		again, err := j.try(ctx, tree, plan{focus: focus}, "confirming that the proof fails without the change")
		if err != nil {
			return err
		}
		j.Proof = j.dropFlaky(j.Proof, func(name string) bool { return again.status[name] == Passed })
	}
	if len(j.Proof) == 0 {
		return nil
	}
	again, err := j.rerunProof(ctx, focus)
	if err != nil {
		return err
	}
	j.Proof = j.dropFlaky(j.Proof, func(name string) bool { return again.status[name] != Passed })
	var unsteady []string
	for _, test := range again.Tests {
		if test.Status == Failed && j.now.status[test.Name] == Passed && j.before[test.Name] == "" {
			unsteady = append(unsteady, test.Name)
		}
	}
	if len(unsteady) > 0 {
		j.dropFlaky(slices.Clone(unsteady), func(string) bool { return true })
		j.Broken, j.Output = true, again.Output
		j.refuseTests(unsteady, "New tests are flaky, since they passed and then failed on a rerun: %s.")
	}
	return nil
}

// rerunProof shares the run that checkSteps needs, unless that reports too little, as when a coverage tool is missing.
func (j *judgement) rerunProof(ctx context.Context, focus []string) (*trial, error) {
	const status = "confirming that the proof passes with the change"
	run, err := j.changeSteps(ctx, focus, status+", and running the build and every step of the tests")
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(j.Proof, func(name string) bool { return run.status[name] == "" }) {
		return j.try(ctx, j.change.tree, plan{focus: focus}, status)
	}
	return run.trial, nil
}
