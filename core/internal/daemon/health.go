package daemon

import (
	"context"
	"errors"
	"sync"
	"time"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"aiflow/core/internal/alarm"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/chat"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// A part is something in the daemon that can be at fault.
type part string

const (
	polling       part = "Telegram"
	conflict      part = "second instance"
	scheduling    part = "scheduler"
	storage       part = "storage"
	configuration part = "config reload"
)

const (
	// stalledAfter is longer than a hung poll and the pause after it.
	stalledAfter = 3 * time.Minute
	// Two instances win polls in turn, so one good poll does not end a conflict.
	conflictLingers = 5 * time.Minute
)

// health logs each fault once, keeps it for `aiflow doctor`, and tells systemd
// that the daemon is alive.
type health struct {
	ctx    context.Context
	runner *runner.Runner
	// private keeps faults out of the store, where they would pass for a `serve`'s.
	private bool

	alarmMu sync.Mutex
	// quietUntil says, by cause, when an alarm may next be raised.
	quietUntil map[string]time.Time

	mu           sync.Mutex
	faults       map[part]string
	beats        map[part]time.Time
	lastConflict time.Time
}

func newHealth(ctx context.Context, r *runner.Runner) *health {
	return &health{ctx: ctx, runner: r, faults: map[part]string{}, beats: map[part]time.Time{}, quietUntil: map[string]time.Time{}}
}

// report says how a part fared just now.
func (h *health) report(p part, err error) {
	detail := ""
	if err != nil {
		detail = h.runner.Services().Config.Mask(err.Error())
	}
	h.mu.Lock()
	known := h.faults[p] == outbox.Gist(detail)
	h.faults[p] = outbox.Gist(detail)
	h.mu.Unlock()
	if known {
		if err != nil && p == storage && store.Unusable(err) {
			h.raiseAlarm(alarm.Storage, detail) // the daily reminder
		}
		return
	}
	if err == nil {
		h.runner.Log.Info("works again", "part", p)
	} else {
		h.runner.Log.Error("fault", "part", p, "error", detail)
	}
	unstored := h.store(p, detail) != nil
	switch {
	case err == nil:
		h.recovered()
	case unstored || store.Unusable(err):
		// A database outage fails every component, so alert once.
		h.raiseAlarm(alarm.Storage, detail)
	case p == storage || p == scheduling:
		h.raiseAlarm(outbox.Gist(detail), detail)
	}
}

// recovered has the next storage fault told at once, if a write shows that this one is over.
func (h *health) recovered() {
	h.alarmMu.Lock()
	defer h.alarmMu.Unlock()
	if _, raised := h.quietUntil[alarm.Storage]; raised && h.runner.Store.Write(func(tx *store.Tx) error { return tx.Audit("", "aiflow", "recovered", "storage") }) == nil {
		delete(h.quietUntil, alarm.Storage)
		alarm.Alarm{Config: h.runner.Services().Config, Cause: alarm.Storage}.Clear()
	}
}

func (h *health) store(p part, detail string) error {
	if h.private {
		return nil
	}
	return h.runner.Store.Write(func(tx *store.Tx) error { return tx.SetFault(string(p), detail) })
}

// forget drops the faults of parts that another machine has had until now.
func (h *health) forget(parts ...part) {
	for _, p := range parts {
		h.mu.Lock()
		delete(h.faults, p)
		h.mu.Unlock()
		h.report(storage, h.store(p, ""))
	}
}

// raiseAlarm bypasses the outbox, which is of no use when the disk is the fault.
func (h *health) raiseAlarm(cause, detail string) {
	h.alarmMu.Lock()
	defer h.alarmMu.Unlock()
	s := h.runner.Services()
	if s.OwnerChat().IsZero() || time.Now().Before(h.quietUntil[cause]) {
		return
	}
	h.quietUntil[cause] = time.Now().Add(time.Minute)
	err := alarm.Alarm{Config: s.Config, Cause: cause}.Raise(h.ctx, s.Channels, "aiflow has stopped until this is fixed on the server: "+detail)
	if errors.Is(err, alarm.ErrUnrecorded) {
		h.quietUntil[cause] = time.Now().Add(alarm.Every)
	} else if err != nil {
		h.runner.Log.Error("the alert could not be sent", "error", err)
	}
}

func (h *health) polled(err error) {
	h.beat(polling)
	if _, ok := errors.AsType[chat.StoreError](err); ok {
		h.report(storage, err)
		return
	}
	if refusal, ok := errors.AsType[*channel.Error](err); ok && refusal.Fault == channel.Conflict {
		h.lastConflict = time.Now()
		h.report(conflict, err)
		return
	}
	h.report(polling, err)
	if time.Since(h.lastConflict) > conflictLingers {
		h.report(conflict, nil)
	}
}

// beat says that a part has come round its loop, however that went: an outage
// at Telegram is nothing that a restart would fix.
func (h *health) beat(p part) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.beats[p] = time.Now()
}

// unwatch expects no more beats of a part, until it has made one.
func (h *health) unwatch(p part) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.beats, p)
}

func (h *health) stalled() (part, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for p, at := range h.beats {
		if time.Since(at) > stalledAfter {
			return p, true
		}
	}
	return "", false
}

func (h *health) feedWatchdog(ctx context.Context) {
	limit, err := systemd.SdWatchdogEnabled(false)
	if err != nil || limit == 0 {
		return
	}
	for {
		if p, stalled := h.stalled(); stalled {
			h.runner.Log.Error("stalled, so systemd's watchdog is not fed", "part", p)
		} else {
			notifySystemd(systemd.SdNotifyWatchdog)
		}
		if !pause.For(ctx, limit/3) {
			return
		}
	}
}

// notifySystemd does nothing outside a unit. Inside one, systemd itself acts on
// a message that fails to arrive.
func notifySystemd(state string) { _, _ = systemd.SdNotify(false, state) }
