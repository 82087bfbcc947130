package gate

import (
	"context"
	"fmt"
	"slices"

	"aiflow/flows/internal/git"
	"aiflow/flows/internal/testrun"
)

// Findings are what a run of some of the tests shows. They are no verdict: nothing passes by them.
type Findings struct {
	// Faults are sentences that say what to fix.
	Faults []string `json:"faults,omitempty"`
	// Broken says that something does not build, or a test fails that did not before.
	Broken bool   `json:"broken"`
	Counts Counts `json:"counts"`
	// EditedTests is the paths of existing tests whose text was changed or removed.
	EditedTests []string `json:"edited_tests,omitempty"`
	Output      string   `json:"output,omitempty"`
}

// Probe runs the tests of some files once, with nothing planted, for quick word on a change in progress.
func Probe(ctx context.Context, repo *testrun.Repo, base testrun.Baseline, tree git.Tree, files []string) (Findings, error) {
	c, err := compare(ctx, repo, base.Tree, tree, false)
	if err != nil {
		return Findings{}, fmt.Errorf("compare the trees: %w", err)
	}
	now, err := repo.RunTests(ctx, tree, testrun.Options{Focus: files}, "running the affected tests")
	if err != nil {
		return Findings{}, err
	}
	f := Findings{Counts: count(now.Suite), EditedTests: c.edited(), Output: now.Output}
	before := map[string]testrun.Status{}
	for _, test := range base.Suite.Tests {
		before[test.Name] = test.Status
	}
	var failed []string
	for _, test := range now.Tests {
		if before[test.Name] == "" {
			f.Counts.New++
		}
		if test.Status == testrun.Failed && before[test.Name] != testrun.Failed {
			failed = append(failed, test.Name)
		}
	}
	for _, gap := range now.Gaps {
		old := slices.ContainsFunc(base.Suite.Gaps, gap.Same) && !slices.ContainsFunc(c.paths, gap.Covers)
		if !old && len(f.Faults) < mostReasons {
			f.Faults = append(f.Faults, sentence(gap.Reason))
		}
	}
	if len(failed) > 0 {
		f.Faults = append(f.Faults, "These tests fail: "+list(failed)+".")
	}
	f.Broken = len(f.Faults) > 0
	return f, nil
}
