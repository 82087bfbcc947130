package provider

import (
	"testing"
)

// These tests build routers and send nothing.

func TestEachPresetHasAnAPIAndAPricedDefault(t *testing.T) {
	adapters := map[string]string{"openai": responsesPath, "anthropic": messagesPath, ClaudeCLI: ClaudeCLI}
	for _, preset := range Presets() {
		r := NewRouter(Options{Servers: []Server{{Name: preset.Name}}})
		want, special := adapters[preset.Name]
		if !special {
			want = chatPath
		}
		same(t, preset.Name, r.servers[0].protocol, want)
		if _, id := r.route(r.DefaultModel()); preset.Name != Ollama && (id != preset.Model || r.Price(r.DefaultModel()).Guessed || r.Price(r.DefaultModel()).Free()) {
			t.Errorf("%s has the default %s, at %v", preset.Name, id, r.Price(r.DefaultModel()))
		}
	}
}

func TestBareIDsGoToTheirMakerUnlessAGatewayComesFirst(t *testing.T) {
	rest := []Server{{Name: "anthropic"}, {Name: "gemini"}, {Name: Ollama, ByPrefixOnly: true}, {Name: ClaudeCLI, ByPrefixOnly: true}}
	own := NewRouter(Options{Servers: append([]Server{{Name: "openai"}}, rest...)})
	gateway := NewRouter(Options{Servers: append([]Server{{Name: "openai", BaseURL: "http://127.0.0.1/v1"}}, rest...)})
	keyless := NewRouter(Options{Servers: rest[2:]})
	for model, want := range map[string][3]string{
		"claude-opus-5":           {"anthropic", "openai", ""},
		"gemini-2.5-pro":          {"gemini", "openai", ""},
		"o3":                      {"openai", "openai", ""},
		"groq/x":                  {"openai", "openai", ""},
		"anthropic/claude-opus-5": {"anthropic", "anthropic", ""},
		"ollama/qwen3:8b":         {Ollama, Ollama, Ollama},
		"claude-cli":              {ClaudeCLI, ClaudeCLI, ClaudeCLI},
	} {
		same(t, model, [3]string{own.Provider(model), gateway.Provider(model), keyless.Provider(model)}, want)
	}
	same(t, "default without a key", keyless.DefaultModel(), "")
	same(t, "default that is named", NewRouter(Options{Servers: rest[2:], Named: []string{"gpt-5", "ollama/x"}}).DefaultModel(), "ollama/x")
}

func TestReadsOllamaHostAsOllamaDoes(t *testing.T) {
	for host, want := range map[string]string{
		"":                        "http://127.0.0.1:11434/v1",
		"0.0.0.0":                 "http://127.0.0.1:11434/v1",
		":8000":                   "http://127.0.0.1:8000/v1",
		"::1":                     "http://[::1]:11434/v1",
		"box.example":             "http://box.example:11434/v1",
		"https://box.example/":    "https://box.example/v1",
		"http://box.example:1/v1": "http://box.example:1/v1",
	} {
		same(t, host, newEndpoint(Server{Name: Ollama, BaseURL: host}, nil).BaseURL, want)
	}
}
