package daemon

import (
	"context"
	"sync"
	"time"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/chat"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/store"
)

// runChat takes commands until intakeCtx ends, and shows runs' status until outputCtx does.
// A bot can have only one poller, so of several daemons the others stand by.
func (d *Daemon) runChat(intakeCtx, outputCtx context.Context) {
	if !d.Runner.Store.Shared() {
		d.poll(intakeCtx, outputCtx)
		return
	}
	for intakeCtx.Err() == nil {
		// One that cannot poll must not keep the others from it. A reload may bring a token.
		if d.Runner.Services().Channels.Bot() == nil || !d.pollExclusively(intakeCtx, outputCtx) {
			pause.For(intakeCtx, sweepEvery)
		}
	}
}

// pollExclusively says whether this machine got to poll.
func (d *Daemon) pollExclusively(intakeCtx, outputCtx context.Context) bool {
	db := d.Runner.Store
	leave, err := db.Appear(botName)
	if err != nil {
		return false // deliver reports a database outage
	}
	defer leave()
	held, unlock, err := db.Hold(outputCtx, "chat")
	if err != nil {
		return false
	}
	defer unlock()
	d.Runner.Log.Info("this machine polls Telegram")
	d.health.forget(polling, conflict)
	d.health.report(scheduling, d.scheduler.Refresh()) // chat may have changed them elsewhere
	d.poll(intakeCtx, held)
	return true
}

func (d *Daemon) poll(intakeCtx, outputCtx context.Context) {
	listening, stop := context.WithCancel(outputCtx)
	defer stop()
	defer context.AfterFunc(intakeCtx, stop)()
	handler := &chat.Handler{Runner: d.Runner, Board: d.board, OnChange: func(schedules bool) {
		d.health.report(storage, nil) // it has just taken a write
		if schedules {
			d.health.report(scheduling, d.scheduler.Refresh())
		}
		d.wake()
	}}
	var parts sync.WaitGroup
	parts.Go(func() { d.registerMenu(listening) })
	parts.Go(func() { d.board.Serve(outputCtx) })
	d.health.beat(polling)
	handler.Serve(listening, d.health.polled)
	d.health.unwatch(polling)
	parts.Wait()
}

func (d *Daemon) deliver(ctx context.Context) {
	logged := map[channel.Address]string{} // the last cause logged for each chat
	sender := &outbox.Sender{Store: d.Runner.Store, KnowsAll: true, OnFailure: func(part store.Part, err error) {
		if cause := outbox.Gist(err.Error()); cause != logged[part.Chat.Chat()] || part.Error == "" {
			logged[part.Chat.Chat()] = cause
			d.Runner.Log.Warn("a message was not sent", "error", err)
		}
	}}
	defer sender.Wait()
	stopped := func(err error) {
		if err == nil {
			d.post.raise()
		} else if ctx.Err() == nil {
			d.health.report(storage, err)
		}
	}
	for {
		wait := sweepEvery
		if d.Runner.Store.Shared() {
			wait = time.Second // results come from other machines
		}
		switch next, err := sender.Start(ctx, d.Runner.Services().Channels, stopped); {
		case err != nil && ctx.Err() == nil:
			d.health.report(storage, err)
		case !next.IsZero():
			wait = min(wait, time.Until(next))
		}
		select {
		case <-ctx.Done():
			return
		case <-d.post:
		case <-time.After(wait):
		}
	}
}

// registerMenu tries until the bot has the menu, and again after a reload.
func (d *Daemon) registerMenu(ctx context.Context) {
	// Its handshake would compete with that of the first poll.
	for pause.For(ctx, 30*time.Millisecond) {
		var again <-chan time.Time
		if bot := d.Runner.Services().Channels.Bot(); bot != nil && bot.SetMenu(ctx, chat.Menu(d.Runner.Catalog)) != nil {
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
