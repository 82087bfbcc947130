package fetch

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"net/http"
	"sync"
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
	done, err := c.lanes.enter(ctx, call)
	if err != nil {
		return Reply{}, err
	}
	defer done()
	limited, cancel := context.WithTimeout(ctx, c.timeLimit)
	defer cancel()
	reply, err := c.exchange(limited, call)
	switch {
	case err == nil:
		return reply, nil
	case ctx.Err() != nil:
		return Reply{}, context.Cause(ctx)
	case limited.Err() != nil:
		return Reply{}, c.timedOut()
	}
	return Reply{}, explain(err)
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

// lanes pace the calls to each service, for all runs of the process together.
type lanes struct {
	mu     sync.Mutex
	byName map[string]*lane
}

type lane struct {
	running chan struct{}
	next    time.Time
}

func (l *lanes) enter(ctx context.Context, call Call) (done func(), err error) {
	l.mu.Lock()
	own := l.byName[call.Service]
	if own == nil {
		own = &lane{running: make(chan struct{}, cmp.Or(call.AtOnce, perHost))}
		l.byName[call.Service] = own
	}
	l.mu.Unlock()

	select {
	case own.running <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	l.mu.Lock()
	wait := max(time.Until(own.next), 0)
	own.next = time.Now().Add(wait + call.Gap)
	l.mu.Unlock()
	select {
	case <-time.After(wait):
		return func() { <-own.running }, nil
	case <-ctx.Done():
		<-own.running
		return nil, context.Cause(ctx)
	}
}
