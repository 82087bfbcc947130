package outbox

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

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

// A Sender empties the outbox. Only one goroutine may call its methods.
type Sender struct {
	Store *store.Store
	// OnFailure, if set, is told of each part that did not go, one at a time.
	OnFailure func(store.Part, error)
	// Unattended says that nobody watches this process and none may follow soon, so the
	// owner hears of an outage at once.
	Unattended bool
	// KnowsAll says that a destination which this config lacks has been removed.
	KnowsAll bool

	lanes sync.WaitGroup
	busy  sync.Map
	// noticed says that a lane has queued a notice, perhaps for one that has stopped.
	noticed atomic.Bool

	mu sync.Mutex
	// backoff is by chat. It is not stored, so that a new process tries at
	// once; a wait that the service itself asks for is.
	backoff map[channel.Address]backoff
}

type backoff struct {
	wait  time.Duration
	until time.Time
}

func (s *Sender) failed(part store.Part, cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.OnFailure != nil {
		s.OnFailure(part, cause)
	}
}

// pace doubles a chat's wait after a failure, and ends it after a success.
func (s *Sender) pace(chat channel.Address, failed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !failed {
		delete(s.backoff, chat)
		return
	}
	if s.backoff == nil {
		s.backoff = map[channel.Address]backoff{}
	}
	wait := min(max(2*s.backoff[chat].wait, firstBackoff), longestBackoff)
	s.backoff[chat] = backoff{wait, time.Now().Add(wait)}
}

func (s *Sender) due(part store.Part) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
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
		s.pace(part.Chat.Chat(), false)
		return s.Store.Write(func(tx *store.Tx) error {
			return cmp.Or(tx.MarkSent(part.ID, id, message.kept()), s.reportUp(tx, channels, part))
		})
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
	s.failed(part, refusal)
	s.pace(part.Chat.Chat(), true)
	return s.Store.Write(func(tx *store.Tx) error {
		return cmp.Or(tx.Postpone(part.ID, store.At(time.Now().Add(refusal.RetryAfter)), refusal.Error()), s.reportDown(tx, channels, part, refusal.Error()))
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
