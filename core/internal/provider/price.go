package provider

import (
	"cmp"
	"strings"
	"time"
)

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
		p = Price{Input: p.long.input, Output: p.long.output, Cached: p.long.cached}
	}
	cached := min(u.Cached, u.Input)
	return (float64(u.Input-cached)*p.Input + float64(cached)*cmp.Or(p.Cached, p.Input) + float64(u.Output)*p.Output) / 1e6
}

// Price returns a model's price, or nil when it is not known. It never borrows
// the price of a model with a similar name.
func (r *Router) Price(model string) *Price {
	id, onGroq := model, false
	if len(r.servers) > 0 {
		var server *endpoint
		server, id = r.route(model)
		onGroq = server.under("api.groq.com")
	}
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
