package notify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/textproto"
	"net/url"
	"strconv"
	"strings"
	"time"

	"aiflow/core/internal/channel"
)

const maxReply = 64 << 10

// An exchange makes the requests of one send. It follows no redirect, and each failure is a
// *channel.Error, which shoutrrr passes on and does not retry.
type exchange struct {
	ctx       context.Context
	transport *http.Transport
}

func (e exchange) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := e.transport.RoundTrip(req.WithContext(e.ctx))
	if err != nil {
		return nil, classify(err)
	}
	defer resp.Body.Close()
	reply, _ := io.ReadAll(io.LimitReader(resp.Body, maxReply)) // the status says whether the message was taken
	if resp.StatusCode/100 != 2 {
		return nil, refusalOf(resp, reply)
	}
	taken := *resp
	taken.Body = io.NopCloser(bytes.NewReader(reply))
	return &taken, nil
}

func (e exchange) post(method, address string, header http.Header, body io.Reader) ([]byte, error) {
	req, err := http.NewRequestWithContext(e.ctx, method, address, body)
	if err != nil {
		return nil, err
	}
	req.Header = header.Clone()
	resp, err := (&http.Client{Transport: e}).Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	return io.ReadAll(resp.Body)
}

func refusalOf(resp *http.Response, reply []byte) *channel.Error {
	code := resp.StatusCode
	refusal := &channel.Error{Fault: channel.Forbidden, Text: fmt.Sprintf("HTTP %d %s", code, http.StatusText(code))}
	var said struct{ Error, Message string }
	if json.Unmarshal(reply, &said) != nil && len(reply) < 80 {
		said.Error = strings.TrimSpace(string(reply))
	}
	if reason := cmp.Or(said.Error, said.Message); reason != "" && code >= 400 {
		refusal.Text += ": " + reason
	}
	switch {
	case code >= 500, code == http.StatusTooManyRequests, code == http.StatusRequestTimeout, code == http.StatusTooEarly:
		refusal.Fault = channel.Temporary
		if seconds, _ := strconv.ParseFloat(resp.Header.Get("Retry-After"), 64); seconds > 0 {
			refusal.RetryAfter = time.Duration(min(seconds, 3600) * float64(time.Second))
		}
	case code == http.StatusBadRequest, code == http.StatusRequestEntityTooLarge, code == http.StatusUnprocessableEntity:
		refusal.Fault = channel.BadMessage
	case code < 400:
		refusal.Text += ": put the address that it redirects to in the config"
	}
	return refusal
}

// classify leaves out the wrapping errors that name the address.
func classify(err error) *channel.Error {
	if known, ok := errors.AsType[*channel.Error](err); ok {
		return known
	}
	if reply, ok := errors.AsType[*textproto.Error](err); ok {
		refusal := &channel.Error{Text: fmt.Sprintf("SMTP %d %s", reply.Code, reply.Msg)}
		if reply.Code >= 500 {
			refusal.Fault = channel.Forbidden
		}
		return refusal
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return &channel.Error{Text: "its host's name was not found"}
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return &channel.Error{Text: "no answer in time"}
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	} else if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	return &channel.Error{Text: err.Error()}
}

func (d *destination) explain(name string, err error) *channel.Error {
	failure := *classify(err)
	failure.Text = fmt.Sprintf("%s (%s): %s", name, d.format.service, d.scrub(failure.Text))
	return &failure
}
