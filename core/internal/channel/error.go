package channel

import "time"

// A Fault is a kind of failure, as far as that decides what to do next.
type Fault int

// The faults. From BadMessage on, sending the same again will not help.
const (
	// Temporary includes a request with no answer, whose message may have arrived.
	Temporary Fault = iota
	// Conflict says that another program receives the bot's events.
	Conflict
	// BadMessage says that the chat refuses this message, and may take others.
	BadMessage
	// Forbidden says that the chat takes nothing from the bot.
	Forbidden
	// UnknownChat says that the chat's id is wrong, or that the bot has never met it.
	UnknownChat
)

// An Error is a request that a service refused or did not answer.
type Error struct {
	Fault Fault
	// Text names the cause and the next step.
	Text string
	// RetryAfter is how long the service asks to wait.
	RetryAfter time.Duration
	// MovedTo, if set, is the chat's new id, under which it may take the message.
	MovedTo string
}

func (e *Error) Error() string { return e.Text }

// Permanent says whether this chat will never accept this message.
func (e *Error) Permanent() bool { return e.Fault >= BadMessage }
