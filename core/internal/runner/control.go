package runner

import (
	"cmp"
	"errors"
	"fmt"

	"aiflow/core/internal/history"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/store"
)

// A Refusal says that a run is not in a state for what the owner asked.
type Refusal string

func (r Refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// Cancel stops a run. If a live process works on it, that process ends it
// shortly, and the run comes back still running.
func (r *Runner) Cancel(tx *store.Tx, run store.Run, actor string) (store.Run, error) {
	if run.Status.Ended() {
		return run, refuse("run %s has already ended: it is %s", run.ID, history.StateOf(tx.Reader, run))
	}
	run.CancelledBy = actor
	err := tx.Audit(run.ID, actor, "cancel", "")
	if run.Status != store.Running || !r.Store.Alive(run.Owner) {
		run.Status, run.Ended, run.Owner, run.Report, run.Error = store.Cancelled, store.Now(), "", "", ""
		err = cmp.Or(err, tx.Withdraw(run.ID), r.Services().Outbox().Announce(tx, run, outbox.Ending{}), tx.Renew(&run))
		return run, err
	}
	return run, cmp.Or(err, tx.UpdateRun(run))
}

// Requeue has a failed, cancelled or abandoned run, or one at a cap, go on from its journal.
// Only owner may then claim it, or with an empty one the daemon. It forgets
// failed steps if the run failed, or if changed says that its options are new.
func (r *Runner) Requeue(tx *store.Tx, run store.Run, actor, owner string, changed bool) error {
	atCap := waitsAtCap(tx, run)
	switch {
	case run.Status == store.Done:
		return refuse("run %s is %s: there is nothing to resume", run.ID, history.StateOf(tx.Reader, run))
	case run.Status == store.Waiting && !atCap:
		return refuse("run %s waits for an answer: approve, revise or reject it", run.ID)
	case run.Pruned:
		return refuse("run %s is too old to resume, its journal has been pruned: start a new one", run.ID)
	case r.Store.Alive(run.Owner):
		return refuse("run %s is already %s", run.ID, history.StateOf(tx.Reader, run))
	}
	if later, err := tx.UnfinishedOf(run.Schedule); err == nil && later.ID != run.ID {
		return refuse("a later run of schedule %s, %s, is %s", run.Schedule, later.ID, history.StateOf(tx.Reader, later))
	}
	if atCap {
		if err := tx.Withdraw(run.ID); err != nil {
			return err
		}
	} else if run.Status == store.Failed || changed {
		if err := tx.ForgetFailures(run.ID); err != nil {
			return err
		}
	}
	run.Status, run.Owner = store.Queued, owner
	run.Ended, run.NotBefore, run.Deaths, run.CancelledBy, run.Error, run.Result = 0, 0, 0, "", "", ""
	// An owner who asks by hand hears how it went, whatever the schedule has said before.
	return cmp.Or(tx.Audit(run.ID, actor, "resume", ""), tx.Rearm(outbox.AlertSubject(run)), tx.Renew(&run))
}

// Answer records a decision and queues the run that waits for it, for owner as
// in Requeue.
func Answer(tx *store.Tx, q store.Question, decision store.Decision, notes, actor, owner string) error {
	if q.Decision != "" {
		return refuse("that question has its answer already: %s", q.Decision)
	}
	if decision == store.Revise && notes == "" {
		return Refusal("a revision needs notes that say what to change")
	}
	run, err := tx.Run(q.RunID)
	if err != nil {
		return err
	}
	q.Decision, q.Notes, q.AnsweredBy = decision, notes, actor
	if err := answerCap(&run, q); err != nil {
		return err
	}
	run.Status, run.Owner, run.Report = store.Queued, owner, ""
	return cmp.Or(tx.Answer(q), tx.Renew(&run), outbox.RemoveAnswers(tx, q.ID))
}

// OpenQuestion returns what a run waits for.
func OpenQuestion(db store.Reader, run store.Run) (store.Question, error) {
	q, err := db.OpenQuestion(run.ID)
	if errors.Is(err, store.ErrNotFound) {
		return q, refuse("run %s waits for no answer: it is %s", run.ID, history.StateOf(db, run))
	}
	return q, err
}
