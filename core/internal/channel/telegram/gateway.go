package telegram

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// maxAnswer is well above a full batch of the longest updates.
const maxAnswer = 32 << 20

// A gateway carries every request, the library's included. It reads refusals
// itself, because the library flattens most of them to text and quotes error
// pages that may echo the token. It follows no redirect.
type gateway struct {
	transport *http.Transport
	mask      func(string) string
}

func newGateway(mask func(string) string) *gateway {
	// With HTTP/1, giving up on a request closes its connection. HTTP/2 would
	// put the next poll on the same dead one.
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	return &gateway{
		mask: mask,
		transport: &http.Transport{
			Protocols:           &protocols,
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 15 * time.Second}).DialContext,
			TLSHandshakeTimeout: 15 * time.Second,
			IdleConnTimeout:     30 * time.Second,
		},
	}
}

// Do returns a response only if the Bot API accepted the request.
func (g *gateway) Do(request *http.Request) (*http.Response, error) {
	client := http.Client{
		Transport:     g.transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	response.Body.Close()
	if err != nil {
		return nil, err
	}
	if err := refusal(response.StatusCode, body); err != nil {
		return nil, err
	}
	if id, wanted := request.Context().Value(messageIDKey{}).(*int); wanted {
		body = takeMessageID(body, id)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// messageIDKey marks the context of a request whose answer is a message. Its value is where the id goes.
type messageIDKey struct{}

// takeMessageID leaves the library an empty answer. If it could not read some part of a message,
// one that arrived would be sent for ever. It would also keep 300 kB of decoders for those parts.
func takeMessageID(body []byte, id *int) []byte {
	*id = int(gjson.GetBytes(body, "result.message_id").Int())
	return []byte(`{"ok":true,"result":null}`)
}

// refusal returns the *Error that an answer holds, if any.
func refusal(status int, body []byte) error {
	var answer struct {
		OK          *bool  `json:"ok"`
		Code        int    `json:"error_code"`
		Description string `json:"description"`
		Parameters  struct {
			RetryAfter int   `json:"retry_after"`
			MigrateTo  int64 `json:"migrate_to_chat_id"`
		} `json:"parameters"`
	}
	if json.Unmarshal(body, &answer) != nil || answer.OK == nil {
		// A proxy's 400 or 403 says nothing about the message, so it gets no code.
		if status >= http.StatusInternalServerError || status == http.StatusRequestEntityTooLarge || status == http.StatusTooManyRequests {
			return &Error{Code: status, Description: http.StatusText(status)}
		}
		return &Error{Description: fmt.Sprintf("the reply (HTTP %d) is not from a Bot API server", status)}
	}
	if *answer.OK {
		return nil
	}
	return &Error{
		Code:        cmp.Or(answer.Code, status),
		Description: answer.Description,
		RetryAfter:  time.Duration(answer.Parameters.RetryAfter) * time.Second,
		MigrateTo:   answer.Parameters.MigrateTo,
	}
}

// explain turns any failure into an *Error that is safe to log.
func (g *gateway) explain(err error) *Error {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		failure = &Error{Description: rootCause(err).Error()}
	}
	failure.Description = shorten(strings.Join(strings.Fields(g.mask(failure.Description)), " "), 300)
	return failure
}

// rootCause leaves out the addresses and ports that make one cause read
// differently every time.
func rootCause(err error) error {
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	return err
}
