package chat

import (
	"cmp"
	"errors"

	"aiflow/core/internal/command"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/scope"
)

// schedule does the catalog's schedule commands within the event's transaction.
func (t *exchange) schedule(rest string) error {
	in, err := t.Runner.Catalog.ParseLine(t.Config, "schedule "+rest, command.Caller{Remote: true})
	if err != nil {
		return mistakef("%w. /help schedule says more.", err)
	}
	change, err := in.Job.(schedule.Command).Plan(schedule.Editor{
		Services: t.Services, Catalog: t.Runner.Catalog, DB: t.tx.Reader, Chat: t.event.Chat, Actor: t.actor(),
	})
	if errors.Is(err, scope.ErrMisuse) {
		return mistake{err}
	} else if err != nil {
		return err
	}
	t.schedulesChanged = true
	return cmp.Or(change.Apply(t.tx), t.reply(change.Report))
}
