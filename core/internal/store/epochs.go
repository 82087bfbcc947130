package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
)

// ErrStale refuses a write by an owner from whom the run has been taken.
var ErrStale = errors.New("the run was taken over while this process was frozen or cut off")

type fence struct {
	run   string
	epoch int64
}

// For returns the Store for a run's owner. Once the run's epoch has moved on, each
// write through it fails with ErrStale.
func (s *Store) For(run Run) *Store {
	return &Store{Reader: s.Reader, database: s.database, fence: &fence{run.ID, run.Epoch}}
}

// check returns who wants the run to stop, or ErrStale. A nil fence lets every write pass.
func (f *fence) check(r Reader) (cancelledBy string, err error) {
	if f == nil {
		return "", nil
	}
	cancelledBy, err = one(r, whole[string], `SELECT cancelled_by FROM runs WHERE id = $1 AND epoch = $2`, f.run, f.epoch)
	if errors.Is(err, ErrNotFound) {
		err = ErrStale
	}
	return cancelledBy, err
}

// CancelledBy asks a Store from For who wants its run to stop, if anybody. It too
// fails with ErrStale.
func (s *Store) CancelledBy() (string, error) { return s.fence.check(s.Reader) }

// Renew is UpdateRun in a new epoch: no earlier owner can write for the run any
// more, and if it is active, it has a new job.
func (t *Tx) Renew(r *Run) error {
	r.Epoch, r.EpochMS = r.Epoch+1, 0
	return cmp.Or(t.dropJob(r.ID), t.UpdateRun(*r), t.addJob(*r))
}

// Jobs carries runs to other machines. Its methods take part in the transaction
// that changes the run, so an active run always has a job for its epoch.
type Jobs interface {
	Add(ctx context.Context, tx *sql.Tx, run Run) (id int64, err error)
	// Drop may leave a job that is at work, which then ends by itself.
	Drop(ctx context.Context, tx *sql.Tx, id int64) error
}

// UseJobs is for a Shared store, and must be called before any run is written.
func (s *Store) UseJobs(jobs Jobs) { s.jobs = jobs }

func (t *Tx) addJob(r Run) error {
	if t.jobs == nil || !r.Status.Active() || t.failure != nil {
		return t.failure
	}
	id, err := t.jobs.Add(t.within, t.tx.(*sql.Tx), r)
	t.failure = err
	return t.exec(`UPDATE runs SET job_id = $2 WHERE id = $1`, r.ID, id)
}

func (t *Tx) dropJob(run string) error {
	if t.jobs == nil || t.failure != nil {
		return t.failure
	}
	id, err := one(t.Reader, whole[int64], `SELECT job_id FROM runs WHERE id = $1`, run)
	if err != nil || id == 0 {
		return err
	}
	t.failure = t.jobs.Drop(t.within, t.tx.(*sql.Tx), id)
	return t.exec(`UPDATE runs SET job_id = 0 WHERE id = $1`, run)
}
