package provider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

const (
	testKey      = "sk-test-0123456789"
	querySchema  = `{"type":"object","properties":{"query":{"type":"string"}},"required":["query"],"additionalProperties":false}`
	plainUsage   = `{"prompt_tokens":10,"completion_tokens":5,"total_tokens":15}`
	searchAction = `{"name":"search","arguments":{"query":"wal"}}`
)

func question() Request {
	return Request{System: "Be brief.", Messages: []Message{{Role: User, Text: "Why?"}}, MaxOutput: 100}
}

func withTools() Request {
	req := question()
	req.Tools = []ToolSpec{{Name: "search", Description: "Search the web.", Schema: json.RawMessage(querySchema)}}
	return req
}

func typed() Request {
	req := question()
	req.Schema = json.RawMessage(querySchema)
	return req
}

// answered continues req with an assistant message and a result for each call.
func answered(req Request, m Message) Request {
	req.Messages = append(slices.Clone(req.Messages), m)
	for _, call := range m.Calls {
		req.Messages = append(req.Messages, Message{Role: Tool, CallID: call.ID, Text: "found it"})
	}
	return req
}

func pastCall(arguments string) Message {
	return Message{Role: Assistant, Calls: []ToolCall{{ID: "a", Name: "search", Arguments: arguments}}}
}

type response struct {
	status int
	body   string
	header http.Header
}

func message(fields string) response {
	return response{status: 200, body: `{"choices":[{"finish_reason":"stop","message":{` + fields + `}}],"usage":` + plainUsage + `}`}
}

func says(text string) response { return message(`"content":` + quote(text)) }

func refusal(status int, text string) response {
	return response{status: status, body: `{"error":{"message":` + quote(text) + `}}`}
}

// A trap is a model server with a fault. It keeps what it was sent.
type trap struct {
	*httptest.Server
	mu      sync.Mutex
	bodies  []gjson.Result
	headers []http.Header
	paths   []string
}

func newTrap(t testing.TB, respond func(n int, body gjson.Result) response) *trap {
	tr := &trap{}
	tr.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && r.URL.Path == "/v1/models" {
			http.NotFound(w, r) // the probe for a local server
			return
		}
		if !slices.Contains([]string{"/v1/chat/completions", "/v1/responses", "/v1/messages", "/claude"}, r.URL.Path) {
			t.Errorf("request to %s", r.URL.Path)
		}
		raw, _ := io.ReadAll(r.Body)
		body := gjson.ParseBytes(raw)
		tr.mu.Lock()
		n := len(tr.bodies)
		tr.bodies, tr.headers = append(tr.bodies, body), append(tr.headers, r.Header)
		tr.paths = append(tr.paths, r.URL.Path)
		tr.mu.Unlock()
		res := respond(n, body)
		maps.Copy(w.Header(), res.header)
		w.WriteHeader(res.status)
		_, _ = io.WriteString(w, res.body)
	}))
	t.Cleanup(tr.Close)
	return tr
}

// inTurn gives the responses in order, and then the last one again.
func inTurn(t testing.TB, responses ...response) *trap {
	return newTrap(t, func(n int, _ gjson.Result) response { return responses[min(n, len(responses)-1)] })
}

func (tr *trap) sent() []gjson.Result {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	return slices.Clone(tr.bodies)
}

func (tr *trap) server(name string) Server {
	return Server{Name: name, BaseURL: tr.URL + "/v1", APIKey: testKey, API: Chat}
}

var errNoRoom = errors.New("no room in the budget")

// A rig is a Router with a recording Meter, whose waits take no time.
type rig struct {
	*Router
	t testing.TB

	limit     int // lowers the cap when set
	admit     int // reservations granted before refuse is returned
	refuse    error
	settleErr error

	mu       sync.Mutex
	attempts []Attempt
	// settled leaves out the counts that are estimates, and booked has them.
	settled, booked []Usage
	waits           []time.Duration
	notes           []string
}

func newRig(t testing.TB, servers ...Server) *rig {
	r := &rig{Router: NewRouter(Options{Servers: servers}), t: t}
	r.sleep = func(_ context.Context, d time.Duration) error {
		r.waits = append(r.waits, d)
		return nil
	}
	t.Cleanup(func() {
		r.CloseIdle()
		if len(r.attempts) != len(r.settled) {
			t.Errorf("%d reservations, %d settlements", len(r.attempts), len(r.settled))
		}
	})
	return r
}

func (r *rig) try(ctx context.Context, req Request, models ...string) (Reply, error) {
	if len(models) == 0 {
		models = []string{"m"}
	}
	return r.Complete(ctx, Call{Models: models, Request: req, Meter: r, Notify: func(line string) { r.notes = append(r.notes, line) }})
}

func (r *rig) must(req Request, models ...string) Reply {
	r.t.Helper()
	reply, err := r.try(r.t.Context(), req, models...)
	if err != nil {
		r.t.Fatal(err)
	}
	return reply
}

func (r *rig) Reserve(_ context.Context, a Attempt) (Ticket, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.refuse != nil && len(r.attempts) >= r.admit {
		return nil, r.refuse
	}
	r.attempts = append(r.attempts, a)
	if r.limit > 0 && r.limit < a.MinOutput {
		r.attempts = r.attempts[:len(r.attempts)-1]
		return nil, errNoRoom
	}
	if r.limit > 0 {
		return ticket{r, min(r.limit, a.MaxOutput)}, nil
	}
	return ticket{r, a.MaxOutput}, nil
}

type ticket struct {
	rig   *rig
	limit int
}

func (k ticket) MaxOutput() int { return k.limit }

func (k ticket) Settle(ctx context.Context, used Usage, _ error) error {
	if ctx.Err() != nil {
		k.rig.t.Error("settled with a context that has ended")
	}
	k.rig.mu.Lock()
	defer k.rig.mu.Unlock()
	if k.rig.booked = append(k.rig.booked, used); used.Missing {
		used = Usage{Missing: true}
	}
	k.rig.settled = append(k.rig.settled, used)
	return k.rig.settleErr
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if g, w := fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want); g != w {
		t.Errorf("%s = %s, want %s", what, g, w)
	}
}
