package provider

import (
	"context"
	"net/http"
)

const chatPath = "chat/completions"

// chat is the adapter for the chat completions API.
type chat struct {
	server  *endpoint
	link    link
	learned lessons
	// responses takes the models that the server sends there. It is nil when
	// the owner has chosen the API.
	responses *responses
}

func newChat(server *endpoint, client *http.Client) *chat {
	c := &chat{server: server, link: openAILink(server, client, chatPath)}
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

	sent := c.encode(model, req, known)
	root, set := c.link.exchange(ctx, sent)
	if set == nil {
		return decodeChat(root, req.Tools, c.server.origin(chatPath, model))
	}
	if message, ok := salvage(set.said.generation, req); ok {
		return Reply{Message: message, Usage: Usage{Missing: true}}, nil
	}
	lesson := diagnoseChat(set.said, set.failure.Kind, sent, known)
	if c.responses != nil && !known.has(noResponses) && set.said.wantsResponses() {
		lesson = wantsResponses
	}
	set.failure.adapted = c.learned.add(model, known, lesson)
	return set.outcome()
}

// salvage recovers a reply from output that the server's own parser rejected.
func salvage(generation string, req Request) (Message, bool) {
	text, calls := callsInText(dropReasoning(generation, false), req.Tools)
	return Message{Role: Assistant, Text: text, Calls: calls}, len(calls) > 0 || req.Schema != nil && text != ""
}
