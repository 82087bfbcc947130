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
	"net/url"
	"strings"
	"time"
)

const (
	maxRedirects = 10
	// timeLimit covers a request, its redirects and its body, but not the wait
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
	Body        []byte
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

// Get returns the document at req.URL. If ctx ends, the error is its cause.
// Any other is an *Error.
func (c *Client) Get(ctx context.Context, req Request) (Response, error) {
	address, err := url.Parse(strings.TrimSpace(req.URL))
	if err != nil {
		// The parser's error quotes the address, password and all.
		return Response{}, permanent("not a valid address")
	}
	left := c.timeLimit
	for range maxRedirects + 1 {
		if address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
			return Response{}, permanent("not an http or https address")
		}
		done, err := c.hostTurns.take(ctx, strings.ToLower(address.Hostname()), perHost, 0)
		if err != nil {
			return Response{}, err
		}
		start := time.Now()
		limited, cancel := context.WithTimeout(ctx, left)
		resp, next, err := c.hop(limited, address, req)
		cancel()
		done()
		if err != nil {
			return Response{}, c.failure(ctx, limited, err)
		} else if next == nil {
			return resp, nil
		}
		address, left = next, left-time.Since(start)
	}
	return Response{}, permanent("more than the limit of %d redirects", maxRedirects)
}

// hop makes one request, and returns a document or the address to go to next.
func (c *Client) hop(ctx context.Context, address *url.URL, req Request) (Response, *url.URL, error) {
	out, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return Response{}, nil, permanent("not a valid address")
	}
	out.Header.Set("User-Agent", c.userAgent)
	out.Header.Set("Accept", cmp.Or(req.Accept, "*/*"))
	var kept *entry
	if req.Cache {
		if kept = c.cache.load(address); kept != nil {
			kept.condition(out.Header)
		}
	}
	in, err := c.http.Do(out)
	if err != nil {
		return Response{}, nil, err
	}
	defer in.Body.Close()

	shown := *address
	shown.User = nil
	resp := Response{URL: shown.String(), ContentType: in.Header.Get("Content-Type")}
	switch status := in.StatusCode; {
	case status == http.StatusNotModified && kept != nil:
		c.cache.touch(address)
		resp.ContentType, resp.Body = kept.ContentType, kept.body
		return resp, nil, nil
	case status/100 == 3 && in.Header.Get("Location") != "":
		next, err := in.Location()
		return Response{}, next, err
	case status/100 != 2:
		start, _ := io.ReadAll(io.LimitReader(in.Body, challengeBytes)) // the status is cause enough
		return Response{}, nil, refusal(in, start)
	}
	if resp.Body, err = readBody(in, req.MaxBytes); err != nil {
		return Response{}, nil, err
	}
	if isChallenge(in.Header, resp.Body) {
		return Response{}, nil, refusal(in, resp.Body)
	}
	if req.Cache {
		c.cache.store(address, in.Header, resp.Body)
	}
	return resp, nil, nil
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
