package stages

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/build/internal/readme"
	"aiflow/flows/build/internal/stack"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/testrun"
)

// document leaves out of the README any command that has not just worked.
func (p *project) document(ctx context.Context) (err error) {
	p.progress(ctx, "docs", "trying the README's commands")
	facts := readme.Facts{Spec: p.Spec, Blueprint: p.Blueprint, Examples: p.Proof.Examples}
	commands, err := p.commands(ctx)
	if err != nil {
		return err
	}
	if len(p.Proof.Faults) == 0 {
		facts.Ran = commands
	}
	if p.Proof.BuildFailed {
		facts.Ran.Build = ""
	}
	if len(p.Blueprint.Endpoints)+len(p.Blueprint.Pages) == 0 {
		facts.Ran = blueprint.Commands{Build: facts.Ran.Build}
	}
	facts.NeedsNoInstall = commands.Install == "" && p.app != nil
	if facts.Ran.Install, err = p.tryCommand(ctx, commands.Install, p.space.Repo.Install); err != nil {
		return err
	}
	test := p.suites[p.space.Tree].Command
	if p.app != nil {
		test = p.app.TestCommand()
	}
	if facts.Test, err = p.tryCommand(ctx, cmp.Or(test, p.Baseline.Suite.Command), p.space.Repo.Run); err != nil {
		return err
	}
	if err := p.writeDocuments(ctx); err != nil {
		return err
	}
	return p.writeReadme(ctx, facts)
}

// writeDocuments comes last, or workers would be shown again what their briefs already say.
func (p *project) writeDocuments(ctx context.Context) error {
	if p.app == nil {
		return nil
	}
	files := stack.Files{"docs/spec.md": p.specFile().Data, "docs/architecture.md": p.architectureFile().Data}
	_, err := p.write(ctx, "documents", p.app, func(ctx context.Context) (stack.Files, error) { return files, p.keepExisting(ctx, files) })
	return err
}

// tryCommand returns the command if it works.
func (p *project) tryCommand(ctx context.Context, command string, run func(context.Context, git.Tree, testrun.Script) (testrun.Ran, error)) (string, error) {
	if command == "" {
		return "", nil
	}
	ran, err := workspace.Look(ctx, p.space, "rehearse", command, func(ctx context.Context) (testrun.Ran, error) {
		return run(ctx, p.space.Tree, testrun.Script{Text: "set -e\n" + command})
	})
	p.Crew.Log(command, ran.Output)
	if err == nil && ran.ExitCode != 0 {
		p.note("The README leaves out a command that failed: %s", strings.ReplaceAll(command, "\n", "; "))
		return "", nil
	}
	return command, err
}

// A document is a file by its name.
type document struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// ownersReadme returns the README as the starting tree had it. What a worker has
// written there counts for nothing, since nobody has run its commands.
func (p *project) ownersReadme(ctx context.Context) (document, error) {
	return workspace.Look(ctx, p.space, "find readme", "", func(ctx context.Context) (document, error) {
		paths, err := p.space.Repo.Snapshots.List(ctx, p.space.Base)
		i := slices.IndexFunc(paths, func(path string) bool { return strings.EqualFold(path, readme.Name) })
		if err != nil || i < 0 {
			return document{Name: readme.Name}, err
		}
		data, err := p.space.Repo.Snapshots.View(p.space.Base).Read(ctx, paths[i])
		if err == nil && !utf8.Valid(data) {
			err = fmt.Errorf("%s is not UTF-8", paths[i])
		}
		return document{paths[i], edit.Text(data)}, err
	})
}

// writeReadme leaves alone one that cannot be read as text, such as a link.
func (p *project) writeReadme(ctx context.Context, facts readme.Facts) error {
	owners, err := p.ownersReadme(ctx)
	if err != nil {
		p.note("The README is left as it is: %v", err)
		_, p.readmeLacks = readme.Facts{Blueprint: facts.Blueprint}.Audit("")
		return context.Cause(ctx)
	}
	present, err := p.space.Text(ctx, owners.Name)
	if err != nil {
		return err
	}
	if present != owners.Text {
		p.note("A worker's edit to %s was dropped, since aiflow writes that file only from commands that it has run. A build without --plan can edit it.", owners.Name)
	}
	text := facts.Write(owners.Text)
	if p.readmeHas, p.readmeLacks = facts.Audit(owners.Text); text != present {
		_, err = workspace.Edit(ctx, p.space, "readme", owners.Name, text, func(old []byte) ([]byte, error) { return edit.AsWritten(old, text), nil })
	}
	return err
}
