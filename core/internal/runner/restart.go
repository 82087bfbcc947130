package runner

import (
	"cmp"

	"aiflow/core/internal/history"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/store"
)

// Restart queues a new run with the input and options of one that has ended, and
// nothing from its journal. Only owner may claim it, as in Requeue.
func Restart(tx *store.Tx, old store.Run, origin store.Origin, actor, owner string) (store.Run, error) {
	switch {
	case !old.Status.Ended():
		return old, refuse("run %s is %s: cancel it first", old.ID, history.StateOf(tx.Reader, old))
	case old.Pruned:
		return old, refuse("run %s is too old to start again: its input has been pruned", old.ID)
	}
	files, filesErr := tx.Files(old.ID)
	unfinished, err := tx.Unfinished()
	if err := cmp.Or(filesErr, err); err != nil {
		return old, err
	}
	// A second press must not pay twice, and a schedule's runs never overlap.
	for _, other := range unfinished {
		if other.Command == old.Command && other.Inputs == old.Inputs || old.Schedule != "" && other.Schedule == old.Schedule {
			return old, refuse("run %s is the same work, and is %s", other.ID, history.StateOf(tx.Reader, other))
		}
	}
	run := store.Run{
		ID: store.NewID(), Flow: old.Flow, Command: old.Command, Inputs: old.Inputs, Options: old.Options, Files: files,
		Instant: old.Instant, Lock: old.Lock, Schedule: old.Schedule, Chat: old.Chat,
		Origin: origin, Actor: actor, Owner: owner, Status: store.Queued, Created: store.Now(),
	}
	return run, cmp.Or(tx.AddRun(run), tx.Audit(old.ID, actor, "restart", "as run "+run.ID), tx.Rearm(outbox.AlertSubject(run)))
}
