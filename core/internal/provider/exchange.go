package provider

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"github.com/openai/openai-go/v3/packages/ssestream"
	"github.com/tidwall/gjson"
)

const (
	maxReplyBytes = 4 << 20
	// maxVectorBytes allows for a batch of long embeddings.
	maxVectorBytes = 16 << 20
	// maxStreamBytes allows for the few hundred bytes that frame each token.
	maxStreamBytes = 128 << 20

	statusProxyTimeout = 524 // Cloudflare's, for an origin that is still working
	// proxyTimeout is the least that a proxy waits for a model. One that gives up sooner has not reached it.
	proxyTimeout = 20 * time.Second
)

// An exchange is one request and its response. The response is read as whatever it
// turns out to be, a stream or one JSON value, since servers ignore what was asked for.
type exchange struct {
	*progress
	server *endpoint
	// limit bounds a response that is no stream.
	limit     int64
	connected atomic.Bool
	res       *http.Response

	// After post, either events or whole is set.
	events ssestream.Decoder
	whole  []byte
	// ended says that the stream had its closing line, and reported is an error that it held.
	ended    bool
	reported []byte
}

// newExchange starts the clock. Call end when the reply has been read.
func newExchange(ctx context.Context, server *endpoint, silence time.Duration) *exchange {
	return &exchange{progress: watch(ctx, silence), server: server, limit: maxReplyBytes}
}

// Do makes the exchange an HTTP client for openai-go.
func (x *exchange) Do(req *http.Request) (*http.Response, error) {
	traced := httptrace.WithClientTrace(req.Context(), &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { x.connected.Store(true) },
	})
	res, err := x.server.client.Do(req.WithContext(traced))
	if err != nil {
		return nil, err
	}
	x.heard()
	limit := int64(maxStreamBytes)
	if res.StatusCode >= 300 {
		limit = maxReplyBytes
	}
	res.Body = http.MaxBytesReader(nil, heardBody{res.Body, x.progress}, limit)
	x.res = res
	return res, nil
}

type heardBody struct {
	io.ReadCloser
	progress *progress
}

func (b heardBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.progress.heard()
	return n, err
}

func (x *exchange) end() {
	if x.res != nil {
		if x.ended {
			// Only a connection that was read to its end is used again.
			x.allow(100 * time.Millisecond)
			_, _ = io.CopyN(io.Discard, x.res.Body, 1)
		}
		x.res.Body.Close()
	}
	x.stop()
}

// open takes the outcome of sending, and finds what kind of response has come.
func (x *exchange) open(sendErr error) *Error {
	switch {
	case x.res != nil && x.res.StatusCode >= 300:
		// An error status is the answer, however much of its explanation arrived.
		body, _ := io.ReadAll(x.res.Body)
		failure := readAPIError(body).failure(x.res)
		gaveUp := x.res.StatusCode == http.StatusGatewayTimeout || x.res.StatusCode == statusProxyTimeout
		x.reached = failure.Kind == Garbled || gaveUp && time.Since(x.started) > proxyTimeout
		x.wrote(len(failure.said.generation))
		return failure
	case sendErr != nil:
		return x.broken(sendErr)
	}
	body := bufio.NewReader(x.res.Body)
	streamed, err := startsStream(body)
	if err != nil {
		return x.broken(err)
	}
	if streamed {
		start, _ := body.Peek(1) // it is in the buffer
		x.reached = start[0] != ':'
		// Some servers leave the blank line off their last event.
		x.events = ssestream.NewDecoder(&http.Response{Body: io.NopCloser(io.MultiReader(body, strings.NewReader("\n\n")))})
		return nil
	}

	x.whole, err = io.ReadAll(http.MaxBytesReader(nil, io.NopCloser(body), x.limit))
	valid := err == nil && json.Valid(x.whole)
	switch {
	case valid && reportsError(gjson.ParseBytes(x.whole)):
		x.wrote(len(gjson.GetBytes(x.whole, "choices.0.message.content").Str))
		return readAPIError(x.whole).failure(x.res)
	case err == nil && !valid && len(x.whole) > 0 && x.whole[0] != '{':
		return &Error{Kind: Misconfigured, Cause: "the reply is not JSON: " + readAPIError(x.whole).message}
	case len(x.whole) > 0 && !valid:
		x.wrote(len(x.whole))
	}
	switch {
	case err != nil:
		return x.broken(err)
	case !valid:
		return &Error{Kind: Unavailable, Status: http.StatusOK, Cause: "the reply is empty or breaks off"}
	}
	return nil
}

