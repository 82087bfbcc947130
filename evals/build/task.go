package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"aiflow/evals/internal/harness"
)

// A task is a case: a repository, a change that is asked for, and tests of that change.
type task struct {
	Text string `yaml:"task"`

	before, hidden, solution harness.Files
}

func parseTask(a harness.Archive) (*task, error) {
	c := &task{before: harness.Files{}, hidden: harness.Files{}, solution: harness.Files{}}
	if err := a.Header(c); err != nil {
		return nil, err
	}
	if c.Text = strings.TrimSpace(c.Text); c.Text == "" || strings.HasPrefix(c.Text, "-") {
		return nil, errors.New("a case needs a file " + prdName + ", or in its header a task that does not start with a dash")
	}
	if err := sortFiles(a.Files, map[string]harness.Files{"before": c.before, "hidden": c.hidden, "solution": c.solution}); err != nil {
		return nil, err
	}
	for name := range c.hidden {
		if _, seen := c.before[name]; seen {
			return nil, fmt.Errorf("hidden/%s would replace before/%[1]s: give it another name", name)
		}
	}
	return c, nil
}

// Try writes the hidden tests nowhere until the agents have ended.
func (c *task) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	dir := filepath.Join(t.Dir, "repo")
	if err := newRepo(ctx, dir, c.before); err != nil {
		return harness.Score{}, err
	}
	d, err := build(ctx, t, c.before, c.Text, "--repo", dir)
	switch {
	case err != nil:
		return harness.Score{}, err
	case d.gaveUp != "":
		return harness.Score{Counts: c.Forfeit(), Faults: []string{d.gaveUp}}, nil
	case !d.Gate.Passed:
		return harness.Score{Counts: c.Forfeit(), Faults: []string{"the build did not pass: " + d.Gate.why()}}, nil
	}
	exam, err := c.examine(ctx, t, d.files)
	if err != nil {
		return harness.Score{}, err
	}
	score := harness.Score{Counts: harness.Counts{solved: harness.Once(exam.clean() && d.Finished), falsePasses: harness.Once(!exam.clean())}}
	if !exam.clean() {
		score.Faults = append(score.Faults, "the build passed, but not the hidden tests: "+exam.why())
	}
	if !d.Finished {
		score.Faults = append(score.Faults, "the build ran out of turns")
	}
	return score, nil
}

// examine takes only code from the project. The tests and the runner's settings are the case's.
func (c *task) examine(ctx context.Context, t *harness.Trial, project harness.Files) (verdict, error) {
	oldTests, rest := split(c.before, testPath)
	settings, _ := split(rest, settingPath)
	_, code := split(project, testPath)
	_, code = split(code, settingPath)
	return examine(ctx, t, harness.Merge(code, settings), harness.Merge(oldTests, c.hidden))
}

// Forfeit counts the task as unsolved. With no pass, there is no false one.
func (c *task) Forfeit() harness.Counts { return harness.Counts{solved: harness.Once(false)} }
