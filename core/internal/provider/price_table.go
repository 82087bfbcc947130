package provider

import (
	_ "embed"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// priceTable is searched as text, so it costs nothing until a price is needed.
// Its first lines give its source and its format.
//
//go:embed price_table.txt
var priceTable string

// A seller is one provider's part of the table. The zero seller lists nothing.
type seller struct {
	// names has its names and domains, with a space between them.
	names, rows string
}

func sellers() iter.Seq[seller] {
	return func(yield func(seller) bool) {
		for part := range strings.SplitSeq(priceTable, "\n: ") {
			if names, rows, _ := strings.Cut(part, "\n"); names[0] != '#' && !yield(seller{names, rows}) {
				return
			}
		}
	}
}

func (s seller) is(name string) bool { return slices.Contains(strings.Fields(s.names), name) }

// makers are the sellers whose ids mean the same model and price behind any gateway.
func makers() []string { return []string{"openai", "anthropic", "google", "deepseek", "x-ai"} }

// setsOwnPrices says that another seller's price tells nothing about this one's.
// OpenRouter and Azure pass on the makers'.
func (s seller) setsOwnPrices() bool {
	return s.rows != "" && !slices.ContainsFunc(append(makers(), "openrouter", "azure"), s.is)
}

func sellerNamed(name string) seller {
	for s := range sellers() {
		if s.is(name) {
			return s
		}
	}
	return seller{}
}

func sellerAt(host string) seller {
	if host == "" || isIP(host) {
		return seller{}
	}
	for s := range sellers() {
		for name := range strings.FieldsSeq(s.names) {
			if strings.Contains(name, ".") && (host == name || strings.HasSuffix(host, "."+name)) {
				return s
			}
		}
	}
	return seller{}
}

// price returns the zero Price for an id that is not listed: no row is free.
func (s seller) price(id string) Price {
	for _, id := range []string{id, undated(id)} {
		at := strings.Index(s.rows, " "+id+" ")
		if at < 0 || strings.ContainsAny(id, " \n") {
			continue
		}
		row, _, _ := strings.Cut(s.rows[at:], "\n")
		_, figures, _ := strings.Cut(row, "=")
		var n [8]float64
		for i, figure := range strings.Split(figures, ",") {
			n[i], _ = strconv.ParseFloat(figure, 64) // a test reads every row
		}
		return Price{Input: n[0], Output: n[1], Cached: n[2], CacheWrite: n[3], long: longRate{int(n[4]), n[5], n[6], n[7]}}
	}
	return Price{}
}

// listPrice looks among own's rows. Unless own is exclusive, it then reads the id as a
// gateway does: SELLER/ID, or a model that only its maker sells. It returns zero for none.
func listPrice(own seller, exclusive bool, id string) Price {
	id = strings.TrimPrefix(strings.ToLower(id), "models/")
	if strings.Contains(id, "claude-") {
		id = strings.ReplaceAll(id, ".", "-") // OpenRouter writes claude-haiku-4.5
	}
	if price := own.price(id); !price.Free() || exclusive {
		return price
	}
	if name, rest, prefixed := strings.Cut(id, "/"); prefixed {
		if name == unknownSeller {
			return Price{}
		}
		return sellerNamed(name).price(rest)
	}
	for _, maker := range makers() {
		if price := sellerNamed(maker).price(id); !price.Free() {
			return price
		}
	}
	return Price{}
}

// unknownSeller has the rows that stand for a model which is not listed.
const unknownSeller = "unknown"

// guess returns the price of the dearest mainline model of a kind.
func guess(embedding bool) Price {
	kind := "chat"
	if embedding {
		kind = "embedding"
	}
	price := sellerNamed(unknownSeller).price(kind)
	price.Guessed = true
	return price
}
