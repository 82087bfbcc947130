package chat

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/pause"
)

const firstBackoff, longestBackoff = 500 * time.Millisecond, 30 * time.Second

// A StoreError says that an event could not be stored. The bot will bring it again.
type StoreError struct{ error }

// Serve takes the bot's events until ctx ends, and tells onRound how each wait for them
// went. Rounds go on during an outage, and without a bot, since a reload may bring one.
func (h *Handler) Serve(ctx context.Context, onRound func(error)) {
	var backoff time.Duration
	for {
		var err error
		wait := 5 * time.Second
		if bot := h.Runner.Services().Channels.Bot(); bot != nil {
			wait, err = 0, bot.Receive(ctx, h)
		}
		if ctx.Err() != nil {
			return
		}
		if onRound(err); err == nil {
			backoff = 0
		} else {
			backoff = min(max(2*backoff, firstBackoff), longestBackoff)
		}
		if refusal, ok := errors.AsType[*channel.Error](err); ok {
			backoff = max(backoff, min(refusal.RetryAfter, time.Minute))
		}
		pause.For(ctx, wait+backoff)
	}
}

// IsCommand is false for pasted text that only starts with a slash.
func (h *Handler) IsCommand(e channel.Event) bool {
	name, rest, ok := commandIn(e)
	if !ok {
		return false
	}
	_, _, err := h.Runner.Catalog.Find(strings.ReplaceAll(name, "_", "-") + " " + rest)
	return err == nil || slices.Contains(Reserved(), name)
}

// Admits keeps strangers from causing any write, call or reply. It goes by the config as it
// is now, which a reload may have changed during the wait for the event.
func (h *Handler) Admits(e channel.Event) bool {
	channels := h.Runner.Services().Channels
	if slices.Contains(channels.Allowed, e.From.ID) || e.MovedTo != "" && e.Chat.Chat() == channels.Owner {
		return true
	}
	if !e.Chat.IsZero() && time.Since(h.strangerLogged) > time.Minute {
		h.strangerLogged = time.Now()
		h.Runner.Log.Info("ignored a user who is not in "+e.Chat.Channel+".allow_users", "user", e.From.ID, "chat", e.Chat.ID)
	}
	return false
}
