package gate

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/gate/source"
	"aiflow/flows/internal/git"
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
	worse, unchecked, err := j.againstBase(ctx, run.failed())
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
	tree, err := j.withOldSettings(ctx, j.change, edited)
	if err != nil {
		return fmt.Errorf("put the old scripts back: %w", err)
	}
	run, err := j.stepsOn(ctx, tree, []string{}, "running the original build and test scripts on the change")
	if err != nil {
		return err
	}
	// The new tests may need the new settings, and checkOldText has run the old ones.
	failed := slices.DeleteFunc(run.failed(), func(o outcome) bool { return o.testsFail || len(o.gaps) > 0 || o.implied })
	worse, _, err := j.againstBase(ctx, failed)
	for _, r := range j.blame(worse) {
		j.noteEdited(edited...)
		j.refuseEdits([]string{r.reason()}, "The scripts or their settings were edited, which only the owner can allow (--allow-test-changes). As they were, %s.")
	}
	return err
}

// changeSteps runs the steps on the change, once. focus is the test files whose results are wanted too, or nil for all.
func (j *judgement) changeSteps(ctx context.Context, focus []string, status string) (_ *stepRun, err error) {
	if j.steps == nil {
		j.steps, err = j.stepsOn(ctx, j.change.tree, focus, status)
	}
	return j.steps, err
}

func (j *judgement) stepsOn(ctx context.Context, tree git.Tree, focus []string, status string) (*stepRun, error) {
	c, err := j.checkOut(ctx, tree)
	if err != nil {
		return nil, err
	}
	defer c.remove()
	return j.runSteps(ctx, c, j.batches(c.layout, focus), status)
}

// batches returns the steps of the projects that have tests, or that the change touches.
func (j *judgement) batches(l *layout, focus []string) []batch {
	var batches []batch
	if j.TestCmd != "" {
		p := commandProject(l, j.TestCmd)
		batches = append(batches, batch{p, distinct(l.projects()), p.steps(selection{everyStep: true})})
	}
	for _, p := range l.allProjects() {
		touched := slices.ContainsFunc(j.change.paths, func(name string) bool { return isBelow(name, p.dir) && !isDoc(name) })
		if !touched && !p.hasTests() {
			continue
		}
		tests, build := batch{project: p, needs: []dependencies{p.deps}}, p.build
		if j.TestCmd == "" {
			tests.steps = p.testSteps(focus)
		}
		if !slices.ContainsFunc(build, tests.lacks) {
			build = nil
		}
		// A compiler reuses its work within one command. A bundler gets a time limit of its own.
		if p.language == source.Script {
			batches, tests.steps = append(batches, tests), nil
		}
		batches = append(batches, batch{p, tests.needs, append(tests.steps, build...)})
	}
	return withSyntaxChecks(batches, l, j.change.paths)
}

func (b batch) lacks(wanted step) bool {
	return !slices.ContainsFunc(b.steps, func(one step) bool { return one.command == wanted.command })
}

// testSteps leaves out a runner whose exit status can add nothing to its report, unless its tests are in focus.
func (p *project) testSteps(focus []string) []step {
	s, wanted := selection{everyStep: true}, p.hasTests()
	if focus != nil && p.failsOutsideTests != nil {
		for _, f := range p.tests {
			if slices.Contains(focus, f.Path) || p.failsOutsideTests(f) {
				s.focus = append(s.focus, from(p.dir, f.Path))
			}
		}
		wanted = s.focus != nil
	}
	if p.problem != "" && p.hasTests() {
		return nil
	}
	return slices.DeleteFunc(p.steps(s), func(one step) bool { return one.runner && !wanted })
}

// A regression is a step that does worse than on the base.
type regression struct {
	outcome
	// added is the new errors of a step that failed on the base too.
	added []string
}

func (r regression) reason() string {
	if len(r.added) > 0 {
		return r.label() + " has errors that it did not have before (" + shorten(r.added[0]) + ")"
	}
	return r.label() + " fails" + r.cause()
}

// cause is the step's first error in brackets, or "".
func (o outcome) cause() string {
	if found := diagnostics(o.output); len(found) > 0 {
		return " (" + shorten(found[0].line) + ")"
	} else if line := firstError(o.output); line != "" {
		return " (" + line + ")"
	}
	return ""
}

// blame shows the output of the first few regressions, and returns those.
func (j *judgement) blame(worse []regression) []regression {
	worse = worse[:min(len(worse), mostReasons)]
	var parts []string
	for _, r := range worse {
		text := r.label() + " printed:\n" + r.output
		if len(r.added) > 0 {
			text = "The new errors of " + r.label() + ":\n" + strings.Join(r.added, "\n") + "\n\n" + text
		}
		parts = append(parts, snip.Ends(text, outputBytes/len(worse)))
	}
	if len(worse) > 0 {
		j.Broken, j.Output = true, strings.Join(parts, "\n\n")
	}
	return worse
}

