package cli

import (
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
)

// A lockedWriter lets parallel agents and the log share stderr.
type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}

// A logWriter gets one whole record at a time from slog's text handler.
type logWriter struct{ *shell }

func (l logWriter) Write(record []byte) (int, error) {
	line := l.runner.Services().Config.Mask(string(record))
	if l.journal {
		// journald reads a leading <N> as the syslog priority.
		priorities := map[string]string{"level=ERROR": "<3>", "level=WARN": "<4>", "level=INFO": "<6>", "level=DEBUG": "<7>"}
		level, rest, _ := strings.Cut(line, " ")
		line = priorities[level] + rest
	}
	_, err := io.WriteString(l.Stderr, line)
	return len(record), err
}

// toJournal says whether stderr goes to journald. A desktop's terminal may have
// inherited the variable.
func toJournal(p Process) bool {
	_, terminal := terminalWidth(p.Stderr)
	return !terminal && slices.ContainsFunc(p.Env, func(entry string) bool { return strings.HasPrefix(entry, "JOURNAL_STREAM=") })
}

func (s *shell) logger() *slog.Logger {
	return slog.New(slog.NewTextHandler(logWriter{s}, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if s.journal && a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		},
	}))
}
