package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

const (
	defaultModel   = "gpt-5.4-mini"
	defaultTimeout = 5 * time.Minute
)

// ErrNoModel says that no model has a server to go to.
var ErrNoModel = errors.New("no model is configured: set OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY, " +
	"or OPENAI_BASE_URL for a local server")

// Options configure a Router.
type Options struct {
	// The first of Servers takes the ids that have no configured "NAME/" prefix.
	Servers []Server
	// Named are the models that the settings name. One of them is the default
	// when no server has its own.
	Named []string
	// Prices are the owner's and beat the built-in table. All zero means free.
	Prices map[string]Price
	// Timeout is how long a server may send nothing. Zero means five minutes.
	Timeout time.Duration
}

// A Router sends calls to their servers. It is safe for concurrent use.
type Router struct {
	servers   []*endpoint
	named     []string
	cooldowns cooldowns
	prices    map[string]Price
	timeout   time.Duration
	client    *http.Client
	sleep     func(context.Context, time.Duration) error
}

// NewRouter does no I/O. A fault in a server's settings shows when it is called.
func NewRouter(opts Options) *Router {
	r := &Router{
		named:     opts.Named,
		cooldowns: cooldowns{byModel: map[string]cooldown{}, now: time.Now},
		prices:    opts.Prices,
		timeout:   cmp.Or(opts.Timeout, defaultTimeout),
		client:    newHTTPClient(),
		sleep:     sleep,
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
	// Memory keeps what is learned of the models' output for other processes. It may be nil.
	Memory Memory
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
	models, reasons := r.cooldowns.order(wanted)
	var failed error
	denied := true
	for i, model := range models {
		reply, failure, err := r.ask(ctx, c, model)
		if err == nil {
			r.cooldowns.record(model, failure)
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
			if ctx.Err() != nil || i+1 == len(models) || r.Price(model).Free() || !r.ProbedPrice(ctx, models[i+1]).Free() {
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
