package fetch

import (
	"context"
	"sync"
)

const perHost = 4

// turns lets perHost requests at once reach a host. It forgets a host that
// nobody uses or waits for, so that a daemon does not grow.
type turns struct {
	mu    sync.Mutex
	hosts map[string]*queue
}

type queue struct {
	running chan struct{}
	users   int
}

func newTurns() *turns { return &turns{hosts: map[string]*queue{}} }

// take waits for a turn at host, which lasts until done is called.
func (t *turns) take(ctx context.Context, host string) (done func(), err error) {
	t.mu.Lock()
	q := t.hosts[host]
	if q == nil {
		q = &queue{running: make(chan struct{}, perHost)}
		t.hosts[host] = q
	}
	q.users++
	t.mu.Unlock()

	leave := func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if q.users--; q.users == 0 {
			delete(t.hosts, host)
		}
	}
	select {
	case q.running <- struct{}{}:
		return func() { <-q.running; leave() }, nil
	case <-ctx.Done():
		leave()
		return nil, context.Cause(ctx)
	}
}
