package stages

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/build/internal/plan"
	"aiflow/flows/build/internal/proof"
	"aiflow/flows/build/internal/readme"
	"aiflow/flows/build/internal/score"
	"aiflow/flows/build/internal/spec"
	"aiflow/flows/build/internal/stack"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/testrun"
)

// Input is what the stages are given.
type Input struct {
	// Request is the owner's sentence or PRD.
	Request string
	// Place says where the work will go, for the owner: "in a new repository".
	Place string
	// Yes answers the approvals, and Deploy insists on a project that can be deployed.
	Yes, Deploy bool
	Crew        *crew.Crew
	Baseline    testrun.Baseline
	// Background is what agents are told of an existing repository. It is a step.
	Background func(context.Context) (string, error)
	// Judge is the gate's verdict on the present tree, against the starting one. It is a step.
	Judge func(context.Context) (gate.Verdict, error)
	// Probe runs those tests of a suite that the change since a tree affects, or returns nil. It is a step.
	Probe func(context.Context, git.Tree, testrun.Suite) (*gate.Findings, error)
	// Folder outlasts the process, for what a step leaves to later ones.
	Folder string
}

// An Outcome is what came of the stages. The tree is in the crew's space.
type Outcome struct {
	Spec      spec.Spec           `json:"spec"`
	Blueprint blueprint.Blueprint `json:"blueprint"`
	Tasks     []TaskOutcome       `json:"tasks"`
	// Proof and Findings are of the code as it is handed over. Proved says that all of the
	// blueprint was tried and no fault found, and Reviewed that the review was complete.
	Proof     proof.Report  `json:"proof,omitzero"`
	Proved    bool          `json:"proved"`
	Reviewed  bool          `json:"reviewed"`
	Findings  []Finding     `json:"findings"`
	Scorecard []score.Score `json:"scorecard"`
	// Approved is false if the owner rejected or stopped the work.
	Approved bool `json:"approved"`

	// Empty says that no file was written, so the gate had nothing to judge.
	Empty   bool            `json:"-"`
	Verdict gate.Verdict    `json:"-"`
	Rounds  int             `json:"-"`
	Notes   []string        `json:"-"`
	Files   []delivery.File `json:"-"`
}

// A project is the state of the stages as they run.
type project struct {
	Input
	Outcome
	space *workspace.Space
	site  blueprint.Site
	// app is nil for an existing repository.
	app *stack.App
	// guide is what is known of an existing repository, and pictures says which there are.
	guide, pictures string
	// ownerNotes are the owner's notes so far.
	ownerNotes []string
	// laidOut is the tree before the first task, and generated are the files that code goes on writing.
	laidOut   git.Tree
	generated []string
	plan      plan.Plan
	review    review
	// baseBuilds is nil until the architect's build command has been tried on the starting tree.
	baseBuilds *bool
	// readmeHas and readmeLacks are sections.
	readmeHas, readmeLacks []string

	// latest is the last run of the whole suite, which says what tests there are.
	latest   testrun.Suite
	suites   map[git.Tree]testrun.Suite
	proofs   map[git.Tree]proof.Report
	verdicts map[git.Tree]gate.Verdict
}

// errStopped is the owner's word to go no further.
var errStopped = errors.New("stopped by the owner")

// Run may make the run wait for the owner. If they stop it, that is an Outcome and no error.
func Run(ctx context.Context, c Input) (Outcome, error) {
	p := &project{
		Input: c, space: c.Crew.Space, laidOut: c.Crew.Space.Tree, Outcome: Outcome{Tasks: []TaskOutcome{}, Findings: []Finding{}, Scorecard: []score.Score{}},
		latest: c.Baseline.Suite, generated: []string{readme.Name}, suites: map[git.Tree]testrun.Suite{}, proofs: map[git.Tree]proof.Report{}, verdicts: map[git.Tree]gate.Verdict{},
	}
	for _, stage := range []struct {
		name string
		do   func(context.Context) error
	}{
		{"survey", p.survey},
		{"spec", p.specify},
		{"architecture", p.architect},
		{"scaffolding", p.scaffold},
		{"plan", p.planTasks},
		{"design", p.design},
		{"code", p.code},
		{"review", p.proveAndReview},
		{"docs", p.document},
	} {
		if err := stage.do(ctx); errors.Is(err, errStopped) {
			p.Approved = false
			break
		} else if err != nil {
			return Outcome{}, fmt.Errorf("%s: %w", stage.name, err)
		}
	}
	err := p.conclude(ctx)
	return p.Outcome, err
}

func (p *project) progress(ctx context.Context, stage, format string, args ...any) {
	flow.Progress(ctx, "["+stage+"] "+snip.Line(fmt.Sprintf(format, args...), 300))
}

func (p *project) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// keep puts a file in the run's folder, in place of any of that name.
func (p *project) keep(file delivery.File) delivery.File {
	p.Files = append(slices.DeleteFunc(p.Files, func(f delivery.File) bool { return f.Name == file.Name }), file)
	p.Files[len(p.Files)-1].NoSend = true
	return file
}

// ask returns the owner's notes, or "" if they approve.
func (p *project) ask(ctx context.Context, q flow.Question) (notes string, err error) {
	if p.Yes {
		q.ApprovedBy = "--yes"
	}
	answer, err := flow.Ask(ctx, q)
	if err != nil {
		return "", err
	}
	p.Crew.Log("owner: "+q.Text, strings.TrimSpace(string(answer.Decision)+" "+answer.Notes+" "+q.ApprovedBy))
	switch answer.Decision {
	case flow.Reject:
		return "", errStopped
	case flow.Revise:
		return answer.Notes, nil
	}
	// Words that come with an approval still reach the work that follows.
	if answer.Notes != "" && !slices.Contains(q.Choices, answer.Notes) {
		p.ownerNotes = append(p.ownerNotes, answer.Notes)
	}
	return "", nil
}

// consult runs an agent that thinks, and does not change the tree.
func consult[T any](ctx context.Context, p *project, a agent.Agent[T], brief ...string) (T, error) {
	if a.Tier == agent.Smart {
		a.MaxOutput = 16_000
	}
	if !a.HasModel(ctx) {
		a.Tools = nil // the local model has none
	}
	return crew.WithModel(ctx, p.Crew.Settings, a).Run(ctx, crew.Brief(brief...))
}
