// Package plan holds a project's tasks, and checks that they can be done and cover it.
package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"aiflow/flows/build/internal/prose"
	"aiflow/flows/build/internal/workspace"
)

// A Plan is the planner's answer.
type Plan struct {
	Tasks []Task `json:"tasks"`
}

// A Task is one assignment for the crew.
type Task struct {
	ID           string   `json:"id" jsonschema:"T1, T2 and so on."`
	Title        string   `json:"title"`
	Instructions string   `json:"instructions" jsonschema:"What to write, with the names that other tasks rely on."`
	Files        []string `json:"files" jsonschema:"The paths that it writes, its tests included."`
	Criteria     []string `json:"criteria,omitempty" jsonschema:"The ids of the acceptance criteria that it serves."`
	After        []string `json:"after,omitempty" jsonschema:"The ids of the tasks that it depends on."`
}

// Terms are what a plan is held to.
type Terms struct {
	// Criteria must each have a task, and Required must each be some task's file.
	Criteria, Required []string
	// Generated are the files that code writes.
	Generated []string
	// Least and Most bound the number of tasks.
	Least, Most int
}

// Check returns every fault at once, in words for the planner.
func (p Plan) Check(terms Terms) error {
	if len(p.Tasks) < terms.Least || len(p.Tasks) > terms.Most {
		return fmt.Errorf("give from %d to %d tasks", terms.Least, terms.Most)
	}
	var faults, ids, files, served []string
	refuse := func(when bool, format string, args ...any) {
		if when {
			faults = append(faults, fmt.Sprintf(format, args...))
		}
	}
	for _, t := range p.Tasks {
		refuse(t.ID == "" || slices.Contains(ids, t.ID), "the task %q needs an id of its own", t.Title)
		ids, files, served = append(ids, t.ID), append(files, t.Files...), append(served, t.Criteria...)
	}
	for _, t := range p.Tasks {
		refuse(len(t.Files) == 0, "%s names no file", t.ID)
		for _, file := range t.Files {
			clean, err := workspace.Path(file)
			refuse(err != nil || clean != file || clean == "." || strings.Contains(file, "*"), "%s: %q is not the path of one file, as in src/app.py", t.ID, file)
			refuse(slices.Contains(terms.Generated, file), "%s: %s is generated, so leave it out", t.ID, file)
		}
		for _, id := range t.Criteria {
			refuse(!slices.Contains(terms.Criteria, id), "%s serves %q, which is not one of the criteria %v", t.ID, id, terms.Criteria)
		}
		for _, id := range t.After {
			refuse(!slices.Contains(ids, id), "%s depends on %q, which is no task", t.ID, id)
		}
	}
	for _, id := range terms.Criteria {
		refuse(!slices.Contains(served, id), "no task serves the criterion %s", id)
	}
	for _, file := range terms.Required {
		refuse(!slices.Contains(files, file), "no task writes %s", file)
	}
	_, circle := p.groups()
	refuse(len(circle) > 0, "the dependencies of %s lead into a cycle", strings.Join(prose.Lines(circle, func(t Task) string { return t.ID }), ", "))
	if len(faults) == 0 {
		return nil
	}
	return errors.New("the plan has faults:\n- " + strings.Join(faults, "\n- "))
}

// Groups puts each task in the first group after all that it depends on.
func (p Plan) Groups() [][]Task {
	groups, _ := p.groups()
	return groups
}

func (p Plan) groups() (groups [][]Task, left []Task) {
	for left = p.Tasks; ; {
		var ready, waiting []Task
		for _, t := range left {
			if slices.ContainsFunc(left, func(other Task) bool { return slices.Contains(t.After, other.ID) }) {
				waiting = append(waiting, t)
			} else {
				ready = append(ready, t)
			}
		}
		if len(ready) == 0 {
			return groups, left
		}
		groups, left = append(groups, ready), waiting
	}
}

// Markdown lists the tasks in the order in which they are done.
func (p Plan) Markdown() string {
	var d prose.Document
	d.Heading(1, "Plan")
	for _, t := range slices.Concat(p.Groups()...) {
		d.Heading(2, t.ID+": "+t.Title)
		d.Paragraph(prose.Text(t.Instructions))
		facts := []string{"Files: " + strings.Join(prose.Lines(t.Files, prose.Code), ", ")}
		if len(t.Criteria) > 0 {
			facts = append(facts, "Criteria: "+strings.Join(t.Criteria, ", "))
		}
		if len(t.After) > 0 {
			facts = append(facts, "After: "+prose.Text(strings.Join(t.After, ", ")))
		}
		d.List(facts)
	}
	return d.String()
}
