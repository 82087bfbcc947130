package stages

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/prose"
	"aiflow/flows/build/internal/stack"
	"aiflow/flows/internal/cite"
)

// architect asks for blueprints until the owner approves one.
func (p *project) architect(ctx context.Context) error {
	for last := ""; ; {
		p.progress(ctx, "architecture", "designing the architecture")
		if err := p.askArchitect(ctx, last); err != nil {
			return err
		}
		var d prose.Document
		d.Paragraph(prose.Text(p.Spec.Summary))
		d.Paragraph(fmt.Sprintf("It has %s, and is to be built %s.", p.criteria(), prose.Text(p.Place)))
		d.Paragraph(p.Blueprint.Overview())
		if len(p.Spec.Assumptions) > 0 {
			d.Paragraph("**Assumed:**")
			d.List(prose.Lines(p.Spec.Assumptions, prose.Text))
		}
		notes, err := p.ask(ctx, flow.Question{
			Text: "Approve the architecture of " + p.Spec.Title + "?", Markdown: d.String(),
			Files: []delivery.File{p.specFile(), p.keep(p.architectureFile())},
		})
		if err != nil || notes == "" {
			return err
		}
		encoded, err := json.Marshal(p.Blueprint)
		if err != nil {
			return err
		}
		last, p.ownerNotes = string(encoded), append(p.ownerNotes, notes)
	}
}

// askArchitect gives the architect the web or the repository's files, and never both.
func (p *project) askArchitect(ctx context.Context, last string) (err error) {
	a := agent.Agent[blueprint.Blueprint]{Name: "architect", Tier: agent.Smart, MaxTurns: 12, Tools: p.space.Readers(), Check: p.checkBlueprint}
	site := "This is an existing repository.\n" + p.guide
	var layouts string
	if p.site.New {
		if layouts, err = stack.Layouts(p.Spec.Name, p.site.Programs); err != nil {
			return err
		}
		sources := cite.NewSources()
		a.Tools, site = []agent.Tool{sources.SearchTool(), sources.ReadTool()}, "This is a new project."
	}
	if p.Deploy {
		site += " It is to be deployed, so it must serve."
	}
	p.Blueprint, err = consult(ctx, p, a,
		"Spec", p.Spec.Markdown(), "Site", site, "Installed", strings.Join(p.site.Programs, ", "), "Layouts", layouts,
		"Your last blueprint", last, "The owner's notes, which outrank the spec", strings.Join(p.ownerNotes, "\n\n"))
	if errors.Is(err, agent.ErrNoAnswer) {
		err = fmt.Errorf("the architect gave no valid architecture, so nothing was built: %w", err)
	}
	return err
}

func (p *project) checkBlueprint(b blueprint.Blueprint) error {
	if p.Deploy && b.Stack.Plain() {
		return errors.New("the owner gave --deploy, which needs a stack that serves")
	}
	site := p.site
	site.Criteria = p.Spec.IDs()
	return b.Check(site)
}

func (p *project) architectureFile() delivery.File {
	return delivery.File{Name: "architecture.md", Data: []byte(p.Blueprint.Markdown())}
}
