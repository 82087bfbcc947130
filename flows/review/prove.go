package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
	"aiflow/flows/review/internal/change"
)

// A proof is what came of trying to show a finding with a test.
type proof struct {
	Reproduced bool `json:"reproduced"`
	// Reason says why not. CouldNotRun says that it lies with the tools, and tells nothing of the finding.
	Reason      string `json:"reason,omitempty"`
	CouldNotRun bool   `json:"could_not_run,omitempty"`
	// ThereBefore says that the test fails in the same way without the change, which then is not its cause.
	ThereBefore bool `json:"there_before,omitempty"`
	// Test names the test that fails, and Message is its failure.
	Test    string `json:"test,omitempty"`
	Message string `json:"message,omitempty"`
	// File is the test's path, and Source its text.
	File   string `json:"file,omitempty"`
	Source string `json:"source,omitempty"`
}

// String is the finding's label.
func (p proof) String() string {
	switch {
	case p.Reproduced:
		return fmt.Sprintf("Reproduced: %s fails, in %s", p.Test, p.File)
	case p.ThereBefore:
		return fmt.Sprintf("There before: %s fails without the change too, in %s", p.Test, p.File)
	case p.CouldNotRun:
		return "A test could not run: " + p.Reason
	}
	return "Not reproduced: " + p.Reason
}

// prove labels the serious findings and adds the linters' word. Whatever goes wrong
// short of the run's end is a label or a note, so the review is never lost to it.
func (env testEnv) prove(ctx context.Context, c change.Change, r *result) error {
	var untouched *testrun.Suite
	stopped, tried, reproduced := env.closed, 0, 0
	for i, f := range r.Findings {
		if !f.Severity.serious() || f.Secret || f.Proof != nil || f.ThereBefore {
			continue
		}
		if untouched == nil && stopped == "" {
			untouched, stopped = env.untouched(ctx)
		}
		p := proof{Reason: stopped, CouldNotRun: true}
		if stopped == "" {
			flow.Progress(ctx, fmt.Sprintf("proving finding %d", i+1))
			p, stopped = env.reproduce(ctx, f, *untouched)
		}
		if r.Findings[i].Proof, tried = &p, tried+1; p.Reproduced {
			reproduced++
		}
		// A test of new code fails on the base whether that had the fault or not.
		r.Findings[i].ThereBefore = p.ThereBefore && f.Removed == "" && !addsAny(c, f)
	}
	if r.decide(); tried > 0 {
		r.checks = append(r.checks, fmt.Sprintf("%d of %d reproduced", reproduced, tried))
	}
	if env.closed != "" {
		r.notes = append(r.notes, "This review cannot prove or lint anything: "+env.closed+".")
	} else {
		env.lint(ctx, c, r)
	}
	return context.Cause(ctx)
}

func addsAny(c change.Change, f finding) bool {
	return slices.ContainsFunc(newSide(resolve(c, f.File).Hunks), func(l change.Line) bool { return l.Op == "+" && f.Line <= l.New && l.New <= f.EndLine })
}

// untouched runs the tests as they are, and says why no new one could be trusted, if so.
func (env testEnv) untouched(ctx context.Context) (_ *testrun.Suite, problem string) {
	flow.Progress(ctx, "running the tests")
	suite, err := withSnapshot(ctx, env, "run tests", env.tree, func(ctx context.Context) (testrun.Suite, error) {
		suite, err := env.repo.Test(ctx, env.tree)
		for i := range suite.Tests {
			suite.Tests[i].Message = ""
		}
		suite.Output, suite.Fault = "", printed(suite.Fault, longestProse)
		return suite, err
	})
	if err != nil {
		suite.Fault = err.Error()
	}
	if err != nil || suite.Fault != "" && suite.Count(testrun.Passed) == 0 {
		return nil, "the repository's own tests do not run: " + suite.Fault
	}
	return &suite, ""
}

// reproduce gives the prover three tries. stop says why no further finding should be tried.
func (env testEnv) reproduce(ctx context.Context, f finding, untouched testrun.Suite) (p proof, stop string) {
	task, err := withSnapshot(ctx, env, "brief", []any{env.tree, f}, func(ctx context.Context) (string, error) { return env.brief(ctx, f, untouched) })
	if err != nil {
		return proof{Reason: err.Error(), CouldNotRun: true}, ""
	}
	var last attempt
	var broken error
	prover := agent.Agent[string]{
		Name: "prover", Tier: agent.Smart, Effort: agent.EffortMedium, Tools: repositoryTools(env.files()), MaxTurns: 10,
		Check: func(answer string) error {
			last, broken = withSnapshot(ctx, env, "try test", []any{env.tree, f.ID, answer}, func(ctx context.Context) (attempt, error) {
				return env.try(ctx, f, untouched, answer)
			})
			if last.Advice == "" {
				return nil
			}
			return errors.New(last.Advice)
		},
	}
	_, err = prover.Run(ctx, task)
	switch {
	case broken != nil:
		stop = "the tests could not be run: " + broken.Error()
	case errors.Is(err, agent.ErrBudget):
		stop = "the budget was spent"
	case err != nil && last.Reason == "" && last.Source == "":
		last.Reason = "the model failed: " + err.Error()
	}
	last.Reason, last.CouldNotRun = cmp.Or(stop, last.Reason), last.CouldNotRun || stop != ""
	return last.proof, stop
}

// brief shows the finding, its surroundings, and the nearest test as a pattern.
func (env testEnv) brief(ctx context.Context, f finding, untouched testrun.Suite) (string, error) {
	const around, patternLines = 60, 40
	files := env.repo.Snapshots.View(env.tree)
	show := func(name string, first, last int) string {
		return printed(listing(readSource(ctx, files, name).span(first, last)), bytesPerRead)
	}
	task := fmt.Sprintf("The finding, at %s:%d: %s\nCode: %s\nFails: %s\n\n## %[1]s\n", f.File, f.Line, f.Title, f.code(), f.Failure)
	first := 1
	if f.Line > 2*around { // the file's start has its package and imports
		task, first = task+show(f.File, 1, patternLines)+"\n…\n", f.Line-around
	}
	task += show(f.File, first, f.EndLine+around) + "\n"
	if len(untouched.Runners) > 0 {
		task += "\nThe tests are run by " + strings.Join(untouched.Runners, " and ") + ".\n"
	}
	paths, err := env.repo.Snapshots.List(ctx, env.tree)
	tests := slices.DeleteFunc(paths, func(name string) bool { return !lang.IsTest(name) || path.Ext(name) != path.Ext(f.File) })
	if len(tests) > 0 {
		nearest := slices.MaxFunc(tests, func(a, b string) int { return sharedStart(a, f.File) - sharedStart(b, f.File) })
		task += fmt.Sprintf("\nThe start of a test file that is there already, %s:\n%s", nearest, show(nearest, 1, patternLines))
	}
	return task, err
}

func sharedStart(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// printed masks secrets in what sandboxed code printed, and keeps its start and end.
func printed(text string, limit int) string {
	return snip.Ends(strings.TrimRight(guard.Mask(text), "\n"), limit)
}
