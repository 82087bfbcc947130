package crew

import (
	"context"

	"aiflow/core/agent"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
)

// Settings say how a crew works.
type Settings struct {
	// LocalModel, if set, does the workers' part, one file a call and with no tools.
	LocalModel string
	// Chars bounds what a prompt shows unasked, and the conversation that a worker takes into a further turn.
	Chars int
	// Turns caps the supervisor's decisions on one assignment, and WorkerTurns a
	// worker's model calls on one decision.
	Turns, WorkerTurns int
}

// A Crew works on one tree. It is not for concurrent use.
type Crew struct {
	Settings
	Space *workspace.Space
	// Retrieve returns the code of the present tree that a text is about, and Map only names
	// its files and symbols. Both are steps.
	Retrieve, Map func(ctx context.Context, about string, chars int) (string, error)
	// Log is told each decision and each check.
	Log func(heading, text string)
	// Learn is told what the supervisor wants later builds to know.
	Learn func(ctx context.Context, note string) error
}

// An Assignment is one piece of work.
type Assignment struct {
	Task string
	// Base is what the change is shown against. A rollback goes only to where the work began.
	Base git.Tree
	// Background is what is known of the repository and its tests.
	Background string
	// Conventions say how to use a new project's scaffolding. They take the place of the map, which
	// would only lead a worker to read what they describe.
	Conventions string
	// Generated are the files that AfterTurn writes. No agent is shown their changes.
	Generated []string
	// Judge decides on the present tree. It is a step.
	Judge func(context.Context) (gate.Verdict, error)
	// Probe, unless it is nil or returns nil, takes the place of Judge until the work is finished. It is a step.
	Probe func(context.Context) (*gate.Findings, error)

	// Part says that this is one task of a plan. The owner may then skip it, and is asked
	// when the turns run out too. If it is Divisible, it ends as Stuck, and nobody is asked.
	Part, Divisible bool
	// Repair says that the task is to satisfy Judge, so that no supervisor need say when it is done.
	Repair bool
	// AfterTurn, unless nil, may change the tree after each turn of a worker.
	AfterTurn func(context.Context) error
	// Review, unless nil, returns objections to a change that has passed the cheap checks.
	// They are for the supervisor to weigh.
	Review func(ctx context.Context, change string) (string, error)
}

// An Ending says why the work ended.
type Ending int

// Only the Verdict says whether the tree passed. Work that is Stuck or Skipped has been
// undone, and has none.
const (
	Finished Ending = iota
	OutOfTurns
	Stopped
	Stuck
	Skipped
)

// An Outcome is where the work ended.
type Outcome struct {
	Ending  Ending
	Verdict gate.Verdict
	// Summary is the supervisor's last word, which nothing has checked, or what the work was Stuck on.
	Summary    string
	Simplified bool
	Rounds     int
}

// An effort is the work on one assignment.
type effort struct {
	*Crew
	Assignment
	outcome Outcome

	start git.Tree
	// code is the map, or in local mode the code, as it was at the start.
	code     string
	guides   []workspace.File
	findings map[git.Tree]*gate.Findings
	// next, unless nil, is a decision that needs no supervisor.
	next *decision
	// broken says that the latest checks failed.
	broken  bool
	diff    workspace.Diff
	workers map[role]worker
	// known has the tree as each worker's last turn left it.
	known    map[role]git.Tree
	verdicts map[git.Tree]gate.Verdict
	// history has a line for each round, and advice is what escalate has added.
	history, advice []string
	// checked is the latest word of the checks, for the supervisor and the next worker.
	checked             string
	turnsLeft, failures int
}

// Work goes on until the supervisor finishes a tree that the checks accept, its turns
// run out, or the owner stops it. It may make the run wait for the owner.
func (c *Crew) Work(ctx context.Context, a Assignment) (Outcome, error) {
	e := &effort{Crew: c, Assignment: a, start: c.Space.Tree, verdicts: map[git.Tree]gate.Verdict{}, findings: map[git.Tree]*gate.Findings{}}
	var err error
	if a.Conventions == "" || c.LocalModel != "" {
		if e.code, err = c.context(ctx, a.Task, c.Chars); err != nil {
			return Outcome{}, err
		}
	}
	if e.guides, err = c.Space.Guides(ctx); err != nil {
		return Outcome{}, err
	}
	if e.diff, err = c.Space.Since(ctx, a.Base); err != nil {
		return Outcome{}, err
	}
	e.newWorkers()
	e.next = e.opening()
	e.outcome.Ending = OutOfTurns
	for e.turnsLeft = c.turns(ctx); e.turnsLeft > 0 && e.outcome.Ending == OutOfTurns; {
		e.turnsLeft--
		err := e.round(ctx)
		if err == nil && e.Part && e.turnsLeft == 0 && e.outcome.Ending == OutOfTurns {
			err = e.runOut(ctx)
		}
		if err != nil {
			return Outcome{}, err
		}
	}
	if e.outcome.Ending == Stuck || e.outcome.Ending == Skipped {
		e.Log("undone", string(e.diff.Patch))
		e.Space.Tree = e.start
		return e.outcome, nil
	}
	e.outcome.Verdict, err = e.verdict(ctx)
	return e.outcome, err
}

func (c *Crew) turns(ctx context.Context) int {
	if most := agent.CurrentBudget(ctx).MaxTurns; most > 0 {
		return min(c.Turns, most)
	}
	return c.Turns
}

func (e *effort) round(ctx context.Context) error {
	d, err := e.decide(ctx)
	if err != nil {
		return err
	}
	e.outcome.Rounds++
	if d.Next == finish {
		return e.finish(ctx, d)
	}
	before := e.Space.Tree
	said, err := e.workers[d.Next].work(ctx, d)
	if err == nil {
		said, err = e.afterTurn(ctx, before, said)
	}
	if err != nil {
		return err
	}
	e.known[d.Next] = e.Space.Tree
	e.Log(string(d.Next), said)
	if e.broken, err = e.check(ctx, d); err != nil {
		return err
	}
	e.remember(d, said)
	if e.Repair && e.verdicts[e.Space.Tree].Passed {
		e.outcome.Ending = Finished
		return nil
	}
	// Tests that are written before the code are meant to fail.
	testsFirst := d.Next == tester && before == e.start
	if e.broken && !testsFirst || e.Space.Tree == before {
		return e.escalate(ctx)
	}
	return nil
}

// afterTurn updates the lock files if a worker has changed a manifest, and the diff.
func (e *effort) afterTurn(ctx context.Context, before git.Tree, said string) (string, error) {
	if e.Space.Tree == before {
		return said + "\n(No file was changed.)", nil
	}
	if e.AfterTurn != nil {
		if err := e.AfterTurn(ctx); err != nil {
			return "", err
		}
	}
	step, err := e.Space.Since(ctx, before)
	if err != nil {
		return "", err
	}
	if step.TouchesManifest() {
		if _, err := e.Space.Resolve(ctx); err != nil {
			return "", err
		}
	}
	e.diff, err = e.Space.Since(ctx, e.Base)
	return said, err
}

// finish ends the work if the gate agrees, or if all that it lacks is the owner's word.
func (e *effort) finish(ctx context.Context, d decision) error {
	v, err := e.verdict(ctx)
	if err != nil {
		return err
	}
	if v.Passed || v.Needs != (gate.Waivers{}) {
		e.outcome.Ending, e.outcome.Summary = Finished, d.Instructions
		return nil
	}
	e.checked, e.broken = describe(v), v.Broken
	e.remember(d, "The gate refused.")
	return e.escalate(ctx)
}
