package provider

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// filtered is the cause of a refusal that names none.
const filtered = "a content filter stopped the reply"

func newCall(id, name, arguments string) ToolCall {
	return ToolCall{ID: id, Name: cmp.Or(name, "unnamed"), Arguments: orEmptyObject(arguments)}
}

func orEmptyObject(arguments string) string { return cmp.Or(strings.TrimSpace(arguments), "{}") }

// decodeContent reads a string, null or a list of parts.
func decodeContent(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var text strings.Builder
	for _, part := range content.Array() {
		if kind := part.Get("type").Str; kind == "text" || kind == "output_text" {
			text.WriteString(part.Get("text").Str)
		}
	}
	return text.String()
}

func count(usage gjson.Result, path string) int {
	return int(max(0, min(usage.Get(path).Float(), 1e9)))
}

// decodeUsage reads the usage of OpenAI's two APIs, which name the counts differently.
func decodeUsage(usage gjson.Result, input, output string) Usage {
	used := Usage{Input: count(usage, input)}
	// Gemini and xAI count reasoning only in the total.
	used.Output = max(count(usage, output), count(usage, "total_tokens")-used.Input)
	used.Reasoning = min(used.Output, max(count(usage, output+"_details.reasoning_tokens"), used.Output-count(usage, output)))
	used.Cached = min(used.Input, max(count(usage, input+"_details.cached_tokens"), count(usage, "prompt_cache_hit_tokens")))
	used.CacheWritten = min(used.Input-used.Cached, max(count(usage, input+"_details.cache_write_tokens"), count(usage, "cache_creation_input_tokens")))
	// No prompt is empty, so zero is a placeholder.
	if used.Input == 0 || !usage.Get(output).Exists() && !usage.Get("total_tokens").Exists() {
		used = Usage{Missing: true}
	}
	if cost := usage.Get("cost"); cost.Type == gjson.Number && cost.Num >= 0 {
		used.Charged = &cost.Num
		// With the owner's own key behind it, OpenRouter's cost is only its fee.
		if usage.Get("is_byok").Bool() {
			upstream := usage.Get("cost_details.upstream_inference_cost").Num
			if cost.Num += upstream; upstream <= 0 {
				used.Charged = nil
			}
		}
	}
	return used
}

// unconfirmed marks the counts that a stream had given before it broke.
func (u Usage) unconfirmed() Usage {
	u.Missing = u.Input > 0
	return u
}
