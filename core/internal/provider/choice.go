package provider

import (
	"fmt"
	"slices"
)

// WithNamed returns a router for other Options.Named. The two share their servers and connections.
func (r *Router) WithNamed(named []string) *Router {
	if slices.Equal(named, r.named) {
		return r
	}
	return &Router{
		servers: r.servers, named: named, prices: r.prices, timeout: r.timeout, client: r.client, sleep: r.sleep,
		cooldowns: cooldowns{byModel: map[string]cooldown{}, now: r.cooldowns.now},
	}
}

// Names says whether the settings name the model, or it is their default.
func (r *Router) Names(model string) bool {
	return slices.Contains(r.named, model) || model == r.DefaultModel()
}

// CheckRemote says why someone off the host may not choose a model: its name leads to a server
// that the owner does not use, or takes a price that the owner gave another model. It does no I/O.
func (r *Router) CheckRemote(model string) error {
	server, id := r.route(model)
	if server == nil {
		return ErrNoModel
	} else if r.Names(model) {
		return nil
	}
	key := r.priceKey(model, id)
	var serverUsed, pricedHere, pricedElsewhere bool
	for _, named := range r.named {
		at, namedID := r.route(named)
		samePrice := r.priceKey(named, namedID) == key
		serverUsed = serverUsed || at == server
		pricedHere, pricedElsewhere = pricedHere || samePrice && at == server, pricedElsewhere || samePrice && at != server
	}
	switch {
	case server.ByPrefixOnly && !serverUsed:
		return fmt.Errorf("%s would go to %s, which the config does not use, and only the server's shell or config can add a provider", model, server.Name)
	case key != "" && !pricedHere && (key != model || pricedElsewhere):
		return fmt.Errorf("%s would be counted at the config's price for %s, which may be another model: give it a price of its own in the config, or set it in the server's shell", model, key)
	}
	return nil
}

// priceKey is the key of the owner's prices that applies to a model, if any.
func (r *Router) priceKey(model, id string) string {
	if len(r.prices) > 0 {
		for _, key := range []string{model, id, undated(model), undated(id)} {
			if _, ok := r.prices[key]; ok {
				return key
			}
		}
	}
	return ""
}
