package scope

import (
	"context"
	"errors"
	"slices"

	"aiflow/core/internal/store"
)

// A Rejection is an agent's giving up, and the journalled replies that led to it. Read
// back, they would end a resumed run in the same way without a request.
type Rejection struct {
	Cause   error
	Replies []store.StepKey
	// recovered says that the run went on to other work, which depends on these replies.
	recovered bool
}

// Failure returns the cause as the journal keeps a step's error.
func (r Rejection) Failure() string { return encodeFailure(r.Cause) }

// Reject records that the agent at work in ctx has given up on its last so many replies.
func Reject(ctx context.Context, cause error, replies int) {
	r := From(ctx)
	steps, err := r.Store.Steps(r.ID)
	if err != nil {
		r.Journal.Abort(err)
		return
	}
	rejection := Rejection{Cause: cause}
	for _, step := range slices.Backward(steps) {
		if step.Path == Path(ctx) && step.ModelCall && step.Failure == "" && r.Journal.reached(step.StepKey) && len(rejection.Replies) < replies {
			rejection.Replies = append(rejection.Replies, step.StepKey)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.rejections = append(r.rejections, rejection)
}

// reached says whether this try has come to a step that the journal holds.
func (j *Journal) reached(key store.StepKey) bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	_, ahead := j.unread[key]
	return !ahead
}

// Checkpoint is called before a model call. Call recovered if its reply is of use: the run
// has then got past every rejection before the call.
func (r *Run) Checkpoint() (recovered func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	earlier := len(r.rejections)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		for i := range earlier {
			r.rejections[i].recovered = true
		}
	}
}

// Rejections returns those that may have caused the run's failure.
func (r *Run) Rejections(failure error) (causes []Rejection) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, rejection := range r.rejections {
		if !rejection.recovered || errors.Is(failure, rejection.Cause) {
			causes = append(causes, rejection)
		}
	}
	return causes
}
