package stages

import (
	"context"
	"errors"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/plan"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// refused returns the verdict with something more that is broken.
func refused(v gate.Verdict, output string, reasons ...string) gate.Verdict {
	v.Passed, v.Broken, v.Needs = false, true, gate.Waivers{}
	v.Reasons, v.Output = slices.Concat(v.Reasons, reasons), strings.TrimSpace(v.Output+"\n"+output)
	return v
}

func (p *project) suite(ctx context.Context) (testrun.Suite, error) {
	return workspace.Once(ctx, p.space, p.suites, func(ctx context.Context) (testrun.Suite, error) {
		return workspace.Look(ctx, p.space, "test", "", func(ctx context.Context) (testrun.Suite, error) { return p.space.Repo.Test(ctx, p.space.Tree) })
	})
}

// tested is one task's measure: these files exist, and nothing fails that did not at the start.
func (p *project) tested(ctx context.Context, files []string) (v gate.Verdict, err error) {
	suite, err := p.suite(ctx)
	if err != nil {
		return v, err
	}
	p.latest = suite
	var broken []string
	for _, test := range suite.Tests {
		switch test.Status {
		case testrun.Passed:
			v.Counts.Passed++
		case testrun.Failed:
			v.Counts.Failed++
			if !slices.ContainsFunc(p.Baseline.Suite.Tests, func(old testrun.Test) bool { return old.Name == test.Name && old.Status == testrun.Failed }) {
				broken = append(broken, "The test "+test.Name+" fails.")
			}
		}
	}
	for _, gap := range suite.Gaps {
		if !slices.ContainsFunc(p.Baseline.Suite.Gaps, func(old testrun.Gap) bool { return old.Path == gap.Path }) {
			broken = append(broken, gap.Reason)
		}
	}
	missing, err := p.missing(ctx, files)
	if v.Passed = len(missing) == 0; !v.Passed {
		v.Reasons = []string{describeMissing(missing)}
	}
	if len(broken) > 0 {
		v = refused(v, suite.Output, broken...)
	}
	return v, err
}

// probe spares a task's own measure, which runs the whole suite, while the affected tests fail or files are missing.
// It is nil where a task's own test files are half of the suite or more, since a pass would then run those twice for little gain.
func (p *project) probe(t plan.Task) func(context.Context) (*gate.Findings, error) {
	start, known := p.space.Tree, p.latest
	others := map[string]bool{}
	for _, test := range known.Tests {
		if !slices.Contains(t.Files, test.File) {
			others[test.File] = true
		}
	}
	if own := slices.DeleteFunc(slices.Clone(t.Files), func(name string) bool { return !lang.IsTest(name) }); len(others) <= len(own) {
		return nil
	}
	return func(ctx context.Context) (*gate.Findings, error) {
		f, err := p.Probe(ctx, start, known)
		if f == nil || err != nil {
			return nil, err
		}
		missing, err := p.missing(ctx, t.Files)
		if len(missing) > 0 {
			f.Faults = append(f.Faults, describeMissing(missing))
		}
		if len(f.Faults) == 0 {
			return nil, err
		}
		return f, err
	}
}

func describeMissing(files []string) string {
	return "These planned files do not exist: " + strings.Join(files, ", ") + "."
}

func (p *project) missing(ctx context.Context, files []string) ([]string, error) {
	return workspace.Look(ctx, p.space, "missing", files, func(ctx context.Context) ([]string, error) {
		paths, err := p.space.Repo.Snapshots.List(ctx, p.space.Tree)
		return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return slices.Contains(paths, file) }), err
	})
}

// checkGroup follows a group of tasks: the files of all tasks so far exist, and the project builds.
func (p *project) checkGroup(ctx context.Context) (gate.Verdict, error) {
	var files []string
	for _, t := range p.Tasks {
		if t.Status == Done {
			files = append(files, t.Files...)
		}
	}
	v, err := p.tested(ctx, slices.Compact(slices.Sorted(slices.Values(files))))
	command := p.planned().Build
	if err != nil || v.Broken || command == "" {
		return v, err
	}
	p.progress(ctx, "checks", "%s", command)
	ran, err := workspace.Look(ctx, p.space, "run", command, func(ctx context.Context) (testrun.Ran, error) {
		return p.space.Repo.Run(ctx, p.space.Tree, testrun.Script{Text: command})
	})
	if err != nil || ran.ExitCode == 0 {
		return v, err
	}
	blamed, err := p.builtBefore(ctx)
	if blamed {
		v = refused(v, ran.Output, "The project does not build: "+command+" fails.")
	}
	return v, err
}

// builtBefore says whether the work can be blamed for a failed build. An existing
// repository's may need the network, or a tool that the sandbox lacks.
func (p *project) builtBefore(ctx context.Context) (bool, error) {
	if p.app != nil {
		return true, nil
	}
	if p.baseBuilds == nil {
		command := p.planned().Build
		builds, err := workspace.Look(ctx, p.space, "build the base", command, func(ctx context.Context) (bool, error) {
			ran, err := p.space.Repo.Run(ctx, p.space.Base, testrun.Script{Text: command})
			return ran.ExitCode == 0, err
		})
		if err != nil {
			return false, err
		}
		p.baseBuilds = &builds
	}
	return *p.baseBuilds, nil
}

// planned are the project's commands, before its Procfile has its say.
func (p *project) planned() blueprint.Commands {
	if p.app != nil {
		return p.app.Commands()
	}
	return p.Blueprint.Commands
}

type objections struct {
	Objections []struct {
		Quote   string `json:"quote" jsonschema:"One faulty line of the change, copied exactly, without its sign."`
		Problem string `json:"problem"`
	} `json:"objections"`
}

// shortReview reviews a task once, when all its files are there. The full review sees what follows.
func (p *project) shortReview(t plan.Task) func(context.Context, string) (string, error) {
	start, done := p.space.Tree, false
	return func(ctx context.Context, _ string) (string, error) {
		if done {
			return "", nil
		}
		if missing, err := p.missing(ctx, t.Files); err != nil || len(missing) > 0 {
			return "", err
		}
		done = true
		code, err := p.written(ctx, start)
		if code = slices.DeleteFunc(code, func(name string) bool { return lang.IsTest(name) || !lang.IsSource(name) }); err != nil || len(code) == 0 {
			return "", err
		}
		change, err := workspace.Look(ctx, p.space, "code of the task", start, func(ctx context.Context) (workspace.Patch, error) {
			return p.space.Repo.Snapshots.Patch(ctx, start, p.space.Tree, code...)
		})
		if err != nil {
			return "", err
		}
		return p.object(ctx, t, snip.Middle(string(change), p.Crew.Chars/2))
	}
}

// object keeps only those of the checker's objections that quote the change.
func (p *project) object(ctx context.Context, t plan.Task, change string) (string, error) {
	found, err := consult(ctx, p, agent.Agent[objections]{Name: "checker", Tier: agent.Fast},
		"The project", p.contract(t.Files), "Task", p.describe(t), "The change", change)
	if errors.Is(err, agent.ErrNoAnswer) || errors.Is(err, agent.ErrTooLong) {
		p.note("The short review of %s gave no answer.", t.ID)
		return "", nil
	}
	var kept []string
	for _, o := range found.Objections {
		if quote := strings.TrimSpace(o.Quote); quote != "" && strings.Contains(change, quote) {
			kept = append(kept, "- "+snip.Middle(quote, 200)+"\n  "+snip.Middle(o.Problem, 500))
		}
	}
	return strings.Join(kept, "\n"), err
}
