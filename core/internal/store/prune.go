package store

import (
	"cmp"
	"os"
	"slices"
	"time"
)

// Unpruned returns the id, flow and status of each run that has its journal, oldest first, except instant ones.
func (r Reader) Unpruned() ([]Run, error) {
	return all(r, func(run *Run) []any { return []any{&run.ID, &run.Flow, &run.Status} },
		`SELECT id, flow, status FROM runs WHERE NOT pruned AND ended_at >= 0 AND NOT instant ORDER BY seq + 0`) // by the index of unpruned runs
}

// Prune removes the bulk of runs that ended before a time: the bodies of their journal,
// their reports and their folders. Their rows, costs and audit log stay, and so do
// the retained runs, eval cases and whatever has not been sent.
func (s *Store) Prune(ended time.Time, retained []string) error {
	before := At(ended)
	due, err := all(s.Reader, whole[string], `SELECT id FROM runs WHERE NOT pruned AND ended_at > 0 AND ended_at < $1
		AND id NOT IN (SELECT run_id FROM cases) ORDER BY ended_at`, before)
	if err != nil {
		return err
	}
	due = slices.DeleteFunc(due, func(id string) bool { return slices.Contains(retained, id) })
	// In batches, so that no other writer waits long.
	for ids := range slices.Chunk(due, 100) {
		if err := s.Write(func(tx *Tx) error { return s.pruneRuns(tx, ids) }); err != nil {
			return err
		}
	}

	// A bot repeats an event for a day at most. Old messages stay on the
	// owner's phone, so their buttons work for a year.
	week, year := At(time.Now().AddDate(0, 0, -7)), At(time.Now().AddDate(-1, 0, 0))
	err = s.Write(func(tx *Tx) error {
		return cmp.Or(
			tx.exec(`DELETE FROM state WHERE expires_at > 0 AND expires_at <= $1`, Now()),
			tx.exec(`DELETE FROM received WHERE received_at < $1`, week),
			tx.exec(`DELETE FROM requests WHERE at < $1`, week),
			tx.exec(`DELETE FROM alerts WHERE at < $1`, At(time.Now().AddDate(0, -2, 0))),
			tx.exec(`DELETE FROM buttons WHERE created_at < $1`, year),
			tx.exec(`DELETE FROM firings WHERE due_at < $1`, year),
			tx.exec(`DELETE FROM outbox WHERE status = 'sent' AND created_at < $1`, year),
		)
	})
	return cmp.Or(err, s.engine.tidy(s, before))
}

func (s *Store) pruneRuns(tx *Tx, ids []string) error {
	for _, id := range ids {
		ended, err := tx.changes(`UPDATE runs SET pruned = TRUE, inputs = '', report = '', result = ''
			WHERE id = $1 AND ended_at > 0 AND id NOT IN (SELECT run_id FROM cases)`, id)
		if err == nil && ended {
			err = cmp.Or(
				tx.exec(`UPDATE steps SET input = '', output = '' WHERE run_id = $1`, id),
				tx.exec(`DELETE FROM run_files WHERE run_id = $1`, id),
				tx.exec(`DELETE FROM outputs WHERE run_id = $1`, id),
				tx.exec(`DELETE FROM progress WHERE run_id = $1`, id),
				os.RemoveAll(s.RunDir(id)),
			)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
