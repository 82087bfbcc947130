package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/core/internal/config"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// Use makes later runs work with these services, and the stored settings on top of them.
func (r *Runner) Use(s *Services) {
	r.settingsMu.Lock()
	defer r.settingsMu.Unlock()
	r.base = s
	r.services.Store(r.steered(s, r.stored))
}

// Base returns the services as the config alone has them.
func (r *Runner) Base() *Services {
	r.settingsMu.Lock()
	defer r.settingsMu.Unlock()
	return r.base
}

// Steered returns what Services would after Use, with these edits to the stored settings.
func (r *Runner) Steered(base *Services, edits config.Stored) *Services {
	r.settingsMu.Lock()
	stored := r.stored.With(edits)
	r.settingsMu.Unlock()
	return r.steered(base, stored)
}

func (r *Runner) steered(base *Services, stored config.Stored) *Services {
	if len(stored) == 0 {
		return base
	}
	return r.Steer(base, stored)
}

// Refresh takes up the settings that any process has stored. Do not call it within a transaction.
func (r *Runner) Refresh() error {
	if r.Steer == nil {
		return nil
	}
	// Held over the read, so that an older one cannot replace a newer.
	r.refreshMu.Lock()
	defer r.refreshMu.Unlock()
	entries, err := r.Store.State(store.SettingsState, "")
	if err != nil {
		return fmt.Errorf("read the stored settings: %w", err)
	}
	stored := config.Stored{}
	for _, entry := range entries {
		stored[entry.Key] = decodeStored(entry.Value)
	}
	r.settingsMu.Lock()
	defer r.settingsMu.Unlock()
	if !maps.Equal(stored, r.stored) {
		r.stored = stored
		r.services.Store(r.steered(r.base, stored))
	}
	return nil
}

// decodeStored returns zero for what cannot be read, which Steer reports.
func decodeStored(text string) (value config.StoredValue) {
	if json.Unmarshal([]byte(text), &value) != nil {
		return config.StoredValue{}
	}
	return value
}

// breaksSchedules refuses a change after which the daemon would not start.
func (r *Runner) breaksSchedules(next *Services) error {
	now := r.Services()
	if next == r.Base() && now != next { // Steered has not looked at the schedules
		next = r.Steer(next, nil)
	}
	if next.ScheduleFault != nil && now.ScheduleFault == nil {
		return scope.Misuse{Err: fmt.Errorf("nothing was changed, since the config needs it: %w", next.ScheduleFault)}
	}
	return nil
}

// Undo takes back a change, as store.Tx.Undo does, for the run of ctx.
func (r *Runner) Undo(ctx context.Context, id string) (undone scope.Changed, err error) {
	work := scope.From(ctx)
	err = work.Store.Write(func(tx *store.Tx) error {
		c, err := tx.Undo(id, work.ID+"/"+scope.Path(ctx))
		if err != nil {
			return err
		}
		restored := config.Stored{}
		for _, edit := range c.Before {
			if edit.Flow == store.SettingsState {
				restored[edit.Key] = decodeStored(edit.Value)
			}
		}
		undone = scope.Changed{ID: c.ID, Summary: c.Summary}
		return cmp.Or(r.breaksSchedules(r.Steered(r.Base(), restored)), tx.Audit(work.ID, "aiflow", "undid", c.Summary))
	})
	if err != nil {
		return undone, err
	}
	work.Store.EraseRemoved() // it may have been a private feed
	return undone, r.Refresh()
}

// change stores a run's change, unless one of its values would then be ignored.
func (r *Runner) change(ctx context.Context, origin store.Origin, c scope.Change) error {
	work := scope.From(ctx)
	if work.Unrecorded {
		return errors.New("only a run can make a change")
	}
	places := map[store.Origin]string{store.FromShell: "shell", store.FromHTTP: "dashboard", store.FromSchedule: "schedule"}
	c.From = cmp.Or(places[origin], "chat")
	edits, keys := slices.Clone(c.State), slices.Sorted(maps.Keys(c.Settings))
	for _, key := range keys {
		value, edit := c.Settings[key], store.Edit{Flow: store.SettingsState, Key: key}
		if work.Secrets.Mask(value.Value) != value.Value || strings.Contains(value.Value, guard.OwnMark) {
			return scope.Misuse{Err: errors.New("that looks like a secret, and a setting cannot hold one: keys belong in .env on the server")}
		}
		if value.Value != "" {
			value.From, value.Remote = c.From, work.Options.Remote
			encoded, _ := json.Marshal(value) // strings and a bool always encode
			c.Settings[key], edit.Value = value, string(encoded)
		}
		edits = append(edits, edit)
	}
	next := r.Steered(r.Base(), c.Settings)
	for _, key := range keys {
		if fault, ok := next.Config.Ignored[key]; ok {
			return scope.Misuse{Err: errors.New(fault.Cause)}
		}
	}
	if err := r.breaksSchedules(next); err != nil {
		return err
	}
	err := work.Store.Write(func(tx *store.Tx) error {
		return cmp.Or(tx.Change(c.Change, edits), tx.Audit(work.ID, c.From, "changed", c.Summary))
	})
	if err == nil && c.Final {
		work.Store.EraseRemoved()
	}
	return cmp.Or(err, r.Refresh())
}
