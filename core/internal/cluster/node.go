package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"aiflow/core/internal/history"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

const (
	fetchCooldown = 10 * time.Millisecond
	// slotWait is how long a job waits here for a slot, before another machine may have it.
	slotWait = time.Second
)

// A Node works on the runs that River brings to this process.
type Node struct {
	Runner *runner.Runner
	// Flows are the ones that it takes, and Instant adds the commands that need no slot.
	Flows   []string
	Instant bool
	// OnProgress and OnStop are as in runner.Pool.
	OnProgress func(run string, p runner.Progress)
	OnStop     func(run store.Run, err error)

	atWork atomic.Int32
}

// Start has runs work under ctx, as in Runner.Execute. End that, and then call wait.
func (n *Node) Start(ctx context.Context) (wait func(), err error) {
	db, cfg := n.Runner.Store, n.Runner.Services().Config
	queues := map[string]river.QueueConfig{}
	if n.Instant {
		queues[instantQueue] = river.QueueConfig{MaxWorkers: runner.InstantSlots}
	}
	for _, flow := range n.Flows {
		queues[queueOf(flow)] = river.QueueConfig{MaxWorkers: cfg.Limits.RunSlots}
		// For as long as the store is open.
		if _, err := db.Appear(queueOf(flow)); err != nil {
			return nil, err
		}
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, &worker{
		node: n, ctx: ctx, timeout: cfg.Cluster.JobTimeout,
		slots: make(chan struct{}, cfg.Limits.RunSlots), suspects: make(chan struct{}, 1),
	})
	listeners, err := listenerPool(db)
	if err != nil {
		return nil, err
	}
	pool, _ := db.Postgres()
	client, err := river.NewClient(riverdatabasesql.NewWithPgxListener(pool, listeners), &river.Config{
		Queues: queues, Workers: workers, FetchCooldown: fetchCooldown, Logger: riverLog(n.Runner.Log),
		JobTimeout: cfg.Cluster.JobTimeout, RescueStuckJobsAfter: cfg.Cluster.JobTimeout,
	})
	if err == nil {
		err = client.Start(context.WithoutCancel(ctx))
	}
	if err != nil {
		listeners.Close()
		return nil, fmt.Errorf("start taking jobs: %w", err)
	}
	stopped := make(chan struct{})
	context.AfterFunc(ctx, func() {
		defer close(stopped)
		// Whatever is left of a job by then is for River to rescue.
		patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), runner.Grace+5*time.Second)
		defer cancel()
		if client.Stop(patience) == nil {
			listeners.Close()
		}
	})
	return func() { <-stopped }, nil
}

func listenerPool(db *store.Store) (*pgxpool.Pool, error) {
	_, settings := db.Postgres()
	config, err := pgxpool.ParseConfig(settings.ConnString())
	if err != nil {
		return nil, err
	}
	config.ConnConfig, config.MaxConns = settings, 1
	return pgxpool.NewWithConfig(context.Background(), config)
}

// Idle says whether no run is at work.
func (n *Node) Idle() bool { return n.atWork.Load() == 0 }

type worker struct {
	river.WorkerDefaults[jobArgs]
	node *Node
	// ctx stands in for each job's own, whose timeout must not cut a paid step short.
	ctx     context.Context
	timeout time.Duration
	// slots are shared by all of this machine's queues. As in runner.Pool, runs that may
	// be what kills the process work one at a time.
	slots, suspects chan struct{}
	// reserved is until when the next free slot is kept for a scheduled run that found
	// none. River's priorities hold only within one flow's queue.
	reserved atomic.Int64
}

// NextRetry does not back off, since it is the machine that has failed and not the run.
func (*worker) NextRetry(*river.Job[jobArgs]) time.Time { return time.Now().Add(time.Second) }

func (w *worker) Work(_ context.Context, job *river.Job[jobArgs]) error {
	run, err := w.node.Runner.Store.Run(job.Args.Run)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	needsSlot, scheduled := !run.Instant && !history.Options(run).Apart, run.Schedule != ""
	for gate, needed := range map[chan struct{}]bool{w.slots: needsSlot, w.suspects: run.Deaths > 1} {
		if needed {
			select {
			case gate <- struct{}{}:
				defer func() { <-gate }()
			case <-time.After(slotWait):
				if scheduled {
					w.reserved.Store(time.Now().Add(3 * slotWait).UnixMilli())
				}
				return river.JobSnooze(slotWait)
			}
		}
	}
	switch {
	case w.ctx.Err() != nil:
		return river.JobSnooze(0)
	case needsSlot && scheduled:
		w.reserved.Store(0)
	case needsSlot && time.Now().UnixMilli() < w.reserved.Load():
		return river.JobSnooze(slotWait)
	}
	return w.take(job.Args)
}

func (w *worker) take(job jobArgs) error {
	n := w.node
	n.atWork.Add(1)
	defer n.atWork.Add(-1)
	turn := runner.Turn{Run: job.Run, Epoch: job.Epoch, Slice: w.timeout / 2}
	run, err := n.Runner.Take(w.ctx, turn, func(p runner.Progress) { n.OnProgress(job.Run, p) })
	switch {
	case errors.Is(err, runner.ErrTaken):
		return nil
	case errors.Is(err, store.ErrStale):
		n.Runner.Log.Warn(store.ErrStale.Error(), "run", job.Run)
		return nil
	case errors.Is(err, runner.ErrBusy) && run.Owner != "":
		return river.JobSnooze(lookAgain)
	case errors.Is(err, runner.ErrBusy):
		return river.JobSnooze(slotWait / 2)
	}
	n.OnStop(run, err)
	switch {
	case err != nil:
		return river.JobSnooze(lookAgain)
	case run.Status == store.Queued && run.Epoch == job.Epoch:
		return river.JobSnooze(0)
	}
	return nil
}
