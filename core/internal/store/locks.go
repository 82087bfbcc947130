package store

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// The kernel frees a file lock when its process dies, however it dies. So a
// lock needs no lease, and tells a live owner from a dead one with certainty.
const (
	lockFolder  = "locks"
	ownerPrefix = "owner-"
	lockRetry   = 20 * time.Millisecond
)

func (s *Store) lockFile(name string) *flock.Flock {
	return flock.New(filepath.Join(s.dir, lockFolder, url.QueryEscape(name)))
}

// Lock waits until no other goroutine or process holds the named lock.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	lock := s.lockFile(name)
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, fmt.Errorf("lock %s: %w", name, err)
	}
	return func() { lock.Close() }, nil
}

// TryLock is Lock without the wait: unlock is nil when the lock is held.
func (s *Store) TryLock(name string) (unlock func(), err error) {
	lock := s.lockFile(name)
	if held, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("lock %s: %w", name, s.explain(err))
	} else if !held {
		return nil, nil
	}
	return func() { lock.Close() }, nil
}

// self is this Store's identity as an owner of runs.
type self struct {
	sync.Mutex
	id   string
	lock *flock.Flock
}

// Self returns the id under which this process owns runs and reservations.
// Others see it as alive until Close.
func (s *Store) Self() (string, error) {
	s.self.Lock()
	defer s.self.Unlock()
	if s.self.lock == nil {
		id := NewID()
		lock := s.lockFile(ownerPrefix + id)
		if err := lock.Lock(); err != nil {
			return "", fmt.Errorf("take an owner's lock: %w", s.explain(err))
		}
		s.self.id, s.self.lock = id, lock
	}
	return s.self.id, nil
}

func (s *self) release() error {
	if s.lock == nil {
		return nil
	}
	return errors.Join(os.Remove(s.lock.Path()), s.lock.Close())
}

// Alive says whether an owner's process still runs. In doubt it says yes,
// since a run with two owners is worse than one that waits.
func (s *Store) Alive(owner string) bool {
	if owner == "" {
		return false
	}
	// Shared, so that two who ask at once do not take each other for the owner.
	lock := s.lockFile(ownerPrefix + owner)
	free, _ := lock.TryRLock()
	if free {
		_ = os.Remove(lock.Path()) // an empty file left behind does no harm
		lock.Close()
	}
	return !free
}
