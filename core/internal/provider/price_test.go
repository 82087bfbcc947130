package provider

import (
	"os"
	"path/filepath"
	"testing"

	"aiflow/core/flowtest"

	"github.com/tidwall/gjson"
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
		"gpt-4o": 9, "gpt-4o-2024-08-06": 9, "local/free": 0, "local/mine": 4,
	} {
		if got := r.Price(model); got == nil || got.Input != want {
			t.Errorf("Price(%q) = %v, want an input price of %v", model, got, want)
		}
	}
	for _, model := range []string{"", "llama3", "free", "gpt-5-pro", "gpt-5-12345678", "openai/gpt-5:free", "someone/gpt-5", "local/qwen/qwen3-32b"} {
		same(t, model, r.Price(model), nil)
	}
	if r.Price(r.DefaultModel()) == nil {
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
	tiered := NewRouter(Options{}).Price("gemini-2.5-pro")
	same(t, "short prompt", tiered.Cost(Usage{Input: 200_000}), 0.25)
	same(t, "long prompt", tiered.Cost(Usage{Input: 400_000, Output: 100_000}), 2.5)
}

func TestPriceTableMatchesItsSource(t *testing.T) {
	corpus := os.Getenv("AIFLOW_CORPUS")
	flowtest.Need(t, corpus != "", "AIFLOW_CORPUS, with specs/genai-prices.json")
	data, err := os.ReadFile(filepath.Join(corpus, "specs", "genai-prices.json"))
	if err != nil {
		t.Fatal(err)
	}
	source := gjson.ParseBytes(data)
	for _, row := range priceTable {
		periods := source.Get(`#(id=="` + row.vendor + `").models.#(id=="` + row.id + `").prices`).Array()
		if len(periods) == 0 {
			t.Errorf("%s is not in the source", row.id)
			continue
		}
		listed := periods[len(periods)-1]
		if inner := listed.Get("prices"); inner.Exists() {
			listed = inner
		}
		rates := func(name string) (base, long float64) {
			rate := listed.Get(name)
			if rate.IsObject() {
				return rate.Get("base").Num, rate.Get("tiers.@reverse.0.price").Num
			}
			return rate.Num, 0
		}
		want := Price{long: longRate{from: int(listed.Get("input_mtok.tiers.0.start").Int())}}
		want.Input, want.long.input = rates("input_mtok")
		want.Output, want.long.output = rates("output_mtok")
		want.Cached, want.long.cached = rates("cache_read_mtok")
		write, longWrite := rates("cache_write_mtok")
		want.CacheWrite = write
		same(t, row.id, row.price, want)
		if longWrite > 0 {
			same(t, row.id+" long write", float32(row.price.Cost(WorstCase(1e6, 0))), float32(longWrite))
		}
	}
}
