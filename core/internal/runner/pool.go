package runner

import (
	"context"
	"errors"
	"sync"
	"time"

	"aiflow/core/internal/history"
	"aiflow/core/internal/store"
)

// InstantSlots bounds the commands that take no run slot.
const InstantSlots = 8

// A Pool works on every run that nobody else does.
type Pool struct {
	Runner *Runner
	// OnProgress is told what a run is doing, and must not block.
	OnProgress func(run string, p Progress)
	// OnStop is told when a run has left the pool. With an error, its end could
	// not be stored, and a later Dispatch takes it up again.
	OnStop func(run store.Run, err error)

	mu     sync.Mutex
	active map[string]store.Run
	// cooldown holds back runs whose end could not be stored.
	cooldown map[string]time.Time
	workers  sync.WaitGroup
}

// Dispatch starts the due runs that there is room for, in the queue's order. They work
// under ctx, as in Execute.
func (p *Pool) Dispatch(ctx context.Context) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	runs, err := p.Runner.Store.Queue()
	if p.active == nil {
		p.active, p.cooldown = map[string]store.Run{}, map[string]time.Time{}
	}
	// An interrupted run keeps its turn at its lock. A later one would change the
	// state that its journal was made from, and it would pay for its calls again.
	begun := map[string]bool{}
	for _, run := range runs {
		if begun[run.Lock] {
			continue
		}
		begun[run.Lock] = run.Lock != "" && run.Status == store.Running
		if ctx.Err() == nil && p.hasRoom(run) && p.Runner.Claimable(run) && p.unlocked(run) {
			p.active[run.ID] = run
			delete(p.cooldown, run.ID)
			p.workers.Go(func() { p.work(ctx, run) })
		}
	}
	return err
}

func (p *Pool) work(ctx context.Context, run store.Run) {
	ended, err := p.Runner.Execute(ctx, run.ID, func(progress Progress) { p.OnProgress(run.ID, progress) })
	p.mu.Lock()
	delete(p.active, run.ID)
	if errors.Is(err, ErrTaken) {
		err = nil
	} else if err != nil {
		ended = run
		p.cooldown[run.ID] = time.Now().Add(time.Minute)
	}
	p.mu.Unlock()
	p.OnStop(ended, err)
}

// A suspect was running when a process died. Suspects run one at a time, so
// that a run which kills the process is not taken for its neighbours.
func suspect(run store.Run) bool { return run.Status == store.Running && run.Deaths > 0 }

func (p *Pool) hasRoom(run store.Run) bool {
	free := p.Runner.Services().Config.Limits.RunSlots
	switch {
	case time.Now().Before(p.cooldown[run.ID]):
		return false
	case run.Instant:
		free = InstantSlots
	}
	for id, other := range p.active {
		if id == run.ID || run.Lock != "" && run.Lock == other.Lock || suspect(run) && suspect(other) {
			return false
		}
		// A chat's instant commands take effect in the order in which they were sent, and before their sender's next run.
		if other.Instant && (run.Instant || run.Actor == other.Actor) && run.Chat.Chat() == other.Chat.Chat() {
			return false
		}
		if other.Instant == run.Instant && !history.Options(other).Apart {
			free--
		}
	}
	return free > 0 || history.Options(run).Apart
}

// unlocked spares a slot the wait for a lock that another process holds.
func (p *Pool) unlocked(run store.Run) bool {
	if run.Lock == "" {
		return true
	}
	unlock, err := p.Runner.Store.TryLock(run.Lock)
	if unlock != nil {
		unlock()
	}
	return unlock != nil || err != nil
}

// Idle says whether no run is at work.
func (p *Pool) Idle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.active) == 0
}

// Wait returns when every run has left the pool. End Dispatch's context first.
func (p *Pool) Wait() { p.workers.Wait() }
