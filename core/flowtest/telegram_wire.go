package flowtest

import (
	"encoding/json"
	"strconv"
	"time"
)

const (
	tgGeneralTopic   = 1
	tgAnonymousAdmin = 1087968824
)

type tgUpdate struct {
	ID       int64       `json:"update_id"`
	Message  *tgMessage  `json:"message,omitempty"`
	Edited   *tgMessage  `json:"edited_message,omitempty"`
	Callback *tgCallback `json:"callback_query,omitempty"`
}

type tgCallback struct {
	ID       string     `json:"id"`
	From     tgUser     `json:"from"`
	Message  *tgMessage `json:"message"`
	Instance string     `json:"chat_instance"`
	Data     string     `json:"data"`
}

type tgMessage struct {
	ID          int             `json:"message_id"`
	Date        int64           `json:"date"`
	From        tgUser          `json:"from"`
	SenderChat  *tgPlace        `json:"sender_chat,omitempty"`
	Chat        tgPlace         `json:"chat"`
	Thread      int             `json:"message_thread_id,omitempty"`
	InTopic     bool            `json:"is_topic_message,omitempty"`
	ReplyTo     *tgMessage      `json:"reply_to_message,omitempty"`
	Text        string          `json:"text,omitempty"`
	Caption     string          `json:"caption,omitempty"`
	Document    *tgDocument     `json:"document,omitempty"`
	Voice       *tgDocument     `json:"voice,omitempty"`
	Photo       []tgDocument    `json:"photo,omitempty"`
	Origin      json.RawMessage `json:"forward_origin,omitempty"`
	MigrateTo   int64           `json:"migrate_to_chat_id,omitempty"`
	MigrateFrom int64           `json:"migrate_from_chat_id,omitempty"`

	extra string
}

func (m *tgMessage) MarshalJSON() ([]byte, error) {
	type plain tgMessage
	encoded, err := json.Marshal((*plain)(m))
	if err != nil || m.extra == "" {
		return encoded, err
	}
	return append(encoded[:len(encoded)-1], ","+m.extra[1:]...), nil
}

type tgUser struct {
	ID        int64  `json:"id"`
	IsBot     bool   `json:"is_bot"`
	FirstName string `json:"first_name"`
	Username  string `json:"username,omitempty"`
}

type tgPlace struct {
	ID   int64  `json:"id"`
	Type string `json:"type"`
}

type tgDocument struct {
	FileID   string `json:"file_id"`
	UniqueID string `json:"file_unique_id"`
	Name     string `json:"file_name,omitempty"`
	Size     int    `json:"file_size"`
}

func tgWireUser(id int64) tgUser {
	switch id {
	case Owner:
		return tgUser{ID: id, FirstName: "Owner"}
	case tgBotID:
		return tgUser{ID: id, IsBot: true, FirstName: "aiflow", Username: BotName}
	case tgAnonymousAdmin:
		return tgUser{ID: id, IsBot: true, FirstName: "Group", Username: "GroupAnonymousBot"}
	}
	return tgUser{ID: id, FirstName: "User " + strconv.FormatInt(id, 10)}
}

func tgWirePlace(id int64) tgPlace {
	switch {
	case id < -1e12:
		return tgPlace{id, "supergroup"}
	case id < 0:
		return tgPlace{id, "group"}
	}
	return tgPlace{id, "private"}
}

// wire returns m as the Bot API shows it, with its two oddities: in a topic, a
// message that answers nothing answers the topic's root, and outside one, a
// reply in a supergroup has a thread id all the same.
func (tg *Telegram) wire(m TelegramMessage) *tgMessage {
	out := tgWireAlone(m)
	answered := m.ReplyTo
	if m.Thread > tgGeneralTopic {
		out.Thread, out.InTopic = m.Thread, true
		if answered == 0 {
			answered = m.Thread
		}
	} else if out.Chat.Type == "supergroup" {
		out.Thread = answered
	}
	if answered != 0 {
		original, found := tg.find(m.Chat, answered)
		if !found {
			original = TelegramMessage{ID: answered, From: Owner, Chat: m.Chat}
		}
		out.ReplyTo = tgWireAlone(original)
	}
	return out
}

func tgWireAlone(m TelegramMessage) *tgMessage {
	out := &tgMessage{ID: m.ID, Date: time.Now().Unix(), From: tgWireUser(m.From), Chat: tgWirePlace(m.Chat), Text: m.Text, extra: m.Extra}
	if m.Forwarded {
		out.Origin = json.RawMessage(`{"type":"channel","date":1,"chat":{"id":-1009,"type":"channel"},"message_id":1}`)
	}
	if m.From == tgAnonymousAdmin {
		out.SenderChat = &out.Chat
	}
	if m.FileName != "" {
		id := "file" + strconv.Itoa(m.ID)
		out.Text, out.Caption = "", m.Text
		switch file := (tgDocument{FileID: id, UniqueID: id, Size: len(m.File)}); m.As {
		case "voice":
			out.Voice = &file
		case "photo":
			out.Photo = []tgDocument{{FileID: "thumbnail", UniqueID: "thumbnail", Size: 1}, file}
		default:
			file.Name, out.Document = m.FileName, &file
		}
	}
	return out
}
