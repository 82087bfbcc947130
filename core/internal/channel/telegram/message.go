package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"aiflow/core/internal/channel"
)

// wireContent is what a message says and carries.
type wireContent struct {
	Text            string   `json:"text"`
	Entities        []entity `json:"entities"`
	Caption         string   `json:"caption"`
	CaptionEntities []entity `json:"caption_entities"`
	// Rich stands in place of Text when formatted text was pasted.
	Rich    json.RawMessage `json:"rich_message"`
	Sticker struct {
		Emoji string `json:"emoji"`
	} `json:"sticker"`
	Document *wireFile `json:"document"`
	Audio    *wireFile `json:"audio"`
	Voice    *wireFile `json:"voice"`
	// Photo has one picture in several sizes, the largest last.
	Photo json.RawMessage `json:"photo"`
}

type wireFile struct {
	ID   string `json:"file_id"`
	Name string `json:"file_name"`
	Size int64  `json:"file_size"`
}

// read returns all of the text, and its spans.
func (m *wireContent) read() (string, []span) {
	var spans []span
	switch {
	case m.Text != "":
		spans = entitySpans(m.Text, m.Entities)
	case m.Caption != "":
		spans = entitySpans(m.Caption, m.CaptionEntities)
	case m.Sticker.Emoji != "":
		spans = []span{{text: m.Sticker.Emoji}}
	default:
		spans = richSpans(m.Rich)
		return strings.TrimSpace(joinSpans(spans)), spans
	}
	return joinSpans(spans), spans
}

func (c *Client) attachment(m *wireContent) *channel.Attachment {
	file, name := cmp.Or(m.Document, m.Audio), ""
	var sizes []wireFile
	switch {
	case m.Voice != nil:
		file, name = m.Voice, "voice.ogg"
	case json.Unmarshal(m.Photo, &sizes) == nil && len(sizes) > 0:
		file, name = &sizes[len(sizes)-1], "photo.jpg"
	case file == nil:
		return nil
	}
	return &channel.Attachment{
		Name:     cmp.Or(name, file.Name),
		Download: func(ctx context.Context) ([]byte, error) { return c.download(ctx, file) },
	}
}

// event keeps what the sender wrote or spoke apart from all that came from someone else.
func (c *Client) event(m *wireMessage) channel.Event {
	e := m.place()
	text, spans := m.read()
	e.Text, e.MovedTo, e.Attachment = text, idText(m.MigrateTo), c.attachment(&m.wireContent)
	if m.SenderChat == nil {
		e.From = person(m.From)
	}
	if e.Forwarded = m.ForwardOrigin != nil || m.ViaBot != nil; e.Forwarded {
		e.Quoted = text
	} else {
		e.Words, e.Quoted = splitSpans(spans)
		e.Spoken = m.Voice != nil
	}
	e.Quoted = paragraphs(m.Quote.Text, e.Quoted)
	// In a topic, a message that answers nothing is a reply to the topic's root.
	if replied := &m.ReplyTo; replied.ID != 0 && (!m.InTopic || replied.ID != m.Thread) {
		e.RepliedTo, e.Replied.From, e.Replied.Attachment = idText(replied.ID), idText(replied.From.ID), c.attachment(&replied.wireContent)
		e.Replied.Text, _ = replied.read()
	}
	return e
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n\n" + second) }
