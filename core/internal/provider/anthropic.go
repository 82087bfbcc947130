package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const (
	messagesPath    = "v1/messages"
	messagesVersion = "2026-10-21"
	// messagesOverhead is for the text that Anthropic adds to explain tools and formats.
	messagesOverhead = 700
)

// messages is the adapter for Anthropic's Messages API.
type messages struct {
	server  *endpoint
	link    link
	learned lessons
}

// A messagesRequest has no sampling or thinking settings, prefill or forced
// tool: the newer models refuse each of them.
type messagesRequest struct {
	Model        string         `json:"model"`
	MaxTokens    int            `json:"max_tokens"`
	Tools        []messagesTool `json:"tools,omitempty"`
	ToolChoice   tagged         `json:"tool_choice,omitzero"`
	System       []block        `json:"system,omitempty"`
	Messages     []turn         `json:"messages"`
	OutputConfig struct {
		Format struct {
			Type   string          `json:"type"`
			Schema json.RawMessage `json:"schema"`
		} `json:"format"`
	} `json:"output_config,omitzero"`
}

type tagged struct {
	Type string `json:"type"`
}

type messagesTool struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	InputSchema json.RawMessage `json:"input_schema"`
	Cache       tagged          `json:"cache_control,omitzero"`
}

type turn struct {
	Role Role `json:"role"`
	// Content holds blocks as *block, and echoed ones as they came.
	Content []any `json:"content"`
}

type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Content   []block         `json:"content,omitempty"`
	Cache     tagged          `json:"cache_control,omitzero"`
}

func (a *messages) send(ctx context.Context, model string, req Request) (Reply, *Error) {
	known := a.learned.about(model)
	sent := a.encode(model, req, known)
	root, set := a.link.exchange(ctx, sent)
	if set == nil {
		return decodeMessage(root, req.Tools, a.server.origin(messagesPath, model))
	}
	var lesson quirks
	switch said := set.said; {
	case !set.failure.Kind.teaches(), said.refusesEcho():
	case said.says("cache_control"):
		lesson = noCacheMarks
	case sent.ToolChoice.Type != "" && said.says("tool_choice", "tool choice"):
		lesson = noBan
	case len(sent.Tools) > 0 && said.refusesTools():
		lesson = noTools
	case sent.OutputConfig.Format.Type != "" && said.refusesFormat():
		lesson = noJSONSchema
	}
	set.failure.adapted = a.learned.add(model, known, lesson)
	return set.outcome()
}

func (a *messages) encode(model string, req Request, known quirks) *messagesRequest {
	tools, banned := offer(req, !known.has(noBan))
	// The API refuses past calls unless some tool is defined.
	if known.has(noTools) || len(tools) == 0 && slices.ContainsFunc(req.Messages, func(m Message) bool { return len(m.Calls) > 0 }) {
		req, tools, banned = toolsAsText(req), nil, false
	}
	out := &messagesRequest{Model: model, MaxTokens: req.MaxOutput}
	for _, t := range tools {
		out.Tools = append(out.Tools, messagesTool{Name: t.Name, Description: t.Description, InputSchema: t.Schema})
	}
	if banned {
		out.ToolChoice.Type = "none"
	} else if format := responseFormat(req.Schema, known); format != nil && format.JSONSchema != nil && format.JSONSchema.Strict {
		// There is no lenient mode: any other schema would be refused.
		out.OutputConfig.Format.Type, out.OutputConfig.Format.Schema = formatSchema, req.Schema
	}
	if system := withSchema(req.System, req.Schema); system != "" {
		out.System = []block{textBlock(system)}
	}
	origin := a.server.origin(messagesPath, model)
	for _, m := range req.Messages {
		// All the results of one reply's calls belong in one turn.
		if last := len(out.Messages) - 1; last < 0 || out.Messages[last].Role != speaker(m) {
			out.Messages = append(out.Messages, turn{Role: speaker(m)})
		}
		current := &out.Messages[len(out.Messages)-1]
		current.Content = append(current.Content, blocks(m, origin)...)
	}
	if !known.has(noCacheMarks) {
		out.markForCache()
	}
	return out
}

