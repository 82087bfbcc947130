package testrun

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/sandbox"
)

// Options say how a tree is to be tested.
type Options struct {
	// Plant is needed wherever a pass will be believed.
	Plant bool
	// Focus, unless nil, is the test files that matter.
	Focus []string
}

// Test runs all of a tree's tests. Each test file is given one more, which must fail and is not shown.
func (repo *Repo) Test(ctx context.Context, tree git.Tree) (Suite, error) {
	t, err := repo.RunTests(ctx, tree, Options{Plant: true}, "running the tests")
	if err != nil {
		return Suite{}, err
	}
	return t.Suite, nil
}

// Baseline records how the untouched tree does. A tree with no project, or with no tests, is a valid one.
func (repo *Repo) Baseline(ctx context.Context, tree git.Tree) (Baseline, error) {
	t, err := repo.RunTests(ctx, tree, Options{Plant: true}, "testing the untouched tree")
	if err != nil {
		return Baseline{}, err
	}
	return Baseline{Tree: tree, Suite: t.Suite}, nil
}

// RunTests runs a tree's tests. status is told to Progress.
func (repo *Repo) RunTests(ctx context.Context, tree git.Tree, how Options, status string) (*Result, error) {
	c, err := repo.checkOut(ctx, tree)
	if err != nil {
		return nil, err
	}
	defer c.remove()
	detected := c.projects()
	projects := slices.DeleteFunc(slices.Clone(detected), func(p *project) bool {
		// A compiler has something to say of a project with no tests too.
		return len(p.tests) == 0 && !p.byStatus && p.language != lang.Go && p.language != lang.Rust
	})
	if repo.TestCmd != "" {
		projects = []*project{commandProject(c.layout, repo.TestCmd)}
	}
	t := newResult(describe(projects, detected))
	ctx = repo.announcing(ctx, status)
	for _, p := range projects {
		t.Files = append(t.Files, p.tests...)
		deps := []dependencies{p.deps}
		if repo.TestCmd != "" {
			deps = installable(detected)
		} else if p.bringsNoPackages() {
			// A Makefile may start the runner of another project.
			deps = distinct(slices.DeleteFunc(slices.Clone(detected), func(other *project) bool { return other != p && (other.hasTests() || len(other.tests) == 0) }))
		}
		if err := repo.testProject(ctx, c, p, deps, how, t); err != nil {
			return nil, err
		}
	}
	if others := c.otherTests(); len(projects) == 0 && len(detected) == 0 && len(others) > 0 {
		t.addGap(Gap{Path: ".", Whole: true, Reason: "no manifest, Makefile or workflow says how to run " + others[0].Path, Next: nextCommand}, "")
	}
	t.finish()
	return t, nil
}

// installable returns the dependencies for any command. A program that only a detected command needs is none.
func installable(detected []*project) []dependencies {
	return distinct(slices.DeleteFunc(slices.Clone(detected), (*project).bringsNoPackages))
}

func (p *project) bringsNoPackages() bool {
	return p.language == "" && (p.deps.install == "" || p.deps.tool == "cmake")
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

func (repo *Repo) testProject(ctx context.Context, c *checkout, p *project, deps []dependencies, how Options, t *Result) error {
	var s selection
	for _, f := range p.tests {
		if slices.Contains(how.Focus, f.Path) {
			s.focus = append(s.focus, from(p.dir, f.Path))
		}
	}
	if how.Focus != nil && s.focus == nil {
		return nil
	}
	run := projectRun{project: p, planted: map[string]string{}}
	if p.problem != "" {
		t.addGap(run.whole(p.problem).advising(nextCommand), "")
		return nil
	}
	key := []string{string(c.tree), digest(p.testScript(s)), fmt.Sprint(how.Plant)}
	done, err := repo.journalled(ctx, key, func(ctx context.Context) (Record, error) {
		if how.Plant {
			if err := run.plant(c); err != nil {
				return Record{}, err
			}
			s.planted = slices.Collect(maps.Values(run.planted))
		}
		r, ran, err := repo.within(ctx, c, deps, sandbox.Command{Script: p.testScript(s)})
		return Record{Ended: r, Ran: ran, Planted: run.planted}, err
	})
	if err != nil {
		return err
	}
	r, ran := done.Ended, done.Ran
	run.planted = done.Planted
	if !ran {
		gap := run.whole("the dependencies of " + run.label() + " could not be installed").advising(nextInstall)
		if r.Stopped != "" {
			gap.Reason, gap.Next = fmt.Sprintf("%s within the sandbox's %s limit", gap.Reason, r.Stopped), nextLimit
		}
		t.addGap(gap, r.Output)
		return nil
	}
	run.readReport(r, how.Plant)
	// A planted test spoils an exit status, and a command may stop at it, so the other tests get a run without one.
	spoilt := run.wentByStatus && len(run.planted) > 0 || repo.TestCmd != "" && run.caught < len(run.planted) && run.caught > 0
	if spoilt && run.distrust == "" && r.Stopped == "" {
		plain, err := repo.checkOut(ctx, c.tree)
		if err != nil {
			return err
		}
		defer plain.remove()
		repo.progress("running the test command again, with nothing planted")
		p.byStatus = run.wentByStatus
		return repo.testProject(ctx, plain, p, deps, Options{}, t)
	}
	t.add(&run)
	// Such a gap covers no file: a test that needs the package fails by itself.
	for name := range strings.FieldsSeq(string(r.Files[leftOut])) {
		t.addGap(Gap{Language: p.language, Path: "the install of " + name, Reason: "the package " + name + " could not be installed", Next: nextInstall}, "")
	}
	return nil
}

func (r *projectRun) plant(c *checkout) error {
	for _, f := range r.tests {
		if name, text := f.Plant(); name != "" {
			if err := c.root.WriteFile(f.Path, []byte(text), 0o644); err != nil {
				return fmt.Errorf("plant a test: %w", err)
			}
			r.planted[f.Path] = name
		}
	}
	return nil
}
