package chat

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"aiflow/core/guard"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/history"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

// Edits count against a group's 20 messages a minute, which results need more.
const editEvery = 4 * time.Second

// A Board keeps one status message for each run that was started in chat, and
// edits it in place. It is a courtesy: nothing here is queued or retried.
type Board struct {
	Runner *runner.Runner

	mu     sync.Mutex
	stages map[string]string
	// presses holds the buttons that wait for a notice, by the run that they started.
	presses map[string]string
	shown   map[string]*status
	changed chan struct{}
}

type status struct {
	text   string
	edited time.Time
}

// NewBoard returns a board that shows nothing until Serve is called.
func NewBoard(r *runner.Runner) *Board {
	return &Board{
		Runner: r, stages: map[string]string{}, presses: map[string]string{},
		shown: map[string]*status{}, changed: make(chan struct{}, 1),
	}
}

// Progress notes what a run is doing.
func (b *Board) Progress(run string, p runner.Progress) {
	b.mu.Lock()
	b.stages[run] = history.Clip(p.Line, 200)
	b.mu.Unlock()
	b.Wake()
}

// Stopped notes that this process no longer works on a run.
func (b *Board) Stopped(ctx context.Context, run store.Run) {
	b.mu.Lock()
	press := b.presses[run.ID]
	delete(b.presses, run.ID)
	delete(b.stages, run.ID)
	b.mu.Unlock()
	b.Wake()
	if report := history.Report(run); press != "" && report.Quiet {
		b.acknowledge(ctx, press, report.Title)
	} else if press != "" {
		b.acknowledge(ctx, press, "")
	}
}

// Wake has the board look at the runs again.
func (b *Board) Wake() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

func (b *Board) stage(db store.Reader, run store.Run) string {
	if db.Shared() && run.Status == store.Running {
		latest, _ := db.LatestProgress(run.ID) // it may have said nothing yet
		return history.Clip(latest.Line, 200)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.stages[run.ID]
}

// followPresses answers the buttons whose runs have ended elsewhere, and says whether any is left.
func (b *Board) followPresses(ctx context.Context) bool {
	b.mu.Lock()
	ids := slices.Collect(maps.Keys(b.presses))
	b.mu.Unlock()
	for _, id := range ids {
		if run, err := b.Runner.Store.Run(id); err == nil && !run.Status.Active() {
			b.Stopped(ctx, run)
		}
	}
	return len(ids) > 0
}

func (b *Board) expectNotice(run, press string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.presses[run] = press
}

func (b *Board) acknowledge(ctx context.Context, press, notice string) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if bot := b.Runner.Services().Channels.Bot(); bot != nil {
		b.logged(bot.Acknowledge(ctx, press, notice))
	}
}

func (b *Board) logged(err error) {
	if err != nil {
		b.Runner.Log.Debug("status not shown", "error", err)
	}
}

// Serve keeps the status messages current until ctx ends.
func (b *Board) Serve(ctx context.Context) {
	// A process that died just after a run ended left its message saying "running".
	const recent = 50
	clear(b.shown)
	runs, err := b.Runner.Store.Runs(recent, false)
	b.logged(err)
	for _, run := range runs {
		if run.StatusMessage != "" {
			b.shown[run.ID] = &status{}
			b.Wake()
		}
	}
	var later <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.changed:
		case <-later:
		}
		later = nil
		if bot := b.Runner.Services().Channels.Bot(); bot != nil && b.refresh(ctx, bot) {
			later = time.After(time.Second)
		} else if len(b.shown) > 0 {
			later = time.After(editEvery) // another process may move a run on
		}
		if b.followPresses(ctx) {
			later = time.After(time.Second / 2)
		}
	}
}

// refresh says whether an edit had to be put off.
func (b *Board) refresh(ctx context.Context, bot channel.Bot) (putOff bool) {
	runs, err := b.Runner.Store.Unfinished()
	b.logged(err)
	for _, run := range runs {
		asked := run.Origin == store.FromChat || run.Origin == store.FromButton
		if asked && !run.Instant && b.shown[run.ID] == nil {
			b.shown[run.ID] = &status{}
			// Most messages have their answer in a moment, and need no status before it.
			if b.isMessage(run) {
				b.shown[run.ID].edited = time.Now()
			}
		}
	}
	for id, shown := range b.shown {
		run, err := b.Runner.Store.Run(id)
		if run.Status == store.Waiting && run.StatusMessage == "" && b.isMessage(run) {
			delete(b.shown, id) // its question says it all, and should stay the chat's last message
			continue
		}
		// Status messages share the chat's rate limit with answers and results, which go first.
		if busy, _ := b.Runner.Store.HasQueued(run.Chat); busy {
			putOff = true
			continue
		}
		if err != nil || run.Status.Ended() {
			delete(b.shown, id)
		}
		message := b.message(run)
		switch {
		case err != nil || message.Plain == shown.text:
		case time.Since(shown.edited) < editEvery && !run.Status.Ended():
			putOff = true
		default:
			shown.text, shown.edited = message.Plain, time.Now()
			b.logged(b.show(ctx, bot, run, message))
		}
	}
	return putOff
}

func (b *Board) isMessage(run store.Run) bool {
	cmd := b.Runner.Catalog.ForMessages()
	return cmd != nil && cmd.Name == run.Flow
}

func (b *Board) show(ctx context.Context, bot channel.Bot, run store.Run, message channel.Message) (err error) {
	db := b.Runner.Store
	if run.Chat, err = db.CurrentChat(run.Chat); err != nil {
		return err
	}
	id := "" // once a run has ended, its message is finished with
	switch ended := run.Status.Ended(); {
	case run.StatusMessage != "":
		if err := bot.Edit(ctx, run.Chat, run.StatusMessage, message); !ended || ctx.Err() != nil {
			return err
		}
	case ended:
		return nil
	default:
		if id, err = bot.Send(ctx, run.Chat, message); err != nil {
			return err
		}
	}
	return db.Write(func(tx *store.Tx) error { return tx.SetStatusMessage(run.ID, id) })
}

func (b *Board) message(run store.Run) channel.Message {
	options := history.Options(run)
	spent := fmt.Sprintf("%s of %s", run.Usage.Price(), store.Dollars(options.MaxCost))
	if run.Usage.Unpriced > 0 {
		spent = fmt.Sprintf("%s, %d of %d tokens", run.Usage.Price(), run.Usage.Tokens(), options.TokenBudget)
	}
	text := fmt.Sprintf("%s: %s · %s · run %s", run.Flow, history.StateOf(b.Runner.Store.Reader, run), spent, run.ID)
	if run.Status.Ended() {
		return channel.Message{Plain: text}
	}
	if stage := b.stage(b.Runner.Store.Reader, run); stage != "" {
		text += "\n" + guard.Defang(stage)
	}
	return channel.Message{Plain: text, Silent: true, Keys: [][]channel.Key{{{Label: "Cancel", Data: "/cancel " + run.ID}}}}
}
