package harness

import (
	"fmt"
	"strconv"

	"github.com/dustin/go-humanize"
)

const defaultMaxCost = 5

// A usage is as aiflow prints it.
type usage struct {
	InputTokens  int      `json:"input_tokens"`
	OutputTokens int      `json:"output_tokens"`
	CostUSD      *float64 `json:"cost_usd"`
	Estimated    bool     `json:"estimated,omitempty"`
}

// spent is a running total.
type spent struct {
	input, output int
	cost          float64
}

// A budget is the cap over all cases. They run one at a time, each capped at
// what is left, so the runtime's own reservations enforce it.
type budget struct {
	maxCost   float64
	usage     spent
	estimated bool
}

func (b *budget) tokens() int { return b.usage.input + b.usage.output }

func (b *budget) total() usage { return b.since(spent{}) }

func (b *budget) since(before spent) usage {
	return usage{InputTokens: b.usage.input - before.input, OutputTokens: b.usage.output - before.output, CostUSD: new(b.usage.cost - before.cost)}
}

// flag returns the argument that holds a run to what is left, if anything is.
func (b *budget) flag() (arg string, ok bool) {
	return "--max-cost=" + strconv.FormatFloat(b.maxCost-b.usage.cost, 'f', -1, 64), b.usage.cost < b.maxCost
}

func (b *budget) spend(u usage) {
	b.usage.input, b.usage.output = b.usage.input+u.InputTokens, b.usage.output+u.OutputTokens
	b.estimated = b.estimated || u.Estimated
	if u.CostUSD != nil {
		b.usage.cost += *u.CostUSD
	}
}

func (b *budget) String() string {
	tokens := humanize.Comma(int64(b.tokens()))
	if b.estimated {
		return fmt.Sprintf("spent %s tokens and $%.4f (estimate) of $%g", tokens, b.usage.cost, b.maxCost)
	}
	return fmt.Sprintf("spent %s tokens and $%.4f of $%g", tokens, b.usage.cost, b.maxCost)
}
