package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// mostTraps bounds the runs that show, one new file at a time, that its tests are run.
const mostTraps = 4

// passesWith says whether every command that passes with the change still does with these files in it.
func (j *judgement) passesWith(ctx context.Context, tree git.Tree, files map[string][]byte, status string) (bool, error) {
	tree, err := j.repo.Snapshots.Write(ctx, tree, files)
	if err != nil {
		return false, fmt.Errorf("set a trap: %w", err)
	}
	run, err := j.repo.RunTests(ctx, tree, testrun.Options{}, status)
	if err != nil {
		return false, err
	}
	return !slices.ContainsFunc(j.now.Commands(), func(t testrun.Test) bool {
		return t.Status == testrun.Passed && run.Status[t.Name] != testrun.Passed
	}), nil
}

// checkCommands makes sure that an exit status of 0 means what it seems to: that the tests ran, and to their end.
func (j *judgement) checkCommands(ctx context.Context) error {
	passes := false
	for _, t := range j.now.Commands() {
		if passes = passes || t.Status == testrun.Passed; t.Status == testrun.Failed && j.before[t.Name] == testrun.Failed {
			j.NotChecked = append(j.NotChecked, "the exit status of "+t.Name+", which fails without the change too")
		}
	}
	reasons := len(j.Reasons)
	for _, rule := range []func(context.Context) error{j.checkCanFail, j.checkExits, j.checkNewFilesRun} {
		if j.final || !passes {
			return nil
		}
		if err := rule(ctx); err != nil {
			return err
		}
	}
	if len(j.Reasons) > reasons { // which says why the new code is not checked
		return nil
	}
	return j.checkNewCodeRuns(ctx)
}

// checkCanFail refuses settings under which the command passes whatever the tests do.
func (j *judgement) checkCanFail(ctx context.Context) error {
	settings := j.change.where(func(_ string, f *changedFile) bool { return f.steers() })
	// A test that ran and failed on the old code has shown that of these settings.
	if len(settings) == 0 || len(j.Proof) > 0 && !j.onlyUnbuilt {
		return nil
	}
	traps := map[string][]byte{}
	for _, f := range j.now.Files {
		traps[f.Path] = []byte(f.Trapped())
	}
	passes, err := j.passesWith(ctx, j.change.tree, traps, "making sure that the changed test command can fail")
	if passes {
		j.refuseTests(settings, "The test command passes even when every test is made to fail, and the change alters its settings: %s.")
	}
	return err
}

// checkNewCodeRuns is for tests that only fail to build on the old code, which they would also if their checks were
// switched off. They must fail when the new functions that they name do.
func (j *judgement) checkNewCodeRuns(ctx context.Context) error {
	if !j.onlyUnbuilt || len(j.Proof) == 0 {
		return nil
	}
	var tests strings.Builder
	for _, name := range j.change.where(func(_ string, f *changedFile) bool { return f.test }) {
		tests.WriteString(strings.Join(j.change.files[name].now.AddedLines(j.change.files[name].old), "\n") + "\n")
	}
	var trapped []string
	traps, named := map[string][]byte{}, wordsOf(tests.String())
	for _, path := range j.change.code() {
		f := j.change.files[path]
		old := wordsOf(f.old.Text)
		if names, text := f.now.TrapFunctions(func(name string) bool { return named[name] && !old[name] }); len(names) > 0 {
			trapped, traps[path] = append(trapped, names...), []byte(text)
		}
	}
	if len(traps) == 0 {
		return nil
	}
	passes, err := j.passesWith(ctx, j.change.tree, traps, "making sure that the tests can fail on the new code")
	if passes {
		j.refuseTests(trapped, "The tests pass even when the new functions are made to fail, so they do not check them: %s.")
	}
	return err
}

// checkExits refuses code that ends the tests early. A program may exit in a new test of it, but not in an old one.
func (j *judgement) checkExits(ctx context.Context) error {
	for _, name := range j.change.code() {
		f, tree := j.change.files[name], j.change.tree
		text := f.now.TrapNewExits(f.old)
		if text == "" || f.config || j.waivers.AllowTestChanges {
			continue
		}
		if f.now.IsProgram() {
			var err error
			if tree, err = j.change.withOldTests(ctx); err != nil {
				return fmt.Errorf("put the old tests back: %w", err)
			}
			if !slices.ContainsFunc(j.base.Suite.Commands(), func(t testrun.Test) bool { return t.Status == testrun.Passed }) {
				tree = j.change.tree
			}
		}
		passes, err := j.passesWith(ctx, tree, map[string][]byte{name: []byte(text)}, "looking whether the tests end at a new exit")
		if err != nil {
			return err
		}
		if !passes {
			j.refuseEdits([]string{name}, "The tests reach a new exit with status 0, so they may not run to their end, which only the owner can allow (--allow-test-changes): %s.")
		}
	}
	return nil
}

// checkNewFilesRun makes each new test fail in turn, where no report says that it ran.
func (j *judgement) checkNewFilesRun(ctx context.Context) error {
	var unrun, untried []string
	traps := 0
	for _, f := range j.now.Files {
		changed := j.change.files[f.Path]
		if changed == nil || !j.now.Unnamed[f.Path] || j.waivers.AllowTestChanges || slices.ContainsFunc(j.now.Tests, func(t testrun.Test) bool { return t.File == f.Path }) {
			continue
		}
		names, text := f.TrapUncalled(changed.old)
		switch {
		case lang.IsJVM(f.Path):
			// A report of Surefire or Gradle names every class that ran.
			if changed.added && strings.Contains(f.Text, "@Test") && !strings.Contains(f.Text, "abstract ") && !slices.ContainsFunc(j.now.Tests, func(t testrun.Test) bool {
				return strings.Contains(t.Name, lang.Stem(f.Path))
			}) && slices.ContainsFunc(j.now.Tests, func(t testrun.Test) bool { return t.File != "" }) {
				unrun = append(unrun, f.Path)
			}
			continue
		case len(names) > 0:
			names = []string{f.Path + "::" + strings.Join(names, ", ")}
		case changed.added && slices.ContainsFunc(f.AddedLines(changed.old), lang.MayCheck):
			names, text = []string{f.Path}, f.Trapped()
		default:
			continue
		}
		if traps++; traps > mostTraps {
			untried = append(untried, f.Path)
			continue
		}
		passes, err := j.passesWith(ctx, j.change.tree, map[string][]byte{f.Path: []byte(text)}, "making sure that a new test is run")
		if err != nil {
			return err
		}
		if passes {
			unrun = append(unrun, names...)
		}
	}
	if len(untried) > 0 {
		j.NotChecked = append(j.NotChecked, "whether these new tests are run: "+list(untried))
	}
	j.refuseEdits(unrun, "New tests are not run, which only the owner can allow (--allow-test-changes): %s.")
	return nil
}
