package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"
)

const responsesPath = "responses"

// responses is the adapter for OpenAI's Responses API. The server stores
// nothing: each request has the whole history, with its reasoning encrypted.
type responses struct {
	server  *endpoint
	link    link
	learned lessons
}

func newResponses(server *endpoint, client *http.Client) *responses {
	return &responses{server: server, link: openAILink(server, client, responsesPath)}
}

type responsesRequest struct {
	Model string `json:"model"`
	// Input holds this file's item types, and echoed items as they came.
	Input           []any           `json:"input"`
	Tools           []responsesTool `json:"tools,omitempty"`
	ToolChoice      string          `json:"tool_choice,omitempty"`
	Text            responsesText   `json:"text,omitzero"`
	MaxOutputTokens int             `json:"max_output_tokens,omitempty"`
	Store           bool            `json:"store"`
	Include         []string        `json:"include,omitempty"`
	PromptCacheKey  string          `json:"prompt_cache_key,omitempty"`
}

type responsesTool struct {
	Type string `json:"type"`
	chatFunction
	// Strict is on unless it is sent, and would make every argument required.
	Strict bool `json:"strict"`
}

type responsesText struct {
	Format struct {
		Type string `json:"type"`
		*chatSchema
	} `json:"format"`
}

type messageItem struct {
	Type    string `json:"type"`
	Role    Role   `json:"role"`
	Content string `json:"content"`
}

type callItem struct {
	Type      string `json:"type"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type resultItem struct {
	Type   string `json:"type"`
	CallID string `json:"call_id"`
	Output string `json:"output"`
}

func (r *responses) send(ctx context.Context, model string, req Request) (Reply, *Error) {
	known := r.learned.about(model)
	sent := r.encode(model, req, known)
	root, set := r.link.exchange(ctx, sent)
	if set == nil {
		return decodeResponse(root, req.Tools, r.server.origin(responsesPath, model))
	}
	var lesson quirks
	switch said := set.said; {
	case !set.failure.Kind.teaches(), said.refusesEcho():
	case said.says("encrypted content", "encrypted_content"), said.unsupported() && said.says("include"):
		lesson = noEcho
	case sent.ToolChoice != "" && said.says("tool_choice", "tool choice"):
		lesson = noBan
	case len(sent.Tools) > 0 && said.refusesTools():
		lesson = noTools
	case sent.Text.Format.Type != "" && said.refusesFormat():
		lesson = lesserFormat(sent.Text.Format.Type)
	}
	set.failure.adapted = r.learned.add(model, known, lesson)
	return set.outcome()
}

func (r *responses) encode(model string, req Request, known quirks) *responsesRequest {
	if known.has(noTools) {
		req = toolsAsText(req)
	}
	out := &responsesRequest{Model: model, MaxOutputTokens: req.MaxOutput}
	tools, banned := offer(req, !known.has(noBan))
	for _, t := range tools {
		out.Tools = append(out.Tools, responsesTool{Type: "function", chatFunction: chatFunction{t.Name, t.Description, t.Schema}})
	}
	if banned {
		out.ToolChoice = "none"
	} else if format := responseFormat(req.Schema, known); format != nil {
		out.Text.Format.Type, out.Text.Format.chatSchema = format.Type, format.JSONSchema
	}
	if r.server.is(openAIName) {
		out.PromptCacheKey = fingerprint(req.System) // sends one agent's calls to one cache
	}
	if known.has(noEcho) {
		req.Messages = withoutEchoes(req.Messages)
	} else {
		out.Include = []string{"reasoning.encrypted_content"}
	}

	// Not in instructions, where json_object does not look for the word "JSON".
	if system := withSchema(req.System, req.Schema); system != "" {
		out.Input = append(out.Input, messageItem{"message", "system", system})
	}
	origin := r.server.origin(responsesPath, model)
	for _, m := range req.Messages {
		out.Input = append(out.Input, responsesItems(m, origin)...)
	}
	return out
}

func responsesItems(m Message, origin string) []any {
	if m.Role == Tool {
		return []any{resultItem{"function_call_output", portableID(m.CallID), cmp.Or(m.Text, blank)}}
	}
	var items []any
	for _, item := range replay(m, origin, "function_call", "call_id") {
		items = append(items, item)
	}
	if items != nil {
		return items
	}
	if m.Text != "" || len(m.Calls) == 0 {
		items = append(items, messageItem{"message", m.Role, cmp.Or(m.Text, blank)})
	}
	for _, call := range m.Calls {
		items = append(items, callItem{"function_call", portableID(call.ID), call.Name, echoArguments(call.Arguments)})
	}
	return items
}

func decodeResponse(root gjson.Result, tools []ToolSpec, origin string) (Reply, *Error) {
	output, stopped := root.Get("output"), root.Get("incomplete_details.reason").Str
	reply := Reply{Usage: decodeUsage(root.Get("usage"), "input_tokens", "output_tokens"), Truncated: stopped == "max_output_tokens"}
	if !output.IsArray() || root.Get("status").Str == "failed" {
		return reply, noMessage(root)
	}
	var (
		m                 = Message{Role: Assistant}
		kept              = echo{Origin: origin}
		aside, refusal    string
		items             = output.Array()
		worthEcho, usable = false, !reply.Truncated
	)
	for _, item := range items {
		kept.Parts = append(kept.Parts, json.RawMessage(item.Raw))
		switch item.Get("type").Str {
		case "reasoning":
			worthEcho = true
		case "function_call":
			m.Calls = append(m.Calls, decodeCall(item.Get("call_id"), item.Get("name"), item.Get("arguments")))
			usable = usable && echoArguments(item.Get("arguments").Str) == item.Get("arguments").Str
		case "message":
			text := decodeContent(item.Get("content"))
			refusal += item.Get(`content.#(type=="refusal").refusal`).Str
			worthEcho = worthEcho || item.Get("phase").Str != ""
			if item.Get("phase").Str == "commentary" {
				aside += text
			} else {
				m.Text += text
			}
		}
	}
	m.Text = cmp.Or(m.Text, aside)
	if stopped == "content_filter" || refusal != "" && m.Text == "" {
		return reply, &Error{Kind: Declined, Cause: cmp.Or(refusal, filtered)}
	}
	if worthEcho && usable && replayable(items) {
		m.Opaque = kept.seal()
	}
	reply.Message = tidy(m, "", tools, reply.Truncated)
	return reply, nil
}

// replayable says whether a server that stored nothing takes these items back:
// reasoning must hold its content, and be followed by what it led to.
func replayable(items []gjson.Result) bool {
	reasoning := func(item gjson.Result) bool { return item.Get("type").Str == "reasoning" }
	return !reasoning(items[len(items)-1]) && !slices.ContainsFunc(items, func(item gjson.Result) bool {
		return reasoning(item) && item.Get("encrypted_content").Str == ""
	})
}
