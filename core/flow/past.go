package flow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// A Past is a run that came before this one.
type Past struct {
	// ID is whole, and Flow is the command's name.
	ID, Flow string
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
		past := Past{ID: run.ID, Flow: run.Flow, Command: run.Command}
		if err == nil && run.Report != "" {
			err = json.Unmarshal([]byte(run.Report), &past.Report)
		}
		return past, err
	})
}

// PastResult returns the Result of another run, or the zero T if it has none of that shape. It is a step.
func PastResult[T any](ctx context.Context, id string) (T, error) {
	return Step(ctx, "earlier result", id, func(context.Context) (T, error) {
		var result, none T
		run, err := scope.From(ctx).Store.FindRun(id)
		if json.Unmarshal([]byte(run.Result), &result) != nil {
			return none, err
		}
		return result, err
	})
}

// A Recent is a run that was done a short while ago.
type Recent struct {
	ID, Flow string
	Ended    time.Time
}

// RecentRuns returns those of the last 30 runs that are done and report to this run's chat, newest
// first, without instant ones. It is a step.
func RecentRuns(ctx context.Context) ([]Recent, error) {
	return Step(ctx, "recent runs", nil, func(context.Context) (recent []Recent, _ error) {
		db := scope.From(ctx).Store
		own, ownErr := db.Run(scope.From(ctx).ID)
		runs, err := db.Runs(30, false)
		for _, run := range runs {
			if run.Status == store.Done && run.Chat.Chat() == own.Chat.Chat() && run.Chat.Thread == own.Chat.Thread {
				recent = append(recent, Recent{run.ID, run.Flow, run.Ended.Time()})
			}
		}
		return recent, errors.Join(ownErr, err)
	})
}

// Recall returns the values of another run's steps of one name, in order, as
// far as its journal still has them. Once that run is done, the secrets in them are
// masked, unless they are from Keep. It is a step.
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

// Keep is a step whose value later runs Recall exactly, such as a folder's name or a command. It is
// not masked when the run is done, so a secret in it stays until the run's history is pruned.
func Keep[T any](ctx context.Context, name string, in any, value T) (T, error) {
	return scope.Step[any, T]{Name: name, Input: in, Kept: true, Do: func(context.Context, store.StepKey) (T, error) { return value, nil }}.Run(ctx)
}

// RecallFile returns a file of another run's report, or nil if that has none by the name. It is a step.
func RecallFile(ctx context.Context, id, name string) ([]byte, error) {
	// As quoted text, so that the journal can find the secrets in it, and keeps every byte.
	quoted, err := Step(ctx, "recall file", []string{id, name}, func(context.Context) (string, error) {
		db := scope.From(ctx).Store
		other, err := db.FindRun(id)
		if err != nil {
			return "", err
		}
		data, err := db.Output(other.ID, name)
		if errors.Is(err, store.ErrNotFound) {
			return "", nil
		}
		return strconv.Quote(string(data)), err
	})
	if quoted == "" {
		return nil, err
	}
	text, err := strconv.Unquote(quoted)
	return []byte(text), err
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
