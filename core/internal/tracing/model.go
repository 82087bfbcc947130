package tracing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"aiflow/core/internal/provider"
)

// Complete is models.Complete, with a span for each request that it sends: a
// retry or a fallback has its own model, error and cost.
func Complete(ctx context.Context, models *provider.Router, call provider.Call) (provider.Reply, error) {
	parent := from(ctx)
	if parent == nil {
		return models.Complete(ctx, call)
	}
	w := &watcher{Meter: call.Meter, parent: parent, models: models, request: call.Request}
	call.Meter = w
	reply, err := models.Complete(ctx, call)
	switch s := w.answered; {
	case s != nil:
		if err == nil && s.operation == chat {
			reason := finishReason(reply)
			s.attributes.list("gen_ai.response.finish_reasons", reason)
			s.output = s.trace.reply(reply.Message, reason)
		}
		s.fail(err)
		s.report()
	case !w.sent:
		// It did not fit the budget or the model.
		s = w.begin(call.Models[0])
		s.failRequest(err)
		s.report()
	}
	return reply, err
}

// A watcher sees each request as the budget does. They come one after another.
type watcher struct {
	provider.Meter
	parent  *Span
	models  *provider.Router
	request provider.Request

	sent bool
	// answered is the span of the request that succeeded, and waits for its reply.
	answered *Span
}

// id returns what the model's own server calls it.
func (w *watcher) id(model string) string {
	// A server that is compatible with OpenAI may have ids such as openai/gpt-oss-20b.
	if server := w.models.Provider(model); server != "openai" {
		return strings.TrimPrefix(model, server+"/")
	}
	return model
}

func (w *watcher) begin(model string) *Span {
	op := chat
	if w.request.Embed != nil {
		op = embeddings
	}
	s := w.parent.child(op, w.id(model))
	server := w.models.Provider(model)
	server = cmp.Or(map[string]string{"gemini": "gcp.gemini", provider.ClaudeCLI: "anthropic"}[server], server)
	s.attributes.text("gen_ai.provider.name", server)
	s.attributes.text("gen_ai.system", server)
	s.attributes.text("gen_ai.request.model", w.id(model))
	if op == chat {
		s.input = s.trace.prompt(w.request)
	}
	return s
}

func (w *watcher) Reserve(ctx context.Context, attempt provider.Attempt) (provider.Ticket, error) {
	admitted, err := w.Meter.Reserve(ctx, attempt)
	if err != nil {
		return nil, err
	}
	w.sent = true
	s := w.begin(attempt.Model)
	if s.operation == chat {
		s.attributes.count("gen_ai.request.max_tokens", admitted.MaxOutput())
	}
	return &ticket{Ticket: admitted, watcher: w, span: s, attempt: attempt}, nil
}

type ticket struct {
	provider.Ticket
	watcher *watcher
	span    *Span
	attempt provider.Attempt
}

func (t *ticket) Settle(ctx context.Context, used provider.Usage, failure error) error {
	s := t.span
	s.end = time.Now()
	if used.Missing {
		s.attributes.flag("aiflow.usage.missing")
	} else if failure == nil || used.Input+used.Output > 0 {
		s.charge(used, t.attempt.Price)
	}
	if failure == nil {
		s.attributes.text("gen_ai.response.model", t.watcher.id(t.attempt.Model))
		t.watcher.answered = s
	} else {
		s.failRequest(failure)
		s.report()
	}
	return t.Ticket.Settle(ctx, used, failure)
}

// charge prices a request as the ledger does.
func (s *Span) charge(used provider.Usage, price provider.Price) {
	s.used, s.cost = &used, used.Charged
	if !price.Guessed {
		s.cost = new(price.Cost(used))
	}
	s.attributes.count("gen_ai.usage.input_tokens", used.Input)
	s.attributes.count("gen_ai.usage.output_tokens", used.Output)
	s.attributes.count("gen_ai.usage.cache_read.input_tokens", used.Cached)
	s.attributes.count("gen_ai.usage.cache_creation.input_tokens", used.CacheWritten)
	if s.cost != nil {
		s.attributes.amount("gen_ai.usage.cost", *s.cost)
	}
}

// failRequest gives the HTTP status where the server's own words, which may
// quote the prompt, are left out.
func (s *Span) failRequest(err error) {
	s.fail(err)
	if refusal, refused := errors.AsType[*provider.Error](err); refused && refusal.Status >= 300 {
		s.errorText = cmp.Or(s.errorText, fmt.Sprintf("%s: HTTP %d", refusal.Kind, refusal.Status))
	}
}

func finishReason(reply provider.Reply) string {
	switch {
	case reply.Truncated:
		return "length"
	case len(reply.Message.Calls) > 0:
		return "tool_call"
	}
	return "stop"
}
