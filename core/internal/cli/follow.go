package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"aiflow/core/internal/cluster"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// belongsElsewhere is true of a run that came through the queue: this machine may lack
// the repository, the sandbox or the memory of the one that takes its flow.
func (s *shell) belongsElsewhere(run store.Run) bool {
	return s.runner.Store.Shared() && run.Origin != store.FromShell
}

// ownerFor says for whom to queue a run again.
func (s *shell) ownerFor(run store.Run) (string, error) {
	if s.belongsElsewhere(run) {
		return "", nil
	}
	return s.runner.Store.Self()
}

// execute returns a run that this process has queued, once it has stopped.
func (s *shell) execute(ctx context.Context, id string) (store.Run, error) {
	run, err := s.runner.Store.Run(id)
	switch {
	case err != nil:
		return run, err
	case s.belongsElsewhere(run):
		return s.follow(ctx, run)
	}
	return s.runner.Execute(ctx, id, s.progress)
}

// follow shows what another machine does with a run.
func (s *shell) follow(ctx context.Context, run store.Run) (store.Run, error) {
	db := s.runner.Store
	if flow, stranded := cluster.Stranded(s.runner, run); stranded {
		s.warn(cluster.NoWorkerAdvice(flow))
	}
	for {
		now, runErr := db.Run(run.ID)
		lines, err := db.Progress(run.ID, s.lastProgress)
		if err = cmp.Or(runErr, err); err != nil {
			return run, err
		}
		for _, line := range lines {
			s.lastProgress = line.ID
			s.progress(runner.Progress{Line: line.Line, Spent: now.Usage})
		}
		if run = now; !run.Status.Active() || run.NotBefore > store.Now() {
			return run, nil
		}
		if !pause.For(ctx, 250*time.Millisecond) {
			return run, fmt.Errorf("run %s goes on without this shell; `aiflow runs cancel %[1]s` stops it", run.ID)
		}
	}
}
