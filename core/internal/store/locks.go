package store

import (
	"context"
	"fmt"
	"sync"
	"time"

	"aiflow/core/internal/pause"
)

// A locker's locks end with their process, however that ends. So they need no
// lease, and tell a live owner from a dead one.
type locker interface {
	// try takes a lock that one may hold at a time, or returns nil. Should the lock
	// slip away before unlock, it calls lost.
	try(name string, lost func()) (unlock func(), err error)
	// every is how often to try.
	every() time.Duration
	// newOwner returns an id that no owner has had.
	newOwner() (string, error)
	// appear makes a name present until leave. Many may appear under one name.
	appear(name string) (leave func(), err error)
	// present says yes in doubt.
	present(name string) bool
	close()
}

// Lock waits until no other goroutine, process or machine holds the named lock.
func (s *Store) Lock(ctx context.Context, name string) (unlock func(), err error) {
	_, unlock, err = s.Hold(ctx, name)
	return unlock, err
}

// Hold is Lock for long work, which must stop when held ends: a machine loses
// its locks with its connection.
func (s *Store) Hold(ctx context.Context, name string) (held context.Context, unlock func(), err error) {
	held, lost := context.WithCancel(ctx)
	for err = ctx.Err(); err == nil; {
		var release func()
		if release, err = s.locks.try(name, lost); release != nil {
			return held, func() { lost(); release() }, nil
		} else if err == nil && !pause.For(ctx, s.locks.every()) {
			err = ctx.Err()
		}
	}
	lost()
	return nil, nil, fmt.Errorf("lock %s: %w", name, s.engine.explain(err))
}

// TryLock is Lock without the wait: unlock is nil when the lock is held.
func (s *Store) TryLock(name string) (unlock func(), err error) {
	if unlock, err = s.locks.try(name, func() {}); err != nil {
		return nil, fmt.Errorf("lock %s: %w", name, s.engine.explain(err))
	}
	return unlock, nil
}

// Appear has others see a name as Alive until leave, or until this process ends.
func (s *Store) Appear(name string) (leave func(), err error) {
	if leave, err = s.locks.appear(name); err != nil {
		return nil, fmt.Errorf("take this process's lock: %w", s.engine.explain(err))
	}
	return leave, nil
}

// NewOwner returns an id under which to own runs and reservations, Alive until leave.
func (s *Store) NewOwner() (id string, leave func(), err error) {
	if id, err = s.locks.newOwner(); err != nil {
		return "", nil, err
	}
	leave, err = s.Appear(id)
	return id, leave, err
}

// self is this Store's identity as an owner of runs.
type self struct {
	sync.Mutex
	id    string
	leave func()
}

// Self returns this process's own id as an owner, which is Alive until Close.
func (s *Store) Self() (id string, err error) {
	s.self.Lock()
	defer s.self.Unlock()
	if s.self.leave == nil {
		s.self.id, s.self.leave, err = s.NewOwner()
	}
	return s.self.id, err
}

func (s *self) release() {
	s.Lock()
	defer s.Unlock()
	if s.leave != nil {
		s.leave()
		s.leave = func() {}
	}
}

// Alive says whether an owner is still there. In doubt it says yes, since a run
// with two owners is worse than one that waits.
func (r Reader) Alive(owner string) bool { return owner != "" && r.locks.present(owner) }
