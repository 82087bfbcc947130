package store

// LabelPrefix starts the keys under which any flow keeps the owner's labels.
const LabelPrefix = "aiflow/label/"

// An Entry is one key of a flow's state.
type Entry struct {
	Key string
	// Value is JSON. Writing an empty one removes the key.
	Value   string
	Expires Instant
}

// State returns a flow's live entries whose keys start with prefix.
func (r Reader) State(flow, prefix string) ([]Entry, error) {
	return all(r, func(e *Entry) []any { return []any{&e.Key, &e.Value, &e.Expires} },
		`SELECT key, value, expires_at FROM state
		WHERE flow = $1 AND key >= $2 AND key < $3 AND (expires_at = 0 OR expires_at > $4)`,
		flow, prefix, prefix+"\U0010FFFF", Now())
}

// SetState writes entries in order.
func (t *Tx) SetState(flow string, entries []Entry) (err error) {
	for _, e := range entries {
		if e.Value == "" {
			err = t.exec(`DELETE FROM state WHERE flow = $1 AND key = $2`, flow, e.Key)
		} else {
			err = t.exec(`INSERT INTO state (flow, key, value, expires_at) VALUES ($1, $2, $3, $4)
				ON CONFLICT (flow, key) DO UPDATE SET value = $3, expires_at = $4`, flow, e.Key, e.Value, e.Expires)
		}
	}
	return err // once a write has failed, so has the last
}
