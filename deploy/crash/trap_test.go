package crash

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"strconv"
	"sync"
	"time"

	"aiflow/deploy/internal/rig"
)

// A window is a moment at which a kill is aimed.
type window string

// The first three go by the clock, and the others by the daemon's requests.
const (
	anyInstant  window = "any instant"
	startingUp  window = "starting up"
	scheduleDue window = "a schedule falls due"

	updateHandedOver window = "an update is handed over"
	updateStored     window = "an update is stored, not confirmed"
	readingFeed      window = "a feed is being read"
	callInFlight     window = "a model call is in flight"
	replyHandedOver  window = "a model's reply is handed over"
	betweenTurns     window = "a tool runs between two turns"
	halfSent         window = "a message is half sent"
	sentUnrecorded   window = "a part is sent, not recorded"
)

// A trap kills a process when it next passes a window. The zero trap is not set.
type trap struct {
	mu     sync.Mutex
	aim    window
	lag    time.Duration
	victim *rig.Process
}

// set aims the trap. The kill comes lag after the window opens.
func (t *trap) set(victim *rig.Process, aim window, lag time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.victim, t.aim, t.lag = victim, aim, lag
}

// pass says whether the process died at this window. It holds up no other request.
func (t *trap) pass(w window) bool {
	t.mu.Lock()
	victim, lag, sprung := t.victim, t.lag, w != "" && w == t.aim
	if sprung {
		t.aim = ""
	}
	t.mu.Unlock()
	if sprung {
		time.Sleep(lag)
		victim.Kill()
	}
	return sprung
}

func (t *trap) visit(r *http.Request) {
	if rig.IsArticle(r) {
		t.pass(betweenTurns)
	} else {
		t.pass(readingFeed)
	}
}

// relay stands between one process and a stand-in. Once it is closed, nothing more
// of that process can reach the stand-in.
func (t *trap) relay(target string) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		e := exchange{method: path.Base(r.URL.Path), request: body}
		if err != nil || t.pass(e.unsent()) {
			return
		}
		status, err := e.forward(r, target)
		if err != nil || t.pass(e.unanswered()) {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Content-Length", strconv.Itoa(len(e.response)))
		w.WriteHeader(status)
		if _, err := w.Write(e.response); err == nil && http.NewResponseController(w).Flush() == nil {
			t.pass(e.answered())
		}
	}))
}

// An exchange is one request to the model or to Telegram. Three of its methods
// name the window, if any, that is open at each stage of it.
type exchange struct {
	method            string
	request, response []byte
}

func (e *exchange) forward(r *http.Request, target string) (status int, err error) {
	// A server finishes what it has begun even if the client dies. Only a poll ends.
	ctx := r.Context()
	if e.method != "getUpdates" {
		ctx = context.WithoutCancel(ctx)
	}
	request, err := http.NewRequestWithContext(ctx, r.Method, target+r.URL.Path, bytes.NewReader(e.request))
	if err != nil {
		return 0, err
	}
	request.Header = r.Header.Clone()
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	e.response, err = io.ReadAll(response.Body)
	return response.StatusCode, err
}

func (e *exchange) unsent() window {
	if form, _ := url.ParseQuery(string(e.request)); e.method == "getUpdates" && form.Get("offset") != "0" {
		return updateStored
	}
	if e.sendsStories() && !bytes.Contains(e.request, []byte("Digest")) { // only the first part has the title
		return halfSent
	}
	return ""
}

func (e *exchange) unanswered() window {
	switch {
	case e.method == "completions":
		return callInFlight
	case e.sendsStories():
		return sentUnrecorded
	}
	return ""
}

func (e *exchange) answered() window {
	switch {
	case e.method == "completions":
		return replyHandedOver
	case e.method == "getUpdates" && bytes.Contains(e.response, []byte("update_id")):
		return updateHandedOver
	}
	return ""
}

func (e *exchange) sendsStories() bool {
	return e.method == "sendMessage" && bytes.Contains(e.request, []byte("/story/"))
}
