package runner

import (
	"cmp"
	"context"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// Inspect runs a Doctor, Setup or Panel command. It leaves no run in the history, but
// what it spends is in the ledger.
func (r *Runner) Inspect(ctx context.Context, in *command.Invocation) (delivery.Report, error) {
	self, err := r.Store.Self()
	if err != nil {
		return delivery.Report{}, err
	}
	return r.unrecorded(ctx, in, self)
}

func (r *Runner) unrecorded(ctx context.Context, in *command.Invocation, owner string) (delivery.Report, error) {
	report, _, err := r.performUnrecorded(ctx, in, owner, &commands{Runner: r})
	return report, err
}

func (r *Runner) performUnrecorded(ctx context.Context, in *command.Invocation, owner string, others *commands) (delivery.Report, *scope.Run, error) {
	root, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	run := store.Run{ID: store.NewID(), Flow: in.Command.Name, Owner: owner}
	work := r.newScope(r.Services(), r.Store, in.Command, run, in.Options, scope.NewJournal(root, stop, nil), func(Progress) {})
	work.Unrecorded, work.Commands = true, others
	report, err := perform(scope.With(root, work), work, in.Job)
	return report, work, cmp.Or(context.Cause(root), err)
}

// TryModel makes one small call, which is the only proof that key, address,
// model and credit are all in order.
func (r *Runner) TryModel(ctx context.Context, model string) error {
	cmd := &command.Command{Flow: flow.Flow{Name: "doctor", New: func() flow.Job { return &modelProbe{model} }}}
	in, err := cmd.Parse(r.Services().Config, nil)
	if err == nil {
		_, err = r.Inspect(ctx, in)
	}
	return err
}

type modelProbe struct{ model string }

func (p *modelProbe) Run(ctx context.Context) (delivery.Report, error) {
	const promptTokens, replyTokens = 600, 200
	run := scope.From(ctx)
	_, err := run.Models.Complete(ctx, provider.Call{
		Models: []string{p.model},
		Meter:  run.Budget.Open("doctor").Meter(guardrails.Need{Input: promptTokens, MinOutput: replyTokens}),
		Request: provider.Request{
			System: "This is a connection test.", MaxOutput: replyTokens,
			Messages: []provider.Message{{Role: provider.User, Text: "Reply with the word OK."}},
		},
	})
	return delivery.Report{}, err
}
