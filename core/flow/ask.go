package flow

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	// Choices are ways to approve, of up to 16 bytes each, which take the place of the
	// Approve button. An approval's Notes then name one: the first, unless the owner did.
	Choices []string
	// ReviseLabel and RejectLabel reword the other two buttons.
	ReviseLabel, RejectLabel string
	// NoNotes leaves out the Revise button, for a question that takes only a yes or a no.
	NoNotes bool
	// ApprovedBy names the means by which the owner has approved in advance, such as
	// "--yes". The run then does not wait, and the audit log says why.
	ApprovedBy string
}

// buttons are nil for the usual three. Each has its decision in place of a flow.
func (q Question) buttons() (buttons []delivery.Button) {
	if len(q.Choices) == 0 {
		if q.ReviseLabel+q.RejectLabel == "" && !q.NoNotes {
			return nil
		}
		buttons = append(buttons, delivery.Button{Label: "Approve", Flow: string(Approve)})
	}
	for _, choice := range q.Choices {
		buttons = append(buttons, delivery.Button{Label: choice, Flow: string(Approve), Args: []string{choice}})
	}
	if !q.NoNotes {
		buttons = append(buttons, delivery.Button{Label: cmp.Or(q.ReviseLabel, "Revise"), Flow: string(Revise)})
	}
	return append(buttons, delivery.Button{Label: cmp.Or(q.RejectLabel, "Reject"), Flow: string(Reject)})
}

// read takes a button's label, however it was typed, for a press of that button.
func (q Question) read(a Answer) Answer {
	typed := func(label string) bool { return label != "" && strings.EqualFold(label, strings.Trim(a.Notes, " .!")) }
	switch i := slices.IndexFunc(q.Choices, typed); {
	case a.Decision == Reject:
	case i >= 0:
		return Answer{Decision: Approve, Notes: q.Choices[i]}
	case typed(q.RejectLabel):
		return Answer{Decision: Reject}
	case len(q.Choices) > 0 && a.Notes != "":
		a.Decision = Revise
	case len(q.Choices) > 0:
		a.Notes = q.Choices[0]
	}
	return a
}

func (q Question) replay(r *scope.Replay) (Answer, error) {
	if q.ApprovedBy != "" {
		return q.read(Answer{Decision: Approve}), nil
	}
	said, err := r.Answer(q.Text, len(q.Choices) == 0)
	if err != nil {
		return Answer{}, err
	}
	return q.read(Answer{Decision: Decision(said.Decision), Notes: said.Notes}), nil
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
	// Notes are the owner's words, or the choice that was made.
	Notes string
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
	if run.Replay != nil {
		return q.replay(run.Replay)
	}
	shown := delivery.Report{Title: q.Text, Markdown: q.Markdown, Files: q.Files, Buttons: q.buttons()}
	encoded, err := json.Marshal(shown)
	if err != nil {
		return Answer{}, fmt.Errorf("ask: %w", err)
	}
	key := run.Journal.Key(scope.Path(ctx), "ask "+run.ID+" "+scope.Path(ctx), encoded)
	id := key.Hash + "-" + strconv.Itoa(key.Occurrence)

	asked, err := run.Store.Question(id)
	if errors.Is(err, store.ErrNotFound) && q.ApprovedBy != "" {
		asked = store.Question{ID: id, RunID: run.ID, Text: run.Secrets.Mask(q.Text), Decision: store.Approve, AnsweredBy: q.ApprovedBy}
		err = run.Store.Write(func(tx *store.Tx) error { return cmp.Or(tx.Ask(asked), tx.Answer(asked)) })
	}
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		run.Journal.Abort(err)
		return Answer{}, err
	case asked.Decision == "":
		return Answer{}, run.Suspend(scope.Question{ID: id, Shown: shown})
	}
	return q.read(Answer{Decision: Decision(asked.Decision), Notes: asked.Notes}), nil
}
