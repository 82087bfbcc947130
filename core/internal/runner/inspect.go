package runner

import (
	"cmp"
	"context"

	"aiflow/core/delivery"
	"aiflow/core/internal/command"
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
