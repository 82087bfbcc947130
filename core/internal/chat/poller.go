package chat

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"aiflow/core/internal/runner"
	"aiflow/core/internal/telegram"
	"aiflow/core/internal/words"
)

const (
	holdPause                    = 500 * time.Millisecond
	pollWait                     = 50 * time.Second
	firstBackoff, longestBackoff = 500 * time.Millisecond, 30 * time.Second
)

// A Poller takes updates from Telegram.
type Poller struct {
	Handler *Handler
	// OnPoll is told how each round went. Rounds go on during an outage.
	OnPoll func(error)

	// token says which bot the rest is about: a reload may change it.
	token, botName string
	offset         int64
	strangerLogged time.Time

	// A paste that may go on is left unconfirmed, so that it outlasts a crash. held says
	// since when its last part is known, and handled has the updates that overtook it.
	held    map[int64]time.Time
	handled map[int64]bool
	// unfinished has each author's last paste, if it might have gone on.
	unfinished map[author]*paste
}

// A StoreError says that an update could not be stored. Telegram still has it.
type StoreError struct{ error }

// Serve polls until ctx ends.
func (p *Poller) Serve(ctx context.Context) {
	var backoff time.Duration
	for {
		err := p.round(ctx, p.Handler.Runner.Services())
		if ctx.Err() != nil {
			return
		}
		p.OnPoll(err)
		if err == nil {
			backoff = 0
			continue
		}
		backoff = min(max(2*backoff, firstBackoff), longestBackoff)
		if refusal, ok := errors.AsType[*telegram.Error](err); ok {
			backoff = max(backoff, min(refusal.RetryAfter, time.Minute))
		}
		pause(ctx, backoff)
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func (p *Poller) round(ctx context.Context, s *runner.Services) error {
	if s.Bot == nil {
		pause(ctx, 5*time.Second)
		return nil
	}
	if s.Config.Telegram.Token != p.token {
		p.token, p.botName, p.offset = s.Config.Telegram.Token, "", 0
		p.held, p.handled, p.unfinished = map[int64]time.Time{}, map[int64]bool{}, map[author]*paste{}
	}
	started := time.Now()
	updates, err := s.Bot.Poll(ctx, p.offset, pollWait)
	if err != nil {
		return err
	}
	// The poll has confirmed all before the offset. Kept any longer, the offset
	// could confirm an update unseen: after a quiet week, ids start anywhere.
	p.offset = 0
	if len(updates) == 0 {
		pause(ctx, 100*time.Millisecond-time.Since(started)) // a server may not hold polls open
		return nil
	}
	if p.botName == "" {
		if p.botName, err = s.Bot.Me(ctx); err != nil {
			return err
		}
	}
	// A reload during the poll may have changed who is allowed.
	if now := p.Handler.Runner.Services(); now.Config.Telegram.Token == p.token {
		s = now
	}
	return p.take(ctx, s, updates, started)
}

// take handles the updates of a poll, except the pastes that may go on.
func (p *Poller) take(ctx context.Context, s *runner.Services, updates []telegram.Update, polled time.Time) error {
	first, next, full := updates[0].ID, updates[len(updates)-1].ID+1, len(updates) >= telegram.MaxBatch
	updates = slices.DeleteFunc(updates, func(u telegram.Update) bool { return p.handled[u.ID] || !p.admits(s, u) })
	holding := false
	for _, paste := range gather(updates, p.isCommand) {
		if start := paste.parts[0].ID; paste.open() && full && start == first {
			paste.fault = fmt.Sprintf("That text fills more than %d messages, so it was not read. Send it as a file, with the command as its caption.", telegram.MaxBatch-1)
		} else if paste.open() && (full || !p.waitedFor(paste, polled)) {
			if !holding {
				holding, next = true, start
			}
			continue
		}
		if err := p.checkWhole(ctx, s, paste); err != nil {
			return err
		}
		if err := p.Handler.handle(ctx, s, p.botName, paste); err != nil {
			return StoreError{fmt.Errorf("store a command: %w", err)}
		}
		for _, part := range paste.parts {
			p.handled[part.ID] = true
		}
		if delete(p.unfinished, authorOf(paste.last())); paste.open() {
			p.unfinished[authorOf(paste.last())] = paste
		}
	}
	if p.offset = next; holding {
		pause(ctx, holdPause) // the next poll returns at once, with the same updates
	} else {
		clear(p.held)
		clear(p.handled)
	}
	return nil
}

// waitedFor says whether a poll came long enough after a paste's last part to have brought the next.
func (p *Poller) waitedFor(paste *paste, polled time.Time) bool {
	id := paste.last().ID
	if p.held[id].IsZero() {
		p.held[id] = time.Now()
	}
	return polled.Sub(p.held[id]) >= partWait
}

// checkWhole gives a fault to a paste that seems to be only a part of what was written.
func (p *Poller) checkWhole(ctx context.Context, s *runner.Services, paste *paste) error {
	u := paste.parts[0]
	commanded, before := p.isCommand(u.Text), p.unfinished[authorOf(u)]
	switch {
	case u.Private && !commanded && before != nil && before.gapTo(u) < time.Minute && before.continuedBy(u):
		paste.fault = "If this is the rest of your last message, it came too late to be joined, and any result leaves it out. Send the whole text as a file, with the command as its caption."
	case !u.Private && commanded && len(paste.parts) == 1 && u.Document == nil && length(u.Text) >= minHeldLength:
		readsAll, err := s.Bot.ReadsGroups(ctx)
		if !readsAll {
			paste.fault = "Telegram may have split this long message, and in privacy mode a bot gets only the first part. Send it as a file, with the command as its caption, or in a private chat."
		}
		return err
	}
	return nil
}

// isCommand is false for pasted text that only starts with a slash.
func (p *Poller) isCommand(text string) bool {
	name, rest, ok := words.Command(text, p.botName)
	if !ok {
		return false
	}
	_, _, err := p.Handler.Runner.Catalog.Find(strings.ReplaceAll(name, "_", "-") + " " + rest)
	return err == nil || slices.Contains(Reserved(), name)
}

// admits keeps strangers from causing any write, call or reply.
func (p *Poller) admits(s *runner.Services, u telegram.Update) bool {
	if s.Config.Telegram.Allows(u.From.ID) || u.MigratedTo != 0 && u.Chat.ID == s.Config.Telegram.ChatID {
		return true
	}
	if u.Chat.ID != 0 && time.Since(p.strangerLogged) > time.Minute {
		p.strangerLogged = time.Now()
		p.Handler.Runner.Log.Info("ignored a user who is not in telegram.allow_users", "user", u.From.ID, "chat", u.Chat.ID)
	}
	return false
}
