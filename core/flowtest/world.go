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
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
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
	// transcribed has the model of each transcription.
	transcribed []string
}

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
	api.HandleFunc("POST /v1/audio/transcriptions", w.transcribe)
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
