package crash

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
	"sync/atomic"

	"aiflow/deploy/internal/rig"
)

// relay stands between one process and a stand-in. Once it is closed, nothing more
// of that process can reach the stand-in.
func (t *trap) relay(target string) *httptest.Server {
	commanded := new(atomic.Bool)
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		e := exchange{trap: t, commanded: commanded, method: path.Base(r.URL.Path), request: string(body)}
		e.errand = rig.ErrandIn(r.URL.RequestURI() + " " + e.request)
		if err != nil || e.diesUnsent() {
			return
		}
		if err := e.forward(r, target); err != nil || e.diesUnanswered() {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Content-Type", e.contentType)
		w.Header().Set("Content-Length", strconv.Itoa(len(e.response)))
		w.WriteHeader(e.status)
		if _, err := w.Write(e.response); err == nil && http.NewResponseController(w).Flush() == nil {
			e.answered()
		}
	}))
}

// An exchange is one request to a stand-in. Three of its methods pass the windows
// that are open at each stage of it.
type exchange struct {
	*trap
	// commanded says that the last poll brought a command, and not only taps, which are harmless twice.
	commanded *atomic.Bool
	// method is the last word of the path.
	method, request string
	errand          int

	status      int
	contentType string
	response    []byte
}

func (e *exchange) forward(r *http.Request, target string) error {
	// A server finishes what it has begun even if the client dies. Only a poll ends.
	ctx := r.Context()
	if e.method != "getUpdates" {
		ctx = context.WithoutCancel(ctx)
	}
	request, err := http.NewRequestWithContext(ctx, r.Method, target+r.URL.RequestURI(), strings.NewReader(e.request))
	if err != nil {
		return err
	}
	request.Header = r.Header.Clone()
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	e.status, e.contentType = response.StatusCode, response.Header.Get("Content-Type")
	e.response, err = io.ReadAll(response.Body)
	return err
}

func (e *exchange) diesUnsent() bool {
	switch {
	case e.method == "getUpdates":
		return e.commanded.Load() && e.pass(updateStored, anyErrand)
	case e.method == "answerCallbackQuery":
		return e.pass(tapStored, anyErrand)
	case e.method == "search":
		return e.pass(searching, e.errand)
	case strings.HasPrefix(e.method, "errand-"):
		return e.pass(readingPage, e.errand)
	case e.posts():
		return e.pass(postUnsent, e.errand)
	}
	// Only a digest's first part has the title.
	return e.sends() && !strings.Contains(e.request, "Digest") && e.pass(halfSent, e.errand)
}

func (e *exchange) diesUnanswered() bool {
	switch {
	case e.method == "getUpdates":
		e.commanded.Store(bytes.Contains(e.response, []byte(cost.texts[0])))
	case e.method == "completions":
		return e.pass(callInFlight, e.errand)
	case e.method == "sendDocument":
		return e.pass(fileUnrecorded, anyErrand)
	case e.posts():
		return e.pass(postUnrecorded, e.errand)
	}
	return e.sends() && e.pass(sentUnrecorded, e.errand)
}

func (e *exchange) answered() {
	switch {
	case e.method == "completions":
		e.pass(replyHandedOver, e.errand)
		e.pass(actingOnReply, e.errand)
	case e.posts():
		e.pass(postAnswered, e.errand)
	case e.method == "getUpdates" && bytes.Contains(e.response, []byte("callback_query")):
		e.pass(tapHandedOver, anyErrand)
		fallthrough
	case e.method == "getUpdates" && bytes.Contains(e.response, []byte("update_id")):
		e.pass(updateHandedOver, anyErrand)
	}
}

// sends and posts say whether a part of a result is on its way to Telegram, or to a
// destination. A status message is none, and has a key to cancel.
func (e *exchange) sends() bool {
	return e.method == "sendMessage" && e.isResult() && !strings.Contains(e.request, "/cancel ")
}

func (e *exchange) posts() bool {
	return (e.method == commandHook || e.method == scheduleHook) && e.isResult()
}

func (e *exchange) isResult() bool { return e.errand > 0 || strings.Contains(e.request, "/story/") }
