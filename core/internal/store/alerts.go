package store

// An Alert is a failure that the owner was told of. It stands until a run of
// its subject succeeds.
type Alert struct {
	// Subject is a schedule's name, or the command that a timer runs.
	Subject string
	// Cause is the same for failures of one kind, and Detail is the latest's text.
	Cause, Detail string
	At            Instant
}

// Alerts returns the alerts that stand, oldest first.
func (r Reader) Alerts() ([]Alert, error) {
	return all(r, func(a *Alert) []any { return []any{&a.Subject, &a.Cause, &a.Detail, &a.At} },
		`SELECT subject, cause, detail, at FROM alerts ORDER BY at`)
}

// Raise stores an alert, and says whether to tell the owner: not if they were
// told of its cause after quietSince.
func (t *Tx) Raise(a Alert, quietSince Instant) (bool, error) {
	return t.changes(`INSERT INTO alerts (subject, cause, detail, at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (subject, cause) DO UPDATE SET detail = $3, at = $4 WHERE alerts.at <= $5`,
		a.Subject, a.Cause, a.Detail, a.At, quietSince)
}

// Rearm lets a subject's next failure be reported, even if its cause is known.
func (t *Tx) Rearm(subject string) error {
	return t.exec(`UPDATE alerts SET at = 0 WHERE subject = $1`, subject)
}

// Resolve ends a subject's alerts, and says whether there were any.
func (t *Tx) Resolve(subject string) (bool, error) {
	return t.changes(`DELETE FROM alerts WHERE subject = $1`, subject)
}
