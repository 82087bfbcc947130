package provider

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"
)

func streams(events ...string) response { return response{status: 200, body: sse(events...)} }

func TestAStreamThatBreaksIsNoAnswerAndIsBookedByHowFarItGot(t *testing.T) {
	text := strings.Repeat("word ", 60)
	for _, d := range streamedDialects() {
		t.Run(d.name, func(t *testing.T) {
			s := searches("x")
			s.text, s.secret = text, "signed"
			whole, at := d.word(s), atomic.Int64{}
			tl := d.trial(t, newTrap(t, func(int, gjson.Result) response { return response{status: 200, body: whole[:at.Load()]} }))
			tl.sleep = func(context.Context, time.Duration) error { return errors.New("no retry") }
			req := withTools()
			req.MaxOutput = 8000
			refused, most := 0, 0
			for cut := len(sse()); cut <= len(whole); cut += 7 {
				at.Store(int64(cut))
				reply, err := tl.try(t.Context(), req, tl.model)
				if err == nil {
					same(t, "reply", []any{reply.Message.Text, reply.Message.Calls}, []any{strings.TrimSpace(text), s.calls})
					continue
				}
				refused++
				same(t, "kind", asError(t, err).Kind, Unavailable)
				if booked := tl.booked[len(tl.booked)-1]; booked.Missing {
					most = max(most, booked.Output)
					same(t, "the prompt is booked", booked.Input > 0, true)
				}
			}
			if refused < len(whole)/7/2 || most < len(text)/4 || most > req.MaxOutput/4 {
				t.Errorf("%d cuts were refused, and at most %d tokens booked", refused, most)
			}
			same(t, "a stream that broke before its first event", tl.booked[0], Usage{})
		})
	}
}

func TestAnErrorInAStreamEndsIt(t *testing.T) {
	for i, events := range map[int][]string{
		0: {delta(`"content":"Half"`), `{"error":{"code":502,"message":"Lost"},"choices":[{"delta":{},"finish_reason":"error"}]}`, stopChunk, "[DONE]"},
		1: {`{"type":"response.created"}`, `{"type":"response.failed","response":{"status":"failed","error":{"code":"server_error","message":"Lost"},"output":[]}}`},
		2: {`{"type":"message_start","message":{}}`, `{"type":"error","error":{"type":"overloaded_error","message":"Lost"}}`},
	} {
		failure := dialects()[i].trial(t, inTurn(t, streams(events...))).failure(t)
		same(t, dialects()[i].name, []any{failure.Kind, failure.Cause}, []any{Unavailable, "Lost"})
	}
}

func TestAReplyThatItsServerInterruptsIsNoAnswer(t *testing.T) {
	for _, reason := range []string{"insufficient_system_resource", "aborted", "abort"} {
		for _, res := range []response{
			streams(delta(`"content":"Half"`), strings.Replace(stopChunk, "stop", reason, 1), usageChunk, "[DONE]"),
			{status: 200, body: `{"choices":[{"finish_reason":"` + reason + `","message":{"content":"Half"}}],"usage":` + plainUsage + `}`},
		} {
			tr := inTurn(t, res, says("ok"))
			r := newRig(t, tr.server("deepseek"))
			same(t, reason, r.must(question()).Message.Text, "ok")
			same(t, "booked", r.settled[0], Usage{Input: 10, Output: 5})
			same(t, "still streamed", tr.sent()[len(tr.sent())-1].Get("stream").Bool(), true)
		}
	}
}

func TestAnErrorThatOnlyRepeatsTheCapLeavesATruncatedReply(t *testing.T) {
	reply := newRig(t, inTurn(t, streams(delta(`"content":"Half"`), strings.Replace(stopChunk, "stop", "length", 1),
		`{"error":{"code":400,"message":"Token limit reached"},"choices":[{"delta":{}}],"usage":`+plainUsage+`}`)).server("openrouter")).must(question())
	same(t, "reply", []any{reply.Truncated, reply.Usage}, []any{true, Usage{Input: 10, Output: 5}})
}

// overPipe serves a rig's requests in memory, so that a test's clock can be fake.
func overPipe(t *testing.T, api API, serve http.HandlerFunc) *rig {
	r := newRig(t, Server{Name: "openai", BaseURL: "http://api.openai.com/v1", API: api})
	conns := make(pipeListener)
	server := &http.Server{Handler: serve}
	go func() { _ = server.Serve(&conns) }()
	t.Cleanup(func() { server.Close() })
	r.client.Transport = &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
		client, served := net.Pipe()
		conns <- served
		return client, nil
	}}
	return r
}

