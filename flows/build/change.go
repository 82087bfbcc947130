package build

import (
	"context"
	"fmt"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
)

// Later runs find a build's change by one step, and by the other how the work on it ended.
const changeStep, outcomeStep = "change", "outcome"

const patchFile = "change.patch"

// A change is what a finished build leaves for its buttons.
type change struct {
	order
	Run   string          `json:"run"`
	Tree  git.Tree        `json:"tree"`
	Patch workspace.Patch `json:"patch"`
	// Passed is the gate's word on exactly Tree, and Proof is its account.
	Passed bool   `json:"passed"`
	Proof  string `json:"proof"`
}

// recallChange returns the change of a build that has ended and was not discarded.
func recallChange(ctx context.Context, run string) (change, error) {
	changes, err := flow.Recall[change](ctx, run, changeStep)
	if err != nil {
		return change{}, flow.Misuse(err)
	}
	if len(changes) == 0 {
		return change{}, flow.Misuse(fmt.Errorf("run %s has no change: it is not a finished build, or its history has been pruned", run))
	}
	c := changes[len(changes)-1]
	// The journal's copy is masked.
	if exact, err := flow.RecallFile(ctx, run, patchFile); err != nil {
		return c, err
	} else if len(c.Patch) > 0 && exact != nil {
		c.Patch = exact
	}
	discarded, err := flow.Load[bool](ctx, discardedKey(c.Run))
	if discarded[""] {
		return c, flow.Misuse(fmt.Errorf("build %s was discarded", c.Run))
	}
	return c, err
}

func (b *build) report(ctx context.Context, p crew.Outcome, apply bool) (delivery.Report, error) {
	s, err := b.conclude(ctx, p, apply)
	if err != nil {
		return delivery.Report{}, err
	}
	return s.report(), nil
}

// conclude applies the change if it passed and that was asked for, and keeps it.
func (b *build) conclude(ctx context.Context, p crew.Outcome, apply bool) (summary, error) {
	diff, err := b.space.Since(ctx, b.Base)
	if err != nil {
		return summary{}, err
	}
	c := change{order: b.order, Run: flow.RunID(ctx), Tree: b.space.Tree, Patch: diff.Patch, Passed: p.Verdict.Passed, Proof: proof(p.Verdict)}
	if b.flaw != "" {
		c.Proof += " But " + b.flaw + "."
	}
	c.Task, c.Proof = flow.Mask(ctx, c.Task), flow.Mask(ctx, c.Proof) // they go into commits and pull requests
	testEdits, err := workspace.Look(ctx, b.space, "edited tests", p.Verdict.EditedTests, func(ctx context.Context) (workspace.Patch, error) {
		if len(p.Verdict.EditedTests) == 0 {
			return nil, nil
		}
		return b.space.Repo.Snapshots.Patch(ctx, b.Base, c.Tree, p.Verdict.EditedTests...)
	})
	if err != nil {
		return summary{}, err
	}
	s := summary{change: c, outcome: p, files: diff.Files, testEdits: testEdits, log: b.log.String(), notes: b.notes}
	if apply && c.Passed && p.Ending == crew.Finished {
		if s.applied, err = c.apply(ctx, b.Access, c.Target.Alias != nil); err != nil {
			return summary{}, err
		}
		c = c.after(s.applied)
	}
	if p.Verdict.Needs != (gate.Waivers{}) {
		if _, err := flow.Step(ctx, outcomeStep, c.Tree, func(context.Context) (crew.Outcome, error) { return p, nil }); err != nil {
			return summary{}, err
		}
	}
	c.Patch = []byte(flow.Mask(ctx, string(c.Patch)))
	_, err = flow.Keep(ctx, changeStep, []git.Tree{c.Base, c.Tree}, c)
	return s, err
}
