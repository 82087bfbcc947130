package provider

import (
	"context"
	"net/http"

	"github.com/openai/openai-go/v3"
	"github.com/tidwall/gjson"
)

const chatPath = "chat/completions"

// chat is the adapter for the chat completions API.
type chat struct {
	server  *endpoint
	client  *http.Client
	learned lessons
	// responses takes the models that the server sends there. It is nil when
	// the owner has chosen the API.
	responses *responses
}

func newChat(server *endpoint, client *http.Client) *chat {
	c := &chat{server: server, client: client}
	if server.API == "" {
		c.responses = newResponses(server, client)
	}
	return c
}

func (c *chat) send(ctx context.Context, model string, req Request) (Reply, *Error) {
	known := c.learned.about(model)
	if known.has(wantsResponses) && !known.has(noResponses) {
		reply, failure := c.responses.send(ctx, model, req)
		// A gateway may pass on its upstream's advice, and lack that API itself.
		if failure != nil && (failure.Kind == NotFound || failure.Kind == Misconfigured) {
			failure.adapted = c.learned.add(model, known, noResponses)
		}
		return reply, failure
	}

	body, sent, err := c.encode(model, req, known)
	x := newExchange(ctx, c.client, req)
	defer x.end()
	if service := openai.NewChatCompletionService(); err == nil {
		_, err = service.New(x.ctx, openai.ChatCompletionNewParams{}, x.options(c.server, withBody(body))...)
	}
	var reply Reply
	failure := x.open(err)
	if failure == nil {
		reply, failure = readChat(x, req.Tools, c.server.origin(chatPath, model))
	}
	if failure != nil {
		if message, ok := salvage(failure.said.generation, req); ok {
			reply, failure = Reply{Message: message}, nil
		} else if c.responses != nil && !known.has(noResponses) && failure.said.wantsResponses() {
			failure.adapted = c.learned.add(model, known, wantsResponses)
		} else {
			sent.unmarkedEnd = x.ended && failure.Kind == Unavailable
		}
	}
	return c.learned.review(model, known, sent, x, reply, failure)
}

func readChat(x *exchange, tools []ToolSpec, origin string) (Reply, *Error) {
	got := chatReply{progress: x.progress}
	if x.events == nil {
		var whole openai.ChatCompletion
		if whole.UnmarshalJSON(x.whole) != nil || !got.addWhole(whole) {
			return Reply{Usage: got.usage}, noMessage(string(x.whole))
		}
		return got.reply(tools, origin)
	}
	var chunk openai.ChatCompletionChunk
	for x.next() && chunk.UnmarshalJSON(x.events.Event().Data) == nil {
		got.addChunk(&chunk)
		chunk = openai.ChatCompletionChunk{}
	}
	got.addUsage(gjson.GetBytes(x.reported, "usage").Raw)
	if got.finish == "length" {
		x.reported = nil // some of OpenRouter's hosts go on to report the cap as an error
	}
	if failure := x.streamFailure(got.finish != "" || x.ended && got.usage.Input > 0); failure != nil {
		return Reply{Usage: got.usage.unconfirmed()}, failure
	}
	return got.reply(tools, origin)
}

// salvage recovers a reply from output that the server's own parser rejected.
func salvage(generation string, req Request) (Message, bool) {
	text, calls := callsInText(dropReasoning(generation, false), req.Tools)
	return Message{Role: Assistant, Text: text, Calls: calls}, len(calls) > 0 || req.Schema != nil && text != ""
}
