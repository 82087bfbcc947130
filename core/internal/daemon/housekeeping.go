package daemon

import (
	"context"
	"runtime"
	"runtime/debug"
	"time"

	"aiflow/core/internal/command"
)

const (
	pruneEvery = 6 * time.Hour
	// quietFor is how long after a run the daemon gives back what the run used.
	quietFor = 10 * time.Second
)

func (d *Daemon) housekeep(ctx context.Context) {
	// Not at once: the first poll comes first.
	prune, quiet := time.NewTimer(quietFor/2), time.NewTimer(quietFor)
	defer prune.Stop()
	defer quiet.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.runEnded:
			quiet.Reset(quietFor)
		case <-prune.C:
			d.health.report(storage, d.Runner.Prune(ctx))
			prune.Reset(pruneEvery)
		case <-quiet.C:
			if d.idle() {
				d.shrink()
			}
		}
	}
}

// shrink gives the system back the memory that runs have used.
func (d *Daemon) shrink() {
	d.Runner.Services().CloseIdle()
	if err := d.Runner.Store.Shrink(); err != nil {
		d.health.report(storage, err)
	}
	command.DropCache()
	for range 3 { // each collection halves the stacks, and the second empties the sync.Pools
		runtime.GC()
	}
	debug.FreeOSMemory()
}