type pipeListener chan net.Conn

func (l *pipeListener) Addr() net.Addr { return &net.TCPAddr{} }
func (l *pipeListener) Close() error   { close(*l); return nil }

func (l *pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-*l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

// slowly sends a stream's first events with a pause after each, and then nothing.
func slowly(stream string, pause time.Duration, events int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		all := strings.SplitAfter(stream, "\n\n")
		for _, event := range all[:min(events, len(all))] {
			_, _ = io.WriteString(w, event)
			w.(http.Flusher).Flush()
			select {
			case <-time.After(pause):
			case <-r.Context().Done():
			}
		}
		<-r.Context().Done()
	}
}

func TestTheTimeoutBoundsSilenceAndNotTheReply(t *testing.T) {
	for _, d := range streamedDialects() {
		stream := d.word(speech{text: "Because."})
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			same(t, d.name, overPipe(t, API(d.name), slowly(stream, 2*time.Minute, 99)).must(question()).Message.Text, "Because.")
			same(t, "took over four minutes", time.Since(start) > 4*time.Minute, true)

			start = time.Now()
			_, err := overPipe(t, API(d.name), slowly(stream, 0, 3)).try(t.Context(), question())
			same(t, "two silences", []any{asError(t, err).Kind, time.Since(start)}, []any{Timeout, 2 * defaultTimeout})

			start = time.Now()
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(time.Second, cancel)
			_, err = overPipe(t, API(d.name), slowly(stream, time.Minute, 99)).try(ctx, question())
			same(t, "cancelled at once", []any{errors.Is(err, context.Canceled), time.Since(start)}, []any{true, time.Second})
		})
	}
}

func TestHiddenReasoningIsBookedByItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := overPipe(t, Responses, slowly(sse(`{"type":"response.created"}`), 0, 99))
		ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
		defer cancel()
		req := question()
		req.MaxOutput = 8000
		_, err := r.try(ctx, req)
		same(t, "booked", []any{err != nil, r.booked[0].Output}, []any{true, 3000})

		silent := overPipe(t, Responses, slowly("", 0, 0))
		_, err = silent.try(t.Context(), req)
		same(t, "booked for a server that never began", []any{err != nil, silent.booked[0].Output}, []any{true, 0})
	})
}

func TestAGatewaysTimeoutIsBookedOnlyIfItHasWaited(t *testing.T) {
	for wait, want := range map[time.Duration]bool{0: false, 10 * time.Second: false, time.Minute: true} {
		synctest.Test(t, func(t *testing.T) {
			r := overPipe(t, Chat, func(w http.ResponseWriter, req *http.Request) {
				_, _ = io.Copy(io.Discard, req.Body)
				time.Sleep(wait)
				w.Header().Set("Connection", "close")
				w.WriteHeader(http.StatusGatewayTimeout)
			})
			_, err := r.try(t.Context(), question())
			same(t, wait.String(), []any{asError(t, err).Kind, r.booked[0].Input > 0}, []any{Unavailable, want})
		})
	}
}

func TestAReplyIsReadAsWhatItIs(t *testing.T) {
	good := []string{delta(`"content":"ok"`), stopChunk, usageChunk, "[DONE]"}
	for name, c := range map[string]struct {
		serve    func(body gjson.Result) response
		requests int
	}{
		"never streams": {func(gjson.Result) response { res := says("ok"); res.body = "\n\n " + res.body; return res }, 2},
		"streams as JSON": {func(gjson.Result) response {
			return response{200, sse(good...), http.Header{"Content-Type": {"application/json"}}}
		}, 2},
		"ends abruptly": {func(gjson.Result) response { return response{status: 200, body: strings.TrimSpace(sse(good[:3]...))} }, 2},
		"ends lines in CRLF": {func(gjson.Result) response {
			return response{status: 200, body: strings.ReplaceAll(sse(good...), "\n", "\r\n")}
		}, 2},
		"refuses to stream": {func(body gjson.Result) response {
			if body.Get("stream").Raw != "false" || body.Get("stream_options").Exists() {
				return refusal(400, "Your organization must be verified to stream this model.")
			}
			return says("ok")
		}, 3},
		"refuses stream_options": {func(body gjson.Result) response {
			if body.Get("stream_options").Exists() || !body.Get("stream").Bool() {
				return refusal(422, "stream_options: Extra inputs are not permitted")
			}
			return streams(good...)
		}, 3},
		"never marks the end": {func(body gjson.Result) response {
			if body.Get("stream").Bool() {
				return streams(delta(`"content":"o"`), "[DONE]")
			}
			return says("ok")
		}, 3},
	} {
		tr := newTrap(t, func(_ int, body gjson.Result) response { return c.serve(body) })
		r := newRig(t, tr.server("openai"))
		for range 2 {
			reply := r.must(question())
			same(t, name, []any{reply.Message.Text, reply.Usage}, []any{"ok", Usage{Input: 10, Output: 5}})
		}
		same(t, name+": requests", len(tr.sent()), c.requests)
	}
}

