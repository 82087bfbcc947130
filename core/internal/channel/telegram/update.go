package telegram

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/go-telegram/bot/models"

	"aiflow/core/internal/channel"
)

// An update is an event as Telegram sends it. Edits, other kinds and updates that
// cannot be read come with only their id, to be confirmed.
type update struct {
	channel.Event
	id int64
	// date is when Telegram got the message, in seconds since 1970.
	date int64
}

// idText returns one of Telegram's ids as an address has it, where none is "".
func idText[N int | int64](id N) string {
	if id == 0 {
		return ""
	}
	return strconv.FormatInt(int64(id), 10)
}

func idNumber(id string) int {
	number, _ := strconv.Atoi(id) // 0 for none
	return number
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
	MigrateTo  int64        `json:"migrate_to_chat_id"`
	wireContent
	// ForwardOrigin and ViaBot say that the sender did not write it.
	ForwardOrigin *struct{} `json:"forward_origin"`
	ViaBot        *struct{} `json:"via_bot"`
	ReplyTo       struct {
		ID   int `json:"message_id"`
		From struct {
			ID int64 `json:"id"`
		} `json:"from"`
		wireContent
	} `json:"reply_to_message"`
	// Quote is the part of a message, here or in another chat, that a reply picks out.
	Quote struct {
		Text string `json:"text"`
	} `json:"quote"`
}

// decodeUpdate fails only if raw has no id by which to confirm it.
func (c *Client) decodeUpdate(raw json.RawMessage) (u update, ok bool) {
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
		return u, false
	}
	switch {
	case err != nil:
	case wire.Message != nil:
		u.Event, u.date = c.event(wire.Message), wire.Message.Date
	case wire.Callback != nil:
		u.Event = wire.Callback.Message.place()
		u.From = person(wire.Callback.From)
		u.Press = &channel.Press{ID: wire.Callback.ID, Data: wire.Callback.Data}
	}
	u.id = *wire.ID
	return u, true
}

// place returns an event that says only where m is.
func (m *wireMessage) place() channel.Event {
	e := channel.Event{Chat: channel.Address{Channel: Name, ID: idText(m.Chat.ID)}, Private: m.Chat.Type == models.ChatTypePrivate}
	// A plain reply has a thread id too, which Telegram would not take back.
	if m.InTopic && m.Thread != generalTopic {
		e.Chat.Thread = idText(m.Thread)
	}
	if !e.Private {
		e.Chat.ReplyTo = idText(m.ID)
	}
	return e
}

func person(user *models.User) channel.User {
	if user == nil || user.ID == anonymousAdmin || user.ID == anyChannel || user.ID == serviceAccount {
		return channel.User{}
	}
	return channel.User{ID: idText(user.ID), Name: cmp.Or(strings.TrimSpace(user.FirstName+" "+user.LastName), user.Username)}
}
