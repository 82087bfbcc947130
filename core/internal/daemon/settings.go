package daemon

import (
	"cmp"
	"context"
	"slices"

	"aiflow/core/delivery"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
)

// followSettings takes up the changes that other processes make.
func (d *Daemon) followSettings(ctx context.Context) {
	for again := true; again; again = pause.For(ctx, sweepEvery) {
		if d.Runner.Refresh() == nil { // deliver reports a database outage
			d.applySettings()
		}
	}
}

// applySettings brings the schedules in line with the stored settings, and tells the owner of ignored ones.
func (d *Daemon) applySettings() {
	if d.worker {
		return
	}
	d.installing.Lock()
	defer d.installing.Unlock()
	s := d.Runner.Services()
	if s != d.installed {
		jobs, err := schedule.Configured(s, d.Runner.Catalog)
		if err == nil {
			err = d.install(d.Runner.Base(), jobs)
		}
		if err == nil {
			d.installed, err = s, d.scheduler.Refresh()
		}
		d.health.report(scheduling, err)
	}
	if notes := s.Config.IgnoredNotes(); !slices.Equal(notes, d.ignored) {
		if d.ignored = notes; len(notes) > 0 {
			letter := outbox.Letter{To: s.OwnerChat(), Report: delivery.Report{Title: "A setting is not in force", Notes: notes}}
			d.health.report(storage, d.Runner.Store.Write(func(tx *store.Tx) error { return s.Outbox().Post(tx, letter) }))
			d.post.raise()
		}
	}
}

// Who has installed the schedules of a shared store: a daemon with a bot or with schedules in its config, or one with neither.
const (
	installerState = "/schedules"
	byConfigured   = `"configured"`
	byBare         = `"bare"`
)

// install makes the jobs the store's schedules. Of several daemons, one without a bot leaves them to
// the others if another has a bot, or if its config has none and another's has: it would remove
// theirs, or send their results to no chat. base is without the stored settings.
func (d *Daemon) install(base *runner.Services, jobs []store.Schedule) error {
	db, installer, runsOnly := d.Runner.Store, byConfigured, false
	hasBot := base.Channels.Bot() != nil
	if db.Shared() && !hasBot {
		if own, err := schedule.Configured(base, d.Runner.Catalog); err == nil && len(own) == 0 {
			last, err := db.State(installerState, "")
			if err != nil {
				return err
			}
			installer, runsOnly = byBare, len(last) == 0 && len(jobs) == 0 || len(last) > 0 && last[0].Value != byBare
		}
	}
	if !runsOnly && (hasBot || !Chatting(db)) {
		err := db.Write(func(tx *store.Tx) error {
			if !db.Shared() {
				return schedule.Install(tx, jobs)
			}
			return cmp.Or(schedule.Install(tx, jobs), tx.SetState(installerState, []store.Entry{{Key: "installer", Value: installer}}))
		})
		if err != nil {
			return err
		}
	}
	d.runsOnly.Store(runsOnly)
	return nil
}
