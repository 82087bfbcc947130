package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// An outcome is how one try at a run ended.
type outcome struct {
	status store.Status
	err    error
	// report is the result, or what a waiting run shows.
	report     delivery.Report
	saves      map[string][]store.Entry
	writes     []func(*store.Tx) error
	questionID string
	// queued are the runs to start if this one is done.
	queued  []*command.Invocation
	elapsed time.Duration
	// snoozed says that the run is queued only because its turn is over.
	snoozed bool
	// secrets is what the run has learned to hide, or nil if it never began.
	secrets *guard.Masker
}

// conclude reads the outcome. When the run was stopped, the cause sets the
// status, whatever the flow made of it.
func conclude(root context.Context, work *scope.Run, report delivery.Report, err error) (end outcome) {
	defer func() { end.secrets = work.Secrets }()
	saves, notes, question := work.Leftovers()
	if work.Journal.Repaid() {
		notes = append(notes, "a prompt or its input changed since this run was interrupted, so some model calls were made again")
	}
	switch cause := context.Cause(root); {
	case errors.Is(cause, ErrShutdown), errors.Is(cause, errSnoozed):
		return outcome{status: store.Queued, snoozed: errors.Is(cause, errSnoozed)}
	case errors.Is(cause, errCancelled):
		return outcome{status: store.Cancelled}
	case errors.Is(cause, scope.ErrWaiting):
		if question.Cap != nil {
			// The id has a random end, since a run may reach the same cap again.
			question.ID = store.CapQuestion + string(question.Cap.Cap) + "-" + store.NewID()
			question.Shown = outbox.CapQuestion(work.Started.Name, work.Budget.Caps.Run, question.Cap)
		}
		return outcome{status: store.Waiting, report: question.Shown, questionID: question.ID}
	case cause != nil || err != nil:
		kept := delivery.Report{Notes: notes}
		if report.Missed {
			kept.Result, kept.Raw = report.Result, report.Raw
		}
		return outcome{status: store.Failed, err: cmp.Or(cause, err), report: kept}
	}
	report.Notes = slices.Concat(report.Notes, notes)
	return outcome{status: store.Done, report: report, saves: saves, writes: work.Writes()}
}

// finish commits the outcome together with all that follows from it.
func (r *Runner) finish(s *Services, claimed store.Run, end outcome) (run store.Run, err error) {
	db, id := r.Store.For(claimed), claimed.ID
	secrets := cmp.Or(end.secrets, s.Config.Secrets().ForRun(id))
	if errors.Is(end.err, provider.ErrDenied) {
		// They are the provider's own, and say where to fix the key or the credit.
		end.report.Links = guard.WebLinks(end.err.Error())
	}
	stored, err := history.Seal(secrets, db, id, &end.report)
	if err != nil {
		end = outcome{status: store.Failed, err: err, elapsed: end.elapsed}
	}
	removed := false
	err = db.Write(func(tx *store.Tx) error {
		if run, err = tx.Run(id); err != nil {
			return err
		}
		if run.CancelledBy != "" && (end.status == store.Queued || end.status == store.Waiting) {
			end.status, stored = store.Cancelled, history.Sealed{}
		}
		run.Status, run.Owner, run.Deaths = end.status, "", 0
		run.ElapsedMS += end.elapsed.Milliseconds()
		if end.snoozed {
			run.EpochMS += end.elapsed.Milliseconds()
		}
		run.Report, run.Result, run.Error, run.Missed = stored.Report, stored.Result, "", end.report.Missed
		if end.err != nil {
			run.Error = guard.Clean(secrets.Mask(end.err.Error()))
			run.Misuse = errors.Is(end.err, scope.ErrMisuse) || errors.Is(end.err, provider.ErrNoModel)
		}
		if run.Status.Ended() {
			run.Ended = store.Now()
		}
		if run.Finished() {
			if removed, err = tx.Scrub(&run, secrets); err != nil {
				return err
			}
		}
		for family, entries := range end.saves {
			removed = removed || slices.ContainsFunc(entries, func(e store.Entry) bool { return e.Value == "" })
			if err := tx.SetState(family, entries); err != nil {
				return err
			}
		}
		for _, write := range end.writes {
			if err := write(tx); err != nil {
				return err
			}
		}
		if s.Config.KeepMemory > 0 {
			if err := tx.Remember(run, end.report); err != nil {
				return err
			}
		}
		if err := outbox.ShowMarks(tx, end.saves[store.MarkState]); err != nil {
			return err
		}
		if run.Status == store.Waiting {
			err = tx.Ask(store.Question{ID: end.questionID, RunID: id, Text: end.report.Title})
		}
		ending := outbox.Ending{Report: end.report, QuestionID: end.questionID, RetryIn: retryIn(run, end.err)}
		if err := cmp.Or(err, tx.Audit(id, "aiflow", string(run.Status), run.Error), s.Outbox().Announce(tx, run, ending)); err != nil {
			return err
		}
		if ending.RetryIn == 0 {
			return cmp.Or(tx.UpdateRun(run), s.submitQueued(tx, run, claimed.Owner, end.queued))
		}
		run.Retries++
		run.Status, run.Ended, run.NotBefore = store.Queued, 0, store.At(time.Now().Add(ending.RetryIn))
		return cmp.Or(tx.ForgetFailures(id), tx.Renew(&run))
	})
	if err != nil {
		return run, fmt.Errorf("store the end of run %s: %w", id, err)
	}
	if removed {
		db.EraseRemoved()
	}
	return run, nil
}