// startsStream skips the white space with which a gateway keeps a connection open.
func startsStream(body *bufio.Reader) (bool, error) {
	for {
		start, err := body.Peek(1)
		switch {
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		case strings.IndexByte(" \t\r\n\xEF\xBB\xBF", start[0]) >= 0:
			_, _ = body.Discard(1) // it is in the buffer
		case start[0] == ':':
			return true, nil
		case strings.IndexByte("deir", start[0]) < 0:
			return false, nil
		default:
			start, _ = body.Peek(len("event:")) // an error comes again with the next read
			field, _, named := strings.Cut(string(start), ":")
			return named && (field == "data" || field == "event" || field == "id" || field == "retry"), nil
		}
	}
}

// next moves x.events on to an event that holds JSON. It stops at the closing line, at an
// error, or once the reply has passed its limit.
func (x *exchange) next() bool {
	for x.written <= maxReplyBytes && x.events.Next() {
		event := x.events.Event()
		data := bytes.TrimSpace(event.Data)
		switch {
		case bytes.HasPrefix(data, []byte("[DONE]")):
			x.ended = true
		case event.Type != "error" && (len(data) == 0 || data[0] != '{' && data[0] != '['):
			continue // it only keeps the connection open
		case event.Type != "error" && !gjson.ValidBytes(data): // the stream broke within it
		case event.Type == "error", bytes.Contains(data, []byte(`"error"`)) && reportsError(gjson.ParseBytes(data)):
			x.reported = data
		default:
			x.begin()
			return true
		}
		break
	}
	return false
}

// streamFailure says why a stream that has stopped is no whole reply. finished says
// that the model's own end was in it: what breaks after that has lost only the usage.
func (x *exchange) streamFailure(finished bool) *Error {
	err := x.events.Err()
	switch {
	case x.reported != nil:
		x.reached = x.begun
		return readAPIError(x.reported).failure(x.res)
	case x.written > maxReplyBytes:
		return x.broken(&http.MaxBytesError{Limit: maxReplyBytes})
	case finished:
		return nil
	case x.ctx.Err() != nil, errors.As(err, new(*http.MaxBytesError)):
		return x.broken(err)
	}
	return &Error{Kind: Unavailable, Status: http.StatusOK, Cause: "the reply breaks off"}
}

// broken classifies a failure of the connection. One that drops before any of the reply is
// an outage and costs nothing, unless it was open long enough for a proxy to give up on it.
func (x *exchange) broken(err error) *Error {
	x.reached = x.reached || x.connected.Load() && (x.ctx.Err() != nil || time.Since(x.started) > proxyTimeout)
	return x.transportFailure(err)
}

// reportsError tells a failure that came under a success status.
func reportsError(root gjson.Result) bool {
	choice := root.Get("choices.0")
	return root.Get("0.error").Exists() || root.Get("type").Str == "error" ||
		root.Get("error").Type != gjson.Null && !choice.Get("message").Exists() ||
		choice.Get("error").IsObject() || choice.Get("finish_reason").Str == "error"
}

func noMessage(raw string) *Error {
	return &Error{Kind: Unavailable, Status: http.StatusOK, Cause: "the reply holds no message: " + readAPIError([]byte(raw)).message}
}

func newHTTPClient() *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 15 * time.Second}).DialContext,
			TLSHandshakeTimeout: 15 * time.Second,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 16,
			IdleConnTimeout:     time.Minute,
		},
		// A redirect would be a second request under one reservation.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
