package build

import (
	"cmp"
	"context"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/build/internal/crew"
	"aiflow/flows/internal/gate"
)

func (s summary) buttons() (buttons []delivery.Button) {
	if len(s.files) == 0 || s.applied.Applied {
		return nil
	}
	run := s.Run
	if s.Passed && s.Target.writable() {
		buttons = append(buttons, applyButton(run))
	}
	if needs := s.outcome.Verdict.Needs; needs != (gate.Waivers{}) {
		buttons = append(buttons, waiveButton(run, needs))
	}
	return append(buttons, reviseButton(run), discardButton(run))
}

func applyButton(run string) delivery.Button {
	return delivery.Button{Label: "Apply", Flow: "build-apply", Args: []string{run}}
}

func reviseButton(run string) delivery.Button {
	return delivery.Button{Label: "Revise", Flow: "build-revise", Args: []string{run}}
}

func discardButton(run string) delivery.Button {
	return delivery.Button{Label: "Discard", Flow: "build-discard", Args: []string{run}}
}

func waiveButton(run string, needs gate.Waivers) delivery.Button {
	label := "Allow test changes"
	if needs.Refactor {
		label = "Accept as a refactor"
		if needs.AllowTestChanges {
			label += ", with test changes"
		}
	}
	return delivery.Button{Label: label, Flow: "build-waive", Args: append(waiverFlags(needs), run)}
}

// everyButton lists all that a build may have offered.
func everyButton(run string) []delivery.Button {
	return []delivery.Button{
		applyButton(run), reviseButton(run), discardButton(run),
		waiveButton(run, gate.Waivers{Refactor: true}), waiveButton(run, gate.Waivers{AllowTestChanges: true}),
		waiveButton(run, gate.Waivers{Refactor: true, AllowTestChanges: true}),
	}
}

func waiverFlags(w gate.Waivers) (flags []string) {
	if w.Refactor {
		flags = append(flags, "--refactor")
	}
	if w.AllowTestChanges {
		flags = append(flags, "--allow-test-changes")
	}
	return flags
}

// resume starts a build where an earlier one ended, and reports what do makes of it.
func (s *settings) resume(ctx context.Context, c change, apply bool, do func(*build, context.Context) (crew.Outcome, error)) (delivery.Report, error) {
	b, err := s.begin(ctx, func(context.Context) (order, error) { return c.order, nil })
	if err != nil {
		return delivery.Report{}, err
	}
	defer b.close()
	b.space.Adopt(c.Tree, c.Patch)
	outcome, err := do(b, ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	return b.report(ctx, outcome, apply)
}

// A waiveJob grants what a build's verdict needs.
type waiveJob struct {
	Build string `arg:"RUN"`
	Apply bool   `flag:"apply" local:"true" help:"if the change then passes, write it"`
	waivers
	settings
}

func (j *waiveJob) Validate() error     { return j.check() }
func (j *waiveJob) Policy() flow.Policy { return j.policy(j.Build) }

func (j *waiveJob) Run(ctx context.Context) (delivery.Report, error) {
	c, err := recallChange(ctx, j.Build)
	if err != nil {
		return delivery.Report{}, err
	}
	c.Waivers.Refactor = c.Waivers.Refactor || j.Refactor
	c.Waivers.AllowTestChanges = c.Waivers.AllowTestChanges || j.AllowTestChanges
	outcomes, err := flow.Recall[crew.Outcome](ctx, c.Run, outcomeStep)
	if err != nil {
		return delivery.Report{}, err
	}
	if len(outcomes) == 0 { // the build needed no waiver, or an earlier version made it
		return j.resume(ctx, c, j.Apply, (*build).judgeAlone)
	}
	return j.resume(ctx, c, j.Apply, func(b *build, _ context.Context) (crew.Outcome, error) {
		p := outcomes[len(outcomes)-1]
		p.Verdict = p.Verdict.Waive(c.Waivers)
		b.record("the tests ran in build "+c.Run, p.Verdict.Output)
		return p, nil
	})
}

// A reviseJob goes on from a change, which is then judged whole against the same base.
type reviseJob struct {
	Build string `arg:"RUN"`
	Notes string `arg:"NOTES,optional"`
	settings
}

func (j *reviseJob) Validate() error     { return j.check() }
func (j *reviseJob) Policy() flow.Policy { return j.policy(j.Build) }

func (j *reviseJob) Run(ctx context.Context) (delivery.Report, error) {
	c, err := recallChange(ctx, j.Build)
	if err != nil {
		return delivery.Report{}, err
	}
	notes := j.Notes
	if notes == "" {
		answer, err := flow.Ask(ctx, flow.Question{
			Text: "What should change?", Markdown: "Your notes revise this build: " + delivery.Escape(c.subject()),
			Choices: []string{"Just go on"}, ReviseLabel: "Write notes", RejectLabel: "Never mind",
		})
		if err != nil || answer.Decision == flow.Reject {
			return delivery.Report{Title: "Left as it is: " + c.subject()}, err
		}
		if notes = answer.Notes; answer.Decision == flow.Approve {
			notes = "Finish whatever the task or the gate still lacks."
		}
	}
	c.Task = cmp.Or(c.Task, c.subject()) + "\n\nThe owner has seen the change so far, and asks: " + notes
	return j.resume(ctx, c, false, (*build).work)
}
