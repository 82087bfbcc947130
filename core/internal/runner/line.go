package runner

import (
	"context"

	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/scope"
)

func (c *commands) parseLine(ctx context.Context, line scope.Line) (*command.Invocation, error) {
	work := scope.From(ctx)
	return c.Catalog.Listed().ParseLine(work.Config, line.Text, command.Caller{
		Remote: work.Options.Remote && !work.ShellRights, Attached: flow.File{Name: line.FileName, Data: line.File},
	})
}

func (c *commands) Preview(ctx context.Context, line scope.Line) (scope.Plan, error) {
	in, err := c.parseLine(ctx, line)
	if err != nil {
		return scope.Plan{}, err
	}
	plan := scope.Plan{Name: in.Command.Name, Line: in.Line, Instant: !in.Command.Queued(), NeedsConfirm: in.NeedsConfirm()}
	if job, ok := in.Job.(interface {
		Preview(context.Context) (string, error)
	}); ok {
		if plan.Text, err = job.Preview(scope.As(ctx, scope.Family{Name: in.Command.Family, Prompts: in.Command.Prompts})); err != nil {
			plan.Problem = err.Error()
		}
	}
	return plan, context.Cause(ctx)
}

func (c *commands) QueueLine(ctx context.Context, line scope.Line) error {
	in, err := c.parseLine(ctx, line)
	if err != nil {
		return err
	}
	in.Options.AskedIn = scope.From(ctx).ID
	return c.queue(ctx, in)
}
