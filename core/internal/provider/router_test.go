package provider

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

func limited(header, value string) response {
	res := refusal(429, "Rate limit reached")
	res.header = http.Header{header: {value}}
	return res
}

func TestEveryRetryReservesAndSendsTheTicketsCap(t *testing.T) {
	tr := inTurn(t, refusal(500, "oops"), refusal(503, "oops"), refusal(429, "oops"), says("ok"))
	r := newRig(t, tr.server("openai"))
	r.limit = 7
	reply := r.must(question(), "gpt-4o")

	same(t, "reply", reply, Reply{Message: Message{Role: Assistant, Text: "ok"}, Model: "gpt-4o", Usage: Usage{Input: 10, Output: 5}})
	same(t, "settled", r.settled, []Usage{{}, {}, {}, {Input: 10, Output: 5}})
	same(t, "price", r.attempts[3].Price.Input, 2.5)
	same(t, "requests", len(tr.sent()), 4)
	same(t, "notes", len(r.notes), 3)
	for _, body := range tr.sent() {
		same(t, "cap", body.Get("max_tokens").Int(), 7)
	}
	for i, least := range []time.Duration{500 * time.Millisecond, time.Second, 2 * time.Second} {
		if r.waits[i] < least || r.waits[i] > least*6/5 {
			t.Errorf("wait %d = %s, want about %s", i, r.waits[i], least)
		}
	}
}

func TestObeysRetryAfter(t *testing.T) {
	r := newRig(t, inTurn(t, limited("Retry-After", "7"), limited("Retry-After-Ms", "20"), says("ok")).server("openai"))
	r.must(question())
	same(t, "waits", r.waits, []time.Duration{7 * time.Second, 20 * time.Millisecond})

	now := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"Fri, 02 Jan 2026 03:04:35 GMT": 30 * time.Second,
		"Thu, 01 Jan 2026 00:00:00 GMT": 0,
		"-3":                            0,
		"soon":                          0,
		"1e30":                          365 * 24 * time.Hour,
	} {
		same(t, value, retryAfter(http.Header{"Retry-After": {value}}, now), want)
	}
}

func TestFallsBackAtOnce(t *testing.T) {
	for name, first := range map[string]response{
		"a wait of an hour":        limited("Retry-After", "3600"),
		"a wait past the deadline": limited("Retry-After", "55"),
		"a spent quota":            {status: 429, body: `{"error":{"message":"No.","code":"insufficient_quota"}}`},
		"a wrong key":              refusal(401, "No."),
	} {
		t.Run(name, func(t *testing.T) {
			primary, spare := inTurn(t, first), inTurn(t, says("ok"))
			r := newRig(t, primary.server("openai"), spare.server("spare"))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			if strings.Contains(name, "deadline") {
				ctx, cancel = context.WithTimeout(ctx, 50*time.Second)
				defer cancel()
			}
			reply, err := r.try(ctx, question(), "a", "a", "spare/b")
			if err != nil {
				t.Fatal(err)
			}
			same(t, "model", reply.Model, "spare/b")
			same(t, "skipped, waits, notes, requests", []int{len(reply.Skipped), len(r.waits), len(r.notes), len(primary.sent())}, []int{1, 0, 1, 1})
			same(t, "id on the wire", spare.sent()[0].Get("model").Str, "b")
		})
	}
}

func TestACallIsDeniedOnlyIfEveryModelIs(t *testing.T) {
	for statuses, want := range map[[2]int]bool{{401, 404}: true, {401, 400}: false, {400, 401}: false} {
		r := newRig(t, inTurn(t, refusal(statuses[0], "No.")).server("openai"), inTurn(t, refusal(statuses[1], "No.")).server("spare"))
		if _, err := r.try(t.Context(), question(), "a", "spare/b"); err == nil || errors.Is(err, ErrDenied) != want {
			t.Errorf("%v: want denied to be %t, got %v", statuses, want, err)
		}
	}
}

func TestMeterErrorsEndTheCall(t *testing.T) {
	spent := errors.New("budget spent")
	for admit := range 3 {
		tr := inTurn(t, refusal(500, "oops"), refusal(401, "No."))
		r := newRig(t, tr.server("openai"))
		r.admit, r.refuse = admit, spent
		_, err := r.try(t.Context(), question(), "a", "b", "c")
		if _, failed := errors.AsType[*Error](err); !errors.Is(err, spent) || failed != (admit > 0) {
			t.Errorf("after %d requests: %v", admit, err)
		}
		same(t, "requests", len(tr.sent()), admit)
	}

	r := newRig(t, inTurn(t, says("ok")).server("openai"))
	r.settleErr = spent
	if _, err := r.try(t.Context(), question(), "a", "b"); !errors.Is(err, spent) || len(r.attempts) != 1 {
		t.Errorf("a failed settlement gave %v after %d attempts", err, len(r.attempts))
	}
}

