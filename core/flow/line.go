package flow

import (
	"context"
	"errors"

	"aiflow/core/internal/scope"
)

// A Line is a whole command as the owner would type it in chat, without the slash.
type Line struct {
	Text string
	// File, if it has a name, is attached.
	File File
	// After has the lines that are queued before it. It is checked as if they had stored their settings.
	After []string
}

// A Plan is what a Line would do.
type Plan = scope.Plan

// Preview checks a line that a model wrote, as Queue checks its arguments, and starts nothing. It
// takes only the commands that Commands lists. It is a step, so a question that shows the plan
// stays the same while the run waits.
func Preview(ctx context.Context, line Line) (Plan, error) {
	return Step(ctx, "preview", append([]string{line.Text, line.File.Name}, line.After...), func(ctx context.Context) (Plan, error) {
		return scope.From(ctx).Commands.Preview(ctx, line.scoped())
	})
}

// QueueLine is Queue for a line, which must be one of the commands that Commands lists.
func QueueLine(ctx context.Context, line Line) error {
	if scope.InStep(ctx) {
		return errors.New("a run cannot be queued inside a step, which a resumed run would skip")
	}
	return scope.From(ctx).Commands.QueueLine(ctx, line.scoped())
}

func (l Line) scoped() scope.Line {
	return scope.Line{Text: l.Text, FileName: l.File.Name, File: l.File.Data, After: l.After}
}

// WithChatRights returns a context in which commands may name nothing on the host, even in a run
// from the shell. The runs that are queued in it keep to that. Use it for what a model has picked.
func WithChatRights(ctx context.Context) context.Context {
	run := *scope.From(ctx)
	run.ShellRights, run.Options.Remote = false, true
	return scope.Replace(ctx, &run)
}
