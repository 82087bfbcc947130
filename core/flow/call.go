package flow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"aiflow/core/internal/scope"
)

// Call does another command's work as part of this run, and returns its Result, which
// travels as JSON. The arguments are written as in the shell, and have the rights of whoever
// started the run: in one from chat or HTTP they can name nothing on the host.
//
// The command has its own state, settings and prompts. It shares this run's journal, budget
// and slot, and delivers nothing. Its Policy and flags can lower the caps and the time for
// its own part, and never raise them. Its Lock is held until this run stops, and keeps out
// other runs only: two calls in one run do not see what the other has Saved.
func Call[T any](ctx context.Context, name string, args ...string) (T, error) {
	var result T
	report, err := scope.From(ctx).Commands.Call(ctx, name, args)
	if err != nil {
		return result, err
	}
	encoded, err := json.Marshal(report.Result)
	if err == nil {
		err = json.Unmarshal(encoded, &result)
	}
	if err != nil {
		return result, fmt.Errorf("read the result of %s: %w", name, err)
	}
	return result, nil
}

// Queue starts a command as a run of its own, with its own caps, that reports to this run's
// chat. Its arguments are checked at once, as in Call. It is queued as Save writes: in the
// transaction that stores this run's result, so once, and not at all if this run fails.
func Queue(ctx context.Context, name string, args ...string) error {
	if scope.InStep(ctx) {
		return errors.New("a run cannot be queued inside a step, which a resumed run would skip")
	}
	return scope.From(ctx).Commands.Queue(ctx, name, args)
}

// A Command describes one that Call and Queue take.
type Command = scope.Command

// Commands lists those that whoever started the run may use, except hidden ones.
func Commands(ctx context.Context) []Command { return scope.From(ctx).Commands.List(ctx) }

// Destinations lists the names that --to takes.
func Destinations(ctx context.Context) []string { return scope.From(ctx).Config.Destinations.Names() }

// WithShellRights returns a context in which Call and Queue may name things on the host, whoever
// started the run. Use it only for arguments that the flow's own code has made. The flow that
// is called or queued does not inherit the rights.
func WithShellRights(ctx context.Context) context.Context {
	run := *scope.From(ctx)
	run.ShellRights = true
	return scope.Replace(ctx, &run)
}
