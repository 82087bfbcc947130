package gate

import (
	"context"
	"fmt"
	"slices"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/testrun"
)

// checkProof looks for a test that fails without the change and passes with it.
func (j *judgement) checkProof(ctx context.Context) error {
	if j.final || j.waivers.Refactor || len(j.change.code()) == 0 {
		return nil
	}
	tree, err := j.change.withOldCode(ctx)
	if err != nil {
		return fmt.Errorf("put the new tests on the old code: %w", err)
	}
	var without *testrun.Result
	if tree != j.base.Tree {
		if without, err = j.repo.RunTests(ctx, tree, testrun.Options{Focus: j.changedTests()}, "running the new tests without the change"); err != nil {
			return err
		}
		j.Proof = append(j.failingIn(without), j.statusProof(without)...)
	}
	j.Proof = unique(j.Proof)
	// New manifests come along with the tests, so what they fix shows only against the baseline.
	if len(j.Proof) == 0 && (without == nil || slices.ContainsFunc(j.change.paths, testrun.IsManifest)) {
		j.Proof, tree, without = append(j.fixed(), j.inNewModules()...), j.base.Tree, nil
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

func unique(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

// changedTests returns the files in which a proof may be, or nil if that is any.
func (j *judgement) changedTests() []string {
	fixed := j.fixed()
	files := filesOf(j.now.Suite, fixed)
	if files == nil && len(fixed) > 0 {
		return nil
	}
	for _, name := range j.change.where(func(_ string, f *changedFile) bool { return f.test || f.config || f.mixed }) {
		// A fixture, a helper or a setting may bear on any test.
		if !slices.ContainsFunc(j.now.Tests, func(test testrun.Test) bool { return test.File == name }) {
			return nil
		}
		files = append(files, name)
	}
	return files
}

// fixed returns the old tests that failed or could not run, and now pass in their own text.
func (j *judgement) fixed() []string {
	var names []string
	for _, test := range j.now.Tests {
		failed := j.before[test.Name] == testrun.Failed || j.before[test.Name] == "" && testrun.Covered(j.base.Suite.Gaps, test.File) && j.isOld(test)
		if failed && test.Status == testrun.Passed && j.held != nil && j.held.Status[test.Name] == testrun.Passed {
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
		f, u := j.change.files[test.File], j.now.Defined[test.Name]
		if f != nil && f.added && f.inline() && test.Status == testrun.Passed && u != nil && u.Uses(names, j.now.Files) {
			proof = append(proof, test.Name)
		}
	}
	return proof
}

// isOld says whether the base has the test, token for token.
func (j *judgement) isOld(test testrun.Test) bool {
	f, u := j.change.files[test.File], j.now.Defined[test.Name]
	return test.File != "" && (f == nil || u != nil && f.old.Has(u))
}

// failingIn returns the passing tests that fail on the old code. One that does not even
// build or load there counts only if it uses a name that the change brings or alters,
// since one such test takes all its neighbours down with it.
func (j *judgement) failingIn(without *testrun.Result) []string {
	names, fixed := j.change.names(), j.fixed()
	newSettings := len(j.change.where(func(name string, f *changedFile) bool { return f.steers() || testrun.IsManifest(name) })) > 0
	var proof []string
	for _, test := range j.now.Tests {
		u := j.now.Defined[test.Name]
		switch status := without.Status[test.Name]; {
		case test.Status != testrun.Passed || test.Command && !slices.Contains(fixed, test.Name) || slices.Contains(j.Flaky, test.Name):
		case newSettings && j.passedBefore(test.Name) && j.isOld(test):
			// It passed on this very code, so it is the new settings that make it fail.
		case status == testrun.Failed,
			status == "" && u != nil && !j.isOld(test) && u.Uses(names, j.now.Files),
			status == "" && slices.Contains(fixed, test.Name):
			proof = append(proof, test.Name)
		}
	}
	return proof
}

// confirm runs the proof once more on each side, and drops whatever flips. without is nil for the baseline.
func (j *judgement) confirm(ctx context.Context, tree git.Tree, without *testrun.Result) error {
	focus := filesOf(j.now.Suite, j.Proof)
	// What does not compile or import is no matter of chance.
	certain := without != nil && !slices.ContainsFunc(without.Gaps, func(g testrun.Gap) bool { return g.Whole }) &&
		!slices.ContainsFunc(j.Proof, func(name string) bool { return without.Status[name] == testrun.Failed })
	if !certain {
		again, err := j.repo.RunTests(ctx, tree, testrun.Options{Focus: focus}, "confirming that the proof fails without the change")
		if err != nil {
			return err
		}
		j.Proof = j.dropFlaky(j.Proof, func(name string) bool { return again.Status[name] == testrun.Passed })
	}
	if len(j.Proof) == 0 {
		return nil
	}
	again, err := j.rerunProof(ctx, focus)
	if err != nil {
		return err
	}
	j.Proof = j.dropFlaky(j.Proof, func(name string) bool { return again.Status[name] != testrun.Passed })
	var flaky []string
	for _, test := range again.Tests {
		if test.Status == testrun.Failed && j.now.Status[test.Name] == testrun.Passed && j.before[test.Name] == "" {
			flaky = append(flaky, test.Name)
		}
	}
	if len(flaky) > 0 {
		j.dropFlaky(slices.Clone(flaky), func(string) bool { return true })
		j.Broken, j.Output = true, again.Output
		j.refuseTests(flaky, "New tests are flaky, since they passed and then failed on a rerun: %s.")
	}
	return nil
}

// rerunProof shares the run that checkSteps needs, unless that reports too little, as when a coverage tool is missing.
func (j *judgement) rerunProof(ctx context.Context, focus []string) (*testrun.Result, error) {
	const status = "confirming that the proof passes with the change"
	run, err := j.changeSteps(ctx, focus, status+", and running the build and every step of the tests")
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(j.Proof, func(name string) bool { return run.Status[name] == "" }) {
		return j.repo.RunTests(ctx, j.change.tree, testrun.Options{Focus: focus}, status)
	}
	return run.Result, nil
}