func TestCallsThatShareAnIndexStayApart(t *testing.T) {
	call := func(fields, arguments string) string {
		return delta(`"tool_calls":[{` + fields + `"function":{"name":"search","arguments":` + quote(arguments) + `}}]`)
	}
	for name, chunks := range map[string][]string{
		"no ids":         {call("", `{"query":"a"}`), call("", `{"query":"b"}`)},
		"one index":      {call(`"index":0,"id":"x",`, `{"query":"a"}`), call(`"index":0,"id":"y",`, `{"query":"b"}`)},
		"names repeated": {call(`"index":0,"id":"x",`, `{"query"`), call(`"index":1,`, `{"query"`), call(`"index":0,"id":"x",`, `:"a"}`), call(`"index":1,`, `:"b"}`)},
	} {
		var got []string
		for _, c := range newRig(t, inTurn(t, streams(append(chunks, stopChunk)...)).server("openai")).must(withTools()).Message.Calls {
			got = append(got, c.Name+c.Arguments)
		}
		same(t, name, got, []string{`search{"query":"a"}`, `search{"query":"b"}`})
	}
}

func TestAGatewaysSignedReasoningIsJoinedAndSentBack(t *testing.T) {
	for field, c := range map[string]struct {
		pieces []string
		want   string
	}{
		"thinking_blocks": {
			[]string{`{"type":"thinking","thinking":"a "}`, `{"type":"thinking","thinking":"b"}`, `{"type":"thinking","thinking":"","signature":"s"}`, `{"type":"redacted_thinking","data":"d"}`},
			`[{"type":"thinking","thinking":"a b","signature":"s"},{"type":"redacted_thinking","data":"d"}]`,
		},
		"reasoning_details": {
			[]string{`{"type":"reasoning.text","text":"a ","index":0}`, `{"type":"reasoning.text","text":"b","index":0}`, `{"type":"reasoning.text","signature":"s","index":0}`},
			`[{"type":"reasoning.text","text":"a b","index":0,"signature":"s"}]`,
		},
	} {
		var chunks []string
		for _, piece := range c.pieces {
			chunks = append(chunks, delta(quote(field)+":["+piece+"]"))
		}
		tr := inTurn(t, streams(append(chunks, delta(`"tool_calls":[{"id":"x","function":{"name":"search","arguments":"{}"}}]`), stopChunk)...))
		r := newRig(t, tr.server("openai"))
		r.must(answered(withTools(), journalled(t, r.must(withTools()).Message)))
		same(t, field, tr.sent()[1].Get("messages.2."+field).Raw, c.want)
	}
}

func TestAStreamsConnectionIsUsedAgain(t *testing.T) {
	var opened atomic.Int32
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, sse(delta(`"content":"ok"`), stopChunk, "[DONE]"))
		w.(http.Flusher).Flush()
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			opened.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	r := newRig(t, Server{Name: "groq", BaseURL: server.URL})
	for range 20 {
		r.must(question())
	}
	if opened.Load() > 10 {
		t.Errorf("20 calls opened %d connections", opened.Load())
	}
}

func TestClaudesProgressIsCountedAndDropped(t *testing.T) {
	line := `{"type":"stream_event","event":{"type":"content_block_delta","delta":{"text":"word "}},"uuid":"` + strings.Repeat("0", 5000) + `"}` + "\n"
	progress := strings.Repeat(line, 1000)
	tl := claudeTrial(t, response{status: 200, body: progress + wordResult(speech{text: "ok"})}, response{status: 500, body: progress})
	req := question()
	req.MaxOutput = 8000
	same(t, "a reply after 5 MB of events", tl.ask(req).Message.Text, "ok")
	if _, err := tl.try(t.Context(), req, tl.model); err == nil || tl.booked[1].Output < 5000/4 {
		t.Errorf("a program that died gave %v, and booked %+v", err, tl.booked[1])
	}
}
