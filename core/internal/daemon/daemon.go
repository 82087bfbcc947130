// Package daemon is `aiflow serve`: it joins the poller, the scheduler, the run
// pool and the outbox. They hand work to each other only through the store, and
// wake each other only to save a wait, so a restart at any point loses nothing.
package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"aiflow/core/internal/chat"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
)

// LockName is the lock that the one daemon of a database holds.
const LockName = "serve"

// Other processes queue runs and messages, and die, without a word.
const sweepEvery = 5 * time.Second

// A Daemon serves until its context ends.
type Daemon struct {
	Runner *runner.Runner
	// Schedules are the jobs that the runner's config defines.
	Schedules []store.Schedule
	// Load reads the config again. Each value on Reload asks for that.
	Load   func() (*runner.Services, []store.Schedule, error)
	Reload <-chan os.Signal

	pool      *runner.Pool
	scheduler *schedule.Scheduler
	board     *chat.Board
	health    *health
	// Each holds at most one wake-up.
	work, post, rest, menu signal
}

type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Serve returns once ctx has ended and the runs at work have been put down.
func (d *Daemon) Serve(ctx context.Context) error {
	db, log := d.Runner.Store, d.Runner.Log
	// A moment's patience, for a doctor who is looking whether a daemon runs.
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	unlock, err := db.Lock(patience, LockName)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another `aiflow serve` is using %s: stop that one first", db.Path())
	} else if err != nil {
		return err
	}
	defer unlock()

	// The outbox and the board outlast the runs, whose last words they carry.
	accepting, stopAccepting := context.WithCancelCause(context.WithoutCancel(ctx))
	speaking, stopSpeaking := context.WithCancel(context.WithoutCancel(ctx))
	defer stopAccepting(nil)
	defer stopSpeaking()
	poller := d.assemble(speaking)
	if err := db.Write(func(tx *store.Tx) error { return cmp.Or(tx.ClearFaults(), schedule.Install(tx, d.Schedules)) }); err != nil {
		return err
	}
	if err := d.scheduler.Start(); err != nil {
		return err
	}
	var acceptors, speakers sync.WaitGroup
	acceptors.Go(func() { poller.Serve(accepting) })
	acceptors.Go(func() { d.dispatch(accepting) })
	acceptors.Go(func() { d.keepHouse(accepting) })
	acceptors.Go(func() { d.registerMenu(accepting) })
	acceptors.Go(func() { d.health.feedWatchdog(accepting) })
	speakers.Go(func() { d.deliver(speaking) })
	speakers.Go(func() { d.board.Serve(speaking) })
	d.announce()

	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-d.Reload:
			d.reload()
		}
	}
	log.Info("stopping")
	notifySystemd("STOPPING=1")
	stopAccepting(runner.ErrShutdown)
	acceptors.Wait()
	err = d.scheduler.Stop()
	d.pool.Wait()
	stopSpeaking()
	speakers.Wait()
	return err
}

func (d *Daemon) assemble(ctx context.Context) *chat.Poller {
	d.work, d.post, d.rest, d.menu = make(signal, 1), make(signal, 1), make(signal, 1), make(signal, 1)
	d.board = chat.NewBoard(d.Runner)
	d.health = newHealth(ctx, d.Runner)
	d.pool = &runner.Pool{Runner: d.Runner, OnProgress: d.board.Progress, OnStop: func(run store.Run, err error) {
		d.logStop(run, err)
		d.health.report(storage, err)
		d.work.raise()
		d.post.raise()
		d.rest.raise()
		d.board.Stopped(ctx, run)
	}}
	d.scheduler = &schedule.Scheduler{Runner: d.Runner, LookEvery: 30 * time.Second, OnTick: func(err error) {
		d.health.beat(scheduling)
		d.health.report(scheduling, err)
		d.work.raise()
		d.post.raise()
	}}
	handler := &chat.Handler{Runner: d.Runner, Board: d.board, OnChange: func(schedules bool) {
		d.health.report(storage, nil) // it has just taken a write
		if schedules {
			d.health.report(scheduling, d.scheduler.Refresh())
		}
		d.board.Wake()
		d.work.raise()
		d.post.raise()
	}}
	return &chat.Poller{Handler: handler, OnPoll: d.health.polled}
}

func (d *Daemon) announce() {
	s, log := d.Runner.Services(), d.Runner.Log
	notifySystemd("READY=1")
	log.Info("serving", "config", s.Config.Path, "state", s.Config.StateDir, "schedules", len(d.Schedules), "telegram", s.Bot != nil)
	switch bot := s.Config.Telegram; {
	case s.Bot == nil:
		log.Warn("no TELEGRAM_BOT_TOKEN is set, so results and failures show only in `aiflow runs` and in this log")
	case bot.ChatID <= 0 && len(bot.AllowUsers) == 0:
		log.Warn("nobody may command the bot: set TELEGRAM_CHAT_ID to your private chat, or list telegram.allow_users")
	}
}

func (d *Daemon) logStop(run store.Run, err error) {
	level := slog.LevelInfo
	attributes := []any{"run", run.ID, "flow", run.Flow, "status", run.Status, "cost", run.Usage.Price()}
	if run.Error != "" {
		level, attributes = slog.LevelError, append(attributes, "error", run.Error)
	}
	if err == nil {
		d.Runner.Log.Log(context.Background(), level, "run stopped", attributes...)
	}
}

func (d *Daemon) dispatch(ctx context.Context) {
	for {
		if err := d.pool.Dispatch(ctx); err != nil {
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

func (d *Daemon) deliver(ctx context.Context) {
	var lastFailure string
	sender := &outbox.Sender{Store: d.Runner.Store, OnFailure: func(err error) {
		if cause := runner.Gist(err.Error()); cause != lastFailure {
			lastFailure = cause
			d.Runner.Log.Warn("a message was not sent", "error", err)
		}
	}}
	for {
		wait := sweepEvery
		if s := d.Runner.Services(); s.Bot != nil {
			next, err := sender.Flush(ctx, s.Bot, s.Config.Telegram.ChatID)
			switch {
			case err != nil && ctx.Err() == nil:
				d.health.report(storage, err)
			case next.IsZero():
				lastFailure = ""
			default:
				wait = min(wait, time.Until(next))
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-d.post:
		case <-time.After(wait):
		}
	}
}

// registerMenu tries until Telegram has the menu, and again after a reload.
func (d *Daemon) registerMenu(ctx context.Context) {
	for {
		var again <-chan time.Time
		if bot := d.Runner.Services().Bot; bot != nil && bot.SetCommands(ctx, chat.Menu(d.Runner.Catalog)) != nil {
			again = time.After(10 * time.Minute) // the poller reports whatever is wrong
		}
		select {
		case <-ctx.Done():
			return
		case <-d.menu:
		case <-again:
		}
	}
}
