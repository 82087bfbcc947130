package chat

import (
	"context"
	"errors"
	"fmt"
	"time"

	"aiflow/core/internal/runner"
	"aiflow/core/internal/telegram"
)

const (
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
	for _, u := range updates {
		if p.admits(s, u) {
			if err := p.Handler.handle(ctx, s, p.botName, u); err != nil {
				return StoreError{fmt.Errorf("store a command: %w", err)}
			}
		}
		p.offset = u.ID + 1
	}
	return nil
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
