package provider

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

// A chatEcho is the Opaque part of a message with calls. It goes back only to
// the model and server that wrote it.
type chatEcho struct {
	Origin           string          `json:"origin"`
	ReasoningContent string          `json:"reasoning_content,omitempty"`
	ReasoningDetails json.RawMessage `json:"reasoning_details,omitempty"`
	// Extras holds each call's extra_content by position, since ids may change.
	Extras map[int]json.RawMessage `json:"extras,omitempty"`
}

// decodeChat reads by path, because servers disagree on the type of most fields.
func decodeChat(root gjson.Result, tools []ToolSpec, origin string) (Reply, *Error) {
	choice := root.Get("choices.0")
	message, finish := choice.Get("message"), choice.Get("finish_reason").Str
	reply := Reply{Usage: decodeUsage(root.Get("usage"), "prompt_tokens", "completion_tokens"), Truncated: finish == "length"}
	if !message.IsObject() && finish == "" {
		return reply, noMessage(root)
	}

	m := Message{Role: Assistant, Text: decodeContent(message.Get("content"))}
	echo := chatEcho{Origin: origin, ReasoningContent: message.Get("reasoning_content").Str, Extras: map[int]json.RawMessage{}}
	if details := message.Get("reasoning_details"); details.Type == gjson.JSON {
		echo.ReasoningDetails = json.RawMessage(details.Raw)
	}
	for i, call := range message.Get("tool_calls").Array() {
		m.Calls = append(m.Calls, decodeCall(call.Get("id"), call.Get("function.name"), call.Get("function.arguments")))
		if extra := call.Get("extra_content"); extra.IsObject() {
			echo.Extras[i] = json.RawMessage(extra.Raw)
		}
	}
	m = tidy(m, cmp.Or(echo.ReasoningContent, message.Get("reasoning").Str), tools, reply.Truncated)
	if refusal := message.Get("refusal").Str; strings.HasPrefix(finish, "content_filter") || refusal != "" && m.Text == "" {
		return reply, &Error{Kind: Declined, Cause: cmp.Or(refusal, filtered)}
	}
	if len(m.Calls) > 0 && (echo.ReasoningContent != "" || echo.ReasoningDetails != nil || len(echo.Extras) > 0) {
		m.Opaque, _ = json.Marshal(echo) // cannot fail: its parts come from valid JSON
	}
	reply.Message = m
	return reply, nil
}
