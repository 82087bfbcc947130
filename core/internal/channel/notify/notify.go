// Package notify sends to the config's destinations: Slack, Discord, ntfy, e-mail, Matrix and
// webhooks, each given as a shoutrrr address. Only those six of shoutrrr's services are linked.
//
//   - An Address holds a destination's name. The shoutrrr address stays in memory, and every
//     error is cleared of its parts.
//   - A report is split here, since shoutrrr would cut or drop what is too long.
//   - Outside text reaches a header only as one encoded line, and no @ in it can mention anyone.
//   - shoutrrr's own retries are not used: the outbox makes them, and they outlast the process.
//   - shoutrrr's clients for Slack and webhooks hide the status and follow a redirect with a GET,
//     which loses the message, and the latter has no timeout. So for those two it reads the address
//     and makes the body, and this package posts that.
package notify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"aiflow/core/internal/channel"
	"aiflow/core/internal/config"
)

const (
	sendTimeout = 20 * time.Second
	// maxHung bounds the connections to a mail server that accepts and never answers, which shoutrrr cannot close.
	maxHung = 16
)

// A Channel holds all destinations. As a Renderer it knows no service, and so writes plain text.
type Channel struct {
	renderer
	transport    *http.Transport
	destinations map[string]*destination
}

type destination struct {
	service
	address *url.URL
	calls   atomic.Int32
}

// New contacts nobody. With an error, the Channel still has the destinations whose address is good.
func New(targets config.Targets) (c *Channel, err error) {
	c = &Channel{destinations: map[string]*destination{}, transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, IdleConnTimeout: time.Minute,
	}}
	for _, target := range targets {
		if d, bad := open(target.Address); bad != nil {
			err = cmp.Or(err, fmt.Errorf("destination %s: %w", target.Name, bad))
		} else {
			c.destinations[target.Name] = d
		}
	}
	return c, err
}

// For returns the renderer of a destination's service.
func (c *Channel) For(name string) channel.Renderer {
	if d := c.destinations[name]; d != nil {
		return renderer{d.format}
	}
	return c.renderer
}

// Service names a destination's service, or is empty if there is no such destination.
func (c *Channel) Service(name string) string {
	if d := c.destinations[name]; d != nil {
		return d.format.service
	}
	return ""
}

// Probe fails if a destination's server takes no connection. It posts nothing, and cannot see past a proxy.
func (c *Channel) Probe(ctx context.Context, name string) error {
	d := c.destinations[name]
	if proxy, _ := c.transport.Proxy(&http.Request{URL: d.server}); proxy != nil {
		return nil
	}
	port := cmp.Or(d.server.Port(), d.server.Scheme)
	conn, err := (&net.Dialer{Timeout: 5 * time.Second}).DialContext(ctx, "tcp", net.JoinHostPort(d.server.Hostname(), port))
	if err != nil {
		return d.explain(name, err)
	}
	return conn.Close()
}

// Send returns no id, since nothing comes back from a destination.
func (c *Channel) Send(ctx context.Context, to channel.Address, m channel.Message) (string, error) {
	d := c.destinations[to.ID]
	if d == nil {
		return "", &channel.Error{Fault: channel.Forbidden, Text: "the config no longer has a destination " + to.ID}
	}
	messages := []channel.Message{m}
	if m.Format != d.format.service { // an alarm, or a message from before the name was given to another service
		messages = d.format.refit(m)
	}
	for _, m := range messages {
		if err := d.call(ctx, c.transport, m); ctx.Err() != nil && err != nil {
			return "", ctx.Err()
		} else if err != nil {
			return "", d.explain(to.ID, err)
		}
	}
	return "", nil
}

// call returns when ctx ends, which shoutrrr's services know nothing of.
func (d *destination) call(ctx context.Context, transport *http.Transport, m channel.Message) error {
	if d.calls.Load() >= maxHung {
		return errors.New("it accepts connections and never answers: fix it, and reload aiflow")
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	result := make(chan error, 1)
	d.calls.Add(1)
	go func() {
		defer d.calls.Add(-1)
		result <- d.send(exchange{ctx, transport}, m)
	}()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// CloseIdle closes the connections that no request is using.
func (c *Channel) CloseIdle() { c.transport.CloseIdleConnections() }
