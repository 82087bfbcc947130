package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/store"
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
	// OnFailure, if set, is told of each part that did not go.
	OnFailure func(error)

	// backoff is by chat. It is not stored, so that a new process tries at
	// once; a wait that the service itself asks for is.
	backoff map[channel.Address]backoff
}

type backoff struct {
	wait  time.Duration
	until time.Time
}

// Flush sends all that is due, by priority and then in order within each chat, while no other
// process does. It returns when to call it again, or zero if nothing is queued.
// The owner's chat hears of whatever another chat refuses.
func (s *Sender) Flush(ctx context.Context, channels channel.Set) (time.Time, error) {
	if parts, err := s.next(channels); len(parts) == 0 {
		return time.Time{}, err
	}
	unlock, err := s.Store.Lock(ctx, lockName)
	if err != nil {
		return time.Time{}, err
	}
	defer unlock()
	for {
		parts, err := s.next(channels)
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
			if err := s.send(ctx, channels, part); err != nil {
				return time.Time{}, err
			}
			tried = true
		}
		if !tried {
			return next, nil
		}
	}
}

// next leaves a part whose channel is not set up here to a process that has it.
func (s *Sender) next(channels channel.Set) ([]store.Part, error) {
	parts, err := s.Store.NextParts()
	return slices.DeleteFunc(parts, func(part store.Part) bool { return channels.Named(part.Chat.Channel) == nil }), err
}

func (s *Sender) failed(cause error) {
	if s.OnFailure != nil {
		s.OnFailure(cause)
	}
}

func (s *Sender) due(part store.Part) time.Time {
	if until := s.backoff[part.Chat.Chat()].until; until.After(part.NotBefore.Time()) {
		return until
	}
	return part.NotBefore.Time()
}

// send tries one part and records what came of it.
func (s *Sender) send(ctx context.Context, channels channel.Set, part store.Part) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	var message body
	if err := json.Unmarshal([]byte(part.Body), &message); err != nil {
		return s.park(channels, part, fmt.Errorf("the stored message is unreadable: %w", err))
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
	id, err := message.deliver(landing, channels.Named(part.Chat.Channel), part.Chat, keys)

	owner := channels.Owner
	refusal, refused := errors.AsType[*channel.Error](err)
	switch {
	case err == nil:
		delete(s.backoff, part.Chat.Chat())
		return s.Store.Write(func(tx *store.Tx) error { return tx.MarkSent(part.ID, id, message.kept()) })
	case !refused:
		return err
	case refusal.MovedTo != "" && refusal.MovedTo != part.Chat.ID:
		return s.Store.Write(func(tx *store.Tx) error { return tx.MoveChat(part.Chat, refusal.MovedTo) })
	case refusal.Fault == channel.UnknownChat && part.Error == refusal.Error() && owner.Channel == part.Chat.Channel && owner.ID != part.Chat.ID:
		// The owner has asked for another try, and may have corrected the id, which this part would never learn.
		return s.Store.Write(func(tx *store.Tx) error { return tx.Readdress(part.ID, owner) })
	case refusal.Permanent():
		return s.park(channels, part, refusal)
	}
	s.failed(refusal)
	if s.backoff == nil {
		s.backoff = map[channel.Address]backoff{}
	}
	wait := min(max(2*s.backoff[part.Chat.Chat()].wait, firstBackoff), longestBackoff)
	s.backoff[part.Chat.Chat()] = backoff{wait, time.Now().Add(wait)}
	return s.Store.Write(func(tx *store.Tx) error {
		return tx.Postpone(part.ID, store.At(time.Now().Add(refusal.RetryAfter)), refusal.Error())
	})
}

func (s *Sender) park(channels channel.Set, part store.Part, cause error) error {
	s.failed(cause)
	return s.Store.Write(func(tx *store.Tx) error {
		told, err := tx.ParkedFor(part.Chat, cause.Error())
		if err != nil {
			return err
		}
		if err := tx.Park(part.ID, cause.Error()); err != nil || told || part.Batch == noticeBatch {
			return err
		}
		if refusal, ok := errors.AsType[*channel.Error](cause); ok && refusal.Fault >= channel.Forbidden && part.Chat.Chat() == channels.Owner {
			return nil
		}
		return Outbox{channels}.Post(tx, Letter{To: channels.Owner, notice: true, Report: delivery.Report{
			Title:    fmt.Sprintf("A message for chat %s was refused", part.Chat.ID),
			Markdown: delivery.Escape(cause.Error()) + "\n\nIt is kept: /retry sends it again.",
		}})
	})
}

// Deliver is Flush for a process that is about to exit. It waits out a short
// fault, and fails unless all of the run's messages have arrived.
func (s *Sender) Deliver(ctx context.Context, channels channel.Set, run string) error {
	const patience, longestWait = 3, time.Minute
	var last store.Delivery
	for tries := 1; ; tries++ {
		next, err := s.Flush(ctx, channels)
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
		pause.For(ctx, time.Until(next))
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
