package store

import "cmp"

// Receive records a bot's event, and says whether it is new.
func (t *Tx) Receive(account, event string) (bool, error) {
	return t.changes(`INSERT INTO received (account, event_id, received_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, account, event, Now())
}

// A Button is what a key under a message starts.
type Button struct {
	// Data is what the channel sends back when the key is pressed.
	Data string
	Flow string
	// Args is a JSON list.
	Args string
}

// AddButton stores a button, or renews it.
func (t *Tx) AddButton(b Button) error {
	return t.exec(`INSERT INTO buttons (data, flow, args, created_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (data) DO UPDATE SET created_at = $4`, b.Data, b.Flow, b.Args, Now())
}

// Button returns a stored button, or ErrNotFound.
func (r Reader) Button(data string) (Button, error) {
	return one(r, func(b *Button) []any { return []any{&b.Data, &b.Flow, &b.Args} },
		`SELECT data, flow, args FROM buttons WHERE data = $1`, data)
}

// A Fault is something that is wrong in the daemon.
type Fault struct {
	Part, Detail string
	At           Instant
}

// SetFault records what is wrong with a part of the daemon. An empty detail
// says that it works again.
func (t *Tx) SetFault(part, detail string) error {
	err := t.exec(`DELETE FROM faults WHERE part = $1`, part)
	if detail == "" {
		return err
	}
	return cmp.Or(err, t.exec(`INSERT INTO faults (part, detail, at) VALUES ($1, $2, $3)`, part, detail, Now()))
}

// Faults returns what is wrong in the daemon.
func (r Reader) Faults() ([]Fault, error) {
	return all(r, func(f *Fault) []any { return []any{&f.Part, &f.Detail, &f.At} }, `SELECT part, detail, at FROM faults ORDER BY part`)
}

// ClearFaults forgets what an earlier daemon found wrong.
func (t *Tx) ClearFaults() error { return t.exec(`DELETE FROM faults`) }
