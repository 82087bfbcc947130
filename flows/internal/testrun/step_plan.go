package testrun

import (
	"context"
	"path"
	"slices"
	"strings"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
)

// RunSteps runs the build and every step of the test scripts, with nothing planted, and checks the syntax of the
// changed files. focus is the test files whose results are wanted too, or nil for all. status is told to Progress.
func (repo *Repo) RunSteps(ctx context.Context, tree git.Tree, changed, focus []string, status string) (*StepRun, error) {
	c, err := repo.checkOut(ctx, tree)
	if err != nil {
		return nil, err
	}
	defer c.remove()
	return repo.runBatches(ctx, c, repo.batches(c.layout, changed, focus), status)
}

// batches returns the steps of the projects that have tests, or that the change touches.
func (repo *Repo) batches(l *layout, changed, focus []string) []batch {
	var batches []batch
	if repo.TestCmd != "" {
		p := commandProject(l, repo.TestCmd)
		batches = append(batches, batch{p, installable(l.projects()), p.steps(selection{everyStep: true})})
	}
	for _, p := range l.allProjects() {
		touched := slices.ContainsFunc(changed, func(name string) bool { return isBelow(name, p.dir) && !IsDoc(name) })
		if !touched && !p.hasTests() {
			continue
		}
		tests, build := batch{project: p, needs: []dependencies{p.deps}}, p.build
		if repo.TestCmd == "" {
			tests.steps = p.testSteps(focus)
		}
		if !slices.ContainsFunc(build, tests.lacks) {
			build = nil
		}
		// A compiler reuses its work within one command. A bundler gets a time limit of its own.
		if p.language == lang.Script {
			batches, tests.steps = append(batches, tests), nil
		}
		batches = append(batches, batch{p, tests.needs, append(tests.steps, build...)})
	}
	return withSyntaxChecks(batches, l, changed)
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

// OnBase runs on the base the counterparts of the failed steps, and only what those may need. changed is
// as for RunSteps, and run has all of the change's steps. A step that the base lacks has nil.
func (repo *Repo) OnBase(ctx context.Context, base git.Tree, changed []string, run *StepRun, failed []Outcome) ([]*Outcome, error) {
	c, err := repo.checkOut(ctx, base)
	if err != nil {
		return nil, err
	}
	defer c.remove()
	batches := repo.batches(c.layout, changed, []string{})
	var all []Outcome
	for _, b := range batches {
		for _, one := range b.steps {
			all = append(all, Outcome{step: one, project: b.project})
		}
	}
	counterparts, needed := make([]int, len(failed)), make([]bool, len(all))
	for i, o := range failed {
		counterparts[i] = run.counterpart(o, all)
		for k, earlier := range all[:counterparts[i]+1] {
			needed[k] = needed[k] || k == counterparts[i] || o.mayNeed(earlier)
		}
	}
	// indexes holds where each step's outcome will be.
	indexes, key := make([]int, 0, len(all)), []string{string(base)}
	kept := 0
	for i, b := range batches {
		batches[i].steps = nil
		for _, one := range b.steps {
			if indexes = append(indexes, kept); needed[len(indexes)-1] {
				batches[i].steps, kept = append(batches[i].steps, one), kept+1
				key = append(key, b.dir, one.script)
			}
		}
	}
	before := make([]*Outcome, len(failed))
	if kept == 0 {
		return before, nil
	}
	known, found := repo.baseRuns.Load(digest(key...))
	if !found {
		onBase, err := repo.runBatches(ctx, c, batches, "running on the untouched tree what failed with the change")
		if err != nil {
			return nil, err
		}
		known = onBase.outcomes
		repo.baseRuns.Store(digest(key...), known)
	}
	for i, k := range counterparts {
		if k >= 0 {
			before[i] = &known.([]Outcome)[indexes[k]]
		}
	}
	return before, nil
}

// counterpart returns the index of the same step among the base's, or of the one that it was edited from, or -1.
func (r *StepRun) counterpart(o Outcome, base []Outcome) int {
	if i := slices.IndexFunc(base, o.same); i >= 0 {
		return i
	}
	return slices.IndexFunc(base, func(old Outcome) bool {
		return o.beside(old) && o.phase == old.phase && program(old.command) == program(o.command) && !slices.ContainsFunc(r.outcomes, old.same)
	})
}

func (o Outcome) beside(other Outcome) bool {
	return o.project.dir == other.project.dir && o.project.language == other.project.language
}

func (o Outcome) same(other Outcome) bool {
	return o.command == other.command && (o.phase == syntaxPhase || o.beside(other))
}

// mayNeed says whether an earlier step may make what this one reads, as one package of a workspace does for the next.
func (o Outcome) mayNeed(earlier Outcome) bool {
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
