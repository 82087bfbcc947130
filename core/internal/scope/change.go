package scope

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"aiflow/core/delivery"
	"aiflow/core/internal/config"
	"aiflow/core/internal/store"
)

// A Change is a flow.Change with whole keys.
type Change struct {
	store.Change
	// An empty Value removes one of Settings.
	Settings config.Stored
	State    []store.Edit
}

// Changed is the Result of a change, or of undoing one.
type Changed struct {
	ID      string `json:"change"`
	Summary string `json:"summary"`
}

// UndoButton undoes the change of this id.
func UndoButton(id string) delivery.Button {
	return delivery.Button{Label: "Undo", Flow: "undo", Args: []string{id}}
}

// Commit makes the change in a step, which a replay never does.
func (c Change) Commit(ctx context.Context) (delivery.Report, error) {
	run := From(ctx)
	c.Summary = run.Secrets.Mask(c.Summary)
	keys := slices.Sorted(maps.Keys(c.Settings))
	for _, edit := range c.State {
		keys = append(keys, edit.Key)
	}
	digest := sha256.Sum256(fmt.Append(nil, c.Summary, keys))
	id, err := Step[[]byte, string]{Name: "change", Input: digest[:], Do: func(ctx context.Context, step store.StepKey) (string, error) {
		if run.Replay != nil {
			return "", ErrReplay
		}
		// A run that died between the change and its journal comes to the same id, and does not make it twice.
		sum := sha256.Sum256(fmt.Append(nil, run.ID, step))
		c.ID = fmt.Sprintf("%x", sum[:4])
		return c.ID, run.Change(ctx, c)
	}}.Run(ctx)
	if err != nil {
		return delivery.Report{}, err
	}
	r := delivery.Report{Title: c.Summary, Result: Changed{id, c.Summary}}
	if !c.Final {
		r.Buttons = []delivery.Button{UndoButton(id)}
	}
	return r, nil
}

// ForecastAfter is Forecast for these edits on top of the pending ones.
func (r *Run) ForecastAfter(edits config.Stored, schedule string) (string, error) {
	all := config.Stored{}
	maps.Copy(all, r.Pending)
	maps.Copy(all, edits)
	return r.Forecast(all, schedule)
}
