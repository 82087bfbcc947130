package cluster

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

const repeatAfter = 10 * time.Minute

// riverLog keeps River's account of its routine out of the log, and its repeats: while
// the database is down, each queue warns every second.
func riverLog(log *slog.Logger) *slog.Logger {
	return slog.New(&warnings{Handler: log.Handler(), said: map[string]time.Time{}})
}

type warnings struct {
	slog.Handler

	mu   sync.Mutex
	said map[string]time.Time
}

func (*warnings) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }

func (w *warnings) Handle(ctx context.Context, r slog.Record) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if r.Time.Sub(w.said[r.Message]) < repeatAfter {
		return nil
	}
	w.said[r.Message] = r.Time
	return w.Handler.Handle(ctx, r)
}
