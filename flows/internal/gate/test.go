package gate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/gate/source"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
)

// A trial is a Suite, with what is known of its tests' text.
type trial struct {
	Suite
	status map[string]Status
	// defined holds, by a test's name, where it is written.
	defined map[string]*source.Unit
	files   []*source.File
	// details are the faults in the runners' own words.
	details []string
}

func newTrial(s Suite) *trial {
	return &trial{Suite: s, status: map[string]Status{}, defined: map[string]*source.Unit{}}
}

// A plan says how a tree is to be tested.
type plan struct {
	// plant is needed wherever a pass will be believed.
	plant bool
	// focus, unless nil, is the test files that matter.
	focus []string
}

// Test runs all of a tree's tests. Each test file is given one more, which must fail and is not shown.
func (g *Gate) Test(ctx context.Context, tree git.Tree) (Suite, error) {
	t, err := g.try(ctx, tree, plan{plant: true}, "running the tests")
	if err != nil {
		return Suite{}, err
	}
	return t.Suite, nil
}

// Baseline records how the untouched tree does. A tree with no project, or with no tests, is a valid one.
func (g *Gate) Baseline(ctx context.Context, tree git.Tree) (Baseline, error) {
	t, err := g.try(ctx, tree, plan{plant: true}, "testing the untouched tree")
	if err != nil {
		return Baseline{}, err
	}
	return Baseline{Tree: tree, Suite: t.Suite}, nil
}

func (g *Gate) try(ctx context.Context, tree git.Tree, how plan, status string) (*trial, error) {
	c, err := g.checkOut(ctx, tree)
	if err != nil {
		return nil, err
	}
	defer c.remove()
	detected := c.projects()
	projects := slices.DeleteFunc(slices.Clone(detected), func(p *project) bool {
		// A compiler has something to say of a project with no tests too.
		return len(p.tests) == 0 && p.language != source.Go && p.language != source.Rust
	})
	if g.TestCmd != "" {
		projects = []*project{commandProject(c.layout, g.TestCmd)}
	}
	t := newTrial(describe(projects, detected))
	g.progress(status)
	for _, p := range projects {
		t.files = append(t.files, p.tests...)
		deps := []dependencies{p.deps}
		if g.TestCmd != "" {
			deps = distinct(detected)
		}
		if err := g.tryProject(ctx, c, p, deps, how, t); err != nil {
			return nil, err
		}
	}
	t.finish()
	return t, nil
}

// describe names the runners of the projects that have tests, or else of those that will.
func describe(projects, detected []*project) Suite {
	if len(projects) == 0 {
		projects = detected
	}
	s := Suite{Runners: []string{}, Tests: []Test{}}
	var commands []string
	for _, p := range projects {
		if !slices.Contains(s.Runners, p.runner) {
			s.Runners = append(s.Runners, p.runner)
		}
		if p.dir == "." {
			commands = append(commands, p.command)
		} else {
			commands = append(commands, fmt.Sprintf("(cd %s && %s)", snip.Shell(p.dir), p.command))
		}
	}
	s.Command = strings.Join(commands, " && ")
	return s
}

func (g *Gate) tryProject(ctx context.Context, c *checkout, p *project, deps []dependencies, how plan, t *trial) error {
	var s selection
	for _, f := range p.tests {
		if slices.Contains(how.focus, f.Path) {
			s.focus = append(s.focus, from(p.dir, f.Path))
		}
	}
	if how.focus != nil && s.focus == nil {
		return nil
	}
	run := projectRun{project: p, planted: map[string]string{}}
	if p.problem != "" {
		t.addGap(run.whole(p.problem), "")
		return nil
	}
	if how.plant {
		if err := run.plant(c); err != nil {
			return err
		}
		s.planted = slices.Collect(maps.Values(run.planted))
	}
	r, ran, err := g.within(ctx, c, deps, sandbox.Command{Script: p.testScript(s)})
	if err != nil {
		return err
	}
	if !ran {
		t.addGap(run.whole("the dependencies of "+run.label()+" could not be installed"), r.Output)
		return nil
	}
	run.digest(r, how.plant)
	if g.TestCmd != "" && run.caught < len(run.planted) && run.caught > 0 {
		// The command may stop at its first failure, so the other tests get a run without one.
		plain, err := g.try(ctx, c.tree, plan{}, "running the test command again, with nothing planted")
		if err != nil {
			return err
		}
		if run.distrust == "" {
			*t = *plain
			return nil
		}
	}
	t.add(&run)
	return nil
}

func (r *projectRun) plant(c *checkout) error {
	for _, f := range r.tests {
		if text, name := f.Plant(); name != "" {
			if err := c.root.WriteFile(f.Path, []byte(text), 0o644); err != nil {
				return fmt.Errorf("plant a test: %w", err)
			}
			r.planted[f.Path] = name
		}
	}
	return nil
}
