package provider

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"
)

func readMessage(x *exchange, tools []ToolSpec, origin string) (Reply, *Error) {
	if x.events == nil {
		root := gjson.ParseBytes(x.whole)
		x.wrote(len(root.Get("content").Raw))
		return decodeMessage(root, tools, origin)
	}
	got := streamedMessage{progress: x.progress, usage: part{raw: []byte("{}")}, byIndex: map[int64]*part{}}
	for !x.ended && x.next() {
		event := gjson.ParseBytes(x.events.Event().Data)
		got.add(event)
		x.ended = event.Get("type").Str == "message_stop"
	}
	if failure := x.streamFailure(got.stop.Get("stop_reason").Str != ""); failure != nil {
		return Reply{Usage: decodeMessagesUsage(gjson.ParseBytes(got.usage.raw)).unconfirmed()}, failure
	}
	return decodeMessage(got.whole(), tools, origin)
}

// A streamedMessage puts a stream's events together as the message that they stand for.
type streamedMessage struct {
	*progress
	usage   part
	blocks  partList
	byIndex map[int64]*part
	// stop holds the reason for the end.
	stop gjson.Result
}

func (s *streamedMessage) add(event gjson.Result) {
	switch event.Get("type").Str {
	case "message_start":
		s.addUsage(event.Get("message.usage"))
	case "message_delta":
		s.addUsage(event.Get("usage"))
		s.stop = event.Get("delta")
	case "content_block_start":
		if start := event.Get("content_block"); start.IsObject() {
			block := &part{raw: []byte(start.Raw)}
			s.blocks, s.byIndex[event.Get("index").Int()] = append(s.blocks, block), block
		}
	case "content_block_delta":
		delta := event.Get("delta")
		from, to := strings.TrimSuffix(delta.Get("type").Str, "_delta"), ""
		switch from {
		case "text", "thinking", "signature":
			to = from
		case "input_json":
			from, to = "partial_json", "input"
		}
		if block, piece := s.byIndex[event.Get("index").Int()], delta.Get(from).Str; block != nil && to != "" && piece != "" {
			block.text(to).WriteString(piece)
			s.wrote(len(piece))
		}
	}
}

// addUsage takes counts that replace those before them.
func (s *streamedMessage) addUsage(usage gjson.Result) {
	for _, name := range []string{"input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"} {
		if count := usage.Get(name); count.Type == gjson.Number && (count.Num > 0 || !s.usage.get(name).Exists()) {
			s.usage.set(name, count.Raw)
		}
	}
}

func (s *streamedMessage) whole() gjson.Result {
	for _, block := range s.blocks {
		// A call's input was gathered as text. It stays so if it is not JSON.
		if input := gjson.GetBytes(block.json(), "input"); input.Type == gjson.String && gjson.Valid(input.Str) {
			block.set("input", input.Str)
		}
	}
	message := part{raw: []byte(s.stop.Raw)}
	message.set("usage", string(s.usage.raw))
	message.set("content", cmp.Or(string(s.blocks.json()), "[]"))
	return gjson.ParseBytes(message.raw)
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
	case stop == "schema_enforcement_failed":
		return reply, &Error{Kind: Garbled, Cause: "the server could not hold the reply to its schema"}
	case !content.IsArray():
		return reply, noMessage(root.Raw)
	}
	m, kept := Message{Role: Assistant, Text: decodeContent(content)}, echo{Origin: origin}
	thought, endsInThought, usable := false, false, true
	for _, part := range content.Array() {
		kind := part.Get("type").Str
		if kind == "text" && strings.TrimSpace(part.Get("text").Str) == "" {
			continue // the server writes such blocks, and refuses them back
		}
		if kind == "tool_use" {
			m.Calls = append(m.Calls, newCall(part.Get("id").Str, part.Get("name").Str, part.Get("input").String()))
			usable = usable && part.Get("input").IsObject()
		}
		endsInThought = kind == "thinking" || kind == "redacted_thinking"
		thought = thought || endsInThought
		kept.Parts = append(kept.Parts, json.RawMessage(part.Raw))
	}
	if thought && !endsInThought && usable {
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
