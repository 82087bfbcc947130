package telegram

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/channel"
)

// maxWait is the longest that Telegram holds a poll open.
const maxWait = 50 * time.Second

// maxBatch is the most updates that one poll returns.
const maxBatch = 100

// poll confirms every update before offset, and returns the later ones, waiting
// for the first for up to wait. A poll that hangs fails a few seconds after
// that, and the next one gets a new connection.
//
// The library's poller is no use here: it confirms an update before it is stored.
func (c *Client) poll(ctx context.Context, offset int64, wait time.Duration) ([]update, error) {
	seconds := wholeSeconds(min(max(wait, 0), maxWait))
	form := url.Values{
		"offset":  {strconv.FormatInt(offset, 10)},
		"timeout": {strconv.Itoa(seconds)},
		// Left out, this would stay as whoever used the token last had set it.
		"allowed_updates": {`["message","callback_query"]`},
	}
	return call(ctx, c, time.Duration(seconds)*time.Second+c.pollGrace, with(c.getUpdates, form))
}

func (c *Client) getUpdates(ctx context.Context, form url.Values) ([]update, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.pollURL, strings.NewReader(form.Encode()))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := c.gateway.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var answer struct {
		Result []json.RawMessage `json:"result"`
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return nil, err
	}
	var updates []update
	for _, raw := range answer.Result {
		if u, ok := c.decodeUpdate(raw); ok {
			updates = append(updates, u)
		}
	}
	return updates, nil
}

// AwaitCode pairs the bot with whoever sends the code.
func (c *Client) AwaitCode(ctx context.Context, code string) (channel.Event, error) {
	for offset := int64(0); ; {
		updates, err := c.poll(ctx, offset, maxWait)
		if err != nil {
			return channel.Event{}, err
		}
		for _, u := range updates {
			if offset = u.id + 1; u.From.ID != "" && strings.Contains(strings.ToLower(u.Text), code) {
				// Confirm it, or the daemon would take the code for a command.
				_, err := c.poll(ctx, offset, 0)
				return u.Event, err
			}
		}
	}
}
