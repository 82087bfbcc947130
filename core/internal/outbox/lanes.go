package outbox

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/store"
)

// laneOf names the lock under which an address is sent to. Each destination has its own,
// so that one which never answers delays no other.
func laneOf(to channel.Address) string {
	if to.IsDestination() {
		return lockName + "-" + to.ID
	}
	return lockName
}

// next leaves a part that cannot be sent from here to a process that can send it.
func (s *Sender) next(channels channel.Set) ([]store.Part, error) {
	parts, err := s.Store.NextParts()
	return slices.DeleteFunc(parts, func(part store.Part) bool {
		removed := part.Chat.IsDestination() && s.KnowsAll && !s.Store.Shared()
		return channels.Reachable(part.Chat).IsZero() && !removed
	}), err
}

// Start begins to send in each lane that has a part due and is not at work, and does not wait.
// A lane calls done when it stops. Start returns when the next of the other parts is due, or zero.
func (s *Sender) Start(ctx context.Context, channels channel.Set, done func(error)) (next time.Time, _ error) {
	parts, err := s.next(channels)
	for _, part := range parts {
		if due := s.due(part); due.After(time.Now()) {
			if next.IsZero() || due.Before(next) {
				next = due
			}
			continue
		}
		lane := laneOf(part.Chat)
		if _, busy := s.busy.LoadOrStore(lane, true); !busy {
			s.lanes.Go(func() {
				err := s.drain(ctx, channels, lane)
				s.busy.Delete(lane)
				done(err)
			})
		}
	}
	return next, err
}

// Wait returns when no lane is at work.
func (s *Sender) Wait() { s.lanes.Wait() }

// Flush sends all that is due, and the notices that this leads to. It returns when to call it
// again, or zero if nothing is queued.
func (s *Sender) Flush(ctx context.Context, channels channel.Set) (next time.Time, _ error) {
	var mu sync.Mutex
	var failure error
	for again := true; again; again = s.noticed.Swap(false) {
		_, err := s.Start(ctx, channels, func(err error) {
			mu.Lock()
			defer mu.Unlock()
			failure = errors.Join(failure, err)
		})
		s.Wait()
		if err = errors.Join(err, failure); err != nil {
			return time.Time{}, err
		}
	}
	parts, err := s.next(channels)
	for _, part := range parts {
		if due := s.due(part); next.IsZero() || due.Before(next) {
			next = due
		}
	}
	return next, err
}

// drain sends all that is due in a lane, by priority and then in order within each chat,
// while no other process does.
func (s *Sender) drain(ctx context.Context, channels channel.Set, lane string) error {
	unlock, err := s.Store.Lock(ctx, lane)
	if err != nil {
		return err
	}
	defer unlock()
	for tried := true; tried; {
		parts, err := s.next(channels)
		if err != nil {
			return err
		}
		tried = false
		for _, part := range parts {
			if laneOf(part.Chat) != lane || s.due(part).After(time.Now()) {
				continue
			}
			if err := s.send(ctx, channels, part); err != nil {
				return err
			}
			tried = true
		}
	}
	return nil
}
