package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/store"
	"aiflow/core/internal/telegram"
)

const (
	lockName = "outbox"

	firstBackoff, longestBackoff = 500 * time.Millisecond, 2 * time.Minute
	// A part that is on its way when the process stops gets this long to land,
	// or the next process would send it again.
	landingTime = 5 * time.Second
	// A machine loses its lock when the database restarts, and its part may still be
	// on its way. The others leave that part alone for this long.
	inFlightFor = 30 * time.Second
)

// A Sender empties the outbox. It is not for concurrent use.
type Sender struct {
	Store *store.Store
	// OnFailure is told of each part that did not go.
	OnFailure func(error)

	// backoff is by chat. It is not stored, so that a new process tries at
	// once; a wait that Telegram itself asks for is.
	backoff map[int64]backoff
}

type backoff struct {
	wait  time.Duration
	until time.Time
}

// Flush sends all that is due, by priority and then in order within each chat, while no other
// process does. It returns when to call it again, or zero if nothing is queued.
// The owner's chat hears of whatever another chat refuses.
func (s *Sender) Flush(ctx context.Context, bot *telegram.Client, owner int64) (time.Time, error) {
	if parts, err := s.Store.NextParts(); len(parts) == 0 {
		return time.Time{}, err
	}
	unlock, err := s.Store.Lock(ctx, lockName)
	if err != nil {
		return time.Time{}, err
	}
	defer unlock()
	for {
		parts, err := s.Store.NextParts()
		if err != nil {
			return time.Time{}, err
		}
		var next time.Time
		tried := false
		for _, part := range parts {
			if due := s.due(part); due.After(time.Now()) {
				if next.IsZero() || due.Before(next) {
					next = due
				}
				continue
			}
			if err := s.send(ctx, bot, owner, part); err != nil {
				return time.Time{}, err
			}
			tried = true
		}
		if !tried {
			return next, nil
		}
	}
}

func (s *Sender) due(part store.Part) time.Time {
	if until := s.backoff[part.Chat.ID].until; until.After(part.NotBefore.Time()) {
		return until
	}
	return part.NotBefore.Time()
}

// send tries one part and records what came of it.
func (s *Sender) send(ctx context.Context, bot *telegram.Client, owner int64, part store.Part) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	var message body
	if err := json.Unmarshal([]byte(part.Body), &message); err != nil {
		return s.park(part, owner, fmt.Errorf("the stored message is unreadable: %w", err))
	}
	keys, err := marked(s.Store.Reader, message.Keys)
	if err != nil {
		return err
	}
	// A sent part that cannot be recorded would be sent again and again, so
	// find out first whether the disk takes a write.
	var due bool
	var until store.Instant
	if s.Store.Shared() {
		until = store.At(time.Now().Add(inFlightFor))
	}
	if err := s.Store.Write(func(tx *store.Tx) (err error) { due, err = tx.Attempt(part.ID, until); return err }); err != nil || !due {
		return err
	}
	landing, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(landingTime, cancel) })()
	id, err := message.deliver(landing, bot, part.Chat, keys)

	refusal, refused := errors.AsType[*telegram.Error](err)
	switch {
	case err == nil:
		delete(s.backoff, part.Chat.ID)
		return s.Store.Write(func(tx *store.Tx) error { return tx.MarkSent(part.ID, id, message.kept()) })
	case !refused:
		return err
	case refusal.MigrateTo != 0 && refusal.MigrateTo != part.Chat.ID:
		return s.Store.Write(func(tx *store.Tx) error { return tx.MoveChat(part.Chat.ID, refusal.MigrateTo) })
	case refusal.UnknownChat() && part.Error == refusal.Error() && owner != 0 && owner != part.Chat.ID:
		// The owner has asked for another try, and may have mended the id, which this part would never learn.
		return s.Store.Write(func(tx *store.Tx) error { return tx.Readdress(part.ID, owner) })
	case refusal.Permanent():
		return s.park(part, owner, refusal)
	}
	s.OnFailure(refusal)
	if s.backoff == nil {
		s.backoff = map[int64]backoff{}
	}
	wait := min(max(2*s.backoff[part.Chat.ID].wait, firstBackoff), longestBackoff)
	s.backoff[part.Chat.ID] = backoff{wait, time.Now().Add(wait)}
	return s.Store.Write(func(tx *store.Tx) error {
		return tx.Postpone(part.ID, store.At(time.Now().Add(refusal.RetryAfter)), refusal.Error())
	})
}

func (s *Sender) park(part store.Part, owner int64, cause error) error {
	s.OnFailure(cause)
	return s.Store.Write(func(tx *store.Tx) error {
		told, err := tx.ParkedFor(part.Chat.ID, cause.Error())
		if err != nil {
			return err
		}
		if err := tx.Park(part.ID, cause.Error()); err != nil || told || part.Batch == noticeBatch {
			return err
		}
		if refusal, ok := errors.AsType[*telegram.Error](cause); ok && (refusal.Code == http.StatusForbidden || refusal.UnknownChat()) && part.Chat.ID == owner {
			return nil
		}
		return Post(tx, Letter{To: store.Chat{ID: owner}, notice: true, Report: delivery.Report{
			Title:    fmt.Sprintf("A message for chat %d was refused", part.Chat.ID),
			Markdown: delivery.Escape(cause.Error()) + "\n\nIt is kept: /retry sends it again.",
		}})
	})
}

// Deliver is Flush for a process that is about to exit. It waits out a short
// fault, and fails unless all of the run's messages have arrived.
func (s *Sender) Deliver(ctx context.Context, bot *telegram.Client, owner int64, run string) error {
	const patience, longestWait = 3, time.Minute
	var last store.Delivery
	for tries := 1; ; tries++ {
		next, err := s.Flush(ctx, bot, owner)
		state, readErr := s.Store.Delivery(run)
		if state.Sent > last.Sent {
			tries = 1
		}
		last = state
		switch err = errors.Join(err, readErr); {
		case err != nil:
			return fmt.Errorf("the message stays queued for the next aiflow process: %w", err)
		case state.Queued == 0 && state.Parked > 0:
			return errors.New("the message was refused and is kept: `aiflow doctor` has the details")
		case state.Queued == 0:
			return nil
		case tries == patience || time.Until(next) > longestWait:
			return errors.New("the message could not be sent, and stays queued for the next aiflow process")
		}
		select {
		case <-time.After(time.Until(next)):
		case <-ctx.Done():
		}
	}
}

// Settle waits a moment for whoever is sending. A reply can overtake the record
// of the message that it answers.
func Settle(ctx context.Context, db *store.Store) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if unlock, err := db.Lock(ctx, lockName); err == nil {
		unlock()
	}
}
