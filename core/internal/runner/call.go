package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/internal/command"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/pause"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

// maxChain bounds how many runs may each be queued by the one before, so that a loop ends.
const maxChain = 5

// commands is the scope.Commands of one try at a run. It parses with the rights of whoever started that.
type commands struct {
	*Runner
	run store.Run
	// watching says that it is a Watcher's, which is no run.
	watching bool

	mu     sync.Mutex
	queued []*command.Invocation

	// lockMu is held while the run waits for a lock.
	lockMu sync.Mutex
	locks  map[string]func()
}

// callerOf has the rights of whoever started the work.
func callerOf(work *scope.Run) command.Caller {
	return command.Caller{Remote: work.Options.Remote && !work.ShellRights}
}

func (c *commands) parse(ctx context.Context, name string, args []string) (*command.Invocation, error) {
	cmd, work := c.Catalog.Named(name), scope.From(ctx)
	if cmd == nil {
		return nil, fmt.Errorf("this aiflow has no flow %q", name)
	}
	// The run may itself have changed a setting, such as by adding the digest that it now names.
	in, err := cmd.ParseFrom(work.Config.WithStored(c.Services().Config.Stored), args, callerOf(work))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return in, nil
}

func (c *commands) List(ctx context.Context) (list []scope.Command) {
	catalog := c.Catalog.Listed()
	if callerOf(scope.From(ctx)).Remote {
		catalog = catalog.Remote()
	}
	for _, cmd := range catalog {
		list = append(list, scope.Command{Name: cmd.Name, Usage: cmd.Synopsis(), Help: cmd.Help, Flags: cmd.RemoteFlags()})
	}
	return list
}

// Call has the arguments in the path, because a flow's steps take them for granted, and do not name them as inputs.
func (c *commands) Call(ctx context.Context, name string, args []string) (delivery.Report, error) {
	in, err := c.parse(ctx, name, args)
	if err != nil {
		return delivery.Report{}, err
	}
	if in.Options.To != "" {
		return delivery.Report{}, fmt.Errorf("%s: a called flow returns its report to its caller, so it takes no --to: use flow.Queue", name)
	}
	work, lock := *scope.From(ctx), lockName(in)
	// A replay and an unrecorded run store no state, which is what a lock protects.
	if lock != "" && work.Replay == nil && !work.Unrecorded {
		if err := c.hold(ctx, name, lock); err != nil {
			return delivery.Report{}, err
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(args, "\x00")))
	ctx = scope.Enter(ctx, fmt.Sprintf("%s-%x", strings.ReplaceAll(name, " ", "-"), sum[:4]))
	outer := work.Options
	work.Options, work.ShellRights = in.Within(outer), false
	if own := work.Options; own.MaxCost < outer.MaxCost || own.TokenBudget < outer.TokenBudget {
		caps := store.Amount{Tokens: own.TokenBudget, Cost: store.Dollars(own.MaxCost)}
		work.Budget.Limit(guardrails.Part{Name: name, Path: scope.Path(ctx), Caps: caps, DefaultTokens: own.DefaultTokens})
	}
	if deadline := time.Now().Add(work.Options.Timeout); work.Options.Timeout < outer.Timeout && deadline.Before(work.Deadline) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, deadline, scope.OutOfTime(work.Options.Timeout))
		defer cancel()
		work.Deadline = deadline
	}
	ctx, span := tracing.Flow(scope.Replace(ctx, &work), name, args)
	report, err := in.Job.Run(scope.As(ctx, scope.Family{Name: in.Command.Family, Prompts: in.Command.Prompts, Locked: lock != ""}))
	span.End(report.Result, err)
	return report, err
}

// hold takes a flow's lock until release, since what the flow saves is stored only with the run's result.
func (c *commands) hold(ctx context.Context, flow, lock string) error {
	c.lockMu.Lock()
	defer c.lockMu.Unlock()
	if c.locks[lock] != nil || c.Store.Shared() && lock == c.run.Lock {
		return nil
	}
	for told := false; ; told = true {
		unlock, err := c.tryLock(lock)
		if unlock != nil || err != nil {
			c.locks[lock] = unlock
			return err
		}
		if !told {
			scope.From(ctx).Progress("[" + flow + "] " + waitingForLock)
		}
		if !pause.For(ctx, cancelPoll) {
			return context.Cause(ctx)
		}
	}
}

// tryLock returns nil if another run has the lock.
func (c *commands) tryLock(lock string) (unlock func(), err error) {
	if !c.Store.Shared() {
		return c.Store.TryLock(lock)
	}
	err = c.Store.For(c.run).Write(func(tx *store.Tx) error {
		if err := c.clearRivals(tx, store.Run{ID: c.run.ID, Lock: lock}); err != nil {
			return err
		}
		return tx.HoldLock(c.run, lock)
	})
	if errors.Is(err, ErrBusy) {
		return nil, nil
	}
	return func() {}, err
}

func (c *commands) release() {
	for _, unlock := range c.locks {
		if unlock != nil {
			unlock()
		}
	}
}

func (c *commands) Queue(ctx context.Context, name string, args []string) error {
	in, err := c.parse(ctx, name, args)
	if err != nil {
		return err
	}
	return c.queue(ctx, in)
}

func (c *commands) queue(ctx context.Context, in *command.Invocation) error {
	work := scope.From(ctx)
	switch {
	case work.Replay != nil:
		return nil
	case work.Unrecorded && !c.watching:
		return errors.New("only a run can queue another")
	case work.Options.Chain >= maxChain:
		return fmt.Errorf("%s was not queued: %d runs in a row have each queued the next", in.Command.Name, maxChain)
	}
	in.Options.Chain, in.Options.Scheduled, in.Options.Remote = work.Options.Chain+1, work.Options.Scheduled, work.Options.Remote
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queued = append(c.queued, in)
	return nil
}
