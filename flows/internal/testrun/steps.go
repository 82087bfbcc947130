package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/sandbox"
)

// A phase is the script that a step belongs to. A step may need earlier ones of its phase.
type phase string

const (
	testPhase   phase = "test"
	buildPhase  phase = "build"
	syntaxPhase phase = "syntax"
)

// A step is one command of a project's tests or build, judged by its exit status.
type step struct {
	phase phase
	// command is the step as its author wrote it, and script is what runs in its place.
	command, script string
	// runner is set if the step writes the project's test report.
	runner bool
	// readOnly is set if it needs no test run before it, and leaves nothing for later steps.
	readOnly bool
	// Implied is set if the repository's own scripts do not have it.
	Implied bool
}

func plainStep(of phase, command string) step {
	return step{phase: of, command: command, script: command, readOnly: isLinter(strings.Fields(command))}
}

// A batch is the steps of one project, which run in one command of the sandbox.
type batch struct {
	*project
	needs []dependencies
	steps []step
}

// An Outcome is how a step ended.
type Outcome struct {
	step
	project *project
	Passed  bool
	// NotRun says why the step was not even started, or is "".
	NotRun string
	Output string
	// partial is set if the output may lack some of the step's errors.
	partial bool
	// TestsFail and Gaps are from a runner's report.
	TestsFail bool
	Gaps      []Gap
}

// Label names a step in a sentence.
func (o Outcome) Label() string {
	if o.phase == syntaxPhase {
		return o.command
	}
	label := "`" + shorten(o.command) + "`"
	if o.project.dir != "." {
		label += " in " + o.project.dir
	}
	return label
}

// A StepRun is one run of a tree's steps, with nothing planted.
type StepRun struct {
	*Result
	outcomes []Outcome
}

// Failed returns the steps that did not pass.
func (r *StepRun) Failed() []Outcome {
	return slices.DeleteFunc(slices.Clone(r.outcomes), func(o Outcome) bool { return o.Passed })
}

const (
	// stepLogBytes is how much of the end of a step's output is kept.
	stepLogBytes = 1 << 20
	// stepFailed is left in OutDir by a test run in which a step other than a runner failed.
	stepFailed = ".step-failed"
)

// testScript runs the steps that the test report needs. It goes on past one that fails, since that is judged apart.
func (p *project) testScript(s selection) string {
	var script strings.Builder
	for _, one := range p.steps(s) {
		fmt.Fprintf(&script, "(%s\n)\nstatus=$?\n", one.script)
		if !one.runner {
			fmt.Fprintf(&script, "[ $status = 0 ] || : >%s/%s\n", sandbox.OutDir, stepFailed)
		}
	}
	return p.around(script.String()) + "exit $status"
}

func (p *project) around(script string) string {
	return "cd " + snip.Shell(inWork(p.dir)) + "\n" + p.before + "\n" + script + p.after + "\n"
}

// script runs every step, and leaves in OutDir the status of each, and the output of those that fail.
func (b batch) script() string {
	var script strings.Builder
	for i, one := range b.steps {
		fmt.Fprintf(&script, `/bin/sh -c %[1]s >/tmp/.step-%[2]d 2>&1
status=$?
echo $status >%[3]s/status-%[2]d
[ $status = 0 ] || tail -c %[4]d /tmp/.step-%[2]d >%[3]s/log-%[2]d
`, snip.Shell(one.script), i, sandbox.OutDir, stepLogBytes)
	}
	return b.around(script.String())
}

func (repo *Repo) runBatches(ctx context.Context, c *checkout, batches []batch, status string) (*StepRun, error) {
	run := &StepRun{Result: newResult(Suite{})}
	ctx = repo.announcing(ctx, status)
	for _, b := range batches {
		if len(b.steps) == 0 {
			continue
		}
		done, err := repo.journalled(ctx, []string{string(c.tree), digest(b.script())}, func(ctx context.Context) (Record, error) {
			r, _, err := repo.within(ctx, c, b.needs, sandbox.Command{Script: b.script()})
			if missing, ok := errors.AsType[missingToolError](err); ok {
				return Record{NotRun: "the sandbox has no " + missing.tool}, nil
			}
			return Record{Ended: r}, err
		})
		if err != nil {
			return nil, err
		}
		run.record(b, done.Ended, done.NotRun)
	}
	run.finish()
	return run, nil
}

func (r *StepRun) record(b batch, ended sandbox.Result, notRun string) {
	tests := projectRun{project: b.project}
	outcomes := make([]Outcome, len(b.steps))
	for i, one := range b.steps {
		status, finished := ended.Files["status-"+strconv.Itoa(i)]
		log := ended.Files["log-"+strconv.Itoa(i)]
		o := Outcome{step: one, project: b.project, Passed: string(status) == "0\n", NotRun: notRun, partial: !finished || len(log) == stepLogBytes}
		if o.Output = tests.tidy(strings.ToValidUTF8(string(log), "")); !finished {
			o.Output, notRun = ended.Output, cmp.Or(notRun, "an earlier step could not finish")
		}
		outcomes[i] = o
	}
	if slices.ContainsFunc(b.steps, func(s step) bool { return s.runner }) {
		tests.readReport(ended, false)
		r.add(&tests)
	}
	for i := range outcomes {
		if o := &outcomes[i]; o.runner && !o.Passed && tests.wrote(*o, len(b.steps)) {
			o.Gaps = tests.gaps
			o.TestsFail = slices.ContainsFunc(tests.results, func(one reportedTest) bool { return one.Status == Failed })
			o.Output = strings.TrimSpace(strings.Join(append([]string{o.Output}, tests.details...), "\n"))
		}
	}
	r.outcomes = append(r.outcomes, outcomes...)
}

// wrote says whether the report is this step's. Any step of the owner's command might be the runner.
func (r *projectRun) wrote(o Outcome, steps int) bool {
	return r.language != "" || steps == 1 || strings.Contains(o.command, "AIFLOW_REPORT") ||
		slices.ContainsFunc(r.results, func(one reportedTest) bool {
			return one.Status == Failed && one.defined != nil && strings.Contains(o.Output, one.defined.Name)
		})
}
