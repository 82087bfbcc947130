package telegram

import (
	"context"
	"fmt"
	"slices"
	"time"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/pause"
)

const holdPause = 500 * time.Millisecond

// A receiver is what one poll leaves for the next.
type receiver struct {
	account, botName string
	offset           int64
	polled           time.Time

	// A paste that may go on is left unconfirmed, so that it outlasts a crash. held says
	// since when its last part is known, and handled has the updates that overtook it.
	held    map[int64]time.Time
	handled map[int64]bool
	// unfinished has each author's last paste, if it might have gone on.
	unfinished map[author]*paste
}

func newReceiver(account string) receiver {
	return receiver{account: account, held: map[int64]time.Time{}, handled: map[int64]bool{}, unfinished: map[author]*paste{}}
}

// Receive polls once.
func (c *Client) Receive(ctx context.Context, inbox channel.Inbox) error {
	r, started := &c.receiver, time.Now()
	// Telegram keeps an update for a day, and after a quiet week its ids start anywhere.
	// So an old offset confirms nothing that was seen, and could confirm what was not.
	if started.Sub(r.polled) > 24*time.Hour {
		r.offset = 0
	}
	updates, err := c.poll(ctx, r.offset, maxWait)
	if err != nil {
		return err
	}
	r.offset, r.polled = 0, started // the poll has confirmed all before the offset
	if len(updates) == 0 {
		pause.For(ctx, 100*time.Millisecond-time.Since(started)) // a server may not hold polls open
		return nil
	}
	if r.botName == "" {
		if r.botName, err = c.Name(ctx); err != nil {
			return err
		}
	}
	for i := range updates {
		updates[i].Account, updates[i].BotName = r.account, r.botName
	}
	return c.take(ctx, inbox, updates, started)
}

// take handles the updates of a poll, except the pastes that may go on.
func (c *Client) take(ctx context.Context, inbox channel.Inbox, updates []update, polled time.Time) error {
	r := &c.receiver
	first, next, full := updates[0].id, updates[len(updates)-1].id+1, len(updates) >= maxBatch
	updates = slices.DeleteFunc(updates, func(u update) bool { return r.handled[u.id] || !inbox.Admits(u.Event) })
	holding := false
	for _, paste := range gather(updates, inbox.IsCommand) {
		if start := paste.parts[0].id; paste.open() && full && start == first {
			paste.fault = fmt.Sprintf("That text fills more than %d messages, so it was not read. Send it as a file, with the command as its caption.", maxBatch-1)
		} else if paste.open() && (full || !r.waitedFor(paste, polled)) {
			if !holding {
				holding, next = true, start
			}
			continue
		}
		if err := c.checkWhole(ctx, inbox, paste); err != nil {
			return err
		}
		if err := inbox.Handle(ctx, paste.event()); err != nil {
			return err
		}
		for _, part := range paste.parts {
			r.handled[part.id] = true
		}
		if delete(r.unfinished, authorOf(paste.last())); paste.open() {
			r.unfinished[authorOf(paste.last())] = paste
		}
	}
	if r.offset = next; holding {
		pause.For(ctx, holdPause) // the next poll returns at once, with the same updates
	} else {
		clear(r.held)
		clear(r.handled)
	}
	return nil
}

// waitedFor says whether a poll came long enough after a paste's last part to have brought the next.
func (r *receiver) waitedFor(paste *paste, polled time.Time) bool {
	id := paste.last().id
	if r.held[id].IsZero() {
		r.held[id] = time.Now()
	}
	return polled.Sub(r.held[id]) >= partWait
}

// checkWhole gives a fault to a paste that seems to be only a part of what was written.
func (c *Client) checkWhole(ctx context.Context, inbox channel.Inbox, paste *paste) error {
	u := paste.parts[0]
	commanded, before := inbox.IsCommand(u.Event), c.receiver.unfinished[authorOf(u)]
	switch {
	case u.Private && !commanded && before != nil && before.gapTo(u) < time.Minute && before.continuedBy(u):
		paste.fault = "If this is the rest of your last message, it came too late to be joined, and any result leaves it out. Send the whole text as a file, with the command as its caption."
	case !u.Private && commanded && len(paste.parts) == 1 && u.Attachment == nil && length(u.Text) >= minHeldLength:
		readsAll, err := c.readsGroups(ctx)
		if !readsAll {
			paste.fault = "Telegram may have split this long message, and in privacy mode a bot gets only the first part. Send it as a file, with the command as its caption, or in a private chat."
		}
		return err
	}
	return nil
}
