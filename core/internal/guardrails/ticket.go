package guardrails

import (
	"context"

	"aiflow/core/internal/provider"
	"aiflow/core/internal/store"
)

// A ticket is a reservation that has not been settled.
type ticket struct {
	budget *Budget
	price  provider.Price
	call   store.Call
}

func (t *ticket) MaxOutput() int { return t.call.Usage.Output }

func (t *ticket) Settle(_ context.Context, used provider.Usage, failure error) error {
	b, call, reserved := t.budget, t.call, t.call.Usage
	if used.Missing {
		call.Usage.Estimated = 1
	} else {
		call.Usage = usage(t.price, used)
	}
	// Some servers count the token that ends a reply on top of the cap.
	const endTokens = 4
	overrun := call.Usage.Output > reserved.Output+endTokens || call.Usage.Tokens() > reserved.Tokens()
	switch {
	case failure != nil:
		call.Error = b.Mask(failure.Error())
	case overrun:
		call.Error = "used more tokens than the request allowed"
	}
	if err := b.Store.Write(func(tx *store.Tx) error { return tx.Settle(call, overrun) }); err != nil {
		b.Abort(err)
		return err
	}
	b.announceSettlement(call.Usage, failure)
	return nil
}
