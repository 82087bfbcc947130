package build

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/compose"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/build/internal/stages"
)

// planned is what a build with stages adds to a report.
type planned struct {
	stages.Outcome
	// DeployCommand builds and starts the app's containers, if it has a compose project.
	DeployCommand string              `json:"deploy_command,omitempty"`
	Deployment    *compose.Deployment `json:"deployment,omitempty"`
	DeployFault   string              `json:"deploy_error,omitempty"`
}

// engine refuses --deploy with no compose tool, before anything is paid for.
func (j *job) engine(ctx context.Context) (compose.Engine, error) {
	engine, err := compose.Find(ctx, j.Compose, j.Settings)
	if err != nil && j.Deploy {
		return engine, flow.Misuse(fmt.Errorf("--deploy: %w", err))
	}
	return engine, nil
}

// deploy starts only what has been applied and has no flaw. Its error is the run's end.
func (p *planned) deploy(ctx context.Context, engine compose.Engine, s summary, wanted bool) error {
	stack, dir := p.Blueprint.Stack, s.Target.Dir
	if s.applied.Branch == "" { // a branch is checked out nowhere
		dir = cmp.Or(s.applied.Repo, dir)
	}
	project := cmp.Or(s.applied.Alias, p.Spec.Name+"-"+s.Target.key()[:6])
	if stack != blueprint.Existing && !stack.Plain() && p.Approved && s.Passed {
		p.DeployCommand = engine.UpCommand(cmp.Or(dir, "."), project)
	}
	switch {
	case !wanted:
	case !s.applied.Applied || p.Flaw() != "":
		p.DeployFault = cmp.Or(p.Flaw(), "it was not applied")
	default:
		up, err := flow.Effect(ctx, "deploy", s.Tree, func(ctx context.Context) (compose.Deployment, error) {
			flow.Progress(ctx, "[deploy] building and starting the containers")
			return engine.Up(ctx, dir, project)
		})
		if err != nil {
			p.DeployFault = err.Error()
		} else {
			p.Deployment = &up
		}
	}
	return context.Cause(ctx)
}

func (p *planned) describeDeployment() string {
	var d prose.Document
	if p.Deployment != nil {
		d.Paragraph("**It is running** at " + prose.Code(p.Deployment.Address) + ". To stop it:")
		d.Paragraph(snip.Fenced("sh", p.Deployment.Stop))
		return d.String()
	}
	if p.DeployFault != "" {
		d.Paragraph("**It is not deployed:**")
		d.Paragraph(snip.Fenced("", p.DeployFault))
	}
	if p.DeployCommand != "" {
		d.Paragraph("To run it in containers:")
		d.Paragraph(snip.Fenced("sh", p.DeployCommand))
	}
	return d.String()
}

func (p *planned) addTo(r *delivery.Report) {
	partial := slices.ContainsFunc(p.Tasks, stages.TaskOutcome.Undone)
	r.Files, r.Missed = slices.Concat(p.Files, r.Files), r.Missed || partial || p.Flaw() != "" || p.DeployFault != ""
	name := cmp.Or(p.Spec.Title, "The build")
	switch {
	case !p.Approved:
		r.Title = name + " was stopped"
	case !p.Verdict.Passed:
		r.Title = name + " did not pass the gate"
	case p.Flaw() != "":
		r.Title = name + " is built, but " + p.Flaw()
	case partial:
		r.Title = name + " is built in part"
	case p.Untried() != "":
		r.Title = name + " is built, but " + p.Untried()
	case !p.Proved:
		r.Title = name + " is built, and only its tests were run"
	default:
		r.Title = name + " is built"
	}
}
