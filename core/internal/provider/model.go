package provider

import (
	"context"
	"encoding/json"
	"time"
)

// A Role says who wrote a message.
type Role string

// The roles of a conversation. The system prompt is a field of Request.
const (
	User      Role = "user"
	Assistant Role = "assistant"
	Tool      Role = "tool"

	system Role = "system"
)

// A Message is one entry of a conversation.
type Message struct {
	Role Role `json:"role"`
	// Text holds no reasoning: adapters take it out.
	Text string `json:"text,omitempty"`
	// Images go with a user's message, before its text.
	Images []Image `json:"images,omitempty"`
	// Calls are the tools that an assistant message asks for.
	Calls []ToolCall `json:"calls,omitempty"`
	// CallID names the call that a tool message answers.
	CallID string `json:"call_id,omitempty"`
	// Opaque holds what the server wants back with this message, such as
	// signed reasoning. Only the adapter that wrote it reads it.
	Opaque json.RawMessage `json:"opaque,omitempty"`
	// Reading is the Router's own note on a reply, for the requests that follow.
	Reading *Reading `json:"reading,omitempty"`
}

// A ToolCall is a model's request to run a tool.
type ToolCall struct {
	// ID is never empty, and no other call of the conversation has it.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments is what the model wrote, which may not be valid JSON.
	Arguments string `json:"arguments"`
}

// A ToolSpec offers a tool to a model.
type ToolSpec struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"schema"`
}

// A Request asks for the next assistant message. Its JSON form identifies the
// call in the journal, so it leaves out whatever depends on timing.
type Request struct {
	System   string     `json:"system"`
	Messages []Message  `json:"messages"`
	Tools    []ToolSpec `json:"tools,omitempty"`
	// Retired are tools that the conversation had and may no longer call. A
	// server that must know them to read the history, or to hit its cache, gets
	// them, with a ban where that costs no cache.
	Retired []ToolSpec `json:"retired,omitempty"`
	// Schema asks for a reply that is JSON of this shape. It is never set
	// together with Tools.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Embed asks for these texts' vectors, in place of a message.
	Embed []string `json:"-"`
	// Audio asks for this recording's words, and Messages are then not sent.
	Audio *Audio `json:"-"`
	// MaxOutput is the room for the reply, in tokens. The Router adds to it for a
	// model that reasons, and an adapter gets the cap to send.
	MaxOutput int    `json:"-"`
	Effort    Effort `json:"-"`
	// Encodings are the conversation's own, or nil.
	Encodings *Encodings `json:"-"`

	// silence is how long the server may send nothing.
	silence time.Duration
	// ban says that the model has ignored being told that its tools are retired.
	ban bool
	// byMinute says that the model is sold by the length of Audio.
	byMinute bool
}

// converses says that the request is for a message, and not for vectors or a transcript.
func (r Request) converses() bool { return r.Embed == nil && r.Audio == nil }

// A Reply is a model's answer to a Request.
type Reply struct {
	Message Message `json:"message"`
	// Model is the one that answered, which after a fallback is not the one
	// first asked.
	Model string `json:"model"`
	Usage Usage  `json:"usage"`
	// Vectors answer Request.Embed, in order. Each has length 1.
	Vectors [][]float32 `json:"-"`
	// Truncated says that the output cap cut the reply short.
	Truncated bool `json:"truncated,omitempty"`
	// Looped says that the reply was ended for repeating itself. Message has the repeated part once.
	Looped bool `json:"looped,omitempty"`
	// Skipped has a sentence for each model that was passed over for Model.
	Skipped []string `json:"skipped,omitempty"`

	// written is an adapter's guess at the output in tokens, when Usage is Missing.
	written int
}

// Usage is what a server reports of one request.
type Usage struct {
	// Input counts the whole prompt, cached tokens included.
	Input int `json:"input"`
	// Output counts the reply, reasoning included.
	Output int `json:"output"`
	// Reasoning is the part of Output that the server says was reasoning.
	Reasoning int `json:"reasoning,omitempty"`
	// Cached and CacheWritten are the parts of Input read from the cache and put into it.
	Cached       int `json:"cached,omitempty"`
	CacheWritten int `json:"cache_written,omitempty"`
	// Charged is the price in dollars, where the server itself names it.
	Charged *float64 `json:"charged,omitempty"`
	// Missing says that the request may have been billed, but the server did
	// not say for how much: it gave no usage, timed out or broke off. A Ticket
	// then gets estimated counts.
	Missing bool `json:"missing,omitempty"`
}

// An Attempt is one request that is about to be sent.
type Attempt struct {
	Model     string
	Price     Price
	MaxOutput int
	// UsualOutput is what the model is known to need. The request should rather wait than get less.
	UsualOutput int
	// MinOutput is set when a lower cap has been tried, and was too little.
	MinOutput int
	// ExtraOutput is for reasoning that the server does not hold to the cap.
	ExtraOutput int
	// ExtraInput is the most tokens that the prompt has beyond the caller's
	// bound: the server's own text, and history that the last count left out.
	ExtraInput int
}

// A Meter admits requests and is told what they used.
type Meter interface {
	// Reserve may wait. When it returns an error, nothing is sent.
	Reserve(context.Context, Attempt) (Ticket, error)
}

// A Ticket admits one request.
type Ticket interface {
	// MaxOutput is the cap to send, which may be lower than the one asked for.
	MaxOutput() int
	// Settle is called exactly once, even when the context has ended, with the
	// request's failure if it had one. A refused request has a zero Usage.
	Settle(ctx context.Context, used Usage, failure error) error
}
