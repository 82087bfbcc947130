package fetch

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"
)

// A Visit is the requests that lead to one document. They share cookies and one time
// limit, and nothing of them outlives the visit. It is not safe for concurrent use.
type Visit struct {
	client *Client
	http   http.Client
	left   time.Duration
	first  *url.URL
}

// Visit starts with no cookies.
func (c *Client) Visit() *Visit {
	v := &Visit{client: c, http: *c.http, left: c.timeLimit}
	v.http.Jar, _ = cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it never fails
	return v
}

// withLogin gives the login of the visit's first address to others of the same scheme, host and port.
func (v *Visit) withLogin(address *url.URL) *url.URL {
	v.first = cmp.Or(v.first, address)
	if address.User != nil || address.Scheme != v.first.Scheme || address.Host != v.first.Host {
		return address
	}
	own := *address
	own.User = v.first.User
	return &own
}

// Get returns the document at req.URL. If ctx ends, the error is its cause.
// Any other is an *Error.
func (v *Visit) Get(ctx context.Context, req Request) (Response, error) {
	c := v.client
	address, err := url.Parse(strings.TrimSpace(req.URL))
	if err != nil {
		// The parser's error quotes the address, password and all.
		return Response{}, permanent("not a valid address")
	}
	for range maxRedirects + 1 {
		if address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
			return Response{}, permanent("not an http or https address")
		}
		done, err := c.hostTurns.take(ctx, strings.ToLower(address.Hostname()), perHost, 0)
		if err != nil {
			return Response{}, err
		}
		start := time.Now()
		limited, cancel := context.WithTimeout(ctx, v.left)
		resp, next, err := v.hop(limited, v.withLogin(address), req)
		cancel()
		done()
		v.left -= time.Since(start)
		if err != nil {
			return Response{}, c.failure(ctx, limited, err)
		} else if next == nil {
			return resp, nil
		}
		address = next
	}
	return Response{}, permanent("more than the limit of %d redirects", maxRedirects)
}

// hop makes one request, and returns a document or the address to go to next.
func (v *Visit) hop(ctx context.Context, address *url.URL, req Request) (Response, *url.URL, error) {
	c := v.client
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
	in, err := v.http.Do(out)
	if err != nil {
		return Response{}, nil, err
	}
	defer in.Body.Close()

	shown := *address
	shown.User = nil
	resp := Response{URL: shown.String(), ContentType: in.Header.Get("Content-Type"), Refresh: in.Header.Get("Refresh")}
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
