package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"aiflow/core/internal/alarm"
	"aiflow/core/internal/channel/connect"
	"aiflow/core/internal/config"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/store"
)

// raiseAlarm tells the owner's chat that a daemon or a timer's run could not start, or
// could store nothing. Nobody reads the stderr of either, and there is no outbox.
func (s *shell) raiseAlarm(ctx context.Context, cause error) {
	if _, watched := terminalWidth(s.Stderr); watched || s.runner != nil && !store.Unusable(cause) {
		return
	}
	cfg := config.LoadPartial(s.source())
	channels, _ := connect.Channels(cfg) // its error may be the cause
	if channels.Owner.IsZero() || channels.Owner.IsDestination() {
		channels.Owner = alarm.Remembered(cfg)
	}
	if len(channels.WaysToOwner()) == 0 {
		return
	}
	defer channels.CloseIdle()
	_ = becomeOwnerOf(string(cfg.StateDir)) // at worst, the alarm's note is root's
	detail := cfg.Mask(cause.Error())
	a, text := alarm.Alarm{Config: cfg, Cause: outbox.Gist(detail)}, "aiflow cannot start, so nothing runs until this is fixed on the server: "
	if store.Unusable(cause) {
		a.Cause, text = alarm.Storage, "aiflow has stopped until this is fixed on the server: "
	}
	switch err := a.Raise(ctx, channels, text+detail); {
	case err == nil:
	case !errors.Is(err, alarm.ErrUnrecorded):
		s.warn("the owner's chat could not be told: " + err.Error())
	case s.daemon:
		s.warn("nothing here can be written, so aiflow waits until something can, or for a day: each restart would tell the owner again")
		awaitRecord(ctx, a)
	}
}

func awaitRecord(ctx context.Context, a alarm.Alarm) {
	ctx, cancel := context.WithTimeout(ctx, alarm.Every)
	defer cancel()
	for ctx.Err() == nil && !a.Record() {
		pause.For(ctx, 5*time.Second)
	}
}

// reportRecovery says what opening the database has found. The shell hears of a lost history
// each time, and the owner's chat once.
func (s *shell) reportRecovery(dir string) {
	db := s.runner.Store
	if aside := db.SetAside(); aside != "" {
		s.warn("the backup is restored. Files that were here already are unchanged, and the backup's copies of them are in " + aside)
	}
	if db.Shared() || !store.HistoryLost(dir) {
		return
	}
	text := fmt.Sprintf("%s was empty or missing, though its folder had been used, so aiflow has started a new history: "+
		"earlier runs, spend, aliases, and feeds and schedules added by command are gone. To get them back, stop aiflow, delete aiflow.db-wal and aiflow.db-shm, "+
		"and copy a backup to aiflow.db. To go on without them, delete %s; until then, no old work in the folder is swept.", db.Name(), store.LostMark(dir))
	s.warn(text)
	owner := s.services.OwnerChat()
	const family, key = "aiflow", "told of lost history"
	if told, err := db.State(family, key); owner.IsZero() || len(told) > 0 || err != nil {
		return
	}
	err := db.Write(func(tx *store.Tx) error {
		if told, err := tx.State(family, key); len(told) > 0 || err != nil {
			return err
		}
		return cmp.Or(s.services.Outbox().Say(tx, owner, text), tx.SetState(family, []store.Entry{{Key: key, Value: "true"}}))
	})
	if err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		_, err = (&outbox.Sender{Store: db}).Flush(ctx, s.services.Channels)
	}
	if err != nil {
		s.warn("the owner's chat has not been told yet: " + err.Error())
	}
}
