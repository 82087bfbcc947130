package stages

import (
	"context"
	"fmt"
	"slices"

	"aiflow/flows/build/internal/plan"
	"aiflow/flows/build/internal/score"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

// offPage lists the pages' criteria that none of these tests checks on the page. It is a step.
func (p *project) offPage(ctx context.Context, passing []string) ([]string, error) {
	if len(p.Blueprint.Pages) == 0 {
		return nil, nil
	}
	return workspace.Look(ctx, p.space, "tests of pages", passing, func(ctx context.Context) ([]string, error) {
		paths, err := p.space.Repo.Snapshots.List(ctx, p.space.Tree)
		if err != nil {
			return nil, err
		}
		var files []*lang.File
		paths = slices.DeleteFunc(paths, func(name string) bool { return !lang.IsTest(name) || lang.Of(name) == "" })
		err = p.space.View().WalkOnly(ctx, paths, func(name string, data []byte) error {
			files = append(files, lang.Parse(name, string(data)))
			return nil
		})
		return score.OffPage(p.Blueprint, passing, files), err
	})
}

// checkTask adds to tested that a task which writes a page, and tests, checks that page's criteria on it.
func (p *project) checkTask(ctx context.Context, t plan.Task) (gate.Verdict, error) {
	v, err := p.tested(ctx, t.Files)
	if err != nil || !v.Passed || p.app == nil || !slices.ContainsFunc(t.Files, lang.IsTest) {
		return v, err
	}
	var passing []string
	for _, test := range p.suites[p.space.Tree].Tests {
		if test.Status == testrun.Passed {
			passing = append(passing, test.Name)
		}
	}
	unchecked, err := p.offPage(ctx, passing)
	for _, page := range p.Blueprint.Pages {
		for _, id := range page.Criteria {
			if slices.Contains(unchecked, id) && slices.Contains(t.Criteria, id) && slices.Contains(t.Files, p.app.PageFile(page)) {
				v.Passed = false
				v.Reasons = append(v.Reasons, fmt.Sprintf("%s is about the page %s, so a test with that id in its name must call openPage(t, app, %q).", id, page.Name, page.Name))
			}
		}
	}
	return v, err
}
