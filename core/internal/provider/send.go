package provider

import (
	"context"
	"encoding/json"
	"slices"
)

// An outgoing is a Request as it goes to one API of one model.
type outgoing struct {
	Request
	// asked is the Request before plan changed it.
	asked Request
	model *modelState
	// api is the path that it goes to.
	api, origin string
	known       quirks

	// calls says that it has past calls, and banned that its tools may not be called.
	calls, banned bool
	// unbanned are retired tools that it sends with no ban, apart from the one that takes the answer.
	unbanned []ToolSpec
	// format is its response format, and unstated the schema if that alone holds it.
	format   string
	unstated json.RawMessage
}

// send makes exactly one request. The reply's Usage counts even when the
// request failed. Call ids are as the server gave them.
func (m *modelState) send(ctx context.Context, req Request) (Reply, *Error) {
	api := m.server.protocol
	known := m.quirks(api)
	switch {
	case req.Embed != nil:
		return m.embed(ctx, req)
	case req.Audio != nil:
		return m.transcribe(ctx, req)
	case api == ClaudeCLI:
		return m.runClaude(ctx, req)
	case !known.has(wantsResponses) || known.has(noResponses):
		return m.plan(api, known, req).send(ctx)
	}
	reply, failure := m.plan(responsesPath, m.quirks(responsesPath), req).send(ctx)
	// A gateway may pass on its upstream's advice, and lack that API itself.
	if failure != nil && (failure.Kind == NotFound || failure.Kind == Misconfigured) {
		failure.adapted = m.addQuirk(api, known, noResponses)
	}
	return reply, failure
}

// plan decides what every API decides alike: which tools to send, and where the answer's
// schema goes. It goes once, and into the prompt only if the model would not see it otherwise.
//
// Retired tools are sent where a ban holds or there is no way round one, since that keeps the
// cached prefix whole. A format would change the prefix, so such a request has none.
// Ollama has no ban, but its format holds the reply to the schema and is no part of the prompt.
func (m *modelState) plan(api string, known quirks, req Request) *outgoing {
	e, sent := m.server, &outgoing{asked: req, model: m, api: api, origin: m.origin(api), known: known}
	canBan := api != chatPath || e.obeysBan() || isClaude(m.id) || known.has(callsNeedTools)
	sent.calls = slices.ContainsFunc(req.Messages, func(past Message) bool { return len(past.Calls) > 0 })
	heldByFormat := m.localServer() == ollamaServer && !req.ban && slices.ContainsFunc(req.Retired, req.takesAnswer) &&
		formatFor(api, req.Schema, known) == formatSchema
	if heldByFormat {
		req.Tools, sent.format, sent.unbanned = req.Retired, formatSchema, req.forbidden()
	}
	retired := len(req.Tools) == 0 && len(req.Retired) > 0 && canBan && !known.has(noBan)
	// Anthropic's API refuses past calls unless some tool is defined.
	needsTools := known.has(callsNeedTools) || api == messagesPath && sent.calls
	if known.has(noTools) || needsTools && len(req.Tools) == 0 && !retired {
		req, retired, sent.calls = toolsAsText(req), false, false
	}
	if retired {
		req.Tools = req.Retired
		// A change of tool_choice costs Claude its cache of the messages, so it is first only told.
		if sent.banned = req.ban || api != messagesPath && !isClaude(m.id); !sent.banned {
			sent.unbanned = req.forbidden()
		}
	}
	if req.Effort = known.effortFor(req.Effort); len(req.Tools) > 0 && known.has(effortNone) {
		req.Effort = EffortNone
	}

	switch {
	case req.Schema == nil, heldByFormat:
	case !retired:
		if sent.format = formatFor(api, req.Schema, known); sent.format == formatSchema && e.showsFormat(m.id) && !known.has(ignoresFormat) {
			sent.unstated = req.Schema
		} else {
			req.System = withSchema(req.System, req.Schema)
		}
	// Some servers hide banned tools from the model.
	case !slices.ContainsFunc(req.Retired, req.takesAnswer), sent.banned && api != messagesPath && !e.hostsOpenAI():
		req.Messages = slices.Clone(req.Messages)
		last := &req.Messages[len(req.Messages)-1]
		last.Text = withSchema(last.Text, req.Schema)
	}
	sent.Request = req
	return sent
}

func (o *outgoing) send(ctx context.Context) (reply Reply, failure *Error) {
	post, read := o.postChat, readChat
	switch o.api {
	case responsesPath:
		post, read = o.postResponses, readResponse
	case messagesPath:
		post, read = o.postMessages, readMessage
	}
	x := newExchange(ctx, o.model.server, o.silence)
	defer x.end()
	x.local = o.model.localServer() != ""
	if failure = x.open(post(x)); failure == nil {
		reply, failure = read(x, o.asked.Tools, o.origin)
	}
	if failure != nil && o.api == chatPath {
		if message, ok := parseRejected(failure.said.generation, o.asked); ok {
			reply, failure = Reply{Message: message}, nil
		}
	}
	return o.learn(x, reply, failure)
}
