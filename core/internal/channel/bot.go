package channel

import "context"

// A Bot is a channel that also receives, and can change what it has sent. An edit that
// changes nothing succeeds.
type Bot interface {
	Channel
	// Edit replaces a message's text and keys.
	Edit(ctx context.Context, in Address, messageID string, m Message) error
	// EditKeys replaces only its keys.
	EditKeys(ctx context.Context, in Address, messageID string, keys [][]Key) error

	// Receive waits up to a minute for events, and hands them to the inbox in order. An event
	// comes again, also after a crash, until Handle has succeeded. It returns Handle's error
	// as it is. Only one goroutine may receive.
	Receive(ctx context.Context, inbox Inbox) error
	// Acknowledge answers a Press, with a passing notice unless that is empty.
	Acknowledge(ctx context.Context, pressID, notice string) error
	// SetMenu replaces the commands that the service offers to users.
	SetMenu(ctx context.Context, menu []Command) error

	// Name returns the name by which users address the bot.
	Name(ctx context.Context) (string, error)
	// CheckReceiving fails if the bot's events go elsewhere.
	CheckReceiving(ctx context.Context) error
	// CheckChat fails if the bot does not know the chat. It posts nothing.
	CheckChat(ctx context.Context, chat Address) error
	// AwaitCode returns the first message of a person that holds the lower-case code, and
	// drops all before it.
	AwaitCode(ctx context.Context, code string) (Event, error)
}

// A Command is an entry of a bot's menu.
type Command struct{ Name, Description string }

// An Inbox takes a bot's events.
type Inbox interface {
	// Admits is asked first. An event that it refuses causes no call and no reply.
	Admits(e Event) bool
	// IsCommand tells a new command from the rest of a long text that starts with a slash.
	IsCommand(e Event) bool
	// Handle fails only if the event could not be stored.
	Handle(ctx context.Context, e Event) error
}

// An Event is a new message, a pressed key, or a chat's move.
type Event struct {
	// Account is the bot's id, and BotName what a command calls it.
	Account, BotName string
	// IDs are unique within the account. A text that came in several parts has several.
	IDs  []string
	From User
	// Chat is where to answer: in the same topic, and in a group as a reply.
	Chat    Address
	Private bool
	// Text is all of the message's text or caption, with the addresses behind its links.
	Text string
	// Words are the part of it that the sender wrote, and Quoted is what they quote or forward.
	Words, Quoted string
	// Forwarded says that someone else made the text and the attachment.
	Forwarded bool
	// Spoken says that the attachment is the sender's own voice note.
	Spoken bool
	// RepliedTo, if set, is the message that this one answers, and Replied is what that holds.
	RepliedTo  string
	Replied    Replied
	Press      *Press
	Attachment *Attachment
	// MovedTo, if set, is the id that Chat has from now on.
	MovedTo string
	// Fault, if set, is the reply: the text may not be whole, so it must not be acted on.
	Fault string
}

// Replied is a message that an event answers.
type Replied struct {
	// From is the id of the user or the bot that sent it.
	From, Text string
	Attachment *Attachment
}

// A User caused an event. ID is empty if no one person answers for it, as with an anonymous admin.
type User struct{ ID, Name string }

// A Press is a tap on a Key.
type Press struct{ ID, Data string }

// An Attachment is a file that came with a message.
type Attachment struct {
	Name     string
	Download func(context.Context) ([]byte, error)
}
