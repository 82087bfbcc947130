package provider

import (
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	openAIName = "openai"
	openAIURL  = "https://api.openai.com/v1"
)

// A Server is a place where models run.
type Server struct {
	// Name is the prefix of its models' ids. "openai" is the server of the
	// OPENAI_* variables, where an empty BaseURL means OpenAI itself.
	Name    string
	BaseURL string
	APIKey  string
}

// An endpoint is a Server made ready for use.
type endpoint struct {
	Server
	host string
	// adapter is nil when BaseURL is unusable.
	adapter adapter
}

func newEndpoint(s Server, client *http.Client) *endpoint {
	s.BaseURL, s.APIKey = strings.TrimSpace(s.BaseURL), strings.TrimSpace(s.APIKey)
	if s.Name == openAIName && s.BaseURL == "" {
		s.BaseURL = openAIURL
	}
	s.BaseURL = strings.TrimSuffix(strings.TrimRight(s.BaseURL, "/"), "/"+chatPath)
	e := &endpoint{Server: s}
	if u, err := url.Parse(s.BaseURL); err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https") {
		e.host = strings.ToLower(u.Hostname())
		e.adapter = newChat(e, client)
	}
	return e
}

func (e *endpoint) under(domain string) bool {
	return e.host == domain || strings.HasSuffix(e.host, "."+domain)
}

func (e *endpoint) isOpenAI() bool { return e.under("api.openai.com") }

// route finds a model's server and the id that it has there.
func (r *Router) route(model string) (*endpoint, string) {
	name, id, prefixed := strings.Cut(model, "/")
	for i, e := range r.servers {
		// OpenRouter, Groq and vLLM have ids such as "openai/gpt-oss-20b". The
		// first server needs no prefix, so there it belongs to the id.
		ownID := i == 0 && e.Name == openAIName && !e.isOpenAI()
		if prefixed && e.Name == name && !ownID {
			return e, id
		}
	}
	return r.servers[0], model
}

func newHTTPClient() *http.Client {
	return &http.Client{
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: 15 * time.Second}).DialContext,
			TLSHandshakeTimeout: 15 * time.Second,
			ForceAttemptHTTP2:   true,
			MaxIdleConnsPerHost: 16,
			IdleConnTimeout:     time.Minute,
		},
		// A redirect would be a second request under one reservation.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}
