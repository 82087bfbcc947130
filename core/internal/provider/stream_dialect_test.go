package provider

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// streamedDialects send each reply of the HTTP APIs as its stream of events.
func streamedDialects() []dialect {
	streamed := dialects()[:3]
	for i, stream := range []func(gjson.Result) []string{chatChunks, responseEvents, messageEvents} {
		whole := streamed[i].word
		streamed[i].streams, streamed[i].word = true, func(s speech) string { return sse(stream(gjson.Parse(whole(s)))...) }
	}
	return streamed
}

func sse(events ...string) string {
	stream := ": keep-alive\n\n"
	for _, event := range events {
		if kind := gjson.Get(event, "type").Str; kind != "" {
			stream += "event: " + kind + "\n"
		}
		stream += "data: " + event + "\n\n"
	}
	return stream
}

// pieces cuts an ASCII text in two, and quotes each.
func pieces(text string) []string {
	return []string{quote(text[:len(text)/2]), quote(text[len(text)/2:])}
}

func delta(fields string) string {
	return `{"error":null,"choices":[{"index":0,"finish_reason":null,"delta":{` + fields + `}}],"usage":null}`
}

const (
	stopChunk  = `{"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}`
	usageChunk = `{"choices":[],"usage":` + plainUsage + `}`
)

func chatChunks(whole gjson.Result) (chunks []string) {
	m := whole.Get("choices.0.message")
	for _, field := range []string{"reasoning_content", "content"} {
		for _, piece := range pieces(m.Get(field).Str) {
			chunks = append(chunks, delta(quote(field)+":"+piece))
		}
	}
	for i, call := range m.Get("tool_calls").Array() {
		chunks = append(chunks, delta(fmt.Sprintf(`"tool_calls":[{"index":%d,"id":%s,"function":{"name":%s}}]`, i, call.Get("id").Raw, call.Get("function.name").Raw)))
		for _, piece := range pieces(call.Get("function.arguments").Str) {
			chunks = append(chunks, delta(fmt.Sprintf(`"tool_calls":[{"index":%d,"function":{"arguments":%s}}]`, i, piece)))
		}
	}
	chunks = append(chunks, strings.Replace(stopChunk, `"stop"`, whole.Get("choices.0.finish_reason").Raw, 1))
	if usage := whole.Get("usage"); usage.Exists() {
		chunks = append(chunks, `{"choices":[],"usage":`+usage.Raw+`}`)
	}
	return append(chunks, "[DONE]")
}

func responseEvents(whole gjson.Result) []string {
	events := []string{`{"type":"response.created","response":{"status":"in_progress","error":null,"output":[]}}`}
	for _, item := range whole.Get("output").Array() {
		for _, piece := range pieces(item.Get("content.0.text").Str + item.Get("arguments").Str) {
			events = append(events, `{"type":"response.output_text.delta","delta":`+piece+`}`)
		}
		events = append(events, `{"type":"response.output_item.done","item":`+item.Raw+`}`)
	}
	return append(events, `{"type":"response.completed","response":`+whole.Raw+`}`)
}

func messageEvents(whole gjson.Result) []string {
	start, _ := sjson.Set(whole.Get("{usage}").Raw, "usage.output_tokens", 1)
	events := []string{`{"type":"message_start","message":` + start + `}`, `{"type":"ping"}`}
	for i, block := range whole.Get("content").Array() {
		var deltas []string
		empty := block.Raw
		for _, f := range [][4]string{{"text", "text", "text", `""`}, {"thinking", "thinking", "thinking", `""`},
			{"signature", "signature", "signature", `""`}, {"input", "input_json", "partial_json", "{}"}} {
			if value := block.Get(f[0]); value.Exists() {
				empty, _ = sjson.SetRaw(empty, f[0], f[3])
				for _, piece := range pieces(value.String()) {
					deltas = append(deltas, fmt.Sprintf(`{"type":"content_block_delta","index":%d,"delta":{"type":"%s_delta",%q:%s}}`, i, f[1], f[2], piece))
				}
			}
		}
		events = append(append(events, fmt.Sprintf(`{"type":"content_block_start","index":%d,"content_block":%s}`, i, empty)), deltas...)
		events = append(events, fmt.Sprintf(`{"type":"content_block_stop","index":%d}`, i))
	}
	usage := when(whole.Get("usage").Exists(), `,"usage":{"output_tokens":5}`)
	return append(events, `{"type":"message_delta","delta":`+whole.Get("{stop_reason}").Raw+usage+`}`, `{"type":"message_stop"}`)
}
