// Package outbox gets messages to Telegram at least once.
//
// A message is written in the transaction that causes it, and counts as
// delivered only when Telegram has returned an id for each part. Telegram has
// no idempotency key, so a process that dies between sending a part and
// recording its id makes that one part arrive twice.
package outbox

import (
	"cmp"
	"encoding/json"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/render"
	"aiflow/core/internal/store"
)

// A Letter is a report on its way to a chat.
type Letter struct {
	To store.Chat
	// RunID and QuestionID say what a reply to the message is about.
	RunID, QuestionID string
	Report            delivery.Report
	Footer            render.Footer
	Priority          store.Priority

	notice bool
}

// AskFor makes the letter one that a question is answered on. The report's
// buttons, if it has any, are those that the question chose.
func (l *Letter) AskFor(question string) {
	l.QuestionID = question
	answers := l.Report.Buttons
	if len(answers) == 0 {
		answers = []delivery.Button{
			{Label: "Approve", Flow: string(store.Approve)},
			{Label: "Revise", Flow: string(store.Revise)},
			{Label: "Reject", Flow: string(store.Reject)},
		}
	}
	l.Report.Buttons = nil
	for _, b := range answers {
		l.Report.Buttons = append(l.Report.Buttons, BuiltIn(b.Label, b.Flow, strings.Join(append([]string{question}, b.Args...), " ")))
	}
}

// noticeBatch marks a message about a refused message, which never gets one of its own.
const noticeBatch = "notice"

// Post queues a letter and stores its buttons. One to no chat is dropped.
func Post(tx *store.Tx, l Letter) error {
	if l.To.ID == 0 {
		return nil
	}
	var err error
	messages := render.Telegram(l.Report, l.Footer, func(b delivery.Button) string {
		data, failure := storeButton(tx, b)
		err = cmp.Or(err, failure)
		return data
	})
	part := store.Part{Batch: store.NewID(), RunID: l.RunID, QuestionID: l.QuestionID, Chat: l.To, Priority: l.Priority}
	if l.notice {
		part.Batch = noticeBatch
	}
	for _, message := range messages {
		encoded, failure := json.Marshal(message)
		part.Body = string(encoded)
		err = cmp.Or(err, failure, tx.Enqueue(part))
		part.Chat.ReplyTo = 0
	}
	return err
}

// Say queues a line of plain text, as a reply.
func Say(tx *store.Tx, to store.Chat, text string) error {
	return Post(tx, Letter{To: to, Priority: store.ReplyPriority, Report: delivery.Report{Markdown: delivery.Escape(text)}})
}

// BuiltIn returns a button for one of chat's own commands, such as cancel.
// It needs no storage: the key carries the command itself.
func BuiltIn(label, command, argument string) delivery.Button {
	return delivery.Button{Label: label, Flow: "/" + command + " " + argument}
}

func storeButton(tx *store.Tx, b delivery.Button) (data string, err error) {
	if strings.HasPrefix(b.Flow, "/") {
		return b.Flow, nil
	}
	button := store.NewButton(b.Flow, b.Args)
	return button.Data, tx.AddButton(button)
}
