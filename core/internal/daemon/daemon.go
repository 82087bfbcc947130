// Package daemon is `aiflow serve` and `aiflow worker`: it joins the poller, the
// scheduler, the run pool and the outbox. They hand work to each other only through the
// store, and wake each other only to save a wait, so a restart at any point loses nothing.
package daemon

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"aiflow/core/flow"
	"aiflow/core/internal/chat"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/schedule"
	"aiflow/core/internal/store"
)

// A Daemon serves until its context ends.
type Daemon struct {
	Runner *runner.Runner
	// Schedules are the jobs that the runner's config defines.
	Schedules []store.Schedule
	// Load reads the config again. Each value on Reload asks for that.
	Load   func() (*runner.Services, []store.Schedule, error)
	Reload <-chan os.Signal
	// Flows are the ones whose runs it takes from a shared store.
	Flows []string
	// Site, if set, works beside the rest until ctx ends, and its failure ends the daemon.
	// It calls wake when it has changed a run.
	Site func(ctx context.Context, wake func()) error

	// worker says that this is Work, and not Serve.
	worker bool
	// runsOnly says that it shares a store, and has neither bot nor schedules.
	runsOnly  atomic.Bool
	idle      func() bool
	scheduler *schedule.Scheduler
	board     *chat.Board
	health    *health
	// installing guards installed, whose schedules the store has, and ignored, which the owner was told.
	installing sync.Mutex
	installed  *runner.Services
	ignored    []string
	// Each holds at most one wake-up.
	work, post, runEnded, menu signal
}

type signal chan struct{}

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Serve returns once ctx has ended and the runs at work have stopped.
func (d *Daemon) Serve(ctx context.Context) error {
	leave, err := enter(ctx, d.Runner.Store)
	if err != nil {
		return err
	}
	defer leave()

	// The outbox and the board outlast the runs, whose last messages they send.
	intakeCtx, stopIntake := context.WithCancelCause(context.WithoutCancel(ctx))
	outputCtx, stopOutput := context.WithCancel(context.WithoutCancel(ctx))
	defer stopIntake(runner.ErrShutdown)
	defer stopOutput()
	d.assemble(outputCtx)
	d.installed = d.Runner.Services()
	if err := d.install(d.Runner.Base(), d.Schedules); err != nil {
		return err
	}
	if err := d.scheduler.Start(); err != nil {
		return err
	}
	waitForRuns, err := d.startRuns(intakeCtx, outputCtx)
	if err != nil {
		return errors.Join(err, d.scheduler.Stop())
	}
	var intake, output sync.WaitGroup
	siteEnded := make(chan error, 1)
	if d.Site != nil {
		intake.Go(func() { siteEnded <- d.Site(intakeCtx, d.wake) })
	}
	intake.Go(func() { d.housekeep(intakeCtx) })
	intake.Go(func() { d.watchQueues(intakeCtx) })
	intake.Go(func() { d.followSettings(intakeCtx) })
	intake.Go(func() { d.health.feedWatchdog(intakeCtx) })
	for _, cmd := range d.Runner.Catalog {
		if cmd.Role == flow.Watcher {
			intake.Go(func() { d.watch(intakeCtx, cmd) })
		}
	}
	output.Go(func() { d.runChat(intakeCtx, outputCtx) })
	output.Go(func() { d.deliver(outputCtx) })
	d.announce()

	err = d.await(ctx, siteEnded)
	stopIntake(runner.ErrShutdown)
	intake.Wait()
	waitForRuns()
	stopOutput()
	output.Wait()
	return errors.Join(err, d.scheduler.Stop())
}

// Work is Serve without chat and schedules: it only takes runs from a shared store.
func (d *Daemon) Work(ctx context.Context) error {
	d.worker = true
	working, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(runner.ErrShutdown)
	d.assemble(context.WithoutCancel(ctx))
	waitForRuns, err := d.startRuns(working, working)
	if err != nil {
		return err
	}
	var chores sync.WaitGroup
	chores.Go(func() { d.housekeep(working) })
	chores.Go(func() { d.health.feedWatchdog(working) })
	notifySystemd("READY=1")
	d.Runner.Log.Info("working", "database", d.Runner.Store.Name(), "flows", strings.Join(d.Flows, ","))

	err = d.await(ctx, nil)
	stop(runner.ErrShutdown)
	chores.Wait()
	waitForRuns()
	return err
}

// await reloads the config on request, until it is time to stop.
func (d *Daemon) await(ctx context.Context, failure <-chan error) error {
	defer notifySystemd("STOPPING=1")
	defer d.Runner.Log.Info("stopping")
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-failure:
			return err
		case <-d.Reload:
			d.reload()
		}
	}
}

func (d *Daemon) assemble(ctx context.Context) {
	d.work, d.post, d.runEnded, d.menu = make(signal, 1), make(signal, 1), make(signal, 1), make(signal, 1)
	d.Runner.Publish = d.Site != nil
	d.board = chat.NewBoard(d.Runner)
	d.health = newHealth(ctx, d.Runner)
	if d.health.private = d.worker; d.worker {
		return
	}
	d.health.beat(scheduling)
	d.scheduler = &schedule.Scheduler{Runner: d.Runner, LookEvery: 30 * time.Second, Standby: d.onStandby, OnTick: func(err error) {
		d.health.beat(scheduling)
		d.health.report(scheduling, err)
		d.work.raise()
		d.post.raise()
	}}
}

// onStandby says whether the schedules are, as in install, for the others to fire.
func (d *Daemon) onStandby() bool {
	return d.runsOnly.Load() || d.Runner.Services().Channels.Bot() == nil && Chatting(d.Runner.Store)
}

// wake has every part look at the store again.
func (d *Daemon) wake() {
	d.board.Wake()
	d.work.raise()
	d.post.raise()
}

func (d *Daemon) announce() {
	s, log := d.Runner.Services(), d.Runner.Log
	notifySystemd("READY=1")
	log.Info("serving", "config", s.Config.Path, "state", s.Config.StateDir, "schedules", len(d.Schedules), "telegram", s.Channels.Bot() != nil)
	switch {
	case d.onStandby():
		log.Info("with no bot token, this machine leaves chat and schedules to the others")
	case s.Channels.Bot() == nil && s.OwnerChat().IsDestination():
		log.Info("with no bot, alerts go to the first destination", "name", s.OwnerChat().ID)
	case s.Channels.Bot() == nil:
		log.Warn("no TELEGRAM_BOT_TOKEN and no destination is set, so results and failures show only in `aiflow runs` and in this log")
	case len(s.Channels.Allowed) == 0:
		log.Warn("nobody is allowed to use the bot: set TELEGRAM_CHAT_ID to your private chat, or list telegram.allow_users")
	}
}
