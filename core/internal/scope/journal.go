package scope

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"aiflow/core/internal/guardrails"
	"aiflow/core/internal/store"
	"aiflow/core/internal/tracing"
)

// A Journal records a run's steps, and reads them back when the run resumes.
type Journal struct {
	// root ends when the run does, and stop ends it.
	root context.Context
	stop context.CancelCauseFunc

	mu   sync.Mutex
	seen map[store.StepKey]int
	// unread holds the steps of earlier tries that this one has not reached,
	// and says of each whether it is a model's reply.
	unread     map[store.StepKey]bool
	askedAnew  bool
	inFlight   int
	drainCause error
	// drainNext becomes the drainCause when a step ends.
	drainNext error
}

// NewJournal continues from the steps that a run has finished before. The run
// must work under root, which stop ends.
func NewJournal(root context.Context, stop context.CancelCauseFunc, finished []store.Step) *Journal {
	j := &Journal{root: root, stop: stop, seen: map[store.StepKey]int{}, unread: map[store.StepKey]bool{}}
	for _, step := range finished {
		j.unread[step.StepKey] = step.ModelCall && step.Failure == ""
	}
	return j
}

// Abort ends the run now.
func (j *Journal) Abort(cause error) { j.stop(cause) }

// Drain lets no further step start, and ends the run once the steps in flight
// are in the journal, so that none of them is paid for twice.
func (j *Journal) Drain(cause error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.drainCause = cmp.Or(j.drainCause, cause)
	if j.inFlight == 0 {
		j.stop(j.drainCause)
	}
}

// DrainAfterStep is Drain once another step has ended, so that the run gets on,
// however long reading its journal back has taken.
func (j *Journal) DrainAfterStep(cause error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.drainNext = cause
}

// Repaid says whether the run asked a model anew while replies from before
// went unused, as happens when an upgrade rewords a prompt.
func (j *Journal) Repaid() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, reply := range j.unread {
		if reply && j.askedAnew {
			return true
		}
	}
	return false
}

// Key numbers the next step with this path, name and input.
func (j *Journal) Key(path, name string, input []byte) store.StepKey {
	hash := sha256.New()
	hash.Write([]byte(name + "\x00"))
	hash.Write(input)
	key := store.StepKey{Path: path, Hash: hex.EncodeToString(hash.Sum(nil)[:16])}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.seen[key]++
	key.Occurrence = j.seen[key]
	return key
}

func (j *Journal) finishedBefore(key store.StepKey) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	_, finished := j.unread[key]
	delete(j.unread, key)
	return finished
}

// begin says whether a step may start. One inside another always may.
func (j *Journal) begin(nested, modelCall bool) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.root.Err() != nil || j.drainCause != nil && !nested {
		return false
	}
	j.inFlight++
	j.askedAnew = j.askedAnew || modelCall
	return true
}

func (j *Journal) end() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.drainCause = cmp.Or(j.drainCause, j.drainNext)
	if j.inFlight--; j.inFlight == 0 && j.drainCause != nil {
		j.stop(j.drainCause)
	}
}

// A Step is a piece of work to journal.
type Step[I, O any] struct {
	Name  string
	Input I
	Do    func(context.Context, store.StepKey) (O, error)
	// ModelCall marks a step that asks a model.
	ModelCall bool
	// Kept leaves the value unmasked when the run is done.
	Kept bool
	// Afresh has a resumed run do the step again. It is journalled only for replays.
	Afresh bool
	// Actions lists what the output has an agent do, for the audit log.
	Actions func(O) []string
}

// Run does the step, or reads it back. Either way the caller gets what the
// journal holds, so a resumed run cannot tell that it was resumed.
func (s Step[I, O]) Run(ctx context.Context) (O, error) {
	var output O
	f := at(ctx)
	run := f.run
	input, err := json.Marshal(s.Input)
	if err != nil {
		return output, fmt.Errorf("step %s: %w", s.Name, err)
	}
	if !s.ModelCall { // a prompt was masked as it was written
		// A replay has only the masked values, and must come to the same key.
		input = []byte(run.Secrets.JSON(string(input)))
	}
	key := run.Journal.Key(f.path, s.Name, input)

	recorded, err := run.Replay.find(f, key, s.Name, s.ModelCall)
	if err != nil {
		return output, err
	}
	var step store.Step
	readBack := true
	switch {
	case recorded != nil:
		step = store.Step{Output: recorded.Output, Failure: recorded.Failure}
	case run.Journal.finishedBefore(key) && !s.Afresh:
		step, err = run.Store.Step(run.ID, key)
	default:
		readBack = false
		step, err = s.record(ctx, f, store.Step{StepKey: key, Name: s.Name, ModelCall: s.ModelCall, Kept: s.Kept, Input: string(input)})
	}
	tracing.Step(ctx, readBack)
	if refusal, refused := errors.AsType[*guardrails.Refusal](err); refused {
		return output, run.Suspend(Question{Cap: refusal})
	} else if err != nil {
		run.Journal.Abort(err)
		return output, err
	}
	if step.Failure != "" {
		return output, decodeFailure(step.Failure)
	}
	if err := json.Unmarshal([]byte(step.Output), &output); err != nil {
		return output, fmt.Errorf("read step %s from the journal: %w", s.Name, err)
	}
	return output, nil
}

// record returns an error only when the run must end, or wait at a cap.
func (s Step[I, O]) record(ctx context.Context, f frame, step store.Step) (store.Step, error) {
	run, journal := f.run, f.run.Journal
	if !journal.begin(f.inStep, s.ModelCall) {
		<-journal.root.Done()
		return step, context.Cause(journal.root)
	}
	defer journal.end()

	mayWait := s.ModelCall && run.Options.WaitAtCap && !f.inStep
	f.inStep = true
	step.Started = store.Now()
	output, failure := s.Do(context.WithValue(ctx, frameKey{}, f), step.StepKey)
	step.Ended = store.Now()
	if failure != nil && journal.root.Err() != nil {
		// The step did not fail, it was stopped: a resumed run does it again.
		return step, context.Cause(journal.root)
	}

	if refusal, refused := errors.AsType[*guardrails.Refusal](failure); refused && mayWait {
		// Left out of the journal, the call is made once the cap has been raised.
		return step, refusal
	}

	var actions []string
	if failure == nil {
		encoded, err := json.Marshal(output)
		// A resumed run needs the value as it was, so other secrets stay in it until the run is done.
		step.Output, failure = run.Secrets.Own(string(encoded)), err
	}
	if failure != nil {
		step.Failure = run.Secrets.JSON(encodeFailure(failure))
	} else if s.Actions != nil {
		actions = s.Actions(output)
	}
	if run.Unrecorded {
		return step, nil
	}
	step.Input = run.Secrets.Own(step.Input)
	var held store.Step
	err := run.Store.Write(func(tx *store.Tx) (err error) {
		if s.Afresh {
			if err := tx.RefreshStep(run.ID, step); err != nil {
				return err
			}
		}
		held, err = tx.AddStep(run.ID, step)
		for _, action := range actions {
			err = cmp.Or(err, tx.Audit(run.ID, "agent "+step.Path, "called", run.Secrets.Mask(action)))
		}
		return err
	})
	if err != nil {
		return step, fmt.Errorf("journal step %s: %w", s.Name, err)
	}
	return held, nil
}
