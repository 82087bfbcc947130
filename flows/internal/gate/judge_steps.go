package gate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/testrun"
)

// checkSteps holds every step of the test scripts and the builds to its exit status on the base.
func (j *judgement) checkSteps(ctx context.Context) error {
	if j.final {
		return nil
	}
	run, err := j.changeSteps(ctx, []string{}, "running the build and every step of the tests")
	if err != nil {
		return err
	}
	worse, unchecked, err := j.againstBase(ctx, run.Failed())
	j.NotChecked = unchecked
	for _, r := range j.blame(worse) {
		j.refuse(sentence(r.reason()))
	}
	return err
}

// checkOldSteps keeps a change from passing by editing a step away.
func (j *judgement) checkOldSteps(ctx context.Context) error {
	edited := j.change.where(func(_ string, f *changedFile) bool { return f.altersSteps() })
	if j.final || len(edited) == 0 || j.waivers.AllowTestChanges {
		return nil
	}
	tree, err := j.change.withOldSettings(ctx, edited)
	if err != nil {
		return fmt.Errorf("put the old scripts back: %w", err)
	}
	run, err := j.repo.RunSteps(ctx, tree, j.change.paths, []string{}, "running the original build and test scripts on the change")
	if err != nil {
		return err
	}
	// The new tests may need the new settings, and checkOldText has run the old ones.
	failed := slices.DeleteFunc(run.Failed(), func(o testrun.Outcome) bool { return o.TestsFail || len(o.Gaps) > 0 || o.Implied })
	worse, _, err := j.againstBase(ctx, failed)
	for _, r := range j.blame(worse) {
		j.noteEdited(edited...)
		j.refuseEdits([]string{r.reason()}, "The scripts or their settings were edited, which only the owner can allow (--allow-test-changes). As they were, %s.")
	}
	return err
}

// changeSteps runs the steps on the change, once. focus is the test files whose results are wanted too, or nil for all.
func (j *judgement) changeSteps(ctx context.Context, focus []string, status string) (_ *testrun.StepRun, err error) {
	if j.steps == nil {
		j.steps, err = j.repo.RunSteps(ctx, j.change.tree, j.change.paths, focus, status)
	}
	return j.steps, err
}

// A regression is a step that does worse than on the base.
type regression struct {
	testrun.Outcome
	// added is the new errors of a step that failed on the base too.
	added []string
}

func (r regression) reason() string {
	if len(r.added) > 0 {
		return r.Label() + " has errors that it did not have before (" + snip.Start(r.added[0], 200) + ")"
	}
	return r.Label() + " fails" + r.Cause()
}

// blame shows the output of the first few regressions, and returns those.
func (j *judgement) blame(worse []regression) []regression {
	worse = worse[:min(len(worse), mostReasons)]
	var parts []string
	for _, r := range worse {
		text := r.Label() + " printed:\n" + r.Output
		if len(r.added) > 0 {
			text = "The new errors of " + r.Label() + ":\n" + strings.Join(r.added, "\n") + "\n\n" + text
		}
		parts = append(parts, snip.Ends(text, testrun.OutputBytes/len(worse)))
	}
	if len(worse) > 0 {
		j.Broken, j.Output = true, strings.Join(parts, "\n\n")
	}
	return worse
}

// againstBase sorts failed steps into those that the change made worse, and sentences about those that it cannot be blamed for.
func (j *judgement) againstBase(ctx context.Context, failed []testrun.Outcome) (worse []regression, unchecked []string, err error) {
	var open []testrun.Outcome
	for _, o := range failed {
		switch {
		case o.NotRun != "":
			unchecked = append(unchecked, o.Label()+" was not run, since "+o.NotRun)
		case (o.TestsFail || len(o.Gaps) > 0) && len(testrun.GapsBeyond(o.Gaps, j.now.Gaps)) == 0:
			unchecked = append(unchecked, "the exit status of "+o.Label()+" says nothing while some of its tests fail")
		default:
			open = append(open, o)
		}
	}
	if len(open) == 0 {
		return nil, unchecked, nil
	}
	before, err := j.repo.OnBase(ctx, j.base.Tree, j.change.paths, j.steps, open)
	if err != nil {
		return nil, nil, err
	}
	for i, o := range open {
		if before[i] == nil || before[i].Passed {
			worse = append(worse, regression{Outcome: o})
		} else if added := o.ErrorsBeyond(*before[i]); len(added) > 0 {
			worse = append(worse, regression{o, added})
		} else {
			unchecked = append(unchecked, o.Label()+" fails without the change too"+o.Cause())
		}
	}
	return worse, unchecked, nil
}
