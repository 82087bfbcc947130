package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

const (
	defaultModel   = "gpt-5.4-mini"
	defaultTimeout = 3 * time.Minute

	maxRetries   = 3
	firstBackoff = 500 * time.Millisecond
	// maxWait is the longest Retry-After that is worth more than the next model.
	maxWait = 65 * time.Second
)

// ErrNoModel says that no model has a server to go to.
var ErrNoModel = errors.New("no model is configured: set OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, " +
	"or OPENAI_BASE_URL for a local server")

// An adapter speaks one API to one server. It is safe for concurrent use.
type adapter interface {
	// send makes exactly one request. The reply's Usage counts even when the
	// request failed. Call ids are as the server gave them.
	send(ctx context.Context, model string, req Request) (Reply, *Error)
}

// Options configure a Router.
type Options struct {
	// The first of Servers takes the ids that have no configured "NAME/" prefix.
	Servers []Server
	// Named are the models that the settings name. One of them is the default
	// when no server has its own.
	Named []string
	// Prices are the owner's and beat the built-in table. All zero means free.
	Prices map[string]Price
	// Timeout is the deadline of each request. Zero means three minutes.
	Timeout time.Duration
}

// A Router sends calls to their servers. It is safe for concurrent use.
type Router struct {
	servers []*endpoint
	named   []string
	bench   bench
	prices  map[string]Price
	timeout time.Duration
	client  *http.Client
	sleep   func(context.Context, time.Duration) error
}

// NewRouter does no I/O. A fault in a server's settings shows when it is called.
func NewRouter(opts Options) *Router {
	r := &Router{
		named:   opts.Named,
		bench:   bench{resting: map[string]rest{}, now: time.Now},
		prices:  opts.Prices,
		timeout: cmp.Or(opts.Timeout, defaultTimeout),
		client:  newHTTPClient(),
		sleep:   sleep,
	}
	for _, s := range opts.Servers {
		r.servers = append(r.servers, newEndpoint(s, r.client))
	}
	return r
}

// CloseIdle closes the connections that no request is using.
func (r *Router) CloseIdle() { r.client.CloseIdleConnections() }

// A Call is a Request with the models that may answer it.
type Call struct {
	// Models holds the first choice, then the fallbacks.
	Models  []string
	Request Request
	Meter   Meter
	// Notify hears of retries and fallbacks. It may be nil.
	Notify func(line string)
}

func (c Call) notify(format string, args ...any) {
	if c.Notify != nil {
		c.Notify(fmt.Sprintf(format, args...))
	}
}

// Complete returns the reply of the first model that gives one. Its error wraps
// an *Error for each model that failed, in order, and then the Meter's error or
// the context's cause if one of those ended the call.
func (r *Router) Complete(ctx context.Context, c Call) (Reply, error) {
	wanted := distinct(c.Models)
	if !slices.ContainsFunc(wanted, r.Serves) {
		return Reply{}, ErrNoModel
	}
	models, reasons := r.bench.lineUp(wanted)
	var failed error
	denied := true
	for i, model := range models {
		reply, failure, err := r.ask(ctx, c, model)
		if err == nil {
			r.bench.record(model, failure)
		}
		if failure == nil && err == nil {
			reply.Model = model
			for _, passed := range wanted[:slices.Index(wanted, model)] {
				reply.Skipped = append(reply.Skipped, reasons[passed])
			}
			nameCalls(reply.Message.Calls, c.Request.Messages)
			return reply, nil
		}
		if failure != nil {
			failed, reasons[model] = join(failed, failure), failure.Error()
		}
		denied = denied && err == nil && failure.denies()
		if err != nil {
			if ctx.Err() != nil || i+1 == len(models) || !r.Price(models[i+1]).Free() || r.Price(model).Free() {
				return Reply{}, join(failed, err)
			}
			// The meter may have refused only the price.
			failed, reasons[model] = join(failed, err), err.Error()
			continue
		}
		if i+1 < len(models) {
			c.notify("%s; falling back to %s", failure.summary(), models[i+1])
		}
	}
	if denied {
		return Reply{}, denial{failed}
	}
	return Reply{}, failed
}

