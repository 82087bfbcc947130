package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// HasWorker says whether any machine takes a flow's runs.
func HasWorker(db *store.Store, flow string) bool { return db.Alive(queueOf(flow)) }

// NoWorkerAdvice tells the owner what to do about a flow that has no worker.
func NoWorkerAdvice(flow string) string {
	return fmt.Sprintf("no machine takes %s runs: start `aiflow worker --flows %[1]s`, or see why it is down", flow)
}

// Stranded returns the flow that a due run needs a machine for, if there is none.
func Stranded(r *runner.Runner, run store.Run) (flow string, is bool) {
	flow = flowOf(r.Catalog, run)
	return flow, flow != "" && run.Status.Active() && run.NotBefore <= store.Now() && !HasWorker(r.Store, flow) && !r.Store.Alive(run.Owner)
}

// A QueueMonitor tells the owner, once, of each run that is stranded.
type QueueMonitor struct {
	Runner *runner.Runner

	// since is when each run was first seen stranded, or zero once that has been told.
	since map[string]time.Time
}

// Look is to be called every few seconds.
func (l *QueueMonitor) Look() error {
	// A machine that restarts is back by then.
	patience := min(time.Minute, l.Runner.Services().Config.Cluster.JobTimeout)
	runs, err := l.Runner.Store.Unfinished()
	if err != nil {
		return err
	}
	now := map[string]time.Time{}
	for _, run := range runs {
		flow, stranded := Stranded(l.Runner, run)
		if !stranded {
			continue
		}
		since, seen := l.since[run.ID]
		if !seen {
			since = time.Now()
		} else if !since.IsZero() && time.Since(since) >= patience {
			if err := l.tell(run, flow); err != nil {
				return err
			}
			since = time.Time{}
		}
		now[run.ID] = since
	}
	l.since = now
	return nil
}

// tell keeps quiet if another daemon has told, or this one before a restart.
func (l *QueueMonitor) tell(run store.Run, flow string) error {
	const action = "stranded"
	l.Runner.Log.Warn(NoWorkerAdvice(flow), "run", run.ID)
	return l.Runner.Store.Write(func(tx *store.Tx) error {
		events, err := tx.Events(run.ID)
		if err != nil || slices.ContainsFunc(events, func(e store.Event) bool { return e.Action == action }) {
			return err
		}
		return cmp.Or(tx.Audit(run.ID, "aiflow", action, NoWorkerAdvice(flow)),
			l.Runner.Services().Outbox().Say(tx, run.Chat, fmt.Sprintf("Run %s has to wait, since %s.", run.ID, NoWorkerAdvice(flow))))
	})
}
