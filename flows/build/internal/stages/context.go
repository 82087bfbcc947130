package stages

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/blueprint"
	"aiflow/flows/build/internal/plan"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
)

const taskRules = `The work is done task by task. Do only the task in hand: Checks then say whether its files exist and all tests pass, and the
gate judges the whole at the end. Spell everything as the architecture does. A test that checks an acceptance criterion has its
id in its name, as in "AC3 rejects an empty title", TestAC3RejectsAnEmptyTitle or test_ac3_rejects_an_empty_title.`

// background is what work on a task needs to know, or with none, any work. It puts what
// stays the same first, where a server can cache it.
func (p *project) background(ctx context.Context, spec string, inHand plan.Task) (string, error) {
	exports, err := p.exports(ctx)
	parts := []string{spec, taskRules, p.contract(inHand.Files)}
	if p.app == nil {
		parts = append(parts, "# Conventions\n"+p.guide)
	}
	if p.pictures != "" {
		parts = append(parts, strings.TrimSpace(p.pictures))
	}
	if len(p.generated) > 0 {
		parts = append(parts, "Code writes these files anew after every turn, so an edit to one is lost: "+strings.Join(p.generated, ", "))
	}
	if len(p.ownerNotes) > 0 {
		parts = append(parts, "# The owner's notes, which outrank the spec\n"+strings.Join(p.ownerNotes, "\n\n"))
	}
	var tasks []string
	for _, t := range p.Tasks {
		status := strings.ReplaceAll(string(t.Status), "_", " ")
		if t.ID == inHand.ID {
			status = "in hand"
		}
		tasks = append(tasks, fmt.Sprintf("%s (%s): %s", t.ID, status, t.Title))
	}
	if len(tasks) > 0 {
		parts = append(parts, "# Tasks\n"+strings.Join(tasks, "\n"))
	}
	if exports != "" {
		parts = append(parts, "# Files written so far, and what each exports\n"+exports)
	}
	return strings.Join(parts, "\n\n"), err
}

// contract describes only those pages of a new project that are among the files, if any are given.
func (p *project) contract(files []string) string {
	return p.Blueprint.Contract(func(page blueprint.Page) bool {
		return p.app == nil || len(files) == 0 || slices.Contains(files, p.app.PageFile(page))
	})
}

// written lists the files that workers have changed since a tree. It is a step.
func (p *project) written(ctx context.Context, since git.Tree) ([]string, error) {
	diff, err := p.space.Since(ctx, since)
	return slices.DeleteFunc(diff.Paths(), func(name string) bool { return slices.Contains(p.generated, name) }), err
}

// exports come from the files as they are, and not from what a worker said of them.
func (p *project) exports(ctx context.Context) (string, error) {
	written, err := p.written(ctx, p.laidOut)
	if err != nil || len(written) == 0 {
		return "", err
	}
	return workspace.Look(ctx, p.space, "exports", p.Crew.Chars, func(ctx context.Context) (string, error) {
		var text strings.Builder
		err := p.space.View().WalkOnly(ctx, written, func(name string, data []byte) error {
			fmt.Fprintln(&text, strings.Join(append([]string{name}, lang.Declarations(name, string(data))...), "\n    "))
			return nil
		})
		return snip.Middle(text.String(), p.Crew.Chars/4), err
	})
}

func (p *project) paths(ctx context.Context) ([]string, error) {
	return workspace.Look(ctx, p.space, "paths", "", func(ctx context.Context) ([]string, error) { return p.space.Repo.Snapshots.List(ctx, p.space.Tree) })
}

func (p *project) describe(t plan.Task) string {
	lines := []string{t.ID + ": " + t.Title, t.Instructions}
	if len(t.Files) > 0 {
		lines = append(lines, "Files: "+strings.Join(t.Files, ", "))
	}
	for _, c := range p.Spec.Criteria() {
		if slices.Contains(t.Criteria, c.ID) {
			lines = append(lines, c.ID+": "+c.Text)
		}
	}
	return strings.Join(lines, "\n")
}
