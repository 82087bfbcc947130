package provider

import (
	"cmp"
	"encoding/json"
	"net/http"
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

// reportsError tells a failure that came under a success status.
func reportsError(body []byte) bool {
	root := gjson.ParseBytes(body)
	choice := root.Get("choices.0")
	return root.Get("0.error").Exists() || root.Get("error").Type != gjson.Null && !choice.Exists() ||
		choice.Get("error").IsObject() || choice.Get("finish_reason").Str == "error"
}

// decodeReply reads by path, because servers disagree on the type of most fields.
func decodeReply(body []byte, tools []ToolSpec, origin string) (Reply, *Error) {
	if !json.Valid(body) {
		failure := &Error{Kind: Misconfigured, Cause: "the reply is not JSON: " + readComplaint(body).message}
		if text := strings.TrimSpace(string(body)); text == "" || text[0] == '{' {
			failure = &Error{Kind: Unavailable, Status: http.StatusOK, Cause: "the reply is empty or breaks off"}
		}
		return Reply{Usage: Usage{Missing: true}}, failure
	}
	root := gjson.ParseBytes(body)
	choice := root.Get("choices.0")
	message, finish := choice.Get("message"), choice.Get("finish_reason").Str
	reply := Reply{Usage: decodeUsage(root.Get("usage")), Truncated: finish == "length"}
	if !message.IsObject() && finish == "" {
		return reply, &Error{Kind: Unavailable, Status: http.StatusOK, Cause: "the reply holds no message: " + readComplaint(body).message}
	}

	m := Message{Role: Assistant, Text: dropReasoning(decodeContent(message.Get("content")), reply.Truncated)}
	echo := chatEcho{Origin: origin, ReasoningContent: message.Get("reasoning_content").Str, Extras: map[int]json.RawMessage{}}
	if details := message.Get("reasoning_details"); details.Type == gjson.JSON {
		echo.ReasoningDetails = json.RawMessage(details.Raw)
	}
	for i, call := range message.Get("tool_calls").Array() {
		m.Calls = append(m.Calls, ToolCall{
			ID:        call.Get("id").String(),
			Name:      cmp.Or(call.Get("function.name").Str, "unnamed"),
			Arguments: decodeArguments(call.Get("function.arguments")),
		})
		if extra := call.Get("extra_content"); extra.IsObject() {
			echo.Extras[i] = json.RawMessage(extra.Raw)
		}
	}
	if len(m.Calls) == 0 {
		m.Text, m.Calls = callsInText(m.Text, tools)
	}
	if refusal := message.Get("refusal").Str; strings.HasPrefix(finish, "content_filter") || refusal != "" && m.Text == "" {
		return reply, &Error{Kind: Declined, Cause: cmp.Or(refusal, "a content filter stopped the reply")}
	}
	if len(m.Calls) > 0 && (echo.ReasoningContent != "" || echo.ReasoningDetails != nil || len(echo.Extras) > 0) {
		m.Opaque, _ = json.Marshal(echo) // cannot fail: its parts come from valid JSON
	}
	reply.Message = m
	return reply, nil
}

// decodeContent reads a string, null or a list of parts.
func decodeContent(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var text strings.Builder
	for _, part := range content.Array() {
		if part.Get("type").Str == "text" {
			text.WriteString(part.Get("text").Str)
		}
	}
	return text.String()
}

// decodeArguments reads JSON in a string, a bare object, or nothing.
func decodeArguments(arguments gjson.Result) string {
	return cmp.Or(strings.TrimSpace(arguments.String()), "{}")
}

func decodeUsage(usage gjson.Result) Usage {
	count := func(path string) int { return int(max(0, min(usage.Get(path).Float(), 1e9))) }
	used := Usage{Input: count("prompt_tokens")}
	// Gemini counts thinking only in the total.
	used.Output = max(count("completion_tokens"), count("total_tokens")-used.Input)
	used.Cached = min(used.Input, max(count("prompt_tokens_details.cached_tokens"), count("prompt_cache_hit_tokens")))
	// No prompt is empty, so zero is a placeholder.
	if used.Input == 0 || !usage.Get("completion_tokens").Exists() && !usage.Get("total_tokens").Exists() {
		used = Usage{Missing: true}
	}
	if cost := usage.Get("cost"); cost.Type == gjson.Number && cost.Num >= 0 {
		used.Charged = &cost.Num
	}
	return used
}
