package provider

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// The replies of Ollama 0.24, llama.cpp and LiteLLM are cut down from real ones. Those of
// LM Studio and vLLM follow their issue trackers.
func pagesOf(server string) map[string]string {
	return map[string]map[string]string{
		ollamaServer: {
			"/v1/models":    `{"data":[{"id":"m:latest","owned_by":"library"}]}`,
			"/api/version":  `{"version":"0.24.0"}`,
			"/api/show":     `{"details":{"format":"gguf"}}`,
			"/api/generate": `{"done":true,"done_reason":"load"}`,
			"/api/ps":       `{"models":[{"name":"other:1b","context_length":32768},{"name":"m:latest","context_length":4096}]}`,
		},
		llamaServer: {
			"/v1/models": `{"data":[{"id":"model.gguf","owned_by":"llamacpp","meta":{"n_ctx_train":65536}}]}`,
			"/props":     `{"default_generation_settings":{"n_ctx":8192},"total_slots":1}`,
		},
		lmStudioServer: {
			"/v1/models":     `{"data":[{"id":"m","owned_by":"organization_owner"}]}`,
			"/api/v0/models": `{"data":[{"id":"m","state":"loaded","max_context_length":131072,"loaded_context_length":6000}]}`,
		},
		vllmServer: {"/v1/models": `{"data":[{"id":"m","owned_by":"vllm","max_model_len":32768}]}`},
		"LiteLLM":  {"/v1/models": `{"data":[{"id":"m","owned_by":"openai"}]}`},
	}[server]
}

// A localServer has pages beside its chat API, which counts a prompt with count.
type localServer struct {
	*httptest.Server
	count func(messages []gjson.Result) (input, cached int)

	mu            sync.Mutex
	pages         map[string]string
	down          bool
	probes, chats int
	// last is the latest request to the chat API, and replies are the messages for the next ones.
	last    gjson.Result
	replies []string
}

