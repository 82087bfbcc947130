package telegram

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"time"

	"aiflow/core/internal/pause"
)

const (
	burst       = 3
	chatPace    = time.Second
	groupPace   = 3400 * time.Millisecond // with the burst, 20 in any minute
	overallPace = 34 * time.Millisecond   // 30 in any second

	// maxHold is the longest retry_after that a send sits out. A longer one
	// goes back to the caller, who may have other chats to serve.
	maxHold = 10 * time.Second
)

// A limiter spaces out messages. It remembers a chat only while the chat has
// something to wait for.
type limiter struct {
	paced bool

	mu      sync.Mutex
	next    time.Time            // the earliest next message to any chat
	refills map[string]time.Time // when each chat has its whole burst back
	holds   map[string]time.Time // when each chat's retry_after ends
}

func newLimiter(paced bool) *limiter {
	return &limiter{paced: paced, refills: map[string]time.Time{}, holds: map[string]time.Time{}}
}

// wait returns once a message may go to the chat. A wait that is cancelled
// uses up nothing.
func (l *limiter) wait(ctx context.Context, chat string) error {
	for {
		delay := l.take(chat)
		if delay <= 0 {
			return nil
		}
		if delay > maxHold {
			seconds := wholeSeconds(delay)
			return &Error{
				Code:        http.StatusTooManyRequests,
				Description: fmt.Sprintf("Too Many Requests: retry after %d", seconds),
				RetryAfter:  time.Duration(seconds) * time.Second,
			}
		}
		if !pause.For(ctx, delay) {
			return ctx.Err()
		}
	}
}

// take uses the chat's turn, or says how far off it is.
func (l *limiter) take(chat string) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	past := func(_ string, t time.Time) bool { return !t.After(now) }
	maps.DeleteFunc(l.refills, past)
	maps.DeleteFunc(l.holds, past)
	if until, held := l.holds[chat]; held {
		return until.Sub(now)
	}
	if !l.paced {
		return 0
	}
	pace := chatPace
	if strings.HasPrefix(chat, "-") {
		pace = groupPace
	}
	refilled, known := l.refills[chat]
	if !known {
		refilled = now
	}
	if delay := max(l.next.Sub(now), refilled.Sub(now)-(burst-1)*pace); delay > 0 {
		return delay
	}
	l.next, l.refills[chat] = now.Add(overallPace), refilled.Add(pace)
	return 0
}

// hold keeps every message from the chat for at least that long.
func (l *limiter) hold(chat string, d time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if until := time.Now().Add(d); until.After(l.holds[chat]) {
		l.holds[chat] = until
	}
}

// wholeSeconds rounds up.
func wholeSeconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }
