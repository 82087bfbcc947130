package daemon

import (
	"context"
	"time"

	"aiflow/core/internal/command"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/runner"
)

// firstLook leaves the daemon's start to chat.
const firstLook = 10 * time.Second

// watch runs a flow of the role Watcher until ctx ends.
func (d *Daemon) watch(ctx context.Context, cmd *command.Command) {
	w := &runner.Watcher{Runner: d.Runner, Command: cmd}
	for wait := min(firstLook, w.Every()); pause.For(ctx, wait); wait = w.Every() {
		if d.onStandby() {
			continue
		}
		if err := w.Look(ctx); err != nil && ctx.Err() == nil {
			d.health.report(storage, err)
		}
		d.wake()
	}
}
