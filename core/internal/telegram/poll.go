package telegram

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// maxWait is the longest that Telegram holds a poll open.
const maxWait = 50 * time.Second

// MaxBatch is the most updates that one poll returns.
const MaxBatch = 100

// Poll confirms every update before offset, and returns the later ones, waiting
// for the first for up to wait. A poll that hangs fails a few seconds after
// that, and the next one gets a new connection.
//
// The library's poller is no use here: it confirms an update before it is stored.
func (c *Client) Poll(ctx context.Context, offset int64, wait time.Duration) ([]Update, error) {
	seconds := wholeSeconds(min(max(wait, 0), maxWait))
	form := url.Values{
		"offset":  {strconv.FormatInt(offset, 10)},
		"timeout": {strconv.Itoa(seconds)},
		// Left out, this would stay as whoever used the token last had set it.
		"allowed_updates": {`["message","callback_query"]`},
	}
	return call(ctx, c, time.Duration(seconds)*time.Second+c.pollGrace, with(c.getUpdates, form))
}

func (c *Client) getUpdates(ctx context.Context, form url.Values) ([]Update, error) {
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
	var updates []Update
	for _, raw := range answer.Result {
		if update, ok := decodeUpdate(raw); ok {
			updates = append(updates, update)
		}
	}
	return updates, nil
}
