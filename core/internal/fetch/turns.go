package fetch

import (
	"cmp"
	"context"
	"sync"
	"time"
)

const perHost = 4

// turns limits the requests to each host or service, for all runs of the process together.
// It forgets one that nobody uses or waits for, so that a daemon does not grow, unless its
// requests must keep a gap.
type turns struct {
	mu     sync.Mutex
	queues map[string]*queue
}

type queue struct {
	running chan struct{}
	users   int
	// next is the earliest start of the next request.
	next time.Time
}

func newTurns() *turns { return &turns{queues: map[string]*queue{}} }

// Turn waits until fewer than atOnce callers hold a turn of that name, or if that is zero
// as many as a host gets. It is for work that must not be split from its Call.
func (c *Client) Turn(ctx context.Context, name string, atOnce int) (done func(), err error) {
	return c.serviceTurns.take(ctx, name, cmp.Or(atOnce, perHost), 0)
}

// take waits until fewer than atOnce requests to name are running, and gap has passed
// since the last one started. The turn lasts until done is called.
func (t *turns) take(ctx context.Context, name string, atOnce int, gap time.Duration) (done func(), err error) {
	t.mu.Lock()
	q := t.queues[name]
	if q == nil {
		q = &queue{running: make(chan struct{}, atOnce)}
		t.queues[name] = q
	}
	q.users++
	t.mu.Unlock()

	leave := func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if q.users--; q.users == 0 && gap == 0 {
			delete(t.queues, name)
		}
	}
	select {
	case q.running <- struct{}{}:
		done = func() { <-q.running; leave() }
	case <-ctx.Done():
		leave()
		return nil, context.Cause(ctx)
	}

	t.mu.Lock()
	wait := max(time.Until(q.next), 0)
	q.next = time.Now().Add(wait + gap)
	t.mu.Unlock()
	select {
	case <-time.After(wait):
		return done, nil
	case <-ctx.Done():
		done()
		return nil, context.Cause(ctx)
	}
}
