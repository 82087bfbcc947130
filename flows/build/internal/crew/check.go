package crew

import (
	"context"
	"fmt"
	"strings"

	"aiflow/core/flow"
	"aiflow/flows/build/internal/static"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
)

// check runs the cheap checks, and the tests only if those find nothing.
func (e *effort) check(ctx context.Context, d decision) (broken bool, err error) {
	s := e.Space
	faults, err := workspace.Look(ctx, s, "static checks", e.Base, func(ctx context.Context) ([]string, error) {
		return static.Check(ctx, s.Repo, e.Base, s.Tree, e.diff.Paths())
	})
	if err != nil {
		return false, err
	}
	if len(faults) > 0 {
		e.checked = "The tests were not run, because of these faults:\n" + strings.Join(faults, "\n")
		flow.Progress(ctx, "[checks] "+faults[0])
		e.Log("checks", e.checked)
		e.next = e.sendBack(d)
		return true, nil
	}
	objections := ""
	if _, seen := e.verdicts[s.Tree]; e.Review != nil && !seen {
		if objections, err = e.Review(ctx, e.change(e.Chars/2)); err != nil {
			return false, err
		}
	}
	if e.checked, broken, err = e.test(ctx); objections != "" {
		e.Log("short review", objections)
		e.checked = "A reviewer objects. Have a worker fix the valid points:\n" + objections + "\n\n" + e.checked
	}
	return broken, err
}

// test runs the affected tests, or has the tree judged where they cannot be told.
func (e *effort) test(ctx context.Context) (account string, broken bool, err error) {
	if e.Probe != nil {
		f, err := workspace.Once(ctx, e.Space, e.findings, e.Probe)
		if err != nil {
			return "", false, fmt.Errorf("run the affected tests: %w", err)
		}
		if f != nil {
			return describeFindings(*f), f.Broken, nil
		}
	}
	v, err := e.verdict(ctx)
	return describe(v), v.Broken, err
}

func (e *effort) verdict(ctx context.Context) (gate.Verdict, error) {
	v, err := workspace.Once(ctx, e.Space, e.verdicts, e.Judge)
	if err != nil {
		return v, fmt.Errorf("run the gate: %w", err)
	}
	return v, nil
}
