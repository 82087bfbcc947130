package runner

import (
	"cmp"
	"context"
	"errors"
	"time"

	"aiflow/core/internal/pause"
	"aiflow/core/internal/store"
)

var (
	// ErrTaken says that a run is not there to be claimed.
	ErrTaken = errors.New("the run has ended, or another process works on it")
	// ErrBusy says that a run cannot be claimed yet.
	ErrBusy = errors.New("the run must wait for its turn")
)

const waitingForLock = "waiting for another run of it to finish"

// Claimable says whether nobody else is to work on a run that is due.
func (r *Runner) Claimable(run store.Run) bool {
	self, err := r.Store.Self()
	return err == nil && run.Status.Active() && run.NotBefore <= store.Now() && (run.Owner == self || !r.Store.Alive(run.Owner))
}

// claim returns the run as this process's, unless it was cancelled while it waited for its lock.
func (r *Runner) claim(ctx context.Context, id string, watch func(Progress)) (run store.Run, err error) {
	self, err := r.Store.Self()
	if err != nil {
		return run, err
	}
	for told := false; ; told = true {
		err = r.Store.Write(func(tx *store.Tx) error {
			if run, err = tx.Run(id); err != nil || told && run.Status == store.Cancelled {
				return err
			}
			if !r.Claimable(run) {
				return ErrTaken
			}
			if told && ctx.Err() != nil {
				return r.giveUp(ctx, tx, &run)
			}
			if err := r.clearRivals(tx, run); err != nil {
				return err
			}
			orphaned := run.Status == store.Running && run.Owner != self
			if run.Status, run.Owner = store.Running, self; orphaned {
				return takeOver(tx, &run)
			}
			return tx.UpdateRun(run)
		})
		if !errors.Is(err, ErrBusy) {
			return run, err
		}
		if !told {
			watch(Progress{Line: "[" + run.Flow + "] " + waitingForLock})
		}
		pause.For(ctx, time.Second)
	}
}

// giveUp does to a run that has not begun what the end of ctx does to one that has.
func (r *Runner) giveUp(ctx context.Context, tx *store.Tx, run *store.Run) (err error) {
	if errors.Is(context.Cause(ctx), ErrShutdown) {
		run.Status, run.Owner = store.Queued, ""
		return tx.UpdateRun(*run)
	}
	*run, err = r.Cancel(tx, *run, run.Actor)
	return err
}

// takeOver stores a run whose owner has died or frozen, in an epoch that is not theirs.
func takeOver(tx *store.Tx, run *store.Run) error {
	run.Deaths++
	return cmp.Or(tx.Audit(run.ID, "aiflow", "recovered", "its process had died"), tx.Renew(run))
}

func requeueOrphan(tx *store.Tx, run store.Run) error {
	run.Status, run.Owner = store.Queued, ""
	return takeOver(tx, &run)
}

// clearRivals keeps a flow's lock between machines, where the lock is a run's being at
// work: the database's own locks would not outlast its restart.
func (r *Runner) clearRivals(tx *store.Tx, run store.Run) error {
	if !tx.Shared() {
		return nil
	}
	rivals, err := tx.Rivals(run, false)
	for _, rival := range rivals {
		if r.Store.Alive(rival.Owner) {
			return ErrBusy
		}
		err = cmp.Or(err, requeueOrphan(tx, rival))
	}
	return err
}
