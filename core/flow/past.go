package flow

import (
	"context"
	"encoding/json"
	"fmt"

	"aiflow/core/delivery"
	"aiflow/core/internal/scope"
)

// A Past is a run that came before this one.
type Past struct {
	// Command is the command line that started it.
	Command string
	// Report is empty if the run failed, or is so old that it has been pruned.
	// It has no Result, and its files have only their names.
	Report delivery.Report
}

// PastRun returns another run, by its id or the start of it. It is a step.
func PastRun(ctx context.Context, id string) (Past, error) {
	return Step(ctx, "earlier", id, func(context.Context) (Past, error) {
		run, err := scope.From(ctx).Store.FindRun(id)
		past := Past{Command: run.Command}
		if err == nil && run.Report != "" {
			err = json.Unmarshal([]byte(run.Report), &past.Report)
		}
		return past, err
	})
}

// Recall returns the values of another run's steps of one name, in order, as
// far as its journal still has them. It is a step.
func Recall[T any](ctx context.Context, id, step string) ([]T, error) {
	return Step(ctx, "recall", []string{id, step}, func(context.Context) ([]T, error) {
		outputs, err := outputsOf(scope.From(ctx), id, step)
		values := make([]T, len(outputs))
		for i, output := range outputs {
			if err := json.Unmarshal([]byte(output), &values[i]); err != nil {
				return nil, fmt.Errorf("recall %s: %w", step, err)
			}
		}
		return values, err
	})
}

func outputsOf(run *scope.Run, id, name string) (outputs []string, err error) {
	if run.Replay != nil && run.Replay.Recording.RunID == id {
		for _, step := range run.Replay.Recording.Steps {
			if step.Name == name && !step.ModelCall && step.Output != "" {
				outputs = append(outputs, step.Output)
			}
		}
		return outputs, nil
	}
	other, err := run.Store.FindRun(id)
	if err != nil {
		return nil, err
	}
	return run.Store.Outputs(other.ID, name)
}