func newLocalServer(t *testing.T, pages map[string]string) *localServer {
	s := &localServer{pages: pages, count: func(messages []gjson.Result) (int, int) { return tokensOf(messages), 0 }}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		page, exists := s.pages[r.URL.Path]
		switch {
		case s.down:
			http.Error(w, `{"error":{"message":"Loading model"}}`, http.StatusServiceUnavailable)
		case r.URL.Path == "/v1/chat/completions":
			s.chats++
			s.last = gjson.ParseBytes(body)
			reply := `"content":"approve"`
			if len(s.replies) > 0 {
				reply, s.replies = s.replies[0], s.replies[1:]
			}
			input, cached := s.count(gjson.GetBytes(body, "messages").Array())
			fmt.Fprintf(w, `{"choices":[{"finish_reason":"stop","message":{%s}}],`+
				`"usage":{"prompt_tokens":%d,"completion_tokens":5,"prompt_tokens_details":{"cached_tokens":%d}}}`, reply, input, cached)
		case exists:
			s.probes++
			_, _ = io.WriteString(w, page)
		default:
			s.probes++
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func tokensOf(messages []gjson.Result) (tokens int) {
	for _, m := range messages {
		tokens += 4 + len(m.Get("content").Str)/4
	}
	return tokens
}

func (s *localServer) as(name string) Server { return Server{Name: name, BaseURL: s.URL + "/v1"} }

func (s *localServer) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func TestOnlyAServerThatShowsItselfLocalIsFree(t *testing.T) {
	with := func(server, path, page string) map[string]string {
		pages := pagesOf(server)
		maps.Copy(pages, map[string]string{path: page})
		return pages
	}
	for name, c := range map[string]struct {
		pages        map[string]string
		model, local string
		context      int
	}{
		"Ollama":                   {pagesOf(ollamaServer), "m", ollamaServer, 4096},
		"llama.cpp, by any id":     {pagesOf(llamaServer), "gpt-5.4-mini", llamaServer, 8192},
		"LM Studio":                {pagesOf(lmStudioServer), "m", lmStudioServer, 6000},
		"LM Studio, not loaded":    {with(lmStudioServer, "/api/v0/models", `{"data":[{"id":"m","state":"not-loaded","max_context_length":131072}]}`), "m", lmStudioServer, 0},
		"vLLM":                     {pagesOf(vllmServer), "m", vllmServer, 32768},
		"LiteLLM":                  {pagesOf("LiteLLM"), "m", "", 0},
		"no such paths":            {nil, "m", "", 0},
		"a web page":               {map[string]string{"/v1/models": "<html>"}, "m", "", 0},
		"Ollama's cloud, by name":  {pagesOf(ollamaServer), "gpt-oss:120b-cloud", "", 0},
		"Ollama's cloud, renamed":  {with(ollamaServer, "/api/show", `{"remote_host":"https://cloud.example","details":{"format":"gguf"}}`), "m", "", 0},
		"a gateway with a version": {with(ollamaServer, "/api/show", `{}`), "m", "", 0},
		"a gateway's other model":  {with(vllmServer, "/v1/models", `{"data":[{"id":"own","owned_by":"vllm","max_model_len":9},{"id":"m","owned_by":"x"}]}`), "m", "", 0},
	} {
		server := newLocalServer(t, c.pages)
		r := newRig(t, server.as("box"))
		r.must(question(), c.model)
		probes := server.probes
		facts := r.Describe(t.Context(), c.model)
		same(t, name, []any{facts.Local, facts.Context, r.servers[0].local.Load()}, []any{c.local, c.context, c.local != ""})
		reserved := r.attempts[0].Price
		same(t, name+": free, guessed", []bool{reserved.Free(), reserved.Guessed}, []bool{c.local != "", c.local == ""})
		if !strings.Contains(name, "not loaded") {
			same(t, name+": probes for a second use", server.probes, probes)
		}
	}
}

func TestTheOwnersPriceBeatsALocalServer(t *testing.T) {
	r := NewRouter(Options{Servers: []Server{newLocalServer(t, pagesOf(vllmServer)).as("box")}, Prices: map[string]Price{"m": {Input: 3}}})
	defer r.CloseIdle()
	same(t, "price", r.Describe(t.Context(), "m").Price.Input, 3)
}

func TestAServerThatWasDownIsProbedAgain(t *testing.T) {
	server := newLocalServer(t, pagesOf(llamaServer))
	server.change(func() { server.down = true })
	r := newRig(t, server.as("box"))
	same(t, "guessed while down", r.Describe(t.Context(), "m").Price.Guessed, true)
	server.change(func() { server.down = false })
	r.must(question())
	same(t, "free once up", r.attempts[0].Price.Free(), true)
}

func TestAnOllamaThatIsDownReservesNothing(t *testing.T) {
	server := newLocalServer(t, nil)
	server.Close()
	r := newRig(t, server.as(Ollama))
	_, err := r.try(t.Context(), question())
	same(t, "kind, reservations", []any{asError(t, err).Kind, len(r.attempts)}, []any{Unavailable, 0})
}

func TestParallelCallsProbeOnce(t *testing.T) {
	server := newLocalServer(t, pagesOf(ollamaServer))
	r := newRig(t, server.as(Ollama))
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() { same(t, "context", r.Describe(t.Context(), "m").Context, 4096) })
	}
	calls.Wait()
	same(t, "probes", server.probes, len(server.pages))
}

func TestHostedServersAreNotProbed(t *testing.T) {
	server := newLocalServer(t, pagesOf(vllmServer))
	r := newRig(t, server.as("groq"))
	r.must(question())
	same(t, "probes, guessed", []any{server.probes, r.attempts[0].Price.Guessed}, []any{0, true})
	for _, address := range []string{"https://api.x.ai/v1", "https://ollama.com/v1", "https://mine.openai.azure.com/openai/v1"} {
		same(t, address, newEndpoint(Server{Name: Ollama, BaseURL: address}, nil).hosted, true)
	}
	// A number is only parsed, so nothing is sent.
	for host, want := range map[string]bool{"203.0.113.7": false, "2001:db8::1": false, "192.168.1.9": true, "100.101.1.1": true, "::1": true} {
		got, _ := isPrivate(t.Context(), host)
		same(t, host+" is private", got, want)
	}
}

func TestOnlyALocalServerGetsItsLongerTimeout(t *testing.T) {
	for name, answers := range map[string]bool{vllmServer: true, "LiteLLM": false} {
		server := newLocalServer(t, pagesOf(name))
		server.count = func([]gjson.Result) (int, int) {
			time.Sleep(100 * time.Millisecond)
			return 10, 0
		}
		patient := server.as("box")
		patient.LocalTimeout = time.Minute
		r := newRig(t, patient)
		r.timeout = 10 * time.Millisecond
		_, err := r.try(t.Context(), question())
		same(t, name+" answers", err == nil, answers)
	}
}
