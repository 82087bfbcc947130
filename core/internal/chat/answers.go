package chat

import (
	"errors"
	"slices"
	"strings"
	"time"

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
	switch decision {
	case store.Approve:
		return t.say("Approved. Run " + q.RunID + " goes on.")
	case store.Reject:
		return t.say("You said no to run " + q.RunID + ".")
	default:
		return t.say("Run " + q.RunID + " goes on with your notes.")
	}
}

// approve takes a button's data: the question, and the choice if it offered any.
func (t *exchange) approve(data string) error {
	id, choice := command.CutWord(data)
	return t.answer(id, store.Approve, choice)
}

const howToAnswer = "To answer, press a button, or reply in writing with yes, no or what should change."

// replyToQuestion takes anything but a plain yes or no for notes. Thanks are neither.
func (t *exchange) replyToQuestion(questionID, text string) error {
	if decision := yesOrNo(text); decision != "" {
		return t.answer(questionID, decision, "")
	}
	if _, isCourtesy := courtesy.Answer(text); isCourtesy || courtesy.Is(text) {
		return mistakef(howToAnswer)
	}
	return t.answer(questionID, store.Revise, strings.TrimSpace(text))
}

// yesOrNo is empty for any other text.
func yesOrNo(text string) store.Decision {
	switch strings.ToLower(strings.Trim(text, " .!\n")) {
	case "approve", "yes", "ja", "sí", "si", "oui":
		return store.Approve
	case "reject", "no", "nein", "non":
		return store.Reject
	}
	return ""
}

// justAsked returns the question that a private chat's last message has led to, if it is fresh
// and nothing has run there since. A yes or no that replies to nothing can only mean that one.
func (t *exchange) justAsked() (questionID string, _ error) {
	const recent, fresh = 20, time.Hour
	e, general := t.event, t.Runner.Catalog.ForMessages()
	if general == nil || !e.Private || e.RepliedTo != "" || e.Forwarded || e.Quoted != "" || e.Attachment != nil {
		return "", nil
	}
	runs, err := t.tx.Runs(recent, true)
	i := slices.IndexFunc(runs, func(run store.Run) bool { return run.Chat.Chat() == e.Chat.Chat() })
	if err != nil || i < 0 {
		return "", err
	}
	run := runs[i]
	if run.Flow != general.Name || run.Status != store.Waiting || run.Origin != store.FromChat || time.Since(run.Created.Time()) > fresh {
		return "", nil
	}
	if sent, err := t.tx.Delivery(run.ID); err != nil || sent.Queued+sent.Parked > 0 {
		return "", err
	}
	q, err := runner.OpenQuestion(t.tx.Reader, run)
	return q.ID, err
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
