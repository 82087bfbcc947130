// Package fetch reads addresses that come from users, feeds and models.
//
// Such an address is not trusted, so every request is guarded and bounded: it
// reaches only public or allowed hosts, and has limits on size, redirects and
// time. The client is gentle too: it makes few requests at once to one host,
// and asks only for what has changed.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

const (
	maxRedirects = 10
	// timeLimit covers a visit, with its redirects and bodies, but not the wait
	// for its turn at a host.
	timeLimit = 20 * time.Second
)

// Options configure a Client.
type Options struct {
	// AllowHosts may be read although they are not public. Each is a host, a
	// host:port or a CIDR range.
	AllowHosts []string
	// CacheDir holds the bodies for conditional requests. It is made on first
	// use; with none, nothing is kept.
	CacheDir  string
	UserAgent string
}

// A Request asks for one document.
type Request struct {
	URL    string
	Accept string
	// MaxBytes limits the body, after decompression.
	MaxBytes int64
	// Cache keeps the body, so that the next request can be conditional.
	Cache bool
}

// A Response is a whole document, from the server or, if that says it has not
// changed, from the cache.
type Response struct {
	// URL is the address after redirects, without user and password.
	URL         string
	ContentType string
	// Refresh is the header of that name, which the caller may follow.
	Refresh string
	Body    []byte
}

// A Client is safe for concurrent use.
type Client struct {
	http *http.Client
	// services has its own connections, so that Get never reuses one that the
	// guard has not seen.
	services     *http.Client
	hostTurns    *turns
	serviceTurns *turns
	cache        cache
	userAgent    string
	timeLimit    time.Duration
}

// New does no I/O. It fails on a malformed entry in AllowHosts.
func New(opts Options) (*Client, error) {
	guard, err := newGuard(opts.AllowHosts)
	if err != nil {
		return nil, err
	}
	return &Client{
		http:         newHTTP(guard.dial),
		services:     newHTTP(new(net.Dialer).DialContext),
		hostTurns:    newTurns(),
		serviceTurns: newTurns(),
		cache:        cache{dir: opts.CacheDir},
		userAgent:    cmp.Or(opts.UserAgent, "aiflow"),
		timeLimit:    timeLimit,
	}, nil
}

func newHTTP(dial func(ctx context.Context, network, address string) (net.Conn, error)) *http.Client {
	return &http.Client{
		// No proxy: the guard must see the address that is really dialled.
		Transport: &http.Transport{
			DialContext:            dial,
			ForceAttemptHTTP2:      true,
			MaxIdleConns:           32,
			MaxIdleConnsPerHost:    perHost,
			IdleConnTimeout:        30 * time.Second,
			TLSHandshakeTimeout:    timeLimit,
			MaxResponseHeaderBytes: 256 << 10,
		},
		// Get follows redirects itself, to take a turn at each host.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// CloseIdle closes the connections that no request is using.
func (c *Client) CloseIdle() {
	c.http.CloseIdleConnections()
	c.services.CloseIdleConnections()
}

// failure explains the error of a request whose context, limited, is ctx with a time limit.
func (c *Client) failure(ctx, limited context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		return temporary("timed out: no whole answer within the time limit of %s", c.timeLimit)
	}
	return explain(err)
}

// Get returns the document at req.URL, in a visit of its own.
func (c *Client) Get(ctx context.Context, req Request) (Response, error) {
	return c.Visit().Get(ctx, req)
}

func readBody(in *http.Response, limit int64) ([]byte, error) {
	if in.ContentLength > limit {
		return nil, tooLarge(limit)
	}
	body, err := io.ReadAll(http.MaxBytesReader(nil, in.Body, limit))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge(limit)
	}
	if err != nil {
		return nil, fmt.Errorf("the answer broke off: %w", err)
	}
	return body, nil
}
