package provider

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

const (
	maxRetries   = 3
	firstBackoff = 500 * time.Millisecond
	// maxWait is the longest Retry-After that is worth more than the next model.
	maxWait = 65 * time.Second
)

// errCutOff is what the ledger says of a reply that ran out of room, and is to be asked for again.
var errCutOff = errors.New("cut off at the output cap")

// A modelCall is a call to one model, over all its attempts.
type modelCall struct {
	Call
	router *Router
	model  string
	state  *modelState
	// estimate is the size of the prompt, which is the same in every attempt.
	estimate func() int

	// ceiling is a cap that the server has said that it takes for this prompt, or zero.
	// lowered counts the times that it has said so.
	ceiling, lowered int
	// cut is the last reply, if it ran out of room at cutAt tokens. thinking says that reasoning took that room.
	cut      *Reply
	cutAt    int
	thinking bool
	// exhausted says that all the room there is has been tried.
	exhausted bool
}

// ask tries one model until it answers or is given up. A failure leaves the
// next model its turn; an error ends the whole call.
func (r *Router) ask(ctx context.Context, c Call, model string) (Reply, *Error, error) {
	q, last := r.callTo(c, model)
	if last != nil {
		return Reply{}, last, nil
	}
	for retries, echoes := 0, true; ; {
		reply, failure, err := q.attempt(ctx)
		switch {
		case errors.Is(err, errCutOff):
			continue
		case err != nil:
			return Reply{}, last, err
		case failure == nil:
			return reply, nil, nil
		case failure.adapted:
			continue
		case failure.needsBan:
			q.Request.ban = true
			continue
		case failure.said.refusesEcho() && echoes:
			q.Request.Messages, echoes = withoutEchoes(q.Request.Messages), false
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

func (r *Router) callTo(c Call, model string) (*modelCall, *Error) {
	server, id := r.route(model)
	switch {
	case server == nil:
		return nil, &Error{Model: model, Kind: Misconfigured, Cause: "no provider is configured for it", fix: "set its provider's key"}
	case server.protocol == "":
		return nil, server.annotate(model, &Error{Kind: Misconfigured, Cause: "its address is not an http or https URL"})
	case c.Request.Embed != nil && (server.API == Anthropic || server.is(ClaudeCLI)):
		return nil, &Error{Model: model, Kind: Misconfigured, Cause: "its provider has no embeddings", fix: "name another provider in embedding_model"}
	case c.Request.Audio != nil && (server.API == Anthropic || server.is(ClaudeCLI)):
		return nil, &Error{Model: model, Kind: Misconfigured, Cause: "its provider takes no audio", fix: "name another provider in transcription_model"}
	}
	c.Request.silence, c.Request.byMinute = r.timeout, c.Request.Audio != nil && r.Price(model).PerMinute > 0
	estimate := sync.OnceValue(func() int { return estimateRequest(c.Request) })
	return &modelCall{Call: c, router: r, model: model, state: server.model(id), estimate: estimate}, nil
}

// attempt is the only place that sends: one reservation, one request, one settlement.
func (q *modelCall) attempt(ctx context.Context) (Reply, *Error, error) {
	if ctx.Err() != nil {
		return Reply{}, nil, context.Cause(ctx)
	}
	room, asked := q.state.updateRoom(q.Memory, nil), q.Request
	asked.MaxOutput = q.outputCap(room)
	req, failure := q.state.fit(ctx, q.model, asked, q.estimate)
	if failure != nil {
		return Reply{}, q.state.server.annotate(q.model, failure), nil
	}
	attempt := q.describe(req, room)
	if q.cut != nil && attempt.MinOutput > attempt.MaxOutput { // the model has no more room to give
		if !q.thinking || q.Request.Effort == EffortNone {
			return *q.cut, nil, nil
		}
		q.notify("model %s has no room to finish its reasoning; asking again without", q.model)
		q.Request.Effort, q.cut, q.thinking, q.exhausted = EffortNone, nil, false, true
		return Reply{}, nil, errCutOff
	}
	ticket, err := q.Meter.Reserve(ctx, attempt)
	switch {
	case err == nil:
	case q.cut != nil && q.thinking:
		return Reply{}, nil, fmt.Errorf("%s needs more than %d tokens to reason: %w", q.model, q.cutAt, err)
	case q.cut != nil && ctx.Err() == nil:
		return *q.cut, nil, nil // its agent can still ask for a shorter answer
	default:
		return Reply{}, nil, fmt.Errorf("call %s: %w", q.model, err)
	}
	if req.MaxOutput = ticket.MaxOutput(); q.cut != nil {
		q.notify("model %s was cut off at %d tokens; asking again with %d", q.model, q.cutAt, req.MaxOutput)
	} else if req.MaxOutput < min(attempt.MaxOutput, room.Reasoned/2) {
		req.Effort = EffortNone // the last of the budget would go on thinking, and buy no answer
	}

	reply, failure := q.state.send(ctx, req.Request)
	used := q.booked(req.Request, reply)
	if reply.written = 0; failure == nil {
		failure = q.state.confirm(req, &reply)
	}
	var outcome, stopped error
	switch {
	case failure == nil:
		if !reply.Looped && q.learnFromReply(reply, used, req.MaxOutput, attempt.MaxOutput) {
			outcome, stopped = errCutOff, errCutOff
		}
	case ctx.Err() != nil:
		stopped = context.Cause(ctx)
		outcome = stopped
	default:
		failure.adapted = q.learnFromRefusal(failure, req.Request) || failure.adapted
		outcome = q.state.server.annotate(q.model, failure)
	}
	if err := ticket.Settle(context.WithoutCancel(ctx), used, outcome); err != nil {
		return Reply{}, nil, join(context.Cause(ctx), fmt.Errorf("record the usage of %s: %w", q.model, err))
	}
	if stopped != nil {
		return Reply{}, nil, stopped
	}
	return reply, failure, nil
}

// booked is the server's usage, or else an estimate of how far the request got.
func (q *modelCall) booked(req Request, reply Reply) Usage {
	used := reply.Usage
	if !used.Missing {
		return used
	}
	if used.Input == 0 {
		used.Input = q.state.server.overhead + estimateRequest(req) + imageTokens(q.model, req)
		if req.Audio != nil {
			used.Input, _ = req.Audio.Bound()
		}
		for _, text := range req.Embed {
			used.Input += Estimate(text)
		}
	}
	used.Output = min(max(used.Output, reply.written), req.MaxOutput)
	return used
}

// backoff says how long to wait before the same model is asked again, if at all.
func backoff(ctx context.Context, failure *Error, retries int) (time.Duration, bool) {
	allowed := maxRetries
	if failure.Kind == Timeout {
		allowed = 1 // each costs minutes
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
