package store

import (
	"fmt"

	"aiflow/core/guard"
)

// Finished says that nothing will run again with the run's arguments and journal.
func (r Run) Finished() bool { return r.Status == Done || r.Instant && r.Status.Ended() }

// Scrub masks what a finished run needed whole in order to resume: its arguments, their
// files and the values of its steps. A model's replies stay, since it has seen no secret.
// It reports whether there was any to mask.
func (t *Tx) Scrub(run *Run, secrets *guard.Masker) (found bool, err error) {
	_, found, err = t.rewrite(column{"steps", "seq", "run_id", "output", `run_id = $2 AND NOT model_call AND NOT kept`}, 0, -1,
		func(_, output string) string { return secrets.JSON(output) }, run.ID)
	if err != nil {
		return false, err
	}
	if masked := secrets.Arguments(run.Inputs); masked != run.Inputs {
		run.Inputs, found = masked, true
		if err := t.exec(`UPDATE runs SET inputs = $2 WHERE id = $1`, run.ID, masked); err != nil {
			return false, err
		}
	}
	inFiles, err := t.scrubFiles(run.ID, secrets.File)
	return found || inFiles, err
}

func (t *Tx) scrubFiles(run string, mask func([]byte) []byte) (found bool, err error) {
	files, err := t.Files(run)
	for name, data := range files {
		if masked := mask(data); string(masked) != string(data) && err == nil {
			found, err = true, t.exec(`UPDATE run_files SET data = $3 WHERE run_id = $1 AND name = $2`, run, name, masked)
		}
	}
	return found, err
}

// A column names some texts, in a table whose key is a number. run is the column with the run's
// id. The arguments of where start at $2.
type column struct{ table, key, run, name, where string }

// rewrite passes the texts whose keys are past after through mask, a few at a time, since one
// may be large. It stops after about limit of them, unless that is negative, and returns the
// last key, which is after once none is left.
func (t *Tx) rewrite(c column, after int64, limit int, mask func(run, text string) string, args ...any) (last int64, found bool, err error) {
	type row struct {
		key       int64
		run, text string
	}
	const atOnce = 16
	for read := 0; limit < 0 || read < limit; read += atOnce {
		rows, err := all(t.Reader, func(r *row) []any { return []any{&r.key, &r.run, &r.text} },
			fmt.Sprintf(`SELECT %[2]s, %[3]s, %[4]s FROM %[1]s WHERE %[2]s > $1 AND %[4]s <> '' AND %[5]s ORDER BY %[2]s LIMIT %[6]d`, c.table, c.key, c.run, c.name, c.where, atOnce),
			append([]any{after}, args...)...)
		for _, r := range rows {
			if masked := mask(r.run, r.text); masked != r.text && err == nil {
				found, err = true, t.exec(fmt.Sprintf(`UPDATE %s SET %s = $2 WHERE %s = $1`, c.table, c.name, c.key), r.key, masked)
			}
			after = r.key
		}
		if err != nil || len(rows) < atOnce {
			return after, found, err
		}
	}
	return after, found, nil
}

// EraseRemoved empties SQLite's log of writes, which still holds what has just been masked or
// deleted. If another process is in the way, later writes overwrite the log.
func (s *Store) EraseRemoved() {
	if !s.Shared() {
		s.writing.Lock()
		defer s.writing.Unlock()
		_, _ = s.db.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`)
	}
}
