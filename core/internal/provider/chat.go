package provider

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync"
	"sync/atomic"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

const (
	chatPath      = "chat/completions"
	maxReplyBytes = 4 << 20

	statusProxyTimeout = 524 // Cloudflare's, for an origin that is still working
)

// chat is the adapter for the chat completions API. The SDK carries the
// requests, but the bodies are our own types: the SDK's drop the fields that
// compatible servers add, and reorder the properties of a schema.
type chat struct {
	server *endpoint
	sdk    *openai.Client

	mu      sync.Mutex
	learned map[string]quirks // by model
}

func newChat(server *endpoint, client *http.Client) *chat {
	// openai.NewClient would add keys and headers from the process environment.
	sdk := &openai.Client{Options: []option.RequestOption{
		option.WithBaseURL(server.BaseURL + "/"),
		option.WithAPIKey(server.APIKey),
		option.WithHTTPClient(client),
		option.WithMaxRetries(0),
		option.WithMiddleware(limitReply),
	}}
	return &chat{server: server, sdk: sdk, learned: map[string]quirks{}}
}

func limitReply(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	res, err := next(req)
	if err == nil {
		res.Body = http.MaxBytesReader(nil, res.Body, maxReplyBytes)
	}
	return res, err
}

func (c *chat) send(ctx context.Context, model string, req Request) (Reply, *Error) {
	c.mu.Lock()
	known := c.learned[model]
	c.mu.Unlock()
	sent := c.encode(model, req, known)

	var connected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	res, body, err := c.post(traced, sent) //nolint:bodyclose // post closes it
	if err != nil {
		return Reply{Usage: Usage{Missing: connected.Load()}}, transportFailure(ctx, err)
	}
	if res.StatusCode < 300 && !reportsError(body) {
		return decodeReply(body, req.Tools, c.origin(model))
	}

	said := readComplaint(body)
	failure := said.failure(res)
	// In these cases the model was at work before the failure.
	used := Usage{Missing: res.StatusCode < 300 || failure.Kind == Garbled ||
		res.StatusCode == http.StatusGatewayTimeout || res.StatusCode == statusProxyTimeout}
	if message, ok := salvage(said.generation, req); ok {
		return Reply{Message: message, Usage: Usage{Missing: true}}, nil
	}
	if lesson := diagnose(said, failure.Kind, sent, known) &^ known; lesson != 0 {
		c.mu.Lock()
		c.learned[model] |= lesson
		c.mu.Unlock()
		failure.adapted = true
	}
	return Reply{Usage: used}, failure
}

// post returns a response of any status, with its body read and closed.
func (c *chat) post(ctx context.Context, sent *chatRequest) (*http.Response, []byte, error) {
	var res *http.Response
	err := c.sdk.Post(ctx, chatPath, sent, &res)
	if res == nil {
		return nil, nil, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	if res.StatusCode >= 300 {
		// The status is the answer, however much of its explanation arrived.
		return res, body, nil
	}
	return res, body, err
}

// origin identifies a model on this server without revealing the address.
func (c *chat) origin(model string) string {
	sum := sha256.Sum256([]byte(c.server.BaseURL + "\n" + model))
	return hex.EncodeToString(sum[:8])
}

// salvage recovers a reply from output that the server's own parser rejected.
func salvage(generation string, req Request) (Message, bool) {
	text, calls := callsInText(dropReasoning(generation, false), req.Tools)
	return Message{Role: Assistant, Text: text, Calls: calls}, len(calls) > 0 || req.Schema != nil && text != ""
}
