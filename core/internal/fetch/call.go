package fetch

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"net/http"
	"time"
)

const maxReplyBytes = 2 << 20

// A Call is a request to a service that the owner or aiflow itself has named,
// never a page or a model. So its host may be private; and since it may carry a
// key, no redirect is followed.
type Call struct {
	// Service names the queue that the call waits in.
	Service string
	// AtOnce calls to the service may run together, and they start Gap apart.
	AtOnce int
	Gap    time.Duration

	// Method is GET if empty.
	Method, URL string
	Header      http.Header
	Body        []byte
}

// A Reply is a service's answer, whatever its status.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Refusal explains a reply that is a challenge page or has any status but
// success. It is nil for any other.
func (r Reply) Refusal() error {
	if r.Status/100 == 2 && !isChallenge(r.Header, r.Body) {
		return nil
	}
	return refusal(&http.Response{StatusCode: r.Status, Header: r.Header}, r.Body)
}

// Call makes one request when the service's limits allow it. If ctx ends, the
// error is its cause. Any other is an *Error.
func (c *Client) Call(ctx context.Context, call Call) (Reply, error) {
	done, err := c.serviceTurns.take(ctx, call.Service, cmp.Or(call.AtOnce, perHost), call.Gap)
	if err != nil {
		return Reply{}, err
	}
	defer done()
	limited, cancel := context.WithTimeout(ctx, c.timeLimit)
	defer cancel()
	reply, err := c.exchange(limited, call)
	if err != nil {
		return Reply{}, c.failure(ctx, limited, err)
	}
	return reply, nil
}

func (c *Client) exchange(ctx context.Context, call Call) (Reply, error) {
	out, err := http.NewRequestWithContext(ctx, cmp.Or(call.Method, http.MethodGet), call.URL, bytes.NewReader(call.Body))
	if err != nil || out.URL.Host == "" || out.URL.Scheme != "http" && out.URL.Scheme != "https" {
		return Reply{}, permanent("its address must start with http:// or https://")
	}
	out.Header.Set("User-Agent", c.userAgent)
	maps.Copy(out.Header, call.Header)
	in, err := c.services.Do(out)
	if err != nil {
		return Reply{}, err
	}
	defer in.Body.Close()
	body, err := readBody(in, maxReplyBytes)
	return Reply{Status: in.StatusCode, Header: in.Header, Body: body}, err
}