// ask tries one model until it answers or is given up. A failure leaves the
// next model its turn; an error ends the whole call.
func (r *Router) ask(ctx context.Context, c Call, model string) (Reply, *Error, error) {
	var last *Error
	for retries, echoes := 0, true; ; {
		reply, failure, err := r.attempt(ctx, c, model)
		switch {
		case err != nil:
			return Reply{}, last, err
		case failure == nil:
			return reply, nil, nil
		case failure.adapted:
			continue
		case failure.staleEcho && echoes:
			c.Request.Messages, echoes = withoutEchoes(c.Request.Messages), false
			continue
		}
		last = failure
		wait, ok := backoff(ctx, failure, retries)
		if !ok {
			return Reply{}, failure, nil
		}
		retries++
		c.notify("%s; retrying in %s", failure.summary(), wait.Round(100*time.Millisecond))
		if err := r.sleep(ctx, wait); err != nil {
			return Reply{}, failure, err
		}
	}
}

// attempt is the only place that sends: one reservation, one request, one settlement.
func (r *Router) attempt(ctx context.Context, c Call, model string) (Reply, *Error, error) {
	if ctx.Err() != nil {
		return Reply{}, nil, context.Cause(ctx)
	}
	server, id := r.route(model)
	if server == nil {
		return Reply{}, &Error{Model: model, Kind: Misconfigured, Cause: "no provider is configured for it", fix: "set its provider's key"}, nil
	}
	if server.adapter == nil {
		return Reply{}, server.blame(model, &Error{Kind: Misconfigured, Cause: "its address is not an http or https URL"}), nil
	}
	via := server.adapter
	if c.Request.Embed != nil {
		if server.API == Anthropic || server.is(ClaudeCLI) {
			return Reply{}, &Error{Model: model, Kind: Misconfigured, Cause: "its provider has no embeddings", fix: "name another provider in embedding_model"}, nil
		}
		via = embeddings{openAILink(server, r.client, embeddingsPath)}
	}
	req, failure := server.fit(ctx, model, id, c.Request)
	if failure != nil {
		return Reply{}, server.blame(model, failure), nil
	}
	ticket, err := c.Meter.Reserve(ctx, Attempt{Model: model, Price: r.Price(model), MaxOutput: req.MaxOutput, ExtraInput: req.extraInput})
	if err != nil {
		return Reply{}, nil, fmt.Errorf("call %s: %w", model, err)
	}
	req.MaxOutput = ticket.MaxOutput()

	limited, cancel := context.WithTimeout(ctx, r.timeout)
	reply, failure := via.send(limited, id, req.Request)
	cancel()
	if failure == nil {
		failure = server.confirm(ctx, id, req, &reply)
	}

	var outcome, stopped error
	switch {
	case failure == nil:
	case ctx.Err() != nil:
		stopped = context.Cause(ctx)
		outcome = stopped
	default:
		outcome = server.blame(model, failure)
	}
	if err := ticket.Settle(context.WithoutCancel(ctx), reply.Usage, outcome); err != nil {
		return Reply{}, nil, join(stopped, fmt.Errorf("record the usage of %s: %w", model, err))
	}
	if stopped != nil {
		return Reply{}, nil, stopped
	}
	return reply, failure, nil
}

// backoff says how long to wait before the same model is asked again, if at all.
func backoff(ctx context.Context, failure *Error, retries int) (time.Duration, bool) {
	allowed := maxRetries
	if failure.Kind == Timeout {
		allowed = 1 // each costs minutes and a whole reservation
	}
	if !failure.Temporary() || retries >= allowed {
		return 0, false
	}
	wait := failure.RetryAfter
	if wait == 0 {
		wait = firstBackoff << retries
		wait += rand.N(wait / 5) // parallel agents should not return together
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= wait {
		return 0, false
	}
	return wait, wait <= maxWait
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// join is errors.Join on one line.
func join(first, next error) error {
	if first == nil {
		return next
	}
	return fmt.Errorf("%w; then %w", first, next)
}

func distinct(models []string) []string {
	var kept []string
	for _, m := range models {
		if m != "" && !slices.Contains(kept, m) {
			kept = append(kept, m)
		}
	}
	return kept
}
