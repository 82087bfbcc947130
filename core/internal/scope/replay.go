package scope

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"aiflow/core/internal/store"
)

// ErrReplay is what a replay gets in place of the web, and of any change to the world.
var ErrReplay = errors.New("a replay has only what the run stored, and changes nothing")

// A Replay gives a flow the steps of a finished run.
type Replay struct {
	Recording store.Recording
	// Anew has the models asked again. Steps that the recording lacks are then
	// done, as far as they can be with no network. Otherwise no step is done at all.
	Anew bool
	// Prompts is a folder whose prompts go before all others, or "".
	Prompts string

	root   string
	byHash map[string][]store.RecordedStep

	mu       sync.Mutex
	answered []bool
	diverged error
}

// Within returns a context for work that has options of its own and, unless replay is
// nil, a recording. It shares the run's journal and budget. What it saves is dropped.
func Within(ctx context.Context, name string, options Options, replay *Replay) (context.Context, *Run) {
	f := at(Enter(ctx, name))
	r := *f.run
	r.Options, r.Replay, r.Collected = options, replay, new(Collected)
	f.command, f.run = f.path, &r
	if replay != nil {
		// The recorded prompts have the marks of their own run.
		f.run.Secrets = r.Secrets.ForRun(replay.Recording.RunID)
		replay.root, replay.answered = f.path, make([]bool, len(replay.Recording.Answers))
		replay.byHash = map[string][]store.RecordedStep{}
		for _, step := range replay.Recording.Steps {
			replay.byHash[step.Hash] = append(replay.byHash[step.Hash], step)
		}
	}
	return context.WithValue(ctx, frameKey{}, f), f.run
}

// Exact says that this is a replay in which nothing is done anew. r may be nil.
func (r *Replay) Exact() bool { return r != nil && !r.Anew }

// AskedAModel says whether the recorded run did.
func (r *Replay) AskedAModel() bool {
	return slices.ContainsFunc(r.Recording.Steps, func(s store.RecordedStep) bool { return s.ModelCall })
}

// Diverged returns the first way in which the replay could not go on as the run did.
// A flow may have carried on without that step, so its result does not tell.
func (r *Replay) Diverged() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.diverged
}

func (r *Replay) diverge(format string, args ...any) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.diverged == nil {
		r.diverged = fmt.Errorf(format, args...)
	}
	return r.diverged
}

func (r *Replay) relative(path string) string {
	return strings.TrimPrefix(strings.TrimPrefix(path, r.root), "/")
}

// find returns the recorded step, or nil for one that is to be done.
func (r *Replay) find(f frame, key store.StepKey, name string, modelCall bool) (*store.RecordedStep, error) {
	if r == nil || r.Anew && modelCall {
		return nil, nil
	}
	alike, path := r.byHash[key.Hash], r.relative(key.Path)
	i := slices.IndexFunc(alike, func(s store.RecordedStep) bool { return s.Path == path && s.Occurrence == key.Occurrence })
	if i < 0 && r.Anew {
		// Another model reads the same page from another place. A step takes the
		// arguments of its command for granted, so it must be of the same one.
		i = slices.IndexFunc(alike, func(s store.RecordedStep) bool { return strings.HasPrefix(s.Path, r.relative(f.command)) })
	}
	switch {
	case i >= 0:
		return &alike[i], nil
	case r.Anew:
		return nil, nil
	case modelCall:
		return nil, r.diverge("%s is now asked something else than in run %s: its prompt, the config or aiflow has changed", name, r.Recording.RunID)
	}
	return nil, r.diverge("run %s did not store the step %q as it is now: the config or aiflow has changed", r.Recording.RunID, name)
}

// Answer returns what the owner said to this question. Another model words what it
// shows otherwise, so if plain is set, the next plain approval serves too.
func (r *Replay) Answer(question string, plain bool) (store.RecordedAnswer, error) {
	r.mu.Lock()
	for _, same := range []bool{true, false} {
		for i, a := range r.Recording.Answers {
			if !r.answered[i] && (same && a.Question == question || !same && plain && r.Anew && a.Decision == store.Approve) {
				r.answered[i] = true
				r.mu.Unlock()
				return a, nil
			}
		}
	}
	r.mu.Unlock()
	return store.RecordedAnswer{}, r.diverge("a replay cannot ask, and run %s has no answer to: %s", r.Recording.RunID, question)
}

// A Tally counts what became of a run's agents.
type Tally struct {
	// Accepted answers fitted their schema and passed their agent's check. Refused
	// counts the others, and the times that a model gave none.
	Accepted, Refused int
	// Starved says that a cap refused a call.
	Starved bool
	// Reworded says that an agent had a prompt on trial which differs from today's.
	Reworded bool
}

// Count changes the run's tally, and returns it.
func (r *Run) Count(change func(*Tally)) Tally {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.tally)
	return r.tally
}
