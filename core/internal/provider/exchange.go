package provider

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
)

const (
	maxReplyBytes = 4 << 20
	// maxVectorBytes allows for a batch of long embeddings.
	maxVectorBytes = 16 << 20

	statusProxyTimeout = 524 // Cloudflare's, for an origin that is still working
)

// A link posts JSON to one path of a server, once. The bodies are our own types:
// those of the makers' SDKs drop the fields that compatible servers add, and
// reorder the properties of a schema.
type link struct {
	client *http.Client
	url    string
	header http.Header
}

func openAILink(server *endpoint, client *http.Client, path string) link {
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}, "User-Agent": {"aiflow"}}
	if server.APIKey != "" {
		header.Set("Authorization", "Bearer "+server.APIKey)
	}
	return link{client, server.BaseURL + "/" + path, header}
}

func anthropicLink(server *endpoint, client *http.Client) link {
	l := openAILink(server, client, messagesPath)
	l.header.Set("Anthropic-Version", messagesVersion)
	// Not every compatible server reads a bearer token.
	if server.APIKey != "" && !server.under("api.anthropic.com") {
		l.header.Set("X-Api-Key", server.APIKey)
	}
	return l
}

// post returns a nil response if none came, and else as much of its body as did.
func (l link) post(ctx context.Context, sent any) (*http.Response, []byte, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(sent); err != nil {
		return nil, nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, l.url, &body)
	if err != nil {
		return nil, nil, err
	}
	req.Header = l.header.Clone()
	res, err := l.client.Do(req)
	if err != nil {
		return nil, nil, err
	}
	defer res.Body.Close()
	limit := int64(maxReplyBytes)
	if strings.HasSuffix(l.url, "/"+embeddingsPath) {
		limit = maxVectorBytes
	}
	reply, err := io.ReadAll(http.MaxBytesReader(nil, res.Body, limit))
	return res, reply, err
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
func (l link) exchange(ctx context.Context, sent any) (gjson.Result, *setback) {
	var connected atomic.Bool
	traced := httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	res, body, err := l.post(traced, sent) //nolint:bodyclose // post has read and closed it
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
