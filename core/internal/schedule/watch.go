package schedule

import (
	"errors"
	"fmt"
	"time"

	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

// An observation is since when this process has seen a run not end.
type observation struct {
	run      string
	since    time.Time
	reported bool
}

// watch looks for the two ways in which a job can stall without any failure.
func (s *Scheduler) watch(job store.Schedule) error {
	db := s.Runner.Store
	if time.Until(job.ServedTo.Time()) > time.Minute {
		// The clock was ahead. Instants that were served then are still not served twice.
		return db.Write(func(tx *store.Tx) error {
			job, err := tx.Schedule(job.Name)
			job.ServedTo = store.Now()
			if err != nil {
				return err
			}
			return tx.PutSchedule(job)
		})
	}

	run, err := db.UnfinishedOf(job.Name)
	if errors.Is(err, store.ErrNotFound) || run.Status == store.Waiting || run.NotBefore > store.Now() {
		delete(s.unended, job.Name)
		return nil
	} else if err != nil {
		return err
	}
	seen := s.unended[job.Name]
	if seen.run != run.ID {
		seen = observation{run: run.ID, since: time.Now()}
	}
	// It may rightly wait out one other run, and then take its own time.
	if !seen.reported && time.Since(seen.since) > 2*history.Options(run).Timeout {
		err = db.Write(func(tx *store.Tx) error {
			return s.alert(tx, job, fmt.Sprintf("its run %s has been %s for %s: other runs hold its slot or its lock, "+
				"perhaps in a process that is suspended; `aiflow runs` and /status in chat list them",
				run.ID, history.StateOf(tx.Reader, run), history.Duration(time.Since(seen.since))))
		})
		seen.reported = err == nil
	}
	s.unended[job.Name] = seen
	return err
}
