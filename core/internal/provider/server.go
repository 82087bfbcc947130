package provider

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// An API is a protocol that a server offers.
type API string

// The APIs that the owner may choose.
const (
	Chat      API = "chat"
	Responses API = "responses"
	Anthropic API = "anthropic"
)

// A Server is a place where models run. What it leaves empty comes from the
// Preset of its name.
type Server struct {
	// Name is the prefix of its models' ids.
	Name    string
	BaseURL string
	APIKey  string
	// KeyEnv names the variable that APIKey is read from, for advice.
	KeyEnv string
	// API is empty for whichever suits the address.
	API API
	// Model is its default.
	Model string
	// Context is how many tokens its models take, reply included, and
	// ModelContext is that for single ids. Zero means unknown.
	Context      int
	ModelContext map[string]int
	// LocalTimeout, unless zero, replaces Options.Timeout for a model that has shown itself to be local.
	LocalTimeout time.Duration
	// ByPrefixOnly keeps it from giving the default model or taking bare ids.
	ByPrefixOnly bool
	// Env is the whole environment of a server that is a program.
	Env []string
}

// An endpoint is a Server made ready for use.
type endpoint struct {
	Server
	host string
	// vendor is the preset whose ways it has, told by its address or its name.
	vendor string
	// family is its vendor's.
	family string
	// overhead is the most tokens that it adds to a prompt.
	overhead int
	// local says that it has shown itself to be a model server on the owner's own machines.
	local atomic.Bool
	// models holds a *modelState for each id that has been used.
	models sync.Map
	client *http.Client
	// hosted says that it is a known paid service, which is neither probed nor suspected of cutting prompts.
	hosted bool
	// protocol is the path of its API, or ClaudeCLI. It is empty when BaseURL is unusable.
	protocol string
}

func newEndpoint(s Server, client *http.Client) *endpoint {
	preset := PresetFor(s.Name)
	s.APIKey, s.API = strings.TrimSpace(s.APIKey), cmp.Or(s.API, preset.api)
	s.Model, s.KeyEnv = cmp.Or(s.Model, preset.Model), cmp.Or(s.KeyEnv, preset.KeyEnv)
	s.BaseURL = strings.TrimRight(cmp.Or(strings.TrimSpace(s.BaseURL), preset.baseURL), "/")
	for _, path := range []string{chatPath, responsesPath, messagesPath} {
		s.BaseURL = strings.TrimSuffix(s.BaseURL, "/"+path)
	}
	e := &endpoint{Server: s, client: client, hosted: true}
	switch s.Name {
	case ClaudeCLI:
		e.vendor, e.overhead, e.protocol = ClaudeCLI, cliOverhead, ClaudeCLI
		return e
	case Ollama:
		e.BaseURL = ollamaURL(s.BaseURL)
	}
	u, err := url.Parse(e.BaseURL)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return e
	}
	e.host = strings.ToLower(u.Hostname())
	// The OPENAI_* variables may lead to any compatible server.
	if e.vendor = vendorAt(e.host); e.vendor == "" && s.Name != openAIName {
		e.vendor = preset.Name
	}
	e.family = PresetFor(e.vendor).family
	e.hosted = e.vendor != "" && !e.is(Ollama) || e.under("ollama.com") || sellerAt(e.host).rows != ""
	switch {
	case s.API == Anthropic, s.API == "" && e.is("anthropic"):
		e.API, e.BaseURL, e.overhead = Anthropic, strings.TrimSuffix(e.BaseURL, "/v1"), messagesOverhead
		e.protocol = messagesPath
	case s.API == Responses, s.API == "" && e.is(openAIName):
		e.protocol = responsesPath
	default:
		e.protocol = chatPath
	}
	return e
}

func (e *endpoint) under(domain string) bool {
	return e.host == domain || strings.HasSuffix(e.host, "."+domain)
}

func (e *endpoint) is(vendor string) bool { return e.vendor == vendor }

// DefaultModel is the model to use when the owner names none. It is empty when
// no model is configured.
func (r *Router) DefaultModel() string {
	for _, e := range r.servers {
		switch {
		case e.ByPrefixOnly || e.Model == "":
		case e.Name == openAIName:
			return e.Model
		default:
			return e.Name + "/" + e.Model
		}
	}
	for _, model := range r.named {
		if r.Serves(model) {
			return model
		}
	}
	if r.Serves(defaultModel) {
		return defaultModel
	}
	return ""
}

// Serves says whether a model has a server to go to. One that needs no key may,
// even though there is no DefaultModel.
func (r *Router) Serves(model string) bool { return r.Provider(model) != "" }

// Provider names the server that a model goes to, if any.
func (r *Router) Provider(model string) string {
	if server, _ := r.route(model); model != "" && server != nil {
		return server.Name
	}
	return ""
}

// route finds a model's server, if any, and the id that it has there.
func (r *Router) route(model string) (*endpoint, string) {
	name, id, _ := strings.Cut(model, "/")
	var first, maker *endpoint
	for _, e := range r.servers {
		if first == nil && !e.ByPrefixOnly {
			first = e
		}
		// OpenRouter, Groq and vLLM have ids such as "openai/gpt-oss-20b". The
		// first server needs no prefix, so there it belongs to the id.
		ownID := e == first && e.Name == openAIName && !e.is(openAIName)
		if id := cmp.Or(id, e.Model); e.Name == name && id != "" && !ownID {
			return e, id
		}
		if maker == nil && e.family != "" && strings.HasPrefix(model, e.family) {
			maker = e
		}
	}
	// A server that has only its own models cannot have another maker's.
	if maker != nil && first != nil && first.family != "" {
		return maker, model
	}
	return first, model
}
