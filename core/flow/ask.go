package flow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"aiflow/core/delivery"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// A Question asks the owner to approve, revise or reject something.
type Question struct {
	// Text is the question itself, in one line.
	Text string
	// Markdown and Files show what is being decided.
	Markdown string
	Files    []delivery.File
}

// A Decision is one of the three answers.
type Decision string

// The owner's answers. Only Revise has to come with notes.
const (
	Approve Decision = "approve"
	Revise  Decision = "revise"
	Reject  Decision = "reject"
)

// An Answer is what the owner said.
type Answer struct {
	Decision Decision
	Notes    string
}

// Ask returns the owner's answer. Until there is one, it ends ctx and returns
// an error, which the flow should return: the run then waits, for as long as it
// takes and through restarts, and runs again from the top once it is answered.
//
// An answer holds only for exactly what was shown. Nothing but the owner ever
// approves.
func Ask(ctx context.Context, q Question) (Answer, error) {
	if scope.InStep(ctx) {
		return Answer{}, errors.New("a question cannot be asked inside a step, which could never finish")
	}
	run := scope.From(ctx)
	shown := delivery.Report{Title: q.Text, Markdown: q.Markdown, Files: q.Files}
	encoded, err := json.Marshal(shown)
	if err != nil {
		return Answer{}, fmt.Errorf("ask: %w", err)
	}
	key := run.Journal.Key(scope.Path(ctx), "ask "+run.ID+" "+scope.Path(ctx), encoded)
	id := key.Hash + "-" + strconv.Itoa(key.Occurrence)

	asked, err := run.Store.Question(id)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		run.Journal.Abort(err)
		return Answer{}, err
	case asked.Decision == "":
		return Answer{}, run.Suspend(scope.Question{ID: id, Shown: shown})
	}
	return Answer{Decision: Decision(asked.Decision), Notes: asked.Notes}, nil
}
