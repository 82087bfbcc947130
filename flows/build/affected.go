package build

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/codegraph"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// probe runs the tests that the change since a tree affects. It returns nil if they cannot be told
// from the rest of the suite, or are all that there are: the gate is then no dearer.
func (b *build) probe(ctx context.Context, since git.Tree, suite testrun.Suite) (*gate.Findings, error) {
	f, err := workspace.Look(ctx, b.space, "affected tests", since, func(ctx context.Context) (*gate.Findings, error) {
		files, err := b.affectedTests(ctx, since, suite)
		if err != nil || len(files) == 0 {
			return nil, err
		}
		f, err := gate.Probe(ctx, b.space.Repo, b.baseline, b.space.Tree, files)
		if !f.Broken && f.Counts.Passed == 0 {
			return nil, err
		}
		return &f, err
	})
	if f != nil {
		b.record("the affected tests: "+tally(f.Counts), f.Output)
	}
	return f, err
}

// affectedTests returns the test files that are changed, that import or call a changed file,
// or that are named after one. It need not find them all, since the gate runs the whole suite.
func (b *build) affectedTests(ctx context.Context, since git.Tree, suite testrun.Suite) ([]string, error) {
	changes, err := b.space.Repo.Snapshots.Changes(ctx, since, b.space.Tree)
	changed := workspace.Diff{Files: changes}.Paths()
	if err != nil || b.Target.TestCmd != "" || len(suite.Commands()) > 0 || slices.ContainsFunc(changed, testrun.IsManifest) {
		return nil, err
	}
	graph, err := codegraph.Build(ctx, b.space.View(), codegraph.Focus{Paths: changed})
	if err != nil {
		return nil, fmt.Errorf("index the code: %w", err)
	}
	known, affected := map[string]bool{}, map[string]bool{}
	for _, test := range suite.Tests {
		if test.File != "" {
			known[test.File] = true
		}
	}
	for _, name := range changed {
		if lang.IsTest(name) || known[name] {
			affected[name] = true
			continue
		}
		neighbours := graph.Neighbours(name)
		for file := range known {
			if slices.Contains(neighbours, file) || strings.Contains(path.Base(file), lang.Stem(name)) {
				affected[file] = true
			}
		}
	}
	if maps.DeleteFunc(known, func(file string, _ bool) bool { return affected[file] }); len(known) == 0 {
		return nil, nil
	}
	return slices.Sorted(maps.Keys(affected)), nil
}
