package flow

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// Step does a piece of work once. A resumed run gets the same value or error
// back from the journal, as long as name and in are the same. Both in and the
// value travel as JSON.
//
// An error keeps its text, whether it is context.DeadlineExceeded, and what its
// Temporary method said: a scheduled run that fails on a temporary error is
// tried again later.
func Step[T any](ctx context.Context, name string, in any, do func(context.Context) (T, error)) (T, error) {
	return scope.Step[any, T]{
		Name:  name,
		Input: in,
		Do:    func(ctx context.Context, _ store.StepKey) (T, error) { return do(ctx) },
	}.Run(ctx)
}

// Effect is a Step that changes something outside aiflow, such as a post or a
// commit. A crash can make it happen twice, so do must first look whether it has
// happened. A replay never calls do: it gets the run's own outcome, or an error.
func Effect[T any](ctx context.Context, name string, in any, do func(context.Context) (T, error)) (T, error) {
	if scope.From(ctx).Replay != nil {
		do = func(context.Context) (none T, _ error) { return none, scope.ErrReplay }
	}
	return Step(ctx, name, in, do)
}

// Each calls do for every input, at most limit at once. A limit of zero is the
// run's --max-parallel. It returns the values of the calls that succeeded and
// the errors of the others, both in the order of the inputs. A panic in do ends
// this run only.
func Each[I, O any](ctx context.Context, name string, limit int, in []I, do func(context.Context, I) (O, error)) ([]O, []error) {
	run := scope.From(ctx)
	if limit <= 0 {
		limit = run.Options.MaxParallel
	}
	values, failures := make([]O, len(in)), make([]error, len(in))
	slots := make(chan struct{}, limit)
	ctx = scope.InParallel(ctx, min(limit, len(in)))
	var group sync.WaitGroup
	for i, input := range in {
		slots <- struct{}{}
		group.Go(func() {
			defer func() { <-slots }()
			defer run.Recover()
			place := fmt.Sprintf("%s-%d", name, i+1)
			failures[i] = fmt.Errorf("%s panicked", place)
			values[i], failures[i] = do(scope.Enter(ctx, place), input)
		})
	}
	group.Wait()

	var succeeded []O
	var failed []error
	for i, err := range failures {
		if err != nil {
			failed = append(failed, err)
		} else {
			succeeded = append(succeeded, values[i])
		}
	}
	return succeeded, failed
}

// Now returns the time in the owner's zone. It is a step, so a resumed run
// sees the same time.
func Now(ctx context.Context) (time.Time, error) {
	now, err := Step(ctx, "clock", nil, func(context.Context) (time.Time, error) { return time.Now(), nil })
	return now.In(scope.From(ctx).Config.Zone), err
}

// Progress tells whoever watches the run what it is doing, in one line. It is
// headed by the flow's name, unless it starts with another in square brackets.
func Progress(ctx context.Context, status string) {
	if !strings.HasPrefix(status, "[") {
		status = "[" + scope.Flow(ctx).Name + "] " + status
	}
	scope.From(ctx).Progress(status)
}

// Scheduled says whether a schedule or a timer started the run.
func Scheduled(ctx context.Context) bool { return scope.From(ctx).Options.Scheduled }

// RunID returns the run's id, for a button that comes back to it. In a replay it is
// that of the run that is replayed.
func RunID(ctx context.Context) string {
	if replay := scope.From(ctx).Replay; replay != nil {
		return replay.Recording.RunID
	}
	return scope.From(ctx).ID
}
