package telegram

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/go-telegram/bot/models"
)

// An Update is a new message or a pressed button. Edits, other kinds and
// updates that cannot be read come with only their ID, to be confirmed.
type Update struct {
	ID   int64
	From User
	// Chat is where to answer: in the same topic, and in a group as a reply.
	Chat    Chat
	Private bool
	// MessageID is the message, or with a Press the message under which the key was.
	MessageID int
	// Date is when Telegram got the message, in seconds since 1970.
	Date int64
	// Text is the message's text or caption.
	Text string
	// RepliedTo is the message that this one answers, or 0.
	RepliedTo int
	Press     *Press
	// MigratedTo is the id that Chat has from now on, or 0.
	MigratedTo int64
	Document   *Document
}

// A User sent an update. ID is 0 if there is no one person to hold to it: an
// anonymous admin, a channel or Telegram itself.
type User struct {
	ID   int64
	Name string
}

// A Press is a tap on a Key. Pass its ID to Acknowledge.
type Press struct {
	ID   string
	Data string
}

// A Document is a file attached to a message.
type Document struct {
	FileID string
	Name   string
	Size   int64
}

// Accounts that stand in for many senders.
const (
	anonymousAdmin = 1087968824
	anyChannel     = 136817688
	serviceAccount = 777000
)

// wireMessage has only the fields in use, so that a change to any other part of
// a message cannot lose the command in it.
type wireMessage struct {
	ID         int          `json:"message_id"`
	Date       int64        `json:"date"`
	Thread     int          `json:"message_thread_id"`
	InTopic    bool         `json:"is_topic_message"`
	From       *models.User `json:"from"`
	SenderChat *models.Chat `json:"sender_chat"`
	Chat       models.Chat  `json:"chat"`
	Text       string       `json:"text"`
	Caption    string       `json:"caption"`
	MigrateTo  int64        `json:"migrate_to_chat_id"`
	ReplyTo    struct {
		ID int `json:"message_id"`
	} `json:"reply_to_message"`
	Document *models.Document `json:"document"`
	// Rich stands in place of Text when formatted text was pasted.
	Rich json.RawMessage `json:"rich_message"`
}

// decodeUpdate fails only if raw has no id by which to confirm it.
func decodeUpdate(raw json.RawMessage) (Update, bool) {
	var wire struct {
		ID       *int64       `json:"update_id"`
		Message  *wireMessage `json:"message"`
		Callback *struct {
			ID      string       `json:"id"`
			From    *models.User `json:"from"`
			Message wireMessage  `json:"message"`
			Data    string       `json:"data"`
		} `json:"callback_query"`
	}
	// Unmarshal reads on past a field of the wrong type, so the id is there even then.
	err := json.Unmarshal(raw, &wire)
	if wire.ID == nil {
		return Update{}, false
	}
	var update Update
	switch {
	case err != nil:
	case wire.Message != nil:
		update = wire.Message.update()
	case wire.Callback != nil:
		update = wire.Callback.Message.place()
		update.From = person(wire.Callback.From)
		update.Press = &Press{ID: wire.Callback.ID, Data: wire.Callback.Data}
	}
	update.ID = *wire.ID
	return update, true
}

// place returns an Update that says only where m is.
func (m *wireMessage) place() Update {
	update := Update{Chat: Chat{ID: m.Chat.ID}, Private: m.Chat.Type == models.ChatTypePrivate, MessageID: m.ID}
	// A plain reply has a thread id too, which Telegram would not take back.
	if m.InTopic && m.Thread != generalTopic {
		update.Chat.Thread = m.Thread
	}
	if !update.Private {
		update.Chat.ReplyTo = m.ID
	}
	return update
}

func (m *wireMessage) update() Update {
	update := m.place()
	update.Text, update.Date = cmp.Or(m.Text, m.Caption, richText(m.Rich)), m.Date
	update.MigratedTo = m.MigrateTo
	if m.SenderChat == nil {
		update.From = person(m.From)
	}
	// In a topic, a message that answers nothing is a reply to the topic's root.
	if !m.InTopic || m.ReplyTo.ID != m.Thread {
		update.RepliedTo = m.ReplyTo.ID
	}
	if m.Document != nil {
		update.Document = &Document{FileID: m.Document.FileID, Name: m.Document.FileName, Size: m.Document.FileSize}
	}
	return update
}

func person(user *models.User) User {
	if user == nil || user.ID == anonymousAdmin || user.ID == anyChannel || user.ID == serviceAccount {
		return User{}
	}
	return User{ID: user.ID, Name: cmp.Or(strings.TrimSpace(user.FirstName+" "+user.LastName), user.Username)}
}
