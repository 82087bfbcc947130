package telegram

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/go-telegram/bot"
)

const (
	maxDownload = 20 << 20
	// downloadTime holds up the updates that follow, so it is short.
	downloadTime = 45 * time.Second
)

// download returns an attached file. Telegram gives bots at most 20 MB.
func (c *Client) download(ctx context.Context, d *wireFile) ([]byte, error) {
	tooBig := &Error{Code: http.StatusBadRequest, Description: "the file is past the 20 MB that a bot may download"}
	if d.Size > maxDownload {
		return nil, tooBig
	}
	file, err := call(ctx, c, callTimeout, with(c.api.GetFile, &bot.GetFileParams{FileID: d.ID}))
	if err != nil {
		return nil, err
	}
	return call(ctx, c, downloadTime, func(ctx context.Context) ([]byte, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.api.FileDownloadLink(file), nil)
		if err != nil {
			return nil, err
		}
		response, err := c.gateway.transport.RoundTrip(request)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return nil, &Error{Description: "the download was answered with " + response.Status}
		}
		data, err := io.ReadAll(io.LimitReader(response.Body, maxDownload+1))
		if len(data) > maxDownload {
			return nil, tooBig
		}
		return data, err
	})
}
