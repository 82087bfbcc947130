package provider

import (
	"cmp"
	"fmt"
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
	// PerMinute is in dollars, for a minute of a recording. It takes the place of the others.
	PerMinute float64 `yaml:"per_minute"`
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

// Price returns a model's price: the owner's, nothing for a server that has shown itself
// to be local, the table's, or else a guess. It never borrows that of a similar name.
func (r *Router) Price(model string) Price {
	server, id := r.route(model)
	price, set := r.ownPrice(model, id)
	if server == nil {
		if !set {
			price = cmp.Or(listPrice(seller{}, false, id), guess(false))
		}
		return price
	}
	if !set {
		price = server.model(id).price()
	}
	switch {
	case price.PerMinute > 0:
		price = Price{PerMinute: price.PerMinute, Input: price.PerMinute * 1e6 / (60 * audioTokensPerSecond)}
	case server.is(ClaudeCLI):
		price.CacheWrite = 2 * price.Input // it may keep its cache for an hour
	case server.API == Anthropic:
		price.CacheWrite = cmp.Or(price.CacheWrite, 1.25*price.Input)
	}
	return price
}

func (r *Router) ownPrice(model, id string) (Price, bool) {
	key := r.priceKey(model, id)
	return r.prices[key], key != ""
}

func (m *modelState) price() Price {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.found.server != "" {
		return Price{}
	}
	if m.listed.Free() {
		own := sellerAt(m.server.host)
		m.listed = cmp.Or(listPrice(cmp.Or(own, sellerNamed(m.server.vendor)), own.setsOwnPrices(), m.id), minutePrice(m.id), guess(m.embeds))
	}
	return m.listed
}

// PriceAdvice says that a model's price is guessed, and gives the line that corrects it.
func PriceAdvice(model string, guessed Price) string {
	return fmt.Sprintf("%s has no known price, so its cost is an estimate, at $%g in and $%g out per million tokens. "+
		"Put its real price in the config, or zeros if it is free: `prices: {%q: {input: %g, output: %g}}`",
		model, guessed.Input, guessed.Output, model, guessed.Input, guessed.Output)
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
