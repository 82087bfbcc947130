package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/respjson"
	"github.com/tidwall/gjson"
)

// A chatEcho is the Opaque part of a message with calls. It goes back only to
// the model and server that wrote it.
type chatEcho struct {
	Origin           string          `json:"origin"`
	ReasoningContent string          `json:"reasoning_content,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	// ThinkingBlocks are Claude's, as LiteLLM passes them on.
	ThinkingBlocks json.RawMessage `json:"thinking_blocks,omitempty"`
	// Extras holds each call's extra_content by position, since ids may change.
	Extras map[int]json.RawMessage `json:"extras,omitempty"`
}

// A chatReply gathers a reply from its chunks, or from one whole message. openai-go's
// accumulator would drop what compatible servers add, and merge calls that share an index.
type chatReply struct {
	*progress
	text, refusal strings.Builder
	// Servers name the reasoning in two ways, and only the first goes back.
	reasoningContent, reasoning strings.Builder
	details, blocks             partList
	calls                       []*chatCall
	byIndex                     map[int64]*chatCall
	finish                      string
	usage                       Usage
	// checked is how much had been written at the last look for a loop.
	checked int
	looped  bool
}

type chatCall struct {
	id, name  string
	arguments strings.Builder
	extra     json.RawMessage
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
		if got.addChunk(&chunk); got.endLoop() {
			got.usage = got.usage.unconfirmed()
			return got.reply(tools, origin)
		}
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

// parseRejected recovers a reply from output that the server's own parser rejected.
func parseRejected(generation string, req Request) (Message, bool) {
	_, answer := splitReasoning(generation, false)
	text, calls := callsInText(answer, req.Tools)
	return Message{Role: Assistant, Text: text, Calls: calls}, len(calls) > 0 || req.Schema != nil && text != ""
}

// addWhole says whether the reply holds a message.
func (r *chatReply) addWhole(whole openai.ChatCompletion) bool {
	r.addUsage(whole.JSON.Usage.Raw())
	if len(whole.Choices) == 0 {
		return false
	}
	choice := whole.Choices[0]
	m := choice.Message
	r.finish = choice.FinishReason
	r.addText(m.JSON.Content, m.Refusal, m.JSON.ExtraFields)
	for _, call := range m.ToolCalls {
		r.calls = append(r.calls, &chatCall{id: call.ID, name: call.Function.Name})
		r.addToCall(r.calls[len(r.calls)-1], call.Function.Arguments, gjson.Get(call.RawJSON(), "extra_content"))
	}
	return choice.JSON.Message.Valid() || r.finish != ""
}

func (r *chatReply) addChunk(chunk *openai.ChatCompletionChunk) {
	r.addUsage(extra(chunk.JSON.ExtraFields, "x_groq").Get("usage").Raw)
	r.addUsage(chunk.JSON.Usage.Raw())
	if len(chunk.Choices) == 0 {
		return
	}
	choice := &chunk.Choices[0]
	r.finish = cmp.Or(choice.FinishReason, r.finish)
	r.addText(choice.Delta.JSON.Content, choice.Delta.Refusal, choice.Delta.JSON.ExtraFields)
	for _, piece := range choice.Delta.ToolCalls {
		call := r.callFor(piece)
		call.id, call.name = cmp.Or(call.id, piece.ID), cmp.Or(call.name, piece.Function.Name)
		r.addToCall(call, piece.Function.Arguments, extra(piece.JSON.ExtraFields, "extra_content"))
	}
}

// callFor finds the call that a piece continues. Gemini and others give every call the same
// index, so there a name starts a new one, unless it only repeats that of an unfinished call.
func (r *chatReply) callFor(piece openai.ChatCompletionChunkChoiceDeltaToolCall) *chatCall {
	call := r.byIndex[piece.Index]
	if call != nil && piece.Function.Name != "" && call.name != "" {
		another := piece.Function.Name != call.name || piece.ID != "" && piece.ID != call.id
		if another || piece.ID == "" && strings.HasPrefix(piece.Function.Arguments, "{") && json.Valid([]byte(call.arguments.String())) {
			call = nil
		}
	}
	if call == nil {
		if call = new(chatCall); r.byIndex == nil {
			r.byIndex = map[int64]*chatCall{}
		}
		r.calls, r.byIndex[piece.Index] = append(r.calls, call), call
		r.wrote(len(piece.ID) + len(piece.Function.Name) + 1)
	}
	return call
}

func (r *chatReply) addToCall(call *chatCall, arguments string, extra gjson.Result) {
	r.write(&call.arguments, arguments)
	if extra.IsObject() {
		call.extra = json.RawMessage(extra.Raw)
	}
}

func (r *chatReply) addText(content respjson.Field, refusal string, extras map[string]respjson.Field) {
	r.write(&r.text, decodeContent(gjson.Parse(content.Raw())))
	r.write(&r.refusal, refusal)
	if len(extras) == 0 {
		return
	}
	// One piece of reasoning may come under several of these names, and counts once.
	named, unnamed := extra(extras, "reasoning_content").Str, extra(extras, "reasoning").Str
	r.reasoningContent.WriteString(named)
	r.reasoning.WriteString(unnamed)
	r.wrote(max(len(named), len(unnamed), r.details.add(extra(extras, "reasoning_details")), r.blocks.add(extra(extras, "thinking_blocks"))))
}

func (r *chatReply) write(to *strings.Builder, text string) {
	to.WriteString(text)
	r.wrote(len(text))
}

func (r *chatReply) addUsage(raw string) {
	if usage := gjson.Parse(raw); usage.IsObject() {
		if used := decodeUsage(usage, "prompt_tokens", "completion_tokens"); !used.Missing || r.usage.Input == 0 {
			r.usage = used
		}
	}
}

func (r *chatReply) reply(tools []ToolSpec, origin string) (Reply, *Error) {
	reply := Reply{Usage: r.usage, Truncated: r.finish == "length", Looped: r.looped}
	switch r.finish {
	case "insufficient_system_resource", "aborted", "abort": // DeepSeek's and vLLM's
		cause := "its server interrupted the reply: " + r.finish
		return reply, &Error{Kind: Unavailable, Status: http.StatusOK, Cause: cause, said: apiError{message: cause}}
	}
	m := Message{Role: Assistant, Text: r.text.String()}
	echo := chatEcho{
		Origin: origin, ReasoningContent: r.reasoningContent.String(),
		ReasoningDetails: r.details.json(), ThinkingBlocks: r.blocks.json(), Extras: map[int]json.RawMessage{},
	}
	for i, call := range r.calls {
		m.Calls = append(m.Calls, newCall(call.id, call.name, call.arguments.String()))
		if call.extra != nil {
			echo.Extras[i] = call.extra
		}
	}
	m = tidy(m, cmp.Or(echo.ReasoningContent, r.reasoning.String()), tools, reply.Truncated || reply.Looped)
	if refusal := r.refusal.String(); strings.HasPrefix(r.finish, "content_filter") || refusal != "" && m.Text == "" {
		return reply, &Error{Kind: Declined, Cause: cmp.Or(refusal, filtered)}
	}
	if len(m.Calls) > 0 && (echo.ReasoningContent != "" || echo.ReasoningDetails != nil || echo.ThinkingBlocks != nil || len(echo.Extras) > 0) {
		m.Opaque, _ = json.Marshal(echo) // cannot fail: its parts come from valid JSON
	}
	reply.Message = m
	return reply, nil
}
