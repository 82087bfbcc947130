package chat

import (
	"errors"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/command"
	"aiflow/core/internal/outbox"
	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
	"aiflow/core/text/courtesy"
)

func (t *exchange) question(id string) (store.Question, error) {
	q, err := t.tx.Question(id)
	if errors.Is(err, store.ErrNotFound) {
		return q, mistakef("That question is no longer open.")
	}
	return q, err
}

func (t *exchange) answer(questionID string, decision store.Decision, notes string) error {
	q, err := t.question(questionID)
	if err != nil {
		return err
	}
	if err := runner.Answer(t.tx, q, decision, t.Config.Mask(notes), t.actor(), ""); err != nil {
		return err
	}
	return t.say("Run " + q.RunID + " goes on with your answer: " + string(decision) + ".")
}

// approve takes a button's data: the question, and the choice if it offered any.
func (t *exchange) approve(data string) error {
	id, choice := command.CutWord(data)
	return t.answer(id, store.Approve, choice)
}

const howToAnswer = "To answer, press a button, or reply in writing with yes, no or what should change."

// replyToQuestion takes anything but a plain yes or no for notes. Thanks are neither.
func (t *exchange) replyToQuestion(questionID, text string) error {
	switch strings.ToLower(strings.Trim(text, " .!\n")) {
	case "approve", "yes", "ja", "sí", "si", "oui":
		return t.answer(questionID, store.Approve, "")
	case "reject", "no", "nein", "non":
		return t.answer(questionID, store.Reject, "")
	}
	if _, isCourtesy := courtesy.Answer(text); isCourtesy || courtesy.Is(text) {
		return mistakef(howToAnswer)
	}
	return t.answer(questionID, store.Revise, strings.TrimSpace(text))
}

func (t *exchange) askForNotes(questionID string) error {
	q, err := t.question(questionID)
	if err != nil {
		return err
	}
	if q.Decision != "" {
		return mistakef("That question has its answer already: %s.", q.Decision)
	}
	return t.Outbox().Post(t.tx, outbox.Letter{
		To: t.event.Chat, QuestionID: q.ID, Priority: store.ReplyPriority,
		Report: delivery.Report{Markdown: "Reply to this message with what should change."},
	})
}

// answerByRun is /approve, /revise or /reject, with a run's id and any notes.
func answerByRun(decision store.Decision) func(*exchange, string) error {
	return func(t *exchange, rest string) error {
		id, notes := command.CutWord(rest)
		if id == "" {
			return mistakef("Say which run: /%s ID. /status gives the ids.", decision)
		}
		run, err := t.tx.FindRun(id)
		if err != nil {
			return err
		}
		if general := t.Runner.Catalog.ForMessages(); t.event.Quoted != "" && general != nil && run.Flow == general.Name {
			return mistakef("These notes can pick a command, so write them without quoting anyone.")
		}
		q, err := runner.OpenQuestion(t.tx.Reader, run)
		if err != nil {
			return err
		}
		return t.answer(q.ID, decision, notes)
	}
}
