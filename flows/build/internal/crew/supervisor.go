package crew

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/core/agent"
	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/workspace"
)

type role string

const (
	coder  role = "coder"
	tester role = "tester"
	finish role = "finish"
)

const mostLocalFiles = 3

type decision struct {
	Reason       string   `json:"reason" jsonschema:"Why, in one short sentence."`
	Fault        string   `json:"fault,omitempty" enum:"none,code,test" jsonschema:"Whose fault the last failure is."`
	Next         role     `json:"next" enum:"coder,tester,finish"`
	Files        []string `json:"files,omitempty" jsonschema:"The paths that the worker is to write."`
	Instructions string   `json:"instructions" jsonschema:"All that the worker needs to know. With finish, a summary of the change for the owner."`
	Note         string   `json:"note,omitempty" jsonschema:"Rarely: a lasting fact, seen in the output, on how to set up or test this repository."`
}

// A smallStep is a decision whose files the schema requires, since a small model
// leaves out whatever it may.
type smallStep struct {
	Reason       string   `json:"reason" jsonschema:"Why, in one short sentence."`
	Fault        string   `json:"fault,omitempty" enum:"none,code,test" jsonschema:"Whose fault the last failure is."`
	Next         role     `json:"next" enum:"coder,tester,finish"`
	Files        []string `json:"files" jsonschema:"The paths that the worker is to write. With finish, none."`
	Instructions string   `json:"instructions" jsonschema:"All that the worker needs to know. With finish, a summary of the change for the owner."`
	Note         string   `json:"note,omitempty" jsonschema:"Rarely: a lasting fact, seen in the output, on how to set up or test this repository."`
}

const smallSteps = `The workers are small models with no tools. Each sees the task, your instructions and one file at a time, and
writes that file. So take small steps: name one file in files, or at most three, and spell out names, signatures and imports.`

func supervisor[T decision | smallStep](ctx context.Context, c *Crew, instructions string, tools ...agent.Tool) agent.Agent[T] {
	return WithModel(ctx, c.Settings, agent.Agent[T]{
		Name: "supervisor", Tier: agent.Smart, MaxTurns: 3 + min(len(tools), 3), Instructions: instructions, Tools: tools,
		Check: func(d T) error { return c.checkDecision(decision(d)) },
	})
}

func (c *Crew) supervise(ctx context.Context, task string, tools []agent.Tool) (decision, error) {
	if c.LocalModel == "" {
		return supervisor[decision](ctx, c, "", tools...).Run(ctx, task)
	}
	d, err := supervisor[smallStep](ctx, c, smallSteps).Run(ctx, task)
	return decision(d), err
}

// WithModel turns on reasoning, and gives an agent the local model if there is no other.
func WithModel[T any](ctx context.Context, s Settings, a agent.Agent[T]) agent.Agent[T] {
	a.Effort = agent.EffortMedium
	if !a.HasModel(ctx) {
		a.Model = s.LocalModel
	}
	return a
}

// Ready returns agent.ErrNoModel if a crew could not work.
func (s Settings) Ready(ctx context.Context) error {
	if !supervisor[decision](ctx, &Crew{Settings: s}, "").HasModel(ctx) {
		return agent.ErrNoModel
	}
	return nil
}

func (c *Crew) checkDecision(d decision) error {
	if d.Next == finish {
		return nil
	}
	if strings.TrimSpace(d.Instructions) == "" {
		return errors.New("a worker needs instructions")
	}
	if c.LocalModel == "" {
		return nil
	}
	if len(d.Files) == 0 || len(d.Files) > mostLocalFiles {
		return fmt.Errorf("name from one to %d paths in files", mostLocalFiles)
	}
	for _, name := range d.Files {
		if _, err := workspace.Path(name); err != nil {
			return err
		}
	}
	return nil
}

func (e *effort) decide(ctx context.Context) (decision, error) {
	if d := e.next; d != nil {
		e.next = nil
		flow.Progress(ctx, fmt.Sprintf("[%s] %s", d.Next, d.Reason))
		return *d, nil
	}
	briefing, guides := e.briefing()
	// It reads code to plan and to diagnose. To judge, it has the change, and workers that know the conventions.
	var tools []agent.Tool
	conventions := e.Conventions
	if e.broken || len(e.diff.Files) == 0 {
		tools = e.Space.GuidedReaders(briefing)
	} else if e.LocalModel == "" {
		conventions = ""
	}
	// What stays the same comes first, where a server can cache it.
	d, err := e.supervise(ctx, Brief(
		"Task", e.Task,
		"About the repository", e.Background,
		"Conventions", conventions,
		e.contextHeading()+" when the work began", snip.Middle(e.code, e.Chars/2),
		"Guides", guides,
		"Rounds so far", strings.Join(e.history, "\n"),
		"Advice", strings.Join(e.advice, "\n\n"),
		"The change so far", e.change(e.Chars/2),
		"Checks", snip.Middle(e.checked, e.checksChars()),
		"Turns", fmt.Sprintf("You have %d after this one.", e.turnsLeft),
	), tools)
	if err != nil {
		return d, err
	}
	flow.Progress(ctx, fmt.Sprintf("[supervisor] -> %s: %s", d.Next, snip.Line(d.Reason, 200)))
	e.Log("supervisor -> "+string(d.Next), d.Reason+"\n"+d.Instructions)
	if note := snip.Line(d.Note, 300); note != "" {
		err = e.Learn(ctx, note)
	}
	return d, err
}

func (e *effort) remember(d decision, said string) {
	e.history = append(e.history, fmt.Sprintf("%d. %s: %s\n   Result: %s", e.outcome.Rounds, d.Next, snip.Line(d.Instructions, 300), snip.Line(said, 500)))
}
