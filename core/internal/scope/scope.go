// Package scope carries the run in the context.
//
// The runner builds a Run. The public packages (flow, agent, web) find it
// again with From, so flows pass nothing around but their context.
package scope

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"path"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/internal/config"
	"aiflow/core/internal/fetch"
	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/mcp"
	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// Options are the arguments that every flow takes.
type Options struct {
	Model       string        `json:"model,omitempty" flag:"model" help:"use this model for every agent"`
	TokenBudget int           `json:"token_budget" flag:"token-budget" help:"most tokens for this run; limits.run_tokens sets the default"`
	MaxCost     float64       `json:"max_cost" flag:"max-cost" help:"most dollars for this run; limits.run_cost sets the default"`
	MaxTurns    int           `json:"max_turns,omitempty" flag:"max-turns" help:"most model calls for each agent"`
	MaxParallel int           `json:"max_parallel" flag:"max-parallel" help:"most agents or tools at work at once"`
	Timeout     time.Duration `json:"timeout" flag:"timeout" help:"longest that the run may work"`
	To          string        `json:"to,omitempty" flag:"to" help:"send the result to this destination of the config"`
	// Scheduled makes a run from the shell count as a schedule's does.
	Scheduled bool `json:"scheduled,omitempty" flag:"scheduled" local:"true" help:"run for a timer: send nothing when nothing is new, and use the budget kept for schedules"`
	// Awaited says that the owner waits for this one scheduled run, and hears of its end whatever that is.
	Awaited bool `json:"awaited,omitempty"`
	// DefaultTokens says that the owner did not set TokenBudget, which then does not count a free model.
	DefaultTokens bool `json:"default_tokens,omitempty"`
	// Apart says that the run takes none of the daemon's slots.
	Apart bool `json:"apart,omitempty"`
	// WaitAtCap has the run wait for the owner, where another would make do or fail.
	WaitAtCap bool `json:"wait_at_cap,omitempty"`
	// Remote says that whoever started the run is off the host, and may name nothing on it.
	Remote bool `json:"remote,omitempty"`
	// NoSend says that the owner asked for no message, which holds for the runs that this one queues.
	NoSend bool `json:"no_send,omitempty"`
	// Chain counts the runs before this one that have each queued the next.
	Chain int `json:"chain,omitempty"`
	// AskedIn is the run in which the owner asked for this one. "Tomorrow" counts from its start.
	AskedIn string `json:"asked_in,omitempty"`
}

// A Family is a flow and its further commands, which share state and prompts.
type Family struct {
	Name    string
	Prompts fs.FS
	// Locked says that no other run changes the state while this one works.
	Locked bool
}

// Commands are the binary's commands, as one run may use them. Package flow describes each method.
type Commands interface {
	List(ctx context.Context) []Command
	Call(ctx context.Context, name string, args []string) (delivery.Report, error)
	Queue(ctx context.Context, name string, args []string) error
	Preview(ctx context.Context, line Line) (Plan, error)
	QueueLine(ctx context.Context, line Line) error
}

// A Line is a command as it is typed in chat, with its attachment.
type Line struct {
	Text, FileName string
	File           []byte
	After          []string
}

// A Plan is what a line would do.
type Plan struct {
	// Name is the command's, and Line is all of it, as it was read.
	Name, Line string
	// Instant says that the command is of that role, as those are that change settings.
	Instant bool
	// NeedsConfirm says that its job asks for that, or that the line sets a cap on spending or a destination.
	NeedsConfirm bool
	// Text is the job's own preview, if it has one, and Problem is why that failed. Both may hold outside text.
	Text, Problem string
}

// A Command describes one to a flow.
type Command struct {
	// Usage is the Name with its arguments, such as "feeds add URL".
	Name, Usage, Help string
	// Flags are its own that any caller may give, such as "--since".
	Flags []string
}

// A Run is all that a flow can reach while it works. A copy is the same run, and may have other options.
type Run struct {
	ID string
	// Started is the flow that the run began with. Flow says which is at work.
	Started Family
	Options Options
	// ShellRights lifts Options.Remote for the arguments of Commands, and not within what they start.
	ShellRights bool
	// Unrecorded says that the run has no row, and its steps no journal.
	Unrecorded bool
	// Deadline is when the run's time is up.
	Deadline time.Time
	// Replay is nil, except Within one.
	Replay *Replay

	// Secrets masks for this run, and knows what its flow has told it to hide.
	Secrets *guard.Masker

	Config  *config.Config
	Store   *store.Store
	Journal *Journal
	Budget  *guardrails.Budget
	Models  *provider.Router
	Web     *fetch.Client
	MCP     *mcp.Sessions
	Log     *slog.Logger

	// Progress shows one line to whoever watches the run.
	Progress func(line string)
	Commands Commands
	// Change stores a change of settings or state.
	Change func(context.Context, Change) error
	// Pending are the edits to the stored settings that a preview takes as made.
	Pending config.Stored
	// Forecast words what a schedule would do after edits to the stored settings.
	Forecast func(edits config.Stored, schedule string) (string, error)

	*Collected
}

