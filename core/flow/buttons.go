package flow

import (
	"context"
	"errors"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// A mark lasts as long as a button works.
const keepMarks = 366 * 24 * time.Hour

// ChooseButton marks a button as the owner's choice, and takes that mark from the others.
// Like RemoveButtons, it acts on every button with the same Flow and Args, in chat and on
// the dashboard, and takes effect when Save would.
func ChooseButton(ctx context.Context, chosen delivery.Button, others ...delivery.Button) error {
	return errors.Join(mark(ctx, store.Mark{}, others...), mark(ctx, store.Mark{Chosen: true}, chosen))
}

// RemoveButtons takes buttons away, and has their report show the outcome, which is Markdown.
// A screen that is out of date can still press one, so its job must check for itself.
func RemoveButtons(ctx context.Context, outcome string, buttons ...delivery.Button) error {
	return mark(ctx, store.Mark{Removed: true, Outcome: Mask(ctx, outcome)}, buttons...)
}

func mark(ctx context.Context, m store.Mark, buttons ...delivery.Button) error {
	if scope.InStep(ctx) {
		return errors.New("a button cannot be changed inside a step, which a resumed run would skip")
	}
	for _, button := range buttons {
		entry, err := newEntry(store.NewButton(button.Flow, button.Args).Data, m, keepMarks)
		if err != nil {
			return err
		}
		scope.From(ctx).Save(store.MarkState, entry)
	}
	return nil
}
