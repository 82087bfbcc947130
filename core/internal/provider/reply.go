package provider

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// filtered is the cause of a refusal that names none.
const filtered = "a content filter stopped the reply"

func decodeCall(id, name, arguments gjson.Result) ToolCall {
	return ToolCall{ID: id.String(), Name: cmp.Or(name.Str, "unnamed"), Arguments: decodeArguments(arguments)}
}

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

// decodeArguments reads JSON in a string, a bare object, or nothing.
func decodeArguments(arguments gjson.Result) string {
	return cmp.Or(strings.TrimSpace(arguments.String()), "{}")
}

func count(usage gjson.Result, path string) int {
	return int(max(0, min(usage.Get(path).Float(), 1e9)))
}

// decodeUsage reads the usage of OpenAI's two APIs, which name the counts differently.
func decodeUsage(usage gjson.Result, input, output string) Usage {
	used := Usage{Input: count(usage, input)}
	// Gemini counts thinking only in the total.
	used.Output = max(count(usage, output), count(usage, "total_tokens")-used.Input)
	used.Cached = min(used.Input, max(count(usage, input+"_details.cached_tokens"), count(usage, "prompt_cache_hit_tokens")))
	used.CacheWritten = min(used.Input-used.Cached, count(usage, input+"_details.cache_write_tokens"))
	// No prompt is empty, so zero is a placeholder.
	if used.Input == 0 || !usage.Get(output).Exists() && !usage.Get("total_tokens").Exists() {
		used = Usage{Missing: true}
	}
	if cost := usage.Get("cost"); cost.Type == gjson.Number && cost.Num >= 0 {
		used.Charged = &cost.Num
	}
	return used
}
