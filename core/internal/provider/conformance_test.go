package provider

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// A trial is one adapter, with a stand-in for its server.
type trial struct {
	*rig
	*trap
	model string
}

func (d dialect) trial(t *testing.T, tr *trap, others ...Server) trial {
	server := d.server(t, tr, "own")
	return trial{newRig(t, append([]Server{server}, others...)...), tr, server.Name + "/m"}
}

func (tl trial) ask(req Request) Reply {
	tl.t.Helper()
	return tl.must(req, tl.model)
}

func (tl trial) failure(t *testing.T) *Error {
	t.Helper()
	_, err := tl.try(t.Context(), withTools(), tl.model)
	return asError(t, err)
}

func searches(ids ...string) (s speech) {
	for _, id := range ids {
		s.calls = append(s.calls, ToolCall{id, "search", `{"query":"wal"}`})
	}
	return s
}

func retired(req Request) Request {
	req.Tools, req.Retired, req.Schema = nil, req.Tools, json.RawMessage(querySchema)
	req.Messages = append(req.Messages, Message{Role: User, Text: "Answer now."})
	return req
}

// journalled returns m as a resumed run reads it.
func journalled(t *testing.T, m Message) (stored Message) {
	encoded, err := json.Marshal(m)
	if err := errors.Join(err, json.Unmarshal(encoded, &stored)); err != nil {
		t.Fatal(err)
	}
	return stored
}

// TestConformance holds every adapter to the same behaviour.
func TestConformance(t *testing.T) {
	for _, d := range append(dialects(), streamedDialects()...) {
		for name, check := range map[string]func(dialect, *testing.T){
			"answers": dialect.answers, "uses tools": dialect.usesTools, "asks for a shape": dialect.asksForAShape,
			"reads odd replies": dialect.readsOddReplies, "classifies failures": dialect.classifiesFailures,
			"keeps reasoning private": dialect.keepsReasoningPrivate, "retires tools": dialect.retiresTools,
			"takes a foreign history": dialect.takesAForeignHistory, "stops": dialect.stops, "bounds a reply": dialect.boundsAReply,
			"sees": dialect.sees,
		} {
			t.Run(d.name+when(d.streams, " streamed")+"/"+name, func(t *testing.T) { check(d, t) })
		}
	}
}

func (d dialect) answers(t *testing.T) {
	tl := d.trial(t, inTurn(t, d.says(speech{text: "Because."})))
	tl.limit = 77
	reply := tl.ask(question())
	same(t, "text", reply.Message.Text, "Because.")
	same(t, "usage", tl.settled, []Usage{{Input: 100, Cached: 60, CacheWritten: 30, Output: 5}})
	sent := tl.sent()[0]
	same(t, "cap", sent.Get(d.capPath).Int(), 77)
	same(t, "prompt arrived", holds(sent, "Be brief.") && holds(sent, "Why?"), true)
	same(t, "settings that some model refuses", sent.Get("[temperature,top_p,top_k,thinking,tool_choice]").Raw, "[]")
	same(t, "asked to stream", sent.Get("stream").Bool() || holds(sent, "stream-json"), true)
}

func (d dialect) usesTools(t *testing.T) {
	tl := d.trial(t, inTurn(t, d.says(searches("", "x", "x")), d.says(speech{text: "Done."})))
	asked := tl.ask(withTools()).Message
	ids := map[string]bool{"": true}
	for _, call := range asked.Calls {
		ids[call.ID] = true
		same(t, "call", call.Name+call.Arguments, `search{"query":"wal"}`)
	}
	same(t, "distinct ids", len(ids)-1, 3)
	same(t, "answer", tl.ask(answered(withTools(), asked)).Message.Text, "Done.")
	same(t, "tool offered", holds(tl.sent()[0], "Search the web."), true)
	same(t, "results", strings.Count(tl.sent()[1].Raw, "found it"), 3)
	for _, call := range asked.Calls {
		if n := strings.Count(tl.sent()[1].Raw, quote(call.ID)); n != 2 && !d.program {
			t.Errorf("id %s occurs %d times, want once in a call and once in a result", call.ID, n)
		}
	}
}

func (d dialect) asksForAShape(t *testing.T) {
	formats := "[response_format.type,text.format.type,output_config.format.type]"
	tl := d.trial(t, newTrap(t, func(_ int, body gjson.Result) response {
		if body.Get(formats).Raw != "[]" {
			return d.fail(400, "This model does not support structured outputs")
		}
		return d.says(speech{text: `{"query":"wal"}`})
	}))
	same(t, "answer", tl.ask(typed()).Message.Text, `{"query":"wal"}`)
	sent := tl.sent()
	same(t, "first format", sent[0].Get(formats).Raw, "["+when(!d.program, `"json_schema"`)+"]")
	same(t, "schema in the prompt", holds(sent[len(sent)-1], querySchema), true)
	tl.ask(typed())
	same(t, "requests once it has learned", len(tl.sent()), len(sent)+1)
}

func (d dialect) readsOddReplies(t *testing.T) {
	tl := d.trial(t, inTurn(t, d.says(speech{text: "<think>hm</think>Yes."}), d.says(speech{text: searchAction}),
		d.says(speech{text: "Ha", cut: true}), d.says(speech{text: "ok", silent: true}), d.says(speech{refused: true})))
	same(t, "reasoning in the text", tl.ask(question()).Message.Text, "Yes.")
	same(t, "a call in the text", len(tl.ask(withTools()).Message.Calls), 1)
	same(t, "cut short", tl.ask(question()).Truncated, true)
	same(t, "no usage", tl.ask(question()).Usage, Usage{Missing: true})
	same(t, "refusal", tl.failure(t).Kind, Declined)
	same(t, "a refusal's usage", tl.settled[4].Input, 100)
}

