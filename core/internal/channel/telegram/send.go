package telegram

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"aiflow/core/internal/channel"
)

const (
	// generalTopic is the id of a forum's first topic, which Telegram refuses to be told.
	generalTopic = 1
	// slowUpload is the pace, in bytes a second, that a file's deadline allows for.
	slowUpload = 100 << 10
)

// Send posts m, and succeeds only if Telegram returned a message id. Plain
// text that is too long goes as several messages: the id is that of the last,
// which has the keys. If the topic is gone, m goes to the chat itself.
func (c *Client) Send(ctx context.Context, to channel.Address, m channel.Message) (messageID string, err error) {
	if idNumber(to.Thread) == generalTopic {
		to.Thread = ""
	}
	messageID, err = c.sendAnyForm(ctx, to, m)
	if to.Thread != "" && refusedFor(err, "thread not found") {
		to.Thread = ""
		return c.sendAnyForm(ctx, to, m)
	}
	return messageID, err
}

func (c *Client) sendAnyForm(ctx context.Context, to channel.Address, m channel.Message) (messageID string, err error) {
	if m.Markup != "" {
		messageID, err = c.post(ctx, to, m, m.Markup, models.ParseModeHTML)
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
		if _, err := c.post(ctx, to, channel.Message{File: m.File, Silent: m.Silent}, text, ""); err != nil {
			return "", err
		}
		to.ReplyTo, m.File, m.Silent = "", nil, true
	}
}

// plainMayPass reports whether err refuses only the HTML form of m.
func plainMayPass(m channel.Message, err error) bool {
	return m.Plain != "" && refusedFor(err, "entit", "too long", "non-empty")
}

// post makes one request, with text in place of m's own.
func (c *Client) post(ctx context.Context, to channel.Address, m channel.Message, text string, mode models.ParseMode) (string, error) {
	var reply *models.ReplyParameters
	if to.ReplyTo != "" {
		reply = &models.ReplyParameters{MessageID: idNumber(to.ReplyTo), AllowSendingWithoutReply: true}
	}
	timeout := callTimeout
	request := with(c.api.SendMessage, &bot.SendMessageParams{
		ChatID: to.ID, MessageThreadID: idNumber(to.Thread), ReplyParameters: reply,
		Text: text, ParseMode: mode, LinkPreviewOptions: noPreview(),
		ReplyMarkup: keyboard(m.Keys), DisableNotification: m.Silent,
	})
	if m.File != nil {
		timeout += time.Duration(len(m.File.Data)/slowUpload) * time.Second
		request = with(c.api.SendDocument, &bot.SendDocumentParams{
			ChatID: to.ID, MessageThreadID: idNumber(to.Thread), ReplyParameters: reply,
			Document: &models.InputFileUpload{Filename: m.File.Name, Data: bytes.NewReader(m.File.Data)},
			Caption:  text, ParseMode: mode,
			ReplyMarkup: keyboard(m.Keys), DisableNotification: m.Silent,
		})
	}
	id, err := c.inTurn(ctx, to.ID, timeout, request)
	if err != nil {
		return "", err
	}
	if id == 0 {
		return "", &Error{Description: "the reply holds no message id"}
	}
	return idText(id), nil
}

// Edit replaces the text and keys of a text message: without Keys, the keyboard
// goes. An edit that changes nothing succeeds. Plain text is cut to fit.
func (c *Client) Edit(ctx context.Context, in channel.Address, messageID string, m channel.Message) error {
	edit := func(text string, mode models.ParseMode) error {
		_, err := c.inTurn(ctx, in.ID, callTimeout, with(c.api.EditMessageText, &bot.EditMessageTextParams{
			ChatID: in.ID, MessageID: idNumber(messageID),
			Text: text, ParseMode: mode, LinkPreviewOptions: noPreview(), ReplyMarkup: keyboard(m.Keys),
		}))
		if refusedFor(err, "not modified") {
			return nil
		}
		return err
	}
	if m.Markup != "" {
		if err := edit(m.Markup, models.ParseModeHTML); !plainMayPass(m, err) {
			return err
		}
	}
	return edit(shorten(m.Plain, maxText), "")
}

// EditKeys replaces only the keys of a message. An edit that changes nothing succeeds.
func (c *Client) EditKeys(ctx context.Context, in channel.Address, messageID string, keys [][]channel.Key) error {
	_, err := c.inTurn(ctx, in.ID, callTimeout, with(c.api.EditMessageReplyMarkup, &bot.EditMessageReplyMarkupParams{
		ChatID: in.ID, MessageID: idNumber(messageID), ReplyMarkup: keyboard(keys),
	}))
	if refusedFor(err, "not modified") {
		return nil
	}
	return err
}

// inTurn makes a request once the chat's rate limit allows it.
func (c *Client) inTurn(ctx context.Context, chatID string, timeout time.Duration, request func(context.Context) (*models.Message, error)) (messageID int, err error) {
	if err := c.limiter.wait(ctx, chatID); err != nil {
		return 0, err
	}
	_, err = call(context.WithValue(ctx, messageIDKey{}, &messageID), c, timeout, request)
	if failure, ok := errors.AsType[*Error](err); ok && failure.RetryAfter > 0 {
		c.limiter.hold(chatID, failure.RetryAfter)
	}
	return messageID, err
}

func noPreview() *models.LinkPreviewOptions {
	return &models.LinkPreviewOptions{IsDisabled: new(true)}
}

func keyboard(keys [][]channel.Key) models.ReplyMarkup {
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
