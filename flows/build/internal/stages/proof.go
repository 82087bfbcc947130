package stages

import (
	"context"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"aiflow/core/delivery"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/proof"
	"aiflow/flows/build/internal/proof/endpoints"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/gate"
)

const proofTitle = "Make the app run as its architecture says, and pass the gate"

// proved is the measure of the whole: the app runs, and the gate passes. The gate is
// slower, so until the app runs only its tests do.
func (p *project) proved(ctx context.Context) (gate.Verdict, error) {
	report, err := p.try(ctx)
	if err != nil {
		return gate.Verdict{}, err
	}
	if len(report.Faults) == 0 {
		return p.judge(ctx)
	}
	v, err := p.tested(ctx, nil)
	faults := report.Faults
	if len(p.Blueprint.Endpoints)+len(p.Blueprint.Pages) > 0 {
		faults = append(slices.Clip(faults), "(The lines release: and web: of a Procfile, if there is one, migrate and start the app.)")
	}
	return refused(v, report.Output, faults...), err
}

func (p *project) judge(ctx context.Context) (gate.Verdict, error) {
	return workspace.Once(ctx, p.space, p.verdicts, p.Judge)
}

func (p *project) commands(ctx context.Context) (blueprint.Commands, error) {
	procfile, err := p.space.Text(ctx, blueprint.Procfile)
	return p.planned().With([]byte(procfile)), err
}

func (p *project) try(ctx context.Context) (proof.Report, error) {
	return workspace.Once(ctx, p.space, p.proofs, func(ctx context.Context) (proof.Report, error) {
		commands, err := p.commands(ctx)
		if err != nil {
			return proof.Report{}, err
		}
		report, err := p.runProof(ctx, "proof", commands)
		if err != nil || !report.BuildFailed {
			return report, err
		}
		if blamed, err := p.builtBefore(ctx); blamed || err != nil {
			return report, err
		}
		commands.Build = ""
		report, err = p.runProof(ctx, "proof without the build", commands)
		report.BuildFailed = true
		return report, err
	})
}

func (p *project) runProof(ctx context.Context, step string, commands blueprint.Commands) (proof.Report, error) {
	report, err := workspace.Look(ctx, p.space, step, p.Blueprint, func(ctx context.Context) (proof.Report, error) {
		p.progress(ctx, "proof", "running the project")
		return proof.Run(ctx, p.space.Repo, p.space.Tree, p.Blueprint, commands)
	})
	p.Crew.Log(step, strings.Join(append(slices.Clip(report.Faults), report.Output), "\n"))
	return report, err
}

// prove repairs until the tree is proved or the owner gives that up, and records how it stands.
func (p *project) prove(ctx context.Context) (err error) {
	if err := p.repair(ctx, proofTitle, p.proved); err != nil {
		return err
	}
	if _, err := p.try(ctx); err != nil {
		return err
	}
	p.takeProof()
	p.Verdict, err = p.judge(ctx)
	return err
}

// takeProof takes that of the present tree, or none if it has not been tried.
func (p *project) takeProof() {
	p.Proof = p.proofs[p.space.Tree]
	p.Proof.Faults = append([]string{}, p.Proof.Faults...)
	p.Proved = p.runs() && p.Untried() == ""
}

// runs says that something was tried, and no fault found. An existing repository may offer nothing to start.
func (o Outcome) runs() bool {
	return len(o.Proof.Faults) == 0 && len(o.Proof.Calls)+len(o.Proof.Pages)+len(o.Proof.Examples) > 0
}

// Untried says in a clause what a proof with no fault has left out, or is "".
func (o Outcome) Untried() string {
	if len(o.Proof.Faults) > 0 {
		return ""
	}
	var parts []string
	if o.Proof.BuildFailed {
		parts = append(parts, "its build command does not work in the sandbox")
	}
	uncalled := slices.DeleteFunc(slices.Clone(o.Blueprint.Endpoints), func(e blueprint.Endpoint) bool {
		return slices.ContainsFunc(o.Proof.Calls, func(c endpoints.Call) bool { return c.Endpoint == e.String() })
	})
	unclicked := slices.DeleteFunc(slices.Clone(o.Blueprint.Pages), func(page blueprint.Page) bool {
		return page.Action == nil || !slices.ContainsFunc(o.Proof.Pages, func(loaded proof.Page) bool { return loaded.Name == page.Name && !loaded.Acted })
	})
	for _, left := range []struct {
		n    int
		noun string
	}{
		{len(uncalled), "endpoint"}, {len(o.Blueprint.ReadablePrivateTables()) - len(o.Proof.KeptPrivate), "private table"},
		{len(o.Blueprint.Pages) - len(o.Proof.Pages), "page"}, {len(unclicked), "main action"},
	} {
		if left.n > 0 {
			parts = append(parts, english.Plural(left.n, left.noun+" was", left.noun+"s were")+" not tried")
		}
	}
	return english.WordSeries(parts, "and")
}

func (p *project) screenshots() (files []delivery.File) {
	for _, page := range p.Proof.Pages {
		if len(page.Screenshot) > 0 {
			files = append(files, delivery.File{Name: page.Name + ".png", Data: page.Screenshot})
		}
	}
	return files
}