func TestSettlesByWhetherTheServerMayHaveWorked(t *testing.T) {
	missing := Usage{Missing: true}
	for name, c := range map[string]struct {
		serve   http.HandlerFunc // nil for a server that is down
		kind    Kind
		settled []Usage
	}{
		"never connected": {nil, Unavailable, make([]Usage, 4)},
		"dropped":         {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, Unavailable, make([]Usage, 4)},
		"cut short": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "500")
			_, _ = io.WriteString(w, `{"choices":`)
		}, Unavailable, []Usage{missing, missing, missing, missing}},
		"endless": {func(w http.ResponseWriter, _ *http.Request) {
			for chunk := []byte(strings.Repeat("{", 1<<16)); ; {
				if _, err := w.Write(chunk); err != nil {
					return
				}
			}
		}, Rejected, []Usage{missing}},
	} {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(c.serve)
			defer server.Close()
			if c.serve == nil {
				server.Close()
			}
			r := newRig(t, Server{Name: "openai", BaseURL: server.URL + "/v1?key=hunter2"})
			_, err := r.try(t.Context(), question())
			same(t, "kind", asError(t, err).Kind, c.kind)
			same(t, "settled", r.settled, c.settled)
			if strings.Contains(err.Error(), "hunter2") {
				t.Errorf("the error shows the address: %v", err)
			}
		})
	}
}

func TestATimeOutIsRetriedOnce(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	r := newRig(t, newTrap(t, func(int, gjson.Result) response { <-release; return says("late") }).server("openai"))
	r.timeout = 500 * time.Millisecond
	_, err := r.try(t.Context(), question())
	same(t, "kind", asError(t, err).Kind, Timeout)
	same(t, "settled", r.settled, []Usage{{Missing: true}, {Missing: true}})
}

func TestCancellingSettlesAndSkipsTheFallbacks(t *testing.T) {
	shutdown, release := errors.New("shutdown"), make(chan struct{})
	defer close(release)
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	r := newRig(t, newTrap(t, func(int, gjson.Result) response { cancel(shutdown); <-release; return says("late") }).server("openai"))
	if _, err := r.try(ctx, question(), "a", "b"); !errors.Is(err, shutdown) {
		t.Errorf("got %v, want the cause", err)
	}
	same(t, "settled", r.settled, []Usage{{Missing: true}})
	if err := sleep(ctx, time.Hour); !errors.Is(err, shutdown) {
		t.Errorf("a wait gave %v, want the cause", err)
	}
}

func TestIgnoresTheProcessEnvironment(t *testing.T) {
	tr := inTurn(t, says("ok"))
	for _, name := range []string{"API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"} {
		t.Setenv("OPENAI_"+name, "leak")
	}
	t.Setenv("OPENAI_BASE_URL", tr.URL+"/leak")
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Extra: leak")
	r := newRig(t, Server{Name: "openai", BaseURL: tr.URL + "/v1/"}, Server{Name: "keyed", BaseURL: tr.URL + "/v1/chat/completions", APIKey: testKey + "\n"})
	r.must(question(), "m")
	r.must(question(), "keyed/m")
	for name, values := range tr.headers[0] {
		if name == "Authorization" || strings.Contains(values[0], "leak") {
			t.Errorf("sent %s: %s", name, values)
		}
	}
	same(t, "key", tr.headers[1].Get("Authorization"), "Bearer "+testKey)
}

func TestRoutes(t *testing.T) {
	own, gateway, local := Server{Name: "openai"}, Server{Name: "openai", BaseURL: "http://127.0.0.1/v1"}, Server{Name: "local", BaseURL: "http://127.0.0.1/v1"}
	for _, c := range []struct {
		servers     []Server
		model, want string
	}{
		{[]Server{own, local}, "gpt-5", "openai gpt-5"},
		{[]Server{own, local}, "openai/gpt-5", "openai gpt-5"},
		{[]Server{own, local}, "local/qwen/qwen3", "local qwen/qwen3"},
		{[]Server{own, local}, "local", "openai local"},
		{[]Server{gateway}, "anthropic/claude-opus-5", "openai anthropic/claude-opus-5"},
		{[]Server{gateway}, "openai/gpt-oss-20b", "openai openai/gpt-oss-20b"},
		{[]Server{local, gateway}, "openai/gpt-5", "openai gpt-5"},
	} {
		server, id := NewRouter(Options{Servers: c.servers}).route(c.model)
		same(t, c.model, server.Name+" "+id, c.want)
	}
}

func TestBadSettingsAreNamedBeforeAnythingIsReserved(t *testing.T) {
	empty, schemeless := newRig(t), newRig(t, Server{Name: "local", BaseURL: "localhost/v1"})
	same(t, "default model", empty.DefaultModel(), "")
	for want, r := range map[string]*rig{"OPENAI_API_KEY": empty, "providers.local.base_url": schemeless} {
		if _, err := r.try(t.Context(), question()); err == nil || !strings.Contains(err.Error(), want) || len(r.attempts) > 0 {
			t.Errorf("got %v after %d attempts, want advice on %s", err, len(r.attempts), want)
		}
	}
}

// BenchmarkComplete makes a call with 40 KB of history. The time includes the
// loopback server's share.
func BenchmarkComplete(b *testing.B) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, says(searchAction).body)
	}))
	defer server.Close()
	req := withTools()
	for range 5 {
		req = answered(req, pastCall(`{"query":"wal"}`))
		req.Messages[len(req.Messages)-1].Text = strings.Repeat("One writer at a time\n", 380)
	}
	r := newRig(b, Server{Name: "openai", BaseURL: server.URL})
	b.ReportAllocs()
	for b.Loop() {
		r.must(req)
	}
}
