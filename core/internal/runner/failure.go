package runner

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"aiflow/core/internal/history"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// settleFailure prepares a failed run for its next try, and returns its error. The replies
// that no agent could use become failed steps, which a resumed run does again.
func settleFailure(work *scope.Run, failure error, started time.Time) error {
	rejections := work.Rejections(failure)
	if len(rejections) == 0 {
		if !scope.Passing(failure) && onlyRepeated(work, failure, started) {
			return fmt.Errorf("%w; resuming only repeated its stored steps, so start it again, with the button or `aiflow runs restart %s`", failure, work.ID)
		}
		return failure
	}
	return errors.Join(failure, work.Store.Write(func(tx *store.Tx) error {
		for _, rejection := range rejections {
			for _, key := range rejection.Replies {
				if err := tx.FailStep(work.ID, key, work.Secrets.JSON(rejection.Failure())); err != nil {
					return err
				}
			}
		}
		return nil
	}))
}

// onlyRepeated says whether this try came to an earlier try's failure from the journal alone.
func onlyRepeated(work *scope.Run, failure error, started time.Time) bool {
	steps, stepsErr := work.Store.Steps(work.ID)
	events, err := work.Store.Events(work.ID)
	if stepsErr != nil || err != nil || len(steps) == 0 || steps[len(steps)-1].Started >= store.At(started) {
		return false
	}
	// The audit log has only the start of a long error.
	const compared = 200
	start := func(text string) string { return text[:min(len(text), compared)] }
	return slices.ContainsFunc(events, func(e store.Event) bool {
		return e.Action == string(store.Failed) && start(e.Detail) == start(work.Secrets.Mask(failure.Error()))
	})
}

// retryIn returns when to try a scheduled run again that has failed for a passing cause, and else zero.
func retryIn(run store.Run, failure error) time.Duration {
	waits := []time.Duration{5 * time.Minute, 15 * time.Minute, 45 * time.Minute, 135 * time.Minute}
	if run.Status != store.Failed || run.Schedule == "" && run.Origin != store.FromSchedule || history.Options(run).Awaited || run.Retries >= len(waits) || !scope.Passing(failure) {
		return 0
	}
	return waits[run.Retries]
}
