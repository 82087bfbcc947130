// Package outbox words what aiflow has to say of a run, and gets messages to their channel
// at least once.
//
// A message is written in the transaction that causes it, and counts as delivered only when
// the channel has taken each part. No channel has an idempotency key, so a process that dies
// between sending a part and recording that makes this one part arrive twice.
//
// One process sends at a time in each lane, in order within each chat, with growing waits
// through an outage. A message that is refused is set aside, and blocks no other. The owner
// hears of a refusal or a long outage by another way.
package outbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"aiflow/core/delivery"
	"aiflow/core/internal/channel"
	"aiflow/core/internal/render"
	"aiflow/core/internal/store"
)

// An Outbox queues messages for a set of channels.
type Outbox struct{ channel.Set }

// A Letter is a report on its way to a chat.
type Letter struct {
	To channel.Address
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

// noticeBatch marks a message about an undelivered one. It gets one of its own only by a way that works.
const noticeBatch = "notice"

// Post queues a letter and stores its buttons. One to no chat is dropped.
func (o Outbox) Post(tx *store.Tx, l Letter) error {
	if l.To.IsZero() {
		return nil
	}
	renderer := o.RendererFor(l.To)
	if renderer == nil {
		return fmt.Errorf("this aiflow has no channel %q", l.To.Channel)
	}
	if l.To.IsDestination() {
		l.Report = l.withoutButtons()
	}
	var err error
	messages := renderer.Render(l.Report, l.Footer, func(b delivery.Button) string {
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
		part.Chat.ReplyTo = ""
	}
	return err
}

// Say queues a line of plain text, as a reply.
func (o Outbox) Say(tx *store.Tx, to channel.Address, text string) error {
	return o.Post(tx, Letter{To: to, Priority: store.ReplyPriority, Report: delivery.Report{Markdown: delivery.Escape(text)}})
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
