// Package flowtest stands in for the remote services of a flow under test.
//
// The stand-ins are real HTTP servers on the loopback interface, so the real
// clients, agent loop and store take part in a test. They refuse what the real
// services refuse, and share no code with what they check.
//
//	world := flowtest.New(t)
//	world.When("Who may write?").Call("search", `{"query":"wal"}`).Answer(`{"text":"One at a time."}`)
//	code := app.Run(ctx, app.Options{Flows: flows, Args: args, Env: world.Env()})
package flowtest

import (
	"crypto/sha256"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	apiKey       = "sk-flowtest-0123456789"
	pricedModel  = "gpt-4.1-mini"
	awaitTimeout = 30 * time.Second
)

// A World is a scripted model, a web site, a search service and empty folders
// for one test. Its methods are safe for concurrent use.
type World struct {
	t           testing.TB
	dir         string
	model, site *httptest.Server
	search      *httptest.Server
	closing     chan struct{}

	mu       sync.Mutex
	scripts  []*Script
	requests []Request
	arrival  chan struct{} // closed and replaced at each request
	files    map[string]file
	visits   map[string]int
	listings []listing
	searches []string
	vector   func(string) []float32
}

type file struct{ contentType, body string }

// New starts a World that ends with the test. The test fails if the model gets
// a request that is malformed or has no scripted reply, or if a reply is left over.
func New(t testing.TB) *World {
	t.Helper()
	w := &World{
		t:       t,
		dir:     t.TempDir(),
		closing: make(chan struct{}),
		arrival: make(chan struct{}),
		files:   map[string]file{},
		visits:  map[string]int{},
	}
	api := http.NewServeMux()
	api.HandleFunc("POST /v1/chat/completions", w.complete)
	api.HandleFunc("POST /v1/embeddings", w.embed)
	w.model = httptest.NewServer(api)
	w.site = httptest.NewServer(http.HandlerFunc(w.serveFile))
	w.search = httptest.NewServer(http.HandlerFunc(w.serveSearch))
	t.Cleanup(w.close)
	return w
}

func (w *World) close() {
	close(w.closing)
	w.model.Close()
	w.site.Close()
	w.search.Close()
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, s := range w.scripts {
		if unused := len(s.steps) - s.used; unused > 0 {
			w.t.Errorf("flowtest: %d of %d replies to %q were never asked for", unused, len(s.steps), s.match)
		}
	}
}

// Env returns KEY=value settings that point aiflow at this World and at nothing
// of the user's. The model that they name has a known price.
func (w *World) Env() []string {
	return []string{
		"OPENAI_BASE_URL=" + w.model.URL + "/v1",
		"OPENAI_API_KEY=" + apiKey,
		"AIFLOW_MODEL=" + pricedModel,
		"SEARXNG_URL=" + w.search.URL,
		"AIFLOW_STATE_DIR=" + filepath.Join(w.dir, "state"),
		"AIFLOW_ALLOW_HOSTS=127.0.0.1",
		"XDG_CONFIG_HOME=" + filepath.Join(w.dir, "config"),
		"HOME=" + w.dir,
	}
}

// Requests returns the well-formed, authorised requests that the model has
// received, in order of arrival.
func (w *World) Requests() []Request {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.requests)
}

// Await blocks until the model has received n requests in all, answered or not.
// If they do not come, it fails the test and returns.
func (w *World) Await(n int) {
	w.t.Helper()
	timeout := time.After(awaitTimeout)
	for {
		w.mu.Lock()
		got, arrival := len(w.requests), w.arrival
		w.mu.Unlock()
		if got >= n {
			return
		}
		select {
		case <-arrival:
		case <-w.closing:
			return
		case <-timeout:
			w.t.Errorf("flowtest: the model got %d requests in %s, want %d", got, awaitTimeout, n)
			return
		}
	}
}

// Serve publishes body at path, in place of what was there, and returns its
// address. Other paths give 404.
func (w *World) Serve(path, contentType, body string) string {
	path = "/" + strings.TrimPrefix(path, "/")
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files[path] = file{contentType, body}
	return w.site.URL + (&url.URL{Path: path}).EscapedPath()
}

func (w *World) serveFile(rw http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	f, ok := w.files[r.URL.Path]
	w.visits[w.site.URL+r.URL.EscapedPath()]++
	w.mu.Unlock()
	if !ok {
		http.NotFound(rw, r)
		return
	}
	rw.Header().Set("Content-Type", f.contentType)
	_, _ = io.WriteString(rw, f.body) // a client may hang up
}

// Visits counts the requests for an address that Serve or Page returned.
func (w *World) Visits(address string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.visits[address]
}

// A Page is an article that a World serves.
type Page struct {
	// URL is its address.
	URL string
	// Title and Snippet are what a search shows of it.
	Title, Snippet string
	// ID is what agents call it as a source, and Args are the arguments with
	// which they read it.
	ID, Args string
}

// Page publishes plain text as an HTML article with name as its title. A blank
// line starts a paragraph.
func (w *World) Page(name, text string) Page {
	var body strings.Builder
	fmt.Fprintf(&body, "<!doctype html>\n<html><head><title>%s</title></head><body><article>\n", html.EscapeString(name))
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		fmt.Fprintf(&body, "<p>%s</p>\n", html.EscapeString(paragraph))
	}
	body.WriteString("</article></body></html>\n")
	address := w.Serve("/pages/"+name, "text/html; charset=utf-8", body.String())
	sum := sha256.Sum256([]byte(w.site.Listener.Addr().String() + "/pages/" + name))
	id := fmt.Sprintf("s%x", sum[:3])
	return Page{URL: address, Title: name, ID: id, Args: `{"source":"` + id + `"}`}
}

// Need skips the test when something that it needs is absent. Under CI=true it
// fails the test instead, so that no check is lost unseen.
func Need(t testing.TB, present bool, what string) {
	t.Helper()
	switch {
	case present:
	case os.Getenv("CI") == "true":
		t.Fatalf("needs %s", what)
	default:
		t.Skipf("needs %s", what)
	}
}
