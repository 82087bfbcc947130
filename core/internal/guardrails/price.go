package guardrails

import (
	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// amount is the worst case of a request of this size.
func amount(price provider.Price, input, output int) store.Amount {
	return usage(price, provider.WorstCase(input, output)).Amount()
}

// usage prices what one request used. A server's own charge beats the table,
// unless it is nothing: a gateway says that when another account is billed.
func usage(price provider.Price, used provider.Usage) store.Usage {
	if used.Charged != nil && *used.Charged == 0 {
		used.Charged = nil
	}
	u := store.Usage{Calls: 1, Input: used.Input, Output: used.Output, Cached: used.Cached, Cost: store.Dollars(price.Cost(used))}
	switch {
	case used.Charged != nil:
	case price.Free():
		u.Free = u.Tokens()
	case price.Guessed && u.Cost > 0:
		u.Guessed = 1
	}
	return u
}