// markForCache spends the four marks that a request may have. The one where the
// last request ended finds its entry even when more blocks have come since than
// the 20 that the server looks back.
func (r *messagesRequest) markForCache() {
	mark := tagged{"ephemeral"}
	if len(r.Tools) > 0 {
		r.Tools[len(r.Tools)-1].Cache = mark
	}
	if len(r.System) > 0 {
		r.System[0].Cache = mark
	}
	// A lone question without tools has no next turn to earn the surcharge back.
	if len(r.Tools) == 0 && len(r.Messages) == 1 {
		return
	}
	for _, t := range r.Messages[max(0, len(r.Messages)-3):] {
		if last, ours := t.Content[len(t.Content)-1].(*block); ours && t.Role == User {
			last.Cache = mark
		}
	}
}

func textBlock(text string) block {
	if strings.TrimSpace(text) == "" {
		text = blank
	}
	return block{Type: "text", Text: text}
}

func blocks(m Message, origin string) []any {
	text := textBlock(m.Text)
	if m.Role == Tool {
		return []any{&block{Type: "tool_result", ToolUseID: portableID(m.CallID), Content: []block{text}}}
	}
	var content []any
	for _, part := range replay(m, origin, "tool_use", "id") {
		content = append(content, part)
	}
	if content != nil {
		return content
	}
	if m.Text != "" || len(m.Calls) == 0 {
		content = append(content, &text)
	}
	for _, call := range m.Calls {
		content = append(content, &block{
			Type: "tool_use", ID: portableID(call.ID), Name: call.Name, Input: json.RawMessage(echoArguments(call.Arguments)),
		})
	}
	return content
}

func decodeMessage(root gjson.Result, tools []ToolSpec, origin string) (Reply, *Error) {
	content, stop := root.Get("content"), root.Get("stop_reason").Str
	reply := Reply{
		Usage:     decodeMessagesUsage(root.Get("usage")),
		Truncated: stop == "max_tokens" || stop == "model_context_window_exceeded" || stop == "pause_turn",
	}
	switch {
	case stop == "refusal":
		return reply, &Error{Kind: Declined, Cause: cmp.Or(root.Get("stop_details.explanation").Str, filtered)}
	case !content.IsArray():
		return reply, noMessage(root)
	}
	m, kept := Message{Role: Assistant, Text: decodeContent(content)}, echo{Origin: origin}
	thought, endsInThought := false, false
	for _, part := range content.Array() {
		kind := part.Get("type").Str
		if kind == "text" && strings.TrimSpace(part.Get("text").Str) == "" {
			continue // the server writes such blocks, and refuses them back
		}
		if kind == "tool_use" {
			m.Calls = append(m.Calls, decodeCall(part.Get("id"), part.Get("name"), part.Get("input")))
		}
		endsInThought = kind == "thinking" || kind == "redacted_thinking"
		thought = thought || endsInThought
		kept.Parts = append(kept.Parts, json.RawMessage(part.Raw))
	}
	if thought && !endsInThought {
		m.Opaque = kept.seal()
	}
	reply.Message = tidy(m, "", tools, reply.Truncated)
	return reply, nil
}

// decodeMessagesUsage adds up a prompt that is reported in three parts.
func decodeMessagesUsage(usage gjson.Result) Usage {
	used := Usage{
		Output:       count(usage, "output_tokens"),
		Cached:       count(usage, "cache_read_input_tokens"),
		CacheWritten: count(usage, "cache_creation_input_tokens"),
	}
	used.Input = count(usage, "input_tokens") + used.Cached + used.CacheWritten
	if used.Input == 0 || !usage.Get("output_tokens").Exists() {
		return Usage{Missing: true}
	}
	return used
}
