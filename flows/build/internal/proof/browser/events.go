package browser

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aiflow/core/text/snip"
)

const mostProblems = 5

// A pageWatcher handles a page's events.
type pageWatcher struct {
	*devtools
	Result
	origin string
	// pending has the method and address of each request under way, by its id.
	pending map[string]string
	// sent has the same of all requests since the action began.
	sent           []string
	loaded, active time.Time
	stop           func(error)
}

func (w *pageWatcher) onEvent(method string, event gjson.Result) {
	id := event.Get("requestId").Str
	switch method {
	case "Page.loadEventFired":
		w.loaded, w.active = time.Now(), time.Now()
	case "Page.javascriptDialogOpening":
		_ = w.post("Page.handleJavaScriptDialog", params{Accept: true}) // The next call fails too.
	case "Inspector.targetCrashed":
		w.stop(problem("crashed its tab, perhaps because it ran out of memory"))
	case "Network.requestWillBeSent":
		if address := event.Get("request.url").Str; !isFavicon(address) {
			w.pending[id], w.active = event.Get("request.method").Str+" "+address, time.Now()
			w.sent = append(w.sent, w.pending[id])
		}
	case "Network.responseReceived":
		if status := event.Get("response.status").Int(); status >= 400 {
			w.failed(id, fmt.Sprint("answered ", status))
		} else if kind := event.Get("type").Str; kind == "EventSource" || kind == "Media" {
			delete(w.pending, id) // It need never end.
		}
	case "Network.loadingFailed", "Network.loadingFinished":
		if reason := event.Get("errorText").Str; method == "Network.loadingFailed" && !event.Get("canceled").Bool() {
			w.failed(id, "failed with "+reason)
		}
		if w.pending[id] != "" {
			delete(w.pending, id)
			w.active = time.Now()
		}
	case "Runtime.exceptionThrown":
		details := event.Get("exceptionDetails")
		w.note("threw an exception: %s", cmp.Or(describe(details.Get("exception")), details.Get("text").Str))
	case "Runtime.consoleAPICalled":
		if kind := event.Get("type").Str; kind == "error" || kind == "assert" {
			var words []string
			for _, arg := range event.Get("args").Array() {
				words = append(words, describe(arg))
			}
			w.note("logged an error: %s", strings.Join(words, " "))
		}
	case "Log.entryAdded":
		// These are the browser's own, such as for a script that was served as HTML.
		if entry := event.Get("entry"); entry.Get("level").Str == "error" && entry.Get("source").Str != "network" {
			w.note("logged an error: %s", entry.Get("text").Str)
		}
	}
}

func describe(object gjson.Result) string {
	return cmp.Or(object.Get("description").Str, object.Get("value").String())
}

func isFavicon(address string) bool {
	u, err := url.Parse(address)
	return err == nil && strings.HasPrefix(path.Base(u.Path), "favicon")
}

func (w *pageWatcher) failed(id, how string) {
	method, address, known := strings.Cut(w.pending[id], " ")
	delete(w.pending, id)
	switch {
	case !known:
	case strings.HasPrefix(address, "http") && !strings.HasPrefix(address, w.origin+"/"):
		w.Outside = keep(w.Outside, address)
	default:
		w.note("asked for %s %.200s, which %s.", method, address, how)
	}
}

func (w *pageWatcher) note(format string, args ...any) {
	w.Problems = keep(w.Problems, strings.ReplaceAll(fmt.Sprintf(format, args...), w.origin+"/", "/"))
}

// keep adds a text on one bounded line, once. The list stays sorted, since events come in any order.
func keep(texts []string, text string) []string {
	texts = append(texts, snip.Line(text, 500))
	slices.Sort(texts)
	texts = slices.Compact(texts)
	return texts[:min(len(texts), mostProblems)]
}
