package guardrails

import (
	"context"
	"errors"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// A ticket is a reservation that has not been settled.
type ticket struct {
	budget *Budget
	price  provider.Price
	// output is the cap to send. The call may have more reserved.
	output int
	call   store.Call
	// failed is its meter's.
	failed *string
}

func (t *ticket) MaxOutput() int { return t.output }

func (t *ticket) Settle(_ context.Context, used provider.Usage, failure error) error {
	b, call, reserved := t.budget, t.call, t.call.Usage
	if used.Missing {
		used.Input, used.Output = min(used.Input, reserved.Input), min(used.Output, reserved.Output)
	}
	if call.Usage = usage(t.price, used); used.Missing {
		call.Usage.Estimated = 1
	}
	// Some servers count the token that ends a reply on top of the cap, and some all reasoning.
	// That is booked, and the model's next request reserves for it.
	const endTokens = 4
	shown := used.Output - used.Reasoning
	overrun := shown > t.output+endTokens || used.Input+shown > reserved.Tokens()
	switch {
	case failure != nil:
		call.Error = b.Mask(failure.Error())
	case overrun:
		call.Error = "used more tokens than the request allowed"
	}
	// If this is lost, the whole reservation is charged. The journal's next write syncs it.
	if err := b.Store.WriteUnsynced(func(tx *store.Tx) error { return tx.Settle(call, overrun) }); err != nil {
		b.Abort(err)
		return err
	}
	if *t.failed = ""; used.Missing && errors.As(failure, new(*provider.Error)) {
		*t.failed = call.Error
	}
	b.announceSettlement(call.Usage, *t.failed != "")
	return nil
}
