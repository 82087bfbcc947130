package provider

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	anthropicoption "github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/tidwall/gjson"
)

const (
	maxReplyBytes = 4 << 20
	// maxVectorBytes allows for a batch of long embeddings.
	maxVectorBytes = 16 << 20

	statusProxyTimeout = 524 // Cloudflare's, for an origin that is still working
)

// A link posts JSON to one path of a server, once. The SDKs carry the requests,
// but the bodies are our own types: theirs drop the fields that compatible
// servers add, and reorder the properties of a schema.
type link func(ctx context.Context, body any, into **http.Response) error

func openAILink(server *endpoint, client *http.Client, path string) link {
	// openai.NewClient would add keys and headers from the process environment.
	sdk := &openai.Client{Options: []option.RequestOption{
		option.WithBaseURL(server.BaseURL + "/"),
		option.WithAPIKey(server.APIKey),
		option.WithHTTPClient(client),
		option.WithMaxRetries(0),
		option.WithMiddleware(limitReply),
	}}
	return func(ctx context.Context, body any, into **http.Response) error {
		return sdk.Post(ctx, path, body, into)
	}
}

func anthropicLink(server *endpoint, client *http.Client) link {
	// So would anthropic.NewClient, and its tracing has variables of its own.
	options := []anthropicoption.RequestOption{
		anthropicoption.WithBaseURL(server.BaseURL + "/"),
		anthropicoption.WithHTTPClient(client),
		anthropicoption.WithMaxRetries(0),
		anthropicoption.WithMiddleware(limitReply),
		anthropicoption.WithoutOpenTelemetry(),
	}
	if server.APIKey != "" {
		options = append(options, anthropicoption.WithAPIKey(server.APIKey))
		if !server.under("api.anthropic.com") {
			// The SDK sends a bearer token, which not every compatible server reads.
			options = append(options, anthropicoption.WithHeader("X-Api-Key", server.APIKey))
		}
	}
	sdk := &anthropic.Client{Options: options}
	return func(ctx context.Context, body any, into **http.Response) error {
		return sdk.Post(ctx, messagesPath, body, into)
	}
}

func limitReply(req *http.Request, next func(*http.Request) (*http.Response, error)) (*http.Response, error) {
	res, err := next(req)
	if err == nil {
		limit := int64(maxReplyBytes)
		if strings.HasSuffix(req.URL.Path, "/"+embeddingsPath) {
			limit = maxVectorBytes
		}
		res.Body = http.MaxBytesReader(nil, res.Body, limit)
	}
	return res, err
}

// A setback is an exchange that gave no reply.
type setback struct {
	failure *Error
	said    complaint
	// billed says that the model may have been at work before the failure.
	billed bool
}

func (s *setback) outcome() (Reply, *Error) {
	return Reply{Usage: Usage{Missing: s.billed}}, s.failure
}

// exchange returns the JSON of a reply, or else why there is none.
func (post link) exchange(ctx context.Context, sent any) (gjson.Result, *setback) {
	var connected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	var (
		res  *http.Response
		body []byte
	)
	err := post(traced, sent, &res)
	if res != nil {
		defer res.Body.Close()
		body, err = io.ReadAll(res.Body)
	}
	// An error status is the answer, however much of its explanation arrived.
	refused := res != nil && res.StatusCode >= 300
	if err != nil && !refused {
		return gjson.Result{}, &setback{failure: transportFailure(ctx, err), billed: connected.Load()}
	}
	root := gjson.ParseBytes(body)
	if refused || reportsError(root) {
		said := readComplaint(body)
		failure := said.failure(res)
		return gjson.Result{}, &setback{failure, said, !refused || failure.Kind == Garbled ||
			res.StatusCode == http.StatusGatewayTimeout || res.StatusCode == statusProxyTimeout}
	}
	if !json.Valid(body) {
		failure := &Error{Kind: Misconfigured, Cause: "the reply is not JSON: " + readComplaint(body).message}
		if text := strings.TrimSpace(string(body)); text == "" || text[0] == '{' {
			failure = &Error{Kind: Unavailable, Status: http.StatusOK, Cause: "the reply is empty or breaks off"}
		}
		return gjson.Result{}, &setback{failure: failure, billed: true}
	}
	return root, nil
}

// reportsError tells a failure that came under a success status.
func reportsError(root gjson.Result) bool {
	choice := root.Get("choices.0")
	return root.Get("0.error").Exists() || root.Get("error").Type != gjson.Null && !choice.Exists() ||
		choice.Get("error").IsObject() || choice.Get("finish_reason").Str == "error"
}

func noMessage(root gjson.Result) *Error {
	return &Error{Kind: Unavailable, Status: http.StatusOK, Cause: "the reply holds no message: " + readComplaint([]byte(root.Raw)).message}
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
