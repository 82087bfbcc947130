package provider

import (
	"cmp"
	"strings"
	"time"
)

// A Price is in dollars per million tokens.
type Price struct {
	Input  float64 `yaml:"input"`
	Output float64 `yaml:"output"`
	// Cached is for input read from the cache. Zero means the Input price.
	Cached float64 `yaml:"cached"`
	// CacheWrite is for input put into the cache. It is never less than Input.
	CacheWrite float64 `yaml:"cache_write"`
	// Guessed says that the model's price is not known, and this one is assumed.
	Guessed bool `yaml:"-"`

	// long is the dearer rate of some built-in prices. Cost applies it.
	long longRate
}

// Free says that the model costs nothing.
func (p Price) Free() bool { return p == Price{} }

// A longRate applies to the whole of a request whose input passes from tokens.
type longRate struct {
	from                  int
	input, output, cached float64
}

// Cost is the price of u in dollars: what the server charged if it said so,
// else its tokens at p. It takes no account of Missing.
func (p Price) Cost(u Usage) float64 {
	if u.Charged != nil {
		return *u.Charged
	}
	if p.long.from > 0 && u.Input > p.long.from {
		p = Price{Input: p.long.input, Output: p.long.output, Cached: p.long.cached, CacheWrite: p.CacheWrite * p.long.input / p.Input}
	}
	cached := min(u.Cached, u.Input)
	written := min(u.CacheWritten, u.Input-cached)
	return (float64(u.Input-cached-written)*p.Input + float64(cached)*cmp.Or(p.Cached, p.Input) +
		float64(written)*max(p.CacheWrite, p.Input) + float64(u.Output)*p.Output) / 1e6
}

// WorstCase is the dearest usage of this size: all its input goes into the cache.
func WorstCase(input, output int) Usage {
	return Usage{Input: input, CacheWritten: input, Output: output}
}

// Price returns a model's price. It never borrows that of a model with a similar name.
func (r *Router) Price(model string) Price {
	if price := r.knownPrice(model); price != nil {
		return *price
	}
	return Price{Input: 10, Output: 50, Cached: 1, CacheWrite: 12.5, Guessed: true}
}

func (r *Router) knownPrice(model string) *Price {
	server, id := r.route(model)
	if server == nil {
		return r.listPrice(model, id, false)
	}
	if server.is(ClaudeCLI) {
		// The program reports its charge. Until then, an alias counts as the
		// latest of its line in the table.
		id = cmp.Or(map[string]string{"haiku": "claude-haiku-4-5", "sonnet": "claude-sonnet-5", "opus": "claude-opus-5"}[id], id)
	}
	price := r.listPrice(model, id, server.is("groq"))
	switch {
	case price == nil:
	case server.is(ClaudeCLI):
		price.CacheWrite = 2 * price.Input // it may keep its cache for an hour
	case server.API == Anthropic:
		price.CacheWrite = cmp.Or(price.CacheWrite, 1.25*price.Input)
	}
	return price
}

func (r *Router) listPrice(model, id string, onGroq bool) *Price {
	for _, key := range []string{model, id, undated(model), undated(id)} {
		if price, ok := r.prices[key]; ok {
			return &price
		}
	}
	id = undated(strings.TrimPrefix(strings.ToLower(id), "models/"))
	if strings.Contains(id, "claude-") {
		id = strings.ReplaceAll(id, ".", "-") // OpenRouter writes claude-haiku-4.5
	}
	if rest, ok := strings.CutPrefix(id, "gemini/"); ok { // LiteLLM's name for Google
		id = "google/" + rest
	}
	for _, row := range priceTable {
		// Groq's models are open, and cost something else or nothing elsewhere.
		if id == row.vendor+"/"+row.id || id == row.id && (row.vendor != "groq" || onGroq) {
			return &row.price
		}
	}
	return nil
}

// undated strips the suffix that names a snapshot of a model.
func undated(id string) string {
	for _, layout := range []string{"-2006-01-02", "-20060102"} {
		if at := len(id) - len(layout); at > 0 {
			if _, err := time.Parse(layout, id[at:]); err == nil {
				return id[:at]
			}
		}
	}
	return id
}
