package runner

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/mcp"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

const (
	maxDeaths = 3
	// Grace is how long calls in flight may take to finish at shutdown.
	Grace = 20 * time.Second
	// Another process asks for a run to stop through the database.
	cancelPoll = 250 * time.Millisecond
)

var (
	// ErrShutdown as the cause of Execute's context queues the run again for
	// the next process. Any other end of that context cancels the run.
	ErrShutdown = errors.New(store.CallShutDown)

	errCancelled = errors.New(store.CallCancelled)
	errSnoozed   = errors.New("the run's turn is over")
)

// Execute claims a run and works on it until it ends, waits or is shut down.
// It returns the run as it then stands, and an error only if that could not be
// stored: the run can then be claimed again.
func (r *Runner) Execute(ctx context.Context, id string, watch func(Progress)) (store.Run, error) {
	run, err := r.claim(ctx, id, watch)
	if err != nil || run.Status != store.Running {
		return run, err
	}
	return r.work(ctx, run, 0, watch)
}

// work takes a claimed run on. Unless slice is zero, it queues the run again at the
// first gap between steps after that long.
func (r *Runner) work(ctx context.Context, run store.Run, slice time.Duration, watch func(Progress)) (ended store.Run, err error) {
	if err := r.Store.For(run).SettleOrphans(run.ID); err != nil {
		return run, err
	}
	settled, err := r.Store.Run(run.ID)
	if err != nil {
		return run, err
	}
	if err := r.Refresh(); err != nil {
		return run, err
	}
	run.Usage = settled.Usage
	services := r.Services()
	root, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	root, span := r.Traces.Run(root, services.Config, run, func() bool { return r.stoppedBefore(run.ID) })
	defer func() { span.EndRun(ended, err) }()

	if run.Deaths >= maxDeaths {
		return r.finish(services, run, outcome{status: store.Failed, err: fmt.Errorf(
			"aiflow died %d times at the same point of this run, so it is not resumed again; "+
				"it may need more memory than the server has, and the system's log may say so", maxDeaths)})
	}
	others := &commands{Runner: r, run: run, locks: map[string]func(){}}
	defer others.release()
	work, job, err := r.prepare(root, stop, services, run, r.publishing(run, watch))
	if err != nil {
		return r.finish(services, run, outcome{status: store.Failed, err: err})
	}
	go r.supervise(ctx, root, work)

	if work.Commands = others; run.Lock != "" {
		if err := others.hold(scope.With(root, work), work.Started.Name, run.Lock); err != nil {
			return r.finish(services, run, conclude(root, work, delivery.Report{}, err))
		}
	}
	started, left := time.Now(), work.Options.Timeout-time.Duration(run.EpochMS)*time.Millisecond
	work.Deadline = started.Add(left)
	defer time.AfterFunc(left, func() { stop(scope.OutOfTime(work.Options.Timeout)) }).Stop()
	if slice > 0 {
		defer time.AfterFunc(slice, func() { work.Journal.DrainAfterStep(errSnoozed) }).Stop()
	}

	report, err := perform(scope.With(root, work), work, job)
	err = noteGuesses(root, services, work, err)
	end := conclude(root, work, report, err)
	end.elapsed, end.queued = time.Since(started), others.queued
	if end.status == store.Failed && root.Err() == nil {
		end.err = settleFailure(work, end.err, started)
	}
	return r.finish(services, run, end)
}

// stoppedBefore says whether an earlier try came as far as finish.
func (r *Runner) stoppedBefore(id string) bool {
	events, _ := r.Store.Events(id) // a store that cannot be read ends the run by itself
	stops := []store.Status{store.Queued, store.Waiting, store.Failed, store.Cancelled}
	return slices.ContainsFunc(events, func(e store.Event) bool { return e.Actor == "aiflow" && slices.Contains(stops, store.Status(e.Action)) })
}

func perform(ctx context.Context, work *scope.Run, job flow.Job) (delivery.Report, error) {
	defer work.MCP.Close()
	defer work.Recover()
	return job.Run(ctx)
}

func (r *Runner) prepare(root context.Context, stop context.CancelCauseFunc, s *Services, run store.Run, watch func(Progress)) (*scope.Run, flow.Job, error) {
	cmd := r.Catalog.Named(run.Flow)
	if cmd == nil {
		return nil, nil, fmt.Errorf("this aiflow has no flow %q", run.Flow)
	}
	files, err := r.Store.Files(run.ID)
	if err != nil {
		return nil, nil, err
	}
	job, err := cmd.Restore(s.Config, run.Inputs, files)
	if err != nil {
		return nil, nil, err
	}
	var options scope.Options
	if err := json.Unmarshal([]byte(run.Options), &options); err != nil {
		return nil, nil, fmt.Errorf("read the run's options: %w", err)
	}
	finished, err := r.Store.Steps(run.ID)
	if err != nil {
		return nil, nil, err
	}
	if run.CancelledBy != "" {
		stop(errCancelled)
	}
	return r.newScope(s, r.Store.For(run), cmd, run, options, scope.NewJournal(root, stop, finished), watch), job, nil
}

func (r *Runner) newScope(s *Services, db *store.Store, cmd *command.Command, run store.Run, options scope.Options, journal *scope.Journal, watch func(Progress)) *scope.Run {
	cfg := s.Config
	secrets := cfg.Secrets().ForRun(run.ID)
	budget := &guardrails.Budget{
		Store: db, Zone: cfg.Zone, Mask: secrets.Mask, Abort: journal.Abort,
		RunID: run.ID, Flow: run.Flow, Owner: run.Owner, Scheduled: options.Scheduled,
		Caps: guardrails.SharedCaps(cfg.Limits),
	}
	budget.Caps.Run = store.Amount{Tokens: options.TokenBudget, Cost: store.Dollars(options.MaxCost)}
	budget.Caps.Default.Run = options.DefaultTokens
	budget.Resume(run.Usage)
	return &scope.Run{
		ID: run.ID, Started: scope.Family{Name: cmd.Family, Prompts: cmd.Prompts, Locked: run.Lock != ""}, Options: options, Collected: new(scope.Collected),
		Secrets: secrets, Config: cfg, Store: db, Journal: journal, Budget: budget, Models: s.Models, Web: s.Web, Log: r.Log,
		MCP:      &mcp.Sessions{Config: cfg},
		Forecast: r.Forecast,
		Change:   func(ctx context.Context, c scope.Change) error { return r.change(ctx, run.Origin, c) },
		Progress: func(line string) { watch(Progress{Line: secrets.Mask(line), Spent: budget.Spent()}) },
	}
}

// supervise stops the run when its caller or its owner asks for that.
func (r *Runner) supervise(ctx, root context.Context, work *scope.Run) {
	poll := time.NewTicker(cancelPoll)
	defer poll.Stop()
	var graceOver <-chan time.Time
	for callerDone := ctx.Done(); ; {
		select {
		case <-root.Done():
			return
		case <-callerDone:
			if !errors.Is(context.Cause(ctx), ErrShutdown) {
				work.Journal.Abort(errCancelled)
			}
			work.Journal.Drain(ErrShutdown)
			callerDone, graceOver = nil, time.After(Grace)
		case <-graceOver:
			work.Journal.Abort(ErrShutdown)
		case <-poll.C:
			if who, err := work.Store.CancelledBy(); who != "" {
				work.Journal.Abort(errCancelled)
			} else if errors.Is(err, store.ErrStale) {
				work.Journal.Abort(err)
			}
		}
	}
}
