package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"aiflow/core/flow"
	"aiflow/core/guard"
	"aiflow/core/internal/command"
	"aiflow/core/internal/history"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const (
	lookTimeout = 10 * time.Minute
	// patience is how many looks in a row may fail for a temporary cause before the owner hears of it.
	patience = 5
)

// A Watcher runs one command of that role, time after time.
type Watcher struct {
	Runner  *Runner
	Command *command.Command

	failures int
}

// Watching says whether any watcher has something to look at.
func (r *Runner) Watching(ctx context.Context) (watching bool) {
	for _, cmd := range r.Catalog {
		if job, ok := cmd.New().(interface{ Watching(context.Context) bool }); ok && cmd.Role == flow.Watcher {
			_ = r.chore(ctx, cmd, func(ctx context.Context) error { // which fails only with ctx
				watching = watching || job.Watching(ctx)
				return nil
			})
		}
	}
	return watching
}

// Every is how long to wait between two looks, under the present config.
func (w *Watcher) Every() time.Duration {
	job, _ := w.Command.Configured(w.Runner.Services().Config) // Look reports a bad config
	if timed, ok := job.(interface{ Every() time.Duration }); ok {
		return max(timed.Every(), 100*time.Millisecond)
	}
	return time.Minute
}

// Look runs the command once, unless another machine is doing so. Its error is the store's.
func (w *Watcher) Look(ctx context.Context) error {
	r, s := w.Runner, w.Runner.Services()
	unlock, err := r.Store.TryLock("watcher-" + w.Command.Name)
	if unlock == nil {
		return err
	}
	defer unlock()
	in, err := w.Command.ParseFrom(s.Config, nil, command.Caller{Remote: true})
	if err != nil {
		return w.commit(s, outcome{err: err})
	}
	limited, cancel := context.WithTimeoutCause(ctx, lookTimeout, scope.OutOfTime(lookTimeout))
	defer cancel()
	in.Options.Scheduled, in.Options.Remote = true, true
	others := &commands{Runner: r, watching: true}
	report, work, err := r.performUnrecorded(limited, in, "", others)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	saves, _, _ := work.Leftovers()
	report, guardErr := history.Guard(work.Secrets, report)
	return w.commit(s, outcome{err: errors.Join(err, guardErr), report: report, saves: saves, queued: others.queued})
}

func (w *Watcher) commit(s *Services, end outcome) error {
	name, cause := w.Command.Name, ""
	var passing interface{ Temporary() bool }
	if w.failures++; end.err == nil {
		w.failures = 0
	} else if w.failures >= patience || !errors.As(end.err, &passing) || !passing.Temporary() {
		cause = guard.Clean(s.Config.Mask(end.err.Error()))
	}
	alerts, err := w.Runner.Store.Alerts()
	recovered := end.err == nil && slices.ContainsFunc(alerts, func(a store.Alert) bool { return a.Subject == name })
	news := !end.report.Quiet && end.report.Title != ""
	if err != nil || len(end.saves)+len(end.queued) == 0 && cause == "" && !recovered && !news {
		return err
	}
	return w.Runner.Store.Write(func(tx *store.Tx) (err error) {
		for family, entries := range end.saves {
			err = errors.Join(err, tx.SetState(family, entries))
		}
		for _, in := range end.queued {
			_, failure := s.Submit(tx, Request{Invocation: in, Origin: store.FromSchedule, Actor: name})
			err = errors.Join(err, failure)
		}
		if news {
			err = errors.Join(err, s.Outbox().Tell(tx, end.report))
		}
		if cause != "" || recovered {
			err = errors.Join(err, s.Outbox().WatcherState(tx, name, w.Command.Help, cause))
		}
		return err
	})
}
