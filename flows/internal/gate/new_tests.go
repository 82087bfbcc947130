package gate

import (
	"context"
	"path"
	"slices"

	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// checkNewTests holds the tests that the change writes against those that the runner reported.
func (j *judgement) checkNewTests(context.Context) error {
	var skipped, unplaced, empty, unrun, shadowed []string
	// In a file with a new result that matches none of its tests, any of them may have run.
	reported, unmatched, ran := map[string]bool{}, map[string]bool{}, map[string][]*lang.Unit{}
	for _, test := range j.now.Tests {
		u := j.now.Defined[test.Name]
		if reported[test.File] = true; u != nil {
			ran[u.Path()] = append(ran[u.Path()], u)
		}
		if j.before[test.Name] == "" {
			j.Counts.New++
			unmatched[test.File] = unmatched[test.File] || u == nil
			if test.Status == testrun.Skipped && j.change.files[test.File] != nil {
				skipped = append(skipped, test.Name)
			} else if test.Status == testrun.Skipped && test.Unverified && j.Counts.Skipped > j.base.Suite.Count(testrun.Skipped) {
				unplaced = append(unplaced, test.Name)
			}
		}
	}
	// Where the change steers the runner, a test that it does not run may have been left out on purpose.
	steered := len(j.before) > 0 && len(j.change.where(func(_ string, f *changedFile) bool { return f.steers() })) > 0
	for _, f := range j.now.Files {
		changed := j.change.files[f.Path]
		if changed == nil || testrun.Covered(j.now.Gaps, f.Path) || path.Base(f.Path) == "conftest.py" {
			continue
		}
		// checkCommands looks whether the tests of a command with no report are run.
		reported[f.Path] = reported[f.Path] || j.now.Unnamed[f.Path]
		unsure := j.now.Unnamed[f.Path] || !steered && (unmatched[f.Path] || j.repo.TestCmd != "" && unmatched[""])
		for _, u := range f.Tests() {
			name, old := f.Path+"::"+u.Name, changed.old.Counterpart(u)
			switch {
			case changed.old.Has(u):
			case u.Shadowed():
				shadowed = append(shadowed, name)
			case old == nil && !unsure && (!u.Computed || !reported[f.Path]) && !slices.ContainsFunc(ran[f.Path], u.Includes):
				unrun = append(unrun, name)
			case reported[f.Path] && !u.Asserts(j.now.Files) && (old == nil || old.Asserts(j.now.Files)):
				empty = append(empty, name)
			}
		}
	}
	j.refuseTests(skipped, "New tests are skipped, and every new test must pass: %s.")
	j.refuseEdits(unplaced, "New tests are skipped, which only the owner can allow (--allow-test-changes): %s.")
	j.refuseTests(shadowed, "New tests never run, since a later one has the same name: %s.")
	if steered {
		j.refuseTests(unrun, "New tests are left out by the runner's changed settings: %s.")
	} else {
		j.refuseEdits(unrun, "New tests are not run, which only the owner can allow (--allow-test-changes): %s.")
	}
	j.refuseTests(empty, "New or edited tests hold no assertion about the code: %s.")
	return nil
}
