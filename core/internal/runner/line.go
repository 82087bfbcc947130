package runner

import (
	"context"

	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
)

// parseLine also returns the edits to the stored settings that the lines before it will make.
func (c *commands) parseLine(ctx context.Context, line scope.Line) (*command.Invocation, config.Stored, error) {
	work, catalog, pending := scope.From(ctx), c.Catalog.Listed(), config.Stored{}
	cfg, caller := work.Config, callerOf(work)
	for _, text := range line.After {
		earlier, err := catalog.ParseLine(cfg, text, caller)
		if err != nil {
			continue // it has its own check, and may need its file
		}
		if job, ok := earlier.Job.(interface{ Stores() flow.Stored }); ok {
			for key, value := range job.Stores() {
				pending[earlier.Command.Family+"/"+key] = value
			}
			cfg = cfg.WithStored(cfg.Stored.With(pending))
		}
	}
	caller.Attached = flow.File{Name: line.FileName, Data: line.File}
	in, err := catalog.ParseLine(cfg, line.Text, caller)
	return in, pending, err
}

func (c *commands) Preview(ctx context.Context, line scope.Line) (scope.Plan, error) {
	in, pending, err := c.parseLine(ctx, line)
	if err != nil {
		return scope.Plan{}, err
	}
	plan := scope.Plan{Name: in.Command.Name, Line: in.Line, Instant: !in.Command.Queued(), NeedsConfirm: in.NeedsConfirm()}
	if job, ok := in.Job.(interface {
		Preview(context.Context) (string, error)
	}); ok {
		work := *scope.From(ctx)
		work.Pending = pending
		if plan.Text, err = job.Preview(scope.As(scope.Replace(ctx, &work), scope.Family{Name: in.Command.Family, Prompts: in.Command.Prompts})); err != nil {
			plan.Problem = err.Error()
		}
	}
	return plan, context.Cause(ctx)
}

func (c *commands) QueueLine(ctx context.Context, line scope.Line) error {
	in, _, err := c.parseLine(ctx, line)
	if err != nil {
		return err
	}
	in.Options.AskedIn = scope.From(ctx).ID
	return c.queue(ctx, in)
}
