package channel

import (
	"context"
	"slices"
)

// Notify names the channel of the config's destinations. An Address there has a destination's name as its ID.
const Notify = "notify"

// A Directory is that channel.
type Directory interface {
	Channel
	// For returns the renderer of a destination's service, and Service that service's name.
	For(name string) Renderer
	Service(name string) string
	// Probe fails if a destination's server takes no connection. It posts nothing.
	Probe(ctx context.Context, name string) error
}

// Destination returns the address of a name.
func Destination(name string) Address { return Address{Channel: Notify, ID: name} }

// IsDestination says whether the address is one that only takes text, and from which nothing comes back.
func (a Address) IsDestination() bool { return a.Channel == Notify }

// Label names the address in a message for the owner.
func (a Address) Label() string {
	if a.IsDestination() {
		return "destination " + a.ID
	}
	return "chat " + a.ID
}

// Directory returns the channel of the destinations.
func (s Set) Directory() Directory {
	d, _ := s.All[Notify].(Directory)
	return d
}

// RendererFor returns nil for an address of an unknown channel.
func (s Set) RendererFor(to Address) Renderer {
	if to.IsDestination() {
		return s.Directory().For(to.ID)
	}
	return s.All[to.Channel]
}

// WaysToOwner lists where this machine can tell the owner of a fault, best first.
func (s Set) WaysToOwner() (ways []Address) {
	if !s.Reachable(s.Owner).IsZero() {
		ways = append(ways, s.Owner)
	}
	for _, name := range s.Destinations {
		if !slices.Contains(ways, Destination(name)) {
			ways = append(ways, Destination(name))
		}
	}
	return ways
}

// Greet sends a destination a test, past the outbox.
func (s Set) Greet(ctx context.Context, name string) error {
	_, err := s.Directory().Send(ctx, Destination(name), Message{Plain: "aiflow can send here, as the destination " + name + "."})
	return err
}
