package flow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// Load returns the entries of the flow's own state whose keys start with
// prefix, by the rest of their keys. It does not see what this run has Saved.
//
// It is a step, unless it is inside one. A run that holds a Lock reads afresh
// when it resumes, because another run may have held the lock in between.
func Load[T any](ctx context.Context, prefix string) (map[string]T, error) {
	run := scope.From(ctx)
	read := func(context.Context) (map[string]T, error) {
		entries, err := run.Store.State(scope.Flow(ctx).Name, prefix)
		if err != nil {
			return nil, fmt.Errorf("load %s: %w", prefix, err)
		}
		values := make(map[string]T, len(entries))
		for _, entry := range entries {
			var value T
			if err := json.Unmarshal([]byte(entry.Value), &value); err != nil {
				return nil, fmt.Errorf("load %s: %w", entry.Key, err)
			}
			values[strings.TrimPrefix(entry.Key, prefix)] = value
		}
		return values, nil
	}
	if scope.InStep(ctx) {
		return read(ctx)
	}
	return scope.Step[string, map[string]T]{
		Name: "load", Input: prefix, Afresh: scope.Flow(ctx).Locked,
		Do: func(ctx context.Context, _ store.StepKey) (map[string]T, error) { return read(ctx) },
	}.Run(ctx)
}

// Save sets a key of the flow's state, in the transaction that stores the
// run's result: a run that fails saves nothing. The key is dropped after keep,
// or never if that is zero.
func Save(ctx context.Context, key string, value any, keep time.Duration) error {
	entry, err := newEntry(key, value, keep)
	if err != nil {
		return err
	}
	return queue(ctx, entry)
}

// Forget removes a key, when and as Save would set it.
func Forget(ctx context.Context, key string) error { return queue(ctx, store.Entry{Key: key}) }

func queue(ctx context.Context, entry store.Entry) error {
	if scope.InStep(ctx) {
		return errors.New("state cannot be saved inside a step, which a resumed run would skip")
	}
	scope.From(ctx).Save(scope.Flow(ctx).Name, entry)
	return nil
}

// SaveNow sets keys at once, and they stay even if the run then fails. It is
// for what the run has observed, such as a feed's health, and works in a Step.
func SaveNow[T any](ctx context.Context, values map[string]T, keep time.Duration) error {
	if scope.From(ctx).Replay != nil {
		return nil
	}
	entries := make([]store.Entry, 0, len(values))
	for key, value := range values {
		entry, err := newEntry(key, value, keep)
		if err != nil {
			return err
		}
		entries = append(entries, entry)
	}
	return scope.From(ctx).Store.Write(func(tx *store.Tx) error { return tx.SetState(scope.Flow(ctx).Name, entries) })
}

// Vote records that the owner did or did not want the delivery.Item with this ID, as
// Save would. `aiflow eval` holds other models and prompts to such labels.
func Vote(ctx context.Context, id string, wanted bool) error {
	return Save(ctx, store.LabelPrefix+id, wanted, 0)
}

func newEntry(key string, value any, keep time.Duration) (store.Entry, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return store.Entry{}, fmt.Errorf("save %s: %w", key, err)
	}
	entry := store.Entry{Key: key, Value: string(encoded)}
	if keep > 0 {
		entry.Expires = store.At(time.Now().Add(keep))
	}
	return entry, nil
}