// againstBase sorts failed steps into those that the change made worse, and sentences about those that it cannot be blamed for.
func (j *judgement) againstBase(ctx context.Context, failed []outcome) (worse []regression, unchecked []string, err error) {
	var open []outcome
	for _, o := range failed {
		switch {
		case o.notRun != "":
			unchecked = append(unchecked, o.label()+" was not run, since "+o.notRun)
		case (o.testsFail || len(o.gaps) > 0) && len(gapsBeyond(o.gaps, j.now.Gaps)) == 0:
			unchecked = append(unchecked, "the exit status of "+o.label()+" says nothing while some of its tests fail")
		default:
			open = append(open, o)
		}
	}
	if len(open) == 0 {
		return nil, unchecked, nil
	}
	before, err := j.baseOutcomes(ctx, open)
	if err != nil {
		return nil, nil, err
	}
	for i, o := range open {
		if before[i] == nil || before[i].passed {
			worse = append(worse, regression{outcome: o})
		} else if added := addedErrors(o, *before[i]); len(added) > 0 {
			worse = append(worse, regression{o, added})
		} else {
			unchecked = append(unchecked, o.label()+" fails without the change too"+o.cause())
		}
	}
	return worse, unchecked, nil
}

func gapsBeyond(gaps, known []Gap) []Gap {
	return slices.DeleteFunc(slices.Clone(gaps), func(gap Gap) bool { return slices.ContainsFunc(known, gap.same) })
}

// baseOutcomes runs on the base the counterparts of these steps, and only what those may need.
// A step that the base lacks has nil.
func (j *judgement) baseOutcomes(ctx context.Context, failed []outcome) ([]*outcome, error) {
	c, err := j.checkOut(ctx, j.base.Tree)
	if err != nil {
		return nil, err
	}
	defer c.remove()
	batches := j.batches(c.layout, []string{})
	var all []outcome
	for _, b := range batches {
		for _, one := range b.steps {
			all = append(all, outcome{step: one, project: b.project})
		}
	}
	counterparts, needed := make([]int, len(failed)), make([]bool, len(all))
	for i, o := range failed {
		counterparts[i] = j.counterpart(o, all)
		for k, earlier := range all[:counterparts[i]+1] {
			needed[k] = needed[k] || k == counterparts[i] || o.mayNeed(earlier)
		}
	}
	// places holds where each step's outcome will be.
	places, key := make([]int, 0, len(all)), []string{string(j.base.Tree)}
	kept := 0
	for i, b := range batches {
		batches[i].steps = nil
		for _, one := range b.steps {
			if places = append(places, kept); needed[len(places)-1] {
				batches[i].steps, kept = append(batches[i].steps, one), kept+1
				key = append(key, b.dir, one.script)
			}
		}
	}
	before := make([]*outcome, len(failed))
	if kept == 0 {
		return before, nil
	}
	known, found := j.baseRuns.Load(digest(key...))
	if !found {
		run, err := j.runSteps(ctx, c, batches, "running on the untouched tree what failed with the change")
		if err != nil {
			return nil, err
		}
		known = run.outcomes
		j.baseRuns.Store(digest(key...), known)
	}
	for i, k := range counterparts {
		if k >= 0 {
			before[i] = &known.([]outcome)[places[k]]
		}
	}
	return before, nil
}

// counterpart returns the index of the same step among the base's, or of the one that it was edited from, or -1.
func (j *judgement) counterpart(o outcome, base []outcome) int {
	if i := slices.IndexFunc(base, o.same); i >= 0 {
		return i
	}
	return slices.IndexFunc(base, func(old outcome) bool {
		return o.beside(old) && o.phase == old.phase && program(old.command) == program(o.command) && !slices.ContainsFunc(j.steps.outcomes, old.same)
	})
}

func (o outcome) beside(other outcome) bool {
	return o.project.dir == other.project.dir && o.project.language == other.project.language
}

func (o outcome) same(other outcome) bool {
	return o.command == other.command && (o.phase == syntaxPhase || o.beside(other))
}

// mayNeed says whether an earlier step may make what this one reads, as one package of a workspace does for the next.
func (o outcome) mayNeed(earlier outcome) bool {
	if o.phase == syntaxPhase || earlier.readOnly || earlier.project.language != o.project.language || earlier.project.deps.dir != o.project.deps.dir {
		return false
	}
	if earlier.project.dir != o.project.dir {
		return !earlier.runner
	}
	return earlier.phase == o.phase && (!earlier.runner || !o.readOnly || o.project.language == "")
}

func program(command string) string {
	for word := range strings.FieldsSeq(command) {
		if !strings.Contains(word, "=") {
			return path.Base(word)
		}
	}
	return ""
}
