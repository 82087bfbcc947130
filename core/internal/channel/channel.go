// Package channel is what aiflow needs of a messaging service. Each service is a folder
// below this one, and package connect lists them. The rest of aiflow knows only these types.
//
// A message is rendered when it is queued, and sent later, perhaps by another machine. So
// every channel is a Renderer, set up or not. One that is set up here is a Channel, and one
// that can also receive is a Bot.
package channel

import (
	"context"
	"slices"
	"strconv"

	"aiflow/core/delivery"
	"aiflow/core/internal/render"
)

// An Address is where a message goes. Its ids mean something only to its channel.
// The zero Address is nowhere.
type Address struct {
	Channel string
	// ID names a chat, and Thread, if set, a topic within it.
	ID, Thread string
	// ReplyTo, if set, is the message to answer. It may have been deleted.
	ReplyTo string
}

// IsZero says whether the address names no chat.
func (a Address) IsZero() bool { return a.ID == "" }

// Chat returns the address of the whole chat.
func (a Address) Chat() Address { return Address{Channel: a.Channel, ID: a.ID} }

// A Message is one thing to send. The outbox stores it as JSON.
type Message struct {
	// Markup is the text in the channel's own format. With a File, the text is its caption.
	Markup string `json:"html,omitempty"`
	// Format names the service that Markup is for, in a channel that has several.
	Format string `json:"format,omitempty"`
	// Title is one line, for a service whose messages have a subject.
	Title string `json:"title,omitempty"`
	// Plain is sent if Markup is empty or refused. It may be of any length.
	Plain string         `json:"plain,omitempty"`
	Keys  [][]Key        `json:"keys,omitempty"`
	File  *delivery.File `json:"file,omitempty"`
	// Silent messages arrive without a sound.
	Silent bool `json:"silent,omitempty"`
}

// A Key is a button under a message. Data, 1 to 64 bytes, comes back in a Press.
type Key struct {
	Label string `json:"label"`
	Data  string `json:"data"`
}

// A Renderer fits reports to a service.
type Renderer interface {
	// Render returns at least one message. It calls data once for each button that it
	// shows, and shows none if data is nil.
	Render(r delivery.Report, f render.Footer, data func(delivery.Button) string) []Message
}

// A Channel sends. It is safe for concurrent use, and makes no timed retries. Each of
// its failures is an *Error or that of the caller's context, and holds no secret.
type Channel interface {
	Renderer
	// Send succeeds only if the service has taken the message.
	Send(ctx context.Context, to Address, m Message) (messageID string, err error)
	// CloseIdle closes the connections that no request is using.
	CloseIdle()
}

// A Set is the channels of one config.
type Set struct {
	// All has every channel that aiflow knows, by name.
	All map[string]Renderer
	// Main names the channel through which the owner gives commands.
	Main string
	// Owner is the owner's chat there or, with none, the first destination.
	Owner Address
	// Destinations are the names that this machine has a good address for, in the config's order.
	Destinations []string
	// Allowed are the ids of the users who may give commands.
	Allowed []string
}

// Named returns a channel, or nil if it is not set up on this machine.
func (s Set) Named(name string) Channel {
	c, _ := s.All[name].(Channel)
	return c
}

// Bot returns the main channel, or nil if it is not set up on this machine.
func (s Set) Bot() Bot {
	bot, _ := s.All[s.Main].(Bot)
	return bot
}

// Chat returns the address of a chat that a config or a flow names by its number. 0 is none.
func (s Set) Chat(number int64) Address {
	if number == 0 {
		return Address{}
	}
	return Address{Channel: s.Main, ID: strconv.FormatInt(number, 10)}
}

// Reachable returns the address if this machine can send there, and else the zero one.
func (s Set) Reachable(to Address) Address {
	if s.Named(to.Channel) == nil || to.IsDestination() && !slices.Contains(s.Destinations, to.ID) {
		return Address{}
	}
	return to
}

// CloseIdle closes each channel's idle connections.
func (s Set) CloseIdle() {
	for name := range s.All {
		if c := s.Named(name); c != nil {
			c.CloseIdle()
		}
	}
}
