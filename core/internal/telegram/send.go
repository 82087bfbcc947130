package telegram

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"aiflow/core/delivery"
)

const (
	// generalTopic is the id of a forum's first topic, which Telegram refuses to be told.
	generalTopic = 1
	// slowUpload is the pace, in bytes a second, that a file's deadline allows for.
	slowUpload = 100 << 10
)

// A Chat is where a message goes.
type Chat struct {
	ID int64 `json:"id"`
	// Thread is a forum topic, or 0 for none.
	Thread int `json:"thread,omitempty"`
	// ReplyTo is the message to answer, or 0. It may have been deleted.
	ReplyTo int `json:"reply_to,omitempty"`
}

// A Key is a button under a message. Data, 1 to 64 bytes, comes back in a Press.
type Key struct {
	Label string `json:"label"`
	Data  string `json:"data"`
}

// A Message is one thing to send. With a File, its text is the caption.
type Message struct {
	HTML string `json:"html,omitempty"`
	// Plain is sent if HTML is empty or refused. It may be of any length.
	Plain string         `json:"plain,omitempty"`
	Keys  [][]Key        `json:"keys,omitempty"`
	File  *delivery.File `json:"file,omitempty"`
	// Silent messages arrive without a sound.
	Silent bool `json:"silent,omitempty"`
}

// Send posts m, and succeeds only if Telegram returned a message id. Plain
// text that is too long goes as several messages: the id is that of the last,
// which has the keys. If the topic is gone, m goes to the chat itself.
func (c *Client) Send(ctx context.Context, to Chat, m Message) (messageID int, err error) {
	if to.Thread == generalTopic {
		to.Thread = 0
	}
	messageID, err = c.sendAnyForm(ctx, to, m)
	if to.Thread != 0 && refusedFor(err, "thread not found") {
		to.Thread = 0
		return c.sendAnyForm(ctx, to, m)
	}
	return messageID, err
}

func (c *Client) sendAnyForm(ctx context.Context, to Chat, m Message) (messageID int, err error) {
	if m.HTML != "" {
		messageID, err = c.post(ctx, to, m, m.HTML, models.ParseModeHTML)
		if !plainMayPass(m, err) {
			return messageID, err
		}
	}
	for rest := m.Plain; ; {
		limit := maxText
		if m.File != nil {
			limit = maxCaption
		}
		var text string
		text, rest = cutText(rest, limit)
		if rest == "" {
			return c.post(ctx, to, m, text, "")
		}
		if _, err := c.post(ctx, to, Message{File: m.File, Silent: m.Silent}, text, ""); err != nil {
			return 0, err
		}
		to.ReplyTo, m.File, m.Silent = 0, nil, true
	}
}

// plainMayPass reports whether err refuses only the HTML form of m.
func plainMayPass(m Message, err error) bool {
	return m.Plain != "" && refusedFor(err, "entit", "too long", "non-empty")
}

// post makes one request, with text in place of m's own.
func (c *Client) post(ctx context.Context, to Chat, m Message, text string, mode models.ParseMode) (int, error) {
	var reply *models.ReplyParameters
	if to.ReplyTo != 0 {
		reply = &models.ReplyParameters{MessageID: to.ReplyTo, AllowSendingWithoutReply: true}
	}
	timeout := callTimeout
	request := with(c.api.SendMessage, &bot.SendMessageParams{
		ChatID: to.ID, MessageThreadID: to.Thread, ReplyParameters: reply,
		Text: text, ParseMode: mode, LinkPreviewOptions: noPreview(),
		ReplyMarkup: keyboard(m.Keys), DisableNotification: m.Silent,
	})
	if m.File != nil {
		timeout += time.Duration(len(m.File.Data)/slowUpload) * time.Second
		request = with(c.api.SendDocument, &bot.SendDocumentParams{
			ChatID: to.ID, MessageThreadID: to.Thread, ReplyParameters: reply,
			Document: &models.InputFileUpload{Filename: m.File.Name, Data: bytes.NewReader(m.File.Data)},
			Caption:  text, ParseMode: mode,
			ReplyMarkup: keyboard(m.Keys), DisableNotification: m.Silent,
		})
	}
	sent, err := c.inTurn(ctx, to.ID, timeout, request)
	if err != nil {
		return 0, err
	}
	if sent.ID == 0 {
		return 0, &Error{Description: "the reply holds no message id"}
	}
	return sent.ID, nil
}

// Edit replaces the text and keys of a text message: without Keys, the keyboard
// goes. An edit that changes nothing succeeds. Plain text is cut to fit.
func (c *Client) Edit(ctx context.Context, chatID int64, messageID int, m Message) error {
	edit := func(text string, mode models.ParseMode) error {
		_, err := c.inTurn(ctx, chatID, callTimeout, with(c.api.EditMessageText, &bot.EditMessageTextParams{
			ChatID: chatID, MessageID: messageID,
			Text: text, ParseMode: mode, LinkPreviewOptions: noPreview(), ReplyMarkup: keyboard(m.Keys),
		}))
		if refusedFor(err, "not modified") {
			return nil
		}
		return err
	}
	if m.HTML != "" {
		if err := edit(m.HTML, models.ParseModeHTML); !plainMayPass(m, err) {
			return err
		}
	}
	return edit(shorten(m.Plain, maxText), "")
}

// EditKeys replaces only the keys of a message. An edit that changes nothing succeeds.
func (c *Client) EditKeys(ctx context.Context, chatID int64, messageID int, keys [][]Key) error {
	_, err := c.inTurn(ctx, chatID, callTimeout, with(c.api.EditMessageReplyMarkup, &bot.EditMessageReplyMarkupParams{
		ChatID: chatID, MessageID: messageID, ReplyMarkup: keyboard(keys),
	}))
	if refusedFor(err, "not modified") {
		return nil
	}
	return err
}

// inTurn makes a request once the chat's rate limit allows it.
func (c *Client) inTurn(ctx context.Context, chatID int64, timeout time.Duration, request func(context.Context) (*models.Message, error)) (*models.Message, error) {
	if err := c.limiter.wait(ctx, chatID); err != nil {
		return nil, err
	}
	sent, err := call(ctx, c, timeout, request)
	if failure, ok := errors.AsType[*Error](err); ok && failure.RetryAfter > 0 {
		c.limiter.hold(chatID, failure.RetryAfter)
	}
	return sent, err
}

func noPreview() *models.LinkPreviewOptions {
	return &models.LinkPreviewOptions{IsDisabled: new(true)}
}

func keyboard(keys [][]Key) models.ReplyMarkup {
	if len(keys) == 0 {
		return nil
	}
	rows := make([][]models.InlineKeyboardButton, len(keys))
	for i, row := range keys {
		rows[i] = make([]models.InlineKeyboardButton, len(row))
		for j, key := range row {
			rows[i][j] = models.InlineKeyboardButton{Text: key.Label, CallbackData: key.Data}
		}
	}
	return &models.InlineKeyboardMarkup{InlineKeyboard: rows}
}
