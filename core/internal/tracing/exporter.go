package tracing

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"aiflow/core/internal/config"
)

const (
	// closeWait is the longest that spans hold up the end of a process.
	closeWait = 2 * time.Second
	// repeatAfter is when a lasting failure is said again.
	repeatAfter = 24 * time.Hour
)

// An Exporter sends a process's spans in the background. Each run sends to the
// destinations of the config that it began with, so a reload needs nothing
// more. It has no goroutine while no span waits.
type Exporter struct {
	Version string
	// Warn is told once that a destination fails, and again only after a success or a day.
	Warn func(text string)
	// Memory is a folder in which short-lived processes note what they have warned of, or "".
	Memory string

	mu    sync.Mutex
	lanes map[string]*lane
}

func (e *Exporter) lanesFor(cfg *config.Config) []*lane {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.lanes == nil {
		e.lanes = map[string]*lane{}
	}
	var lanes []*lane
	for _, to := range cfg.Traces.Destinations {
		key := fmt.Sprintf("%.8x", sha256.Sum256([]byte(toJSON(to)+toJSON(cfg.Traces.Resource))))
		if e.lanes[key] == nil {
			a := &alarm{warn: e.Warn, to: to}
			if e.Memory != "" {
				a.note = filepath.Join(e.Memory, "traces-failed-"+key)
			}
			e.lanes[key] = newLane(sender{source: source{cfg.Traces.Resource, e.Version}, to: to}, a)
		}
		lanes = append(lanes, e.lanes[key])
	}
	return lanes
}

// Close sends what is left, for closeWait at most. Call it once, when the runs have stopped.
func (e *Exporter) Close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	var closing sync.WaitGroup
	for _, l := range e.lanes {
		closing.Go(func() {
			patience, cancel := context.WithTimeout(context.Background(), closeWait)
			defer cancel()
			l.close(patience)
		})
	}
	closing.Wait()
}

// An alarm says once that a destination fails.
type alarm struct {
	warn func(string)
	to   config.Destination
	// note is a file as old as the last warning, or "". Where it cannot be
	// written, the warning only comes more often.
	note string
	said time.Time
}

func (a *alarm) raise(cause error) {
	if info, err := os.Stat(a.note); err == nil {
		a.said = info.ModTime()
	}
	if time.Since(a.said) < repeatAfter {
		return
	}
	a.said = time.Now()
	a.warn(fmt.Sprintf("traces for %s are being lost: %v. Check %s; `aiflow doctor` tests it. This warning appears at most once a day.", a.to, cause, a.to.Variables))
	if a.note != "" && os.MkdirAll(filepath.Dir(a.note), 0o700) == nil {
		_ = os.WriteFile(a.note, []byte(a.to.String()+"\n"), 0o600)
	}
}

func (a *alarm) clear() {
	a.said = time.Time{}
	if a.note != "" {
		_ = os.Remove(a.note) // there seldom is one
	}
}
