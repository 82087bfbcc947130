package flowtest

import (
	"context"
	"net/http"
	"slices"
	"time"
)

type tgPoll struct {
	limit int
	wait  time.Duration
}

// queue adds an update, if the bot asked for its kind.
func (tg *Telegram) queue(kind string, update tgUpdate) {
	if len(tg.allowed) == 0 || slices.Contains(tg.allowed, kind) {
		tg.lastUpdate++
		update.ID = tg.lastUpdate
		tg.updates = append(tg.updates, update)
	}
}

// startPoll confirms the updates before the offset, and ousts any older poll.
func (tg *Telegram) startPoll(r tgRequest) (*tgPoll, *TelegramFault) {
	if tg.webhook != "" {
		return nil, &TelegramFault{
			Status:      http.StatusConflict,
			Description: "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
		}
	}
	r.decode("allowed_updates", &tg.allowed) // Absent or malformed, it leaves the last list in force.
	offset := r.number("offset")
	if offset < 0 {
		offset += tg.lastUpdate + 1
	}
	tg.updates = slices.DeleteFunc(tg.updates, func(u tgUpdate) bool { return u.ID < offset })
	tg.newestPoll = &tgPoll{limit: 100, wait: time.Duration(min(r.number("timeout"), 50)) * time.Second}
	if limit := r.number("limit"); limit > 0 && limit < 100 {
		tg.newestPoll.limit = int(limit)
	}
	return tg.newestPoll, nil
}

// finishPoll waits for something to answer a poll with.
func (tg *Telegram) finishPoll(ctx context.Context, poll *tgPoll) ([]tgUpdate, *TelegramFault) {
	timeout := time.After(poll.wait)
	for timedOut := false; ; {
		tg.mu.Lock()
		changed, down, ousted := tg.changed, tg.down, tg.newestPoll != poll
		batch := append([]tgUpdate{}, tg.updates[:min(len(tg.updates), poll.limit)]...)
		tg.mu.Unlock()
		switch {
		case down || ctx.Err() != nil:
			panic(http.ErrAbortHandler)
		case ousted:
			return nil, &TelegramFault{
				Status:      http.StatusConflict,
				Description: "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running",
			}
		case len(batch) > 0 || timedOut:
			return batch, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
		case <-timeout:
			timedOut = true
		}
	}
}
