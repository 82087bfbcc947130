// Package telegram is the channel to Telegram's Bot API. It stores nothing.
//
// The token, which is part of every address, appears in no error. An update is confirmed only
// once the inbox has stored it.
//
// A long result is split between items or paragraphs, and a very long one is sent as a file.
// If the formatting is refused, the text is sent plain.
//
// Telegram's apps send a text of over 4,096 characters as several messages, which are joined.
// The white space at each cut is lost. A diff gets it back from its line counts, and other text
// from the lines around the cut. In a group with privacy mode the bot receives only the first
// part, so a command of 2,000 characters or more is refused there.
package telegram

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"aiflow/core/internal/channel"
)

// Name is the channel's name in a stored address.
const Name = "telegram"

const (
	publicAPI   = "https://api.telegram.org"
	callTimeout = 30 * time.Second

	maxNotice      = 200
	maxCommands    = 100
	maxDescription = 256
)

// A Client talks to one bot. It is a channel.Bot.
type Client struct {
	Renderer
	api     *bot.Bot
	gateway *gateway
	limiter *limiter
	pollURL string
	// pollGrace is how long past its wait a poll may take before it counts as hung.
	pollGrace time.Duration
	receiver  receiver
}

// New returns a client without contacting the server. An empty apiURL means
// Telegram's own. All that the server says in an error passes through mask, which
// must know the token.
func New(token, apiURL string, mask func(string) string) (*Client, error) {
	if token == "" {
		return nil, errors.New("the bot token is empty: get one from @BotFather and set TELEGRAM_BOT_TOKEN")
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`/\?#%"'<>`, r) }) {
		return nil, errors.New("the bot token holds a space, a line break or another stray character: copy it again from @BotFather into TELEGRAM_BOT_TOKEN")
	}
	if apiURL == "" {
		apiURL = publicAPI
	}
	apiURL = strings.TrimRight(apiURL, "/")
	server, err := url.Parse(apiURL)
	if err != nil || server.Hostname() == "" || (server.Scheme != "http" && server.Scheme != "https") || strings.ContainsAny(apiURL, "?#") {
		return nil, errors.New("TELEGRAM_API_URL is not an address like " + publicAPI + ": correct it, or leave it unset")
	}
	gateway := newGateway(mask)
	api, err := bot.New(token, bot.WithSkipGetMe(), bot.WithServerURL(apiURL), bot.WithHTTPClient(callTimeout, gateway))
	if err != nil {
		return nil, gateway.explain(err)
	}
	account, _, _ := strings.Cut(token, ":")
	return &Client{
		api:       api,
		gateway:   gateway,
		limiter:   newLimiter(!isLoopback(server.Hostname())),
		pollURL:   apiURL + "/bot" + token + "/getUpdates",
		pollGrace: 5 * time.Second,
		receiver:  newReceiver(account),
	}, nil
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || (err == nil && addr.IsLoopback())
}

// Name returns the bot's username, without the @.
func (c *Client) Name(ctx context.Context) (username string, err error) {
	me, err := call(ctx, c, callTimeout, c.api.GetMe)
	if err != nil {
		return "", err
	}
	return me.Username, nil
}

// readsGroups says whether the bot gets every message of its groups. In privacy mode
// it gets only commands and replies.
func (c *Client) readsGroups(ctx context.Context) (bool, error) {
	me, err := call(ctx, c, callTimeout, c.api.GetMe)
	return err == nil && me.CanReadAllGroupMessages, err
}

// CheckReceiving fails if the bot has a webhook, which rules out polling.
func (c *Client) CheckReceiving(ctx context.Context) error {
	info, err := call(ctx, c, callTimeout, c.api.GetWebhookInfo)
	if err == nil && info.URL != "" {
		return errors.New("it has a webhook, so its commands go elsewhere: call the Bot API's deleteWebhook, or give aiflow a bot of its own")
	}
	return err
}

// CheckChat fails if the bot does not know the chat. It posts nothing.
func (c *Client) CheckChat(ctx context.Context, chat channel.Address) error {
	_, err := call(ctx, c, callTimeout, with(c.api.GetChat, &bot.GetChatParams{ChatID: chat.ID}))
	return err
}

// Acknowledge stops a pressed button's spinner, and shows the notice, if any,
// cut to Telegram's limit.
func (c *Client) Acknowledge(ctx context.Context, pressID, notice string) error {
	params := &bot.AnswerCallbackQueryParams{CallbackQueryID: pressID, Text: shorten(notice, maxNotice)}
	_, err := call(ctx, c, callTimeout, with(c.api.AnswerCallbackQuery, params))
	return err
}

// SetMenu replaces the bot's menu. Descriptions are cut to Telegram's
// limit, and an empty one repeats the name.
func (c *Client) SetMenu(ctx context.Context, commands []channel.Command) error {
	params := &bot.SetMyCommandsParams{Commands: []models.BotCommand{}}
	for _, command := range commands[:min(len(commands), maxCommands)] {
		description := strings.TrimSpace(command.Description)
		if description == "" {
			description = command.Name
		}
		params.Commands = append(params.Commands, models.BotCommand{Command: command.Name, Description: shorten(description, maxDescription)})
	}
	_, err := call(ctx, c, callTimeout, with(c.api.SetMyCommands, params))
	return err
}

// CloseIdle closes the connections that no request is using.
func (c *Client) CloseIdle() { c.gateway.transport.CloseIdleConnections() }

// call makes one request under a deadline, and turns its failure into an *Error.
func call[T any](ctx context.Context, c *Client, timeout time.Duration, request func(context.Context) (T, error)) (T, error) {
	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	result, err := request(timed)
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return result, ctx.Err()
	case timed.Err() != nil:
		// Whatever silenced this connection has probably silenced the idle ones too.
		c.CloseIdle()
		return result, &Error{Description: fmt.Sprintf("timed out after %s", timeout.Round(time.Second))}
	}
	return result, c.gateway.explain(err)
}

// with binds one of the library's methods to its parameters.
func with[P, T any](method func(context.Context, P) (T, error), params P) func(context.Context) (T, error) {
	return func(ctx context.Context) (T, error) { return method(ctx, params) }
}