func (d dialect) classifiesFailures(t *testing.T) {
	for _, c := range []struct {
		res      response
		kind     Kind
		requests int
		billed   bool
	}{
		{d.fail(401, "Bad key "+testKey), Auth, 1, false},
		{d.fail(400, "Your credit balance is too low"), Quota, 1, false},
		{d.fail(404, "model: m"), NotFound, 1, false},
		{d.fail(400, "prompt is too long"), Overflow, 1, false},
		{d.fail(413, "request_too_large"), Overflow, 1, false},
		{d.fail(429, "rate_limit_error"), RateLimit, 4, false},
		{d.fail(500, "api_error"), Unavailable, 4, false},
		{d.fail(529, "overloaded_error"), Unavailable, 4, false},
		{response{status: 200, body: `{"error":{"code":502,"message":"Lost"}}`}, Unavailable, 4, d.program},
		{response{status: 200, body: `{"content":[{"text":"Ha`}, Unavailable, 4, true},
		{response{status: 200, body: `{}`}, Unavailable, 4, d.program},
	} {
		tl := d.trial(t, inTurn(t, c.res))
		failure := tl.failure(t)
		same(t, c.res.body, failure.Kind, c.kind)
		// More requests than reservations would be retries that no cap counts.
		same(t, c.res.body+": requests, reservations", []int{len(tl.sent()), len(tl.attempts)}, []int{c.requests, c.requests})
		same(t, c.res.body+": usage", tl.settled[0], Usage{Missing: c.billed})
		same(t, "key shown", strings.Contains(failure.Error(), testKey), false)
	}
}

func (d dialect) keepsReasoningPrivate(t *testing.T) {
	thought := searches("x")
	thought.secret = "signed-by-the-author"
	for _, other := range dialects()[:3] {
		// Only the API tells the twin from the author.
		tr := newTrap(t, func(n int, _ gjson.Result) response {
			if n < 3 {
				return d.says(thought)
			}
			return other.says(speech{text: "ok"})
		})
		elsewhere := inTurn(t, other.says(speech{text: "ok"}))
		tl := d.trial(t, tr, other.server(t, elsewhere, "stranger"), other.server(t, tr, "twin"))
		next := answered(withTools(), journalled(t, tl.ask(withTools()).Message))
		for _, model := range []string{tl.model, tl.model + "2", "stranger/m", "twin/m"} {
			tl.must(next, model)
		}
		var echoed []bool
		for _, sent := range append(tl.sent()[1:], elsewhere.sent()...) {
			echoed = append(echoed, holds(sent, thought.secret))
		}
		same(t, "echoed to the author, its sibling, its twin and a stranger on "+other.name, echoed, []bool{!d.program, false, d.name == other.name, false})
	}
}

func (d dialect) retiresTools(t *testing.T) {
	tl := d.trial(t, inTurn(t, d.says(searches("x")), d.says(speech{text: "Done."})))
	tl.ask(retired(answered(withTools(), tl.ask(withTools()).Message)))
	first, last := tl.sent()[0], tl.sent()[1]
	same(t, "result kept", holds(last, "found it"), true)
	if d.banPath == "" {
		same(t, "tool offered without a ban", holds(last, "Search the web."), false)
		return
	}
	same(t, "ban", last.Get(d.banPath).Str, when(d.name != "anthropic", "none"))
	same(t, "tools", last.Get("tools").Raw, first.Get("tools").Raw)
	same(t, "a format, which would change the prefix", last.Get("[text,output_config]").Raw, "[]")
}

func (d dialect) takesAForeignHistory(t *testing.T) {
	tl := d.trial(t, inTurn(t, d.says(speech{text: "ok"})))
	foreign := pastCall(`{"query":"wa`)
	foreign.Calls[0].ID, foreign.Opaque = "functions.search:0", json.RawMessage(`{"origin":"x","parts":[{"text":"private"}]}`)
	req := answered(withTools(), foreign)
	req.Messages = append(req.Messages, Message{Role: Assistant}, Message{Role: User, Text: "Again."})
	tl.ask(req)
	sent := tl.sent()[0]
	same(t, "valid, result, private", []bool{gjson.Valid(sent.Raw), holds(sent, "found it"), holds(sent, "private")}, []bool{true, true, false})
	same(t, "an id that only chat takes", holds(sent, "functions.search:0"), d.name == "chat")
	same(t, "a blank message", strings.Contains(sent.Raw, `"text":""`) || strings.Contains(sent.Raw, `"content":[]`), false)
}

func (d dialect) stops(t *testing.T) {
	shutdown, release := errors.New("shutdown"), make(chan struct{})
	defer close(release)
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	tl := d.trial(t, newTrap(t, func(int, gjson.Result) response { cancel(shutdown); <-release; return says("late") }))
	_, err := tl.try(ctx, question(), tl.model)
	same(t, "cancelled", errors.Is(err, shutdown), true)
	same(t, "settled", tl.settled, []Usage{{Missing: true}})

	tl.timeout = 100 * time.Millisecond
	same(t, "kind", tl.failure(t).Kind, Timeout)
}

func (d dialect) boundsAReply(t *testing.T) {
	tl := d.trial(t, inTurn(t, d.says(speech{text: strings.Repeat("a", maxReplyBytes+1)})))
	same(t, "cause", tl.failure(t).Cause, "the reply is larger than 4 MiB")
	same(t, "settled", tl.settled, []Usage{{Missing: true}})
}
