package daemon

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"aiflow/core/internal/cluster"
	"aiflow/core/internal/history"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// Other processes queue runs and messages, and die, without notice.
const sweepEvery = 5 * time.Second

// startRuns has runs work until intakeCtx ends. Then call wait.
func (d *Daemon) startRuns(intakeCtx, outputCtx context.Context) (wait func(), err error) {
	stopped := func(run store.Run, err error) {
		d.logStop(run, err)
		d.health.report(storage, err)
		if d.scheduler != nil {
			if err := d.scheduler.CatchUp(); err != nil {
				d.health.report(scheduling, err)
			}
		}
		d.applySettings()
		d.work.raise()
		d.post.raise()
		d.runEnded.raise()
		d.board.Stopped(outputCtx, run)
	}
	if d.Runner.Store.Shared() {
		node := &cluster.Node{Runner: d.Runner, Flows: d.Flows, Instant: !d.worker, OnProgress: d.board.Progress, OnStop: stopped}
		d.idle = node.Idle
		return node.Start(intakeCtx)
	}
	pool := &runner.Pool{Runner: d.Runner, OnProgress: d.board.Progress, OnStop: stopped}
	d.idle = pool.Idle
	var dispatcher sync.WaitGroup
	dispatcher.Go(func() { d.dispatch(intakeCtx, pool) })
	return dispatcher.Wait, nil
}

func (d *Daemon) logStop(run store.Run, err error) {
	level := slog.LevelInfo
	attributes := []any{"run", run.ID, "flow", run.Flow, "status", run.Status, "state", history.StateOf(d.Runner.Store.Reader, run), "cost", run.Usage.Price()}
	if run.Error != "" {
		level, attributes = slog.LevelError, append(attributes, "error", run.Error)
	}
	if err == nil {
		d.Runner.Log.Log(context.Background(), level, "run stopped", attributes...)
	}
}

func (d *Daemon) dispatch(ctx context.Context, pool *runner.Pool) {
	defer pool.Wait()
	for {
		if err := pool.Dispatch(ctx); err != nil {
			d.health.report(storage, err)
		}
		select {
		case <-ctx.Done():
			return
		case <-d.work:
		case <-time.After(sweepEvery):
		}
	}
}

// watchQueues tells the owner of runs that no machine is there to take.
func (d *Daemon) watchQueues(ctx context.Context) {
	monitor := &cluster.QueueMonitor{Runner: d.Runner}
	for failed := false; d.Runner.Store.Shared() && pause.For(ctx, sweepEvery); {
		// Its first success after an outage ends the fault, so that the next one is told too.
		if err := monitor.Look(); err != nil || failed {
			failed = err != nil
			d.health.report(storage, err)
		}
	}
}
