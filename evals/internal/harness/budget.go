package harness

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"
)

const (
	defaultMaxCost = 5
	// maxTokens stands in for the cap in dollars when a model has no known price.
	maxTokens = 3_000_000
)

type usage struct {
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	CostUSD      float64 `json:"cost_usd"`
}

// A budget is the cap over all cases. They run one at a time, each capped at
// what is left, so the runtime's own reservations enforce it.
type budget struct {
	maxCost  float64
	unpriced bool

	cost   float64
	tokens int
}

// flag returns the argument that holds a run to what is left, if anything is.
func (b *budget) flag() (arg string, ok bool) {
	if b.unpriced {
		return "--token-budget=" + strconv.Itoa(maxTokens-b.tokens), b.tokens < maxTokens
	}
	return "--max-cost=" + strconv.FormatFloat(b.maxCost-b.cost, 'f', -1, 64), b.cost < b.maxCost
}

func (b *budget) spend(u usage) {
	b.cost += u.CostUSD
	b.tokens += u.InputTokens + u.OutputTokens
}

func (b *budget) String() string {
	tokens := humanize.Comma(int64(b.tokens))
	if b.unpriced {
		return fmt.Sprintf("spent %s tokens; a model has no known price, so the cap was %s tokens in place of --max-cost",
			tokens, humanize.Comma(maxTokens))
	}
	return fmt.Sprintf("spent %s tokens and $%.4f of $%g", tokens, b.cost, b.maxCost)
}
