package provider

import (
	"strings"
	"testing"
)

func TestFindsPricesWithoutGuessing(t *testing.T) {
	r := NewRouter(Options{
		Servers: []Server{{Name: "openai"}, {Name: "local", BaseURL: "http://127.0.0.1/v1"}, {Name: "fast", BaseURL: "https://api.groq.com/openai/v1"}},
		Prices:  map[string]Price{"gpt-4o": {Input: 9}, "local/free": {}, "mine": {Input: 4}},
	})
	for model, want := range map[string]float64{
		"gpt-5": 1.25, "gpt-5-mini": 0.25, "gpt-5-mini-2025-08-07": 0.25, "openai/gpt-5-mini": 0.25, "local/openai/gpt-5": 1.25,
		"claude-haiku-4-5-20251001": 1, "anthropic/claude-haiku-4.5": 1, "models/gemini-2.5-flash": 0.3, "gemini/gemini-2.5-flash": 0.3,
		"fast/qwen/qwen3-32b": 0.29, "groq/qwen/qwen3-32b": 0.29,
		"gpt-5-pro": 15, "gpt-4o": 9, "gpt-4o-2024-08-06": 9, "local/free": 0, "local/mine": 4,
	} {
		if got := r.Price(model); got.Guessed || got.Input != want {
			t.Errorf("Price(%q) = %v, want an input price of %v", model, got, want)
		}
	}
	for _, model := range []string{"", "llama3", "free", "gpt-5-ultra", "unknown/chat", "local/openai/gpt-oss-120b", "gpt-5-12345678", "openai/gpt-5:free", "someone/gpt-5", "local/qwen/qwen3-32b"} {
		same(t, model, r.Price(model), guess(false))
	}
	if r.Price(r.DefaultModel()).Guessed {
		t.Error("the default model has no price")
	}
}

func TestCost(t *testing.T) {
	used := Usage{Input: 3e6, Cached: 1e6, Output: 1e6}
	same(t, "cached", Price{Input: 2, Output: 8, Cached: 0.5}.Cost(used), 12.5)
	same(t, "no cache price", Price{Input: 2, Output: 8}.Cost(used), 14)
	writing := Usage{Input: 3e6, Cached: 1e6, CacheWritten: 1e6}
	same(t, "written", Price{Input: 2, Cached: 0.5, CacheWrite: 2.5}.Cost(writing), 5)
	same(t, "no write price", Price{Input: 2, Cached: 0.5}.Cost(writing), 4.5)
	own := NewRouter(Options{Servers: []Server{{Name: "anthropic"}, {Name: ClaudeCLI}}, Prices: map[string]Price{"new": {Input: 4}}})
	same(t, "worst case at the owner's price", own.Price("new").Cost(WorstCase(1e6, 0)), 5)
	same(t, "worst case of an alias", own.Price("claude-cli/haiku").Cost(WorstCase(1e6, 0)), 2)
	tiered := NewRouter(Options{}).Price("gemini-3.1-pro-preview")
	same(t, "short prompt", tiered.Cost(Usage{Input: 200_000}), 0.4)
	same(t, "long prompt", tiered.Cost(Usage{Input: 400_000, Output: 100_000}), 3.4)
}

func TestAModelIsPricedByWhoServesIt(t *testing.T) {
	const open = "openai/gpt-oss-120b"
	r := NewRouter(Options{Servers: []Server{
		{Name: "gateway", BaseURL: "http://127.0.0.1/v1"}, {Name: "groq"}, {Name: "openrouter"},
		{Name: "grok", BaseURL: "https://api.x.ai/v1"}, {Name: "french", BaseURL: "https://api.mistral.ai/v1"},
		{Name: "work", BaseURL: "https://mine.openai.azure.com/openai/v1"},
	}})
	for model, row := range map[string][2]string{
		"groq/" + open: {"groq", open}, "openrouter/" + open: {"openrouter", open}, "gateway/groq/" + open: {"groq", open},
		"grok/grok-4.3": {"x-ai", "grok-4.3"}, "gateway/xai/grok-4.3": {"x-ai", "grok-4.3"},
		"french/mistral-large-latest": {"mistral", "mistral-large-latest"}, "work/gpt-5.4-mini": {"openai", "gpt-5.4-mini"},
	} {
		if got := r.Price(model); got.Free() || got != sellerNamed(row[0]).price(row[1]) {
			t.Errorf("%s costs %+v, which is not %s's price", model, got, row[0])
		}
	}
	same(t, "two sellers agree", r.Price("groq/"+open) == r.Price("openrouter/"+open), false)
	for _, model := range []string{"groq/gpt-5", "french/grok-4.3", "openrouter/" + open + ":free"} {
		same(t, model+" is guessed", r.Price(model).Guessed, true)
	}
}

func TestTheGuessCoversMainlineModelsAndNoOutliers(t *testing.T) {
	r, used := NewRouter(Options{}), WorstCase(10_000, 10_000)
	for model, covered := range map[string]bool{
		"gpt-6-astra": true, "gpt-5.5": true, "claude-fable-5": true, "claude-opus-5": true, "gemini-4-argon": true,
		"gpt-5.5-pro": false, "o1-pro": false, "claude-opus-4-1": false,
	} {
		price := r.Price(model)
		same(t, model, []bool{price.Guessed, price.Cost(used) <= guess(false).Cost(used)}, []bool{false, covered})
	}
	m := newEndpoint(Server{Name: "groq"}, nil).model("new")
	_, _ = m.fit(t.Context(), "new", Request{Embed: []string{"text"}}, nil)
	embedding := m.price()
	if !embedding.Guessed || embedding.Input < r.Price("text-embedding-3-large").Input || embedding.Input >= 1 {
		t.Errorf("an unknown embedding model costs %+v", embedding)
	}
}

func TestEveryRowOfTheTableReads(t *testing.T) {
	for s := range sellers() {
		for row := range strings.Lines(s.rows) {
			id, _, _ := strings.Cut(row[1:], " ")
			price := s.price(id)
			if price.Input <= 0 || price.long.from > 0 && price.long.input < price.Input || price.Cost(WorstCase(1e6, 0)) < price.Input {
				t.Errorf("%s: %s reads as %+v", s.names, row, price)
			}
		}
	}
}