// Collected is what a run gathers for its end.
type Collected struct {
	mu         sync.Mutex
	saves      map[string][]store.Entry
	writes     []func(*store.Tx) error
	notes      []string
	question   *Question
	tally      Tally
	rejections []Rejection
}

// A Question is what a run stopped to ask.
type Question struct {
	ID    string
	Shown delivery.Report
	// Cap, if set, has refused a model call. The runner puts that question, and acts on its answer.
	Cap *guardrails.Refusal
}

// A frame is a place in a run.
type frame struct {
	run    *Run
	family Family
	// command is the path at which the command at work began.
	path, command string
	inStep        bool
}

type frameKey struct{}

// With returns a context at the top of the run.
func With(ctx context.Context, run *Run) context.Context {
	return context.WithValue(ctx, frameKey{}, frame{run: run, family: run.Started})
}

func at(ctx context.Context) frame {
	f, ok := ctx.Value(frameKey{}).(frame)
	if !ok {
		panic("aiflow: this context belongs to no run: start flows through app.Run")
	}
	return f
}

// From returns the run. It panics outside one.
func From(ctx context.Context) *Run { return at(ctx).run }

// Replace returns a context at the same place, in which From returns a changed copy of the run.
func Replace(ctx context.Context, run *Run) context.Context {
	f := at(ctx)
	f.run = run
	return context.WithValue(ctx, frameKey{}, f)
}

// Flow returns the family whose command is at work.
func Flow(ctx context.Context) Family { return at(ctx).family }

// As returns a context in which another command works, which may be of another family.
func As(ctx context.Context, family Family) context.Context {
	f := at(ctx)
	if f.command = f.path; family.Name != f.family.Name {
		f.family = family
	}
	f.family.Locked = f.family.Locked || family.Locked
	return context.WithValue(ctx, frameKey{}, f)
}

// Path says where in the run the context is, such as "lead/worker-2".
func Path(ctx context.Context) string { return at(ctx).path }

// InStep says whether the context is that of a step's work.
func InStep(ctx context.Context) bool { return at(ctx).inStep }

// Enter returns a context one level down. Work that runs in parallel needs
// names that differ, and that are the same each time the flow runs.
func Enter(ctx context.Context, name string) context.Context {
	f := at(ctx)
	f.path = path.Join(f.path, name)
	return context.WithValue(ctx, frameKey{}, f)
}

// Note adds a line to the report's notes, once.
func (r *Run) Note(note string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}

// Save queues a write to a family's state, to be committed with the result.
func (r *Run) Save(family string, entry store.Entry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.saves == nil {
		r.saves = map[string][]store.Entry{}
	}
	r.saves[family] = append(r.saves[family], entry)
}

// OnDone queues a write of aiflow's own, to be committed with the result. A replay makes none.
func (r *Run) OnDone(write func(*store.Tx) error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.Replay == nil {
		r.writes = append(r.writes, write)
	}
}

// Writes returns what OnDone was given.
func (r *Run) Writes() []func(*store.Tx) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.writes
}

// Suspend stops the run until the owner answers, and returns why it stopped. Of
// questions that are asked at once, the first is put; the others come again
// when the run resumes.
func (r *Run) Suspend(q Question) error {
	r.mu.Lock()
	if r.question == nil {
		r.question = &q
	}
	r.mu.Unlock()
	r.Journal.Drain(ErrWaiting)
	<-r.Journal.root.Done()
	return context.Cause(r.Journal.root)
}

// Leftovers returns what the run has queued for its end.
func (r *Run) Leftovers() (saves map[string][]store.Entry, notes []string, question *Question) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.saves, r.notes, r.question
}

// Recover turns a panic into the end of this run alone. Defer it.
func (r *Run) Recover() {
	if cause := recover(); cause != nil {
		r.Log.Error("panic", "run", r.ID, "cause", r.Secrets.Mask(fmt.Sprint(cause)), "stack", string(debug.Stack()))
		r.Journal.Abort(fmt.Errorf("aiflow has a bug, and the log has its stack trace: panic: %v", cause))
	}
}

// ErrWaiting is the cause with which a run's context ends for a question.
var ErrWaiting = errors.New("waiting for an answer")

// Ended returns why the whole run has been stopped, or nil. A context that only one
// part of it works under may end sooner, and that is a failure to journal.
func Ended(ctx context.Context) error { return context.Cause(From(ctx).Journal.root) }
