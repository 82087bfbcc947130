package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// SettingsState is the name, which no flow can have, under which the state holds stored settings.
const SettingsState = "/settings"

const (
	changesState = "/changes"
	// KeptChanges is how many of the latest changes can be undone.
	KeptChanges = 50
)

// An Edit sets one key of a flow's state, or removes it if Value is empty.
type Edit struct {
	Flow  string `json:"flow"`
	Key   string `json:"key"`
	Value string `json:"value,omitempty"`
}

// A Change is the record of edits that were made together.
type Change struct {
	ID string `json:"id"`
	// Number orders the changes, since the clocks of two machines may differ.
	Number  int     `json:"number"`
	At      Instant `json:"at"`
	From    string  `json:"from"`
	Summary string  `json:"summary"`
	// Within is the key of a stored setting without which the change has no effect.
	Within string `json:"within,omitempty"`
	// Final says that it cannot be undone, so Before has no values.
	Final bool `json:"final,omitempty"`
	// Before are the edits that undo it.
	Before []Edit `json:"before"`
	// UndoneBy is the id of the request that undid it.
	UndoneBy string `json:"undone_by,omitempty"`
}

// ErrNoUndo is wrapped by the reason why a change cannot be undone.
var ErrNoUndo = errors.New("nothing was undone")

// Changes returns the kept changes, the latest first. It leaves out a record that cannot be read.
func (r Reader) Changes() ([]Change, error) {
	entries, err := r.State(changesState, "")
	var changes []Change
	for _, entry := range entries {
		var c Change
		if json.Unmarshal([]byte(entry.Value), &c) == nil {
			changes = append(changes, c)
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(b.Number, a.Number) })
	return changes, err
}

// Change makes the edits and records them, unless a change of this ID was made before.
func (t *Tx) Change(c Change, edits []Edit) error {
	changes, err := t.Changes()
	if err != nil || slices.ContainsFunc(changes, func(old Change) bool { return old.ID == c.ID }) {
		return err
	}
	if c.At = Now(); len(changes) > 0 {
		c.Number = changes[0].Number + 1
	}
	for _, edit := range edits {
		entries, err := t.State(edit.Flow, edit.Key)
		if err != nil {
			return err
		}
		edit.Value = ""
		if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Key == edit.Key }); i >= 0 && !c.Final {
			edit.Value = entries[i].Value
		}
		c.Before = append(c.Before, edit)
	}
	for _, old := range changes[min(len(changes), KeptChanges-1):] {
		edits = append(slices.Clip(edits), Edit{Flow: changesState, Key: old.ID})
	}
	return t.record(c, edits)
}

// Undo takes back the change of this id, or with no id the latest that stands. It refuses while a
// later change of the same keys stands. The same request may be made again, and then changes nothing.
func (t *Tx) Undo(id, request string) (Change, error) {
	changes, err := t.Changes()
	if err != nil {
		return Change{}, err
	}
	if i := slices.IndexFunc(changes, func(c Change) bool { return c.UndoneBy == request }); i >= 0 {
		return changes[i], nil
	}
	i := slices.IndexFunc(changes, func(c Change) bool { return c.ID == id || id == "" && c.UndoneBy == "" })
	switch {
	case i < 0 && id == "":
		return Change{}, fmt.Errorf("%w: no change is left to undo", ErrNoUndo)
	case i < 0:
		return Change{}, fmt.Errorf("%w: that is none of the last %d changes; `settings` lists the latest", ErrNoUndo, KeptChanges)
	case changes[i].UndoneBy != "":
		return Change{}, fmt.Errorf("%w: “%s” was undone before", ErrNoUndo, changes[i].Summary)
	case changes[i].Final:
		return Change{}, fmt.Errorf("%w: “%s” erased a secret, which cannot be brought back; for an earlier change give its id, which `settings` lists", ErrNoUndo, changes[i].Summary)
	}
	c, touched := changes[i], map[Edit]bool{}
	for _, edit := range c.Before {
		touched[edit.place()] = true
	}
	for _, later := range changes[:i] {
		overlaps := touched[Edit{Flow: SettingsState, Key: later.Within}] || slices.ContainsFunc(later.Before, func(e Edit) bool { return touched[e.place()] })
		if overlaps && later.UndoneBy == "" {
			return Change{}, fmt.Errorf("%w: a later change would be lost, “%s”; undo that first with `undo %s`", ErrNoUndo, later.Summary, later.ID)
		}
	}
	undone := c
	undone.UndoneBy, undone.Before = request, nil
	return c, t.record(undone, c.Before)
}

func (e Edit) place() Edit { return Edit{Flow: e.Flow, Key: e.Key} }

func (t *Tx) record(c Change, edits []Edit) error {
	encoded, err := json.Marshal(c)
	if err != nil {
		return err
	}
	for _, edit := range append(slices.Clip(edits), Edit{changesState, c.ID, string(encoded)}) {
		if err := t.SetState(edit.Flow, []Entry{{Key: edit.Key, Value: edit.Value}}); err != nil {
			return err
		}
	}
	return nil
}
