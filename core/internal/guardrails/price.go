package guardrails

import (
	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// amount is the worst case of a request of this size.
func amount(price provider.Price, input, output int) store.Amount {
	return store.Amount{Tokens: input + output, Cost: store.Dollars(price.Cost(provider.WorstCase(input, output)))}
}

// usage prices what one request used. A server's own charge beats the table,
// unless it is nothing: a gateway says that when another account is billed.
func usage(price provider.Price, used provider.Usage) store.Usage {
	if used.Charged != nil && *used.Charged == 0 {
		used.Charged = nil
	}
	return store.Usage{Calls: 1, Input: used.Input, Output: used.Output, Cached: used.Cached, Cost: store.Dollars(price.Cost(used))}
}
