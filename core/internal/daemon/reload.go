package daemon

import (
	"errors"
	"reflect"

	"aiflow/core/delivery"
	"aiflow/core/internal/alarm"
	"aiflow/core/internal/channel/connect"
	"aiflow/core/internal/config"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/store"
)

// reload takes a new config whole or not at all.
func (d *Daemon) reload() {
	d.installing.Lock()
	defer d.installing.Unlock()
	db, old := d.Runner.Store, d.Runner.Services()
	services, jobs, err := d.Load()
	if err == nil {
		err = needsRestart(old.Config, services.Config)
	}
	if err == nil && !d.worker {
		err = d.install(services, jobs)
	}
	d.health.report(configuration, err)
	if err != nil {
		letter := outbox.Letter{To: old.OwnerChat(), Report: delivery.Report{
			Title:    "The config was not reloaded",
			Markdown: delivery.Escape(old.Config.Mask(err.Error())) + "\n\naiflow keeps using the last valid config.",
		}}
		d.health.report(storage, db.Write(func(tx *store.Tx) error { return old.Outbox().Post(tx, letter) }))
		d.post.raise()
		return
	}
	connect.Reuse(old.Channels, old.Config, services.Channels, services.Config)
	d.Runner.Use(services)
	alarm.Remember(services.Config, services.Channels.Owner)
	old.CloseIdle()
	if !d.worker {
		d.health.report(scheduling, d.scheduler.Refresh())
		d.menu.raise()
	}
	d.Runner.Log.Info("config reloaded", "schedules", len(jobs))
}

func needsRestart(was, now *config.Config) error {
	switch {
	case now.StateDir != was.StateDir:
		return errors.New("the state folder can change only with a restart")
	case now.Database != was.Database:
		return errors.New("the database can change only with a restart")
	case was.Database != "" && (now.Limits.RunSlots != was.Limits.RunSlots || !reflect.DeepEqual(now.Cluster, was.Cluster)):
		return errors.New("on PostgreSQL, limits.run_slots and the cluster section can change only with a restart")
	}
	return nil
}
