package tracing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"aiflow/core/internal/pause"
)

const (
	// maxQueued and maxBatch are in bytes.
	maxQueued, maxBatch = 4 << 20, 512 << 10
	// gather is how long a span waits for others to travel with.
	gather         = time.Second
	maxRetries     = 2
	maxRetryPause  = 30 * time.Second
	firstRetryWait = 2 * time.Second
)

// A lane is the queue to one destination, so that a slow one holds up no other.
// Only its one worker uses the sender and the alarm.
type lane struct {
	sender
	alarm *alarm
	// The end of open ends every pause, and that of alive every request.
	open, alive        context.Context
	skipPauses, giveUp context.CancelFunc
	worker             sync.WaitGroup

	mu         sync.Mutex
	queue      []wire
	size       int
	working    bool
	overflowed bool
}

func newLane(s sender, a *alarm) *lane {
	l := &lane{sender: s, alarm: a}
	l.open, l.skipPauses = context.WithCancel(context.Background())
	l.alive, l.giveUp = context.WithCancel(context.Background())
	return l
}

// add never waits. A full queue loses its oldest spans, since the newest are
// the parents that hold a trace together.
func (l *lane) add(span wire) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queue, l.size = append(l.queue, span), l.size+len(span)
	for l.size > maxQueued {
		l.size, l.overflowed = l.size-len(l.queue[0]), true
		l.queue = slices.Delete(l.queue, 0, 1)
	}
	if !l.working {
		l.working = true
		l.worker.Go(l.work)
	}
}

// take returns the next batch. With none, the worker must end.
func (l *lane) take() (batch []wire, overflowed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for size := 0; len(batch) < len(l.queue) && size < maxBatch; {
		next := l.queue[len(batch)]
		batch, size, l.size = append(batch, next), size+len(next), l.size-len(next)
	}
	l.queue = slices.Delete(l.queue, 0, len(batch))
	overflowed, l.overflowed, l.working = l.overflowed, false, batch != nil
	return batch, overflowed
}

func (l *lane) work() {
	pause.For(l.open, gather)
	for lossy := false; ; {
		batch, overflowed := l.take()
		if batch == nil {
			return
		}
		lossy = lossy || overflowed
		switch err := l.deliver(batch); {
		case err != nil && l.alive.Err() != nil:
			l.alarm.raise(fmt.Errorf("it had not accepted them %s after aiflow finished", closeWait))
		case err != nil:
			l.alarm.raise(err)
		case lossy:
			l.alarm.raise(errors.New("it accepts them more slowly than they are produced"))
		default:
			l.alarm.clear()
		}
	}
}

func (l *lane) deliver(batch []wire) error {
	for retries := 0; ; retries++ {
		last := retries == maxRetries || l.open.Err() != nil
		err := l.send(l.alive, batch)
		failure, retryable := errors.AsType[temporary](err)
		if !retryable || last {
			return err
		}
		pause.For(l.open, min(cmp.Or(failure.wait, firstRetryWait<<retries), maxRetryPause))
	}
}

// close returns when the queue is empty, which it soon is once patience has ended.
func (l *lane) close(patience context.Context) {
	l.skipPauses()
	context.AfterFunc(patience, l.giveUp)
	l.worker.Wait()
	l.closeIdle()
}
