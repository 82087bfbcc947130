package store

import "aiflow/core/text/snip"

// An Event is a line of the audit log, which is never changed or pruned.
type Event struct {
	At                           Instant
	RunID, Actor, Action, Detail string
}

// Audit records who did what. A long detail is cut, since it stays for ever.
func (t *Tx) Audit(run, actor, action, detail string) error {
	return t.exec(`INSERT INTO audit (at, run_id, actor, action, detail) VALUES ($1, $2, $3, $4, $5)`,
		Now(), run, actor, action, snip.Start(detail, 500))
}

// Events returns a run's part of the audit log, in order.
func (r Reader) Events(run string) ([]Event, error) {
	return all(r, func(e *Event) []any { return []any{&e.At, &e.RunID, &e.Actor, &e.Action, &e.Detail} },
		`SELECT at, run_id, actor, action, detail FROM audit WHERE run_id = $1 ORDER BY id`, run)
}
