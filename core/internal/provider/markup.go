package provider

import (
	"encoding/json"
	"slices"
	"strings"
)

// A callFrame is how one family of models marks a tool call. A server that has no parser for
// it, or whose parser gives up, leaves it in the reply's text.
type callFrame struct {
	opening, closing string
	read             func(inside string, tools []ToolSpec) []ToolCall
}

func frames() []callFrame {
	return []callFrame{
		{"<tool_call>", "</tool_call>", taggedCall},                // Hermes, Qwen, GLM
		{"<function=", "</function>", functionCall},                // Qwen's XML, Llama
		{"<invoke name=", "</invoke>", invokeCall},                 // MiniMax
		{"<tools>", "</tools>", jsonCalls},                         // Qwen2.5-Coder
		{"[TOOL_CALLS]", "</s>", namedCall},                        // Mistral
		{"[TOOL_REQUEST]", "[END_TOOL_REQUEST]", taggedCall},       // LM Studio's own
		{"<|python_tag|>", "<|eom_id|>", literalCalls},             // Llama
		{"<|tool_call_start|>", "<|tool_call_end|>", literalCalls}, // LFM
		{"<|tool_call>", "<tool_call|>", literalCalls},             // Gemma
		{"<|tool_call_begin|>", "<|tool_call_end|>", namedCall},    // Kimi
		{"<｜tool▁call▁begin｜>", "<｜tool▁call▁end｜>", namedCall},    // DeepSeek
		{"to=functions.", "<|call|>", namedCall},                   // gpt-oss
	}
}

// stripWrappers removes the tags that stand around a group of calls.
func stripWrappers(text string) string {
	for _, tag := range []string{
		"</tool_call>", "<function_calls>", "</function_calls>", "<minimax:tool_call>", "</minimax:tool_call>",
		"<|tool_calls_section_begin|>", "<|tool_calls_section_end|>", "<｜tool▁calls▁begin｜>", "<｜tool▁calls▁end｜>",
	} {
		text = strings.ReplaceAll(text, tag, "")
	}
	return text
}

// A framed is a stretch of text that begins with a frame's opening.
type framed struct {
	start, end int
	// calls is empty if it cannot be read as any.
	calls []ToolCall
}

// maxFrames keeps the work on a reply that repeats an opening linear in its length.
const maxFrames = 200

// framedCalls returns a text's frames in order. tools give the types of arguments.
func framedCalls(text string, tools []ToolSpec) (found []framed) {
	all := frames()
	for at := 0; len(found) < maxFrames; {
		var first callFrame
		start := len(text)
		for _, f := range all {
			if i := strings.Index(text[at:], f.opening); i >= 0 && at+i < start {
				first, start = f, at+i
			}
		}
		if start == len(text) {
			break
		}
		at = start + len(first.opening)
		inside, _, closed := strings.Cut(text[at:], first.closing)
		end := at + len(inside) + len(first.closing)
		if !closed {
			inside, _, _ = strings.Cut(inside, first.opening)
			end = at + len(inside)
		}
		calls := first.read(strings.TrimSpace(inside), tools)
		if slices.ContainsFunc(calls, func(c ToolCall) bool { return !isToolName(c.Name) }) {
			calls = nil
		}
		if len(calls) > 0 {
			at = end
		}
		found = append(found, framed{start, at, calls})
	}
	return found
}

// callsInText takes out the calls that a model left in its text. Only a call to
// an offered tool counts; any other text comes back as it was.
func callsInText(text string, tools []ToolSpec) (string, []ToolCall) {
	if len(tools) == 0 {
		return text, nil
	}
	// Tags inside a JSON answer are quotations.
	if json.Valid([]byte(text)) {
		if calls := jsonCalls(text, tools); offered(calls, tools) {
			return "", calls
		}
		return text, nil
	}
	// Llama and Gemma write these with no frame, or with one that the server strips.
	if strings.HasPrefix(text, "[") || strings.HasPrefix(text, "call:") {
		if calls := literalCalls(text, tools); offered(calls, tools) {
			return "", calls
		}
	}
	for _, found := range [][]framed{unquoted(text, framedCalls(text, tools)), fencedCalls(text)} {
		var (
			prose strings.Builder
			calls []ToolCall
			at    int
		)
		for _, f := range found {
			if offered(f.calls, tools) {
				prose.WriteString(text[at:f.start])
				calls, at = append(calls, f.calls...), f.end
			}
		}
		if len(calls) > 0 {
			return strings.TrimSpace(stripWrappers(prose.String() + text[at:])), calls
		}
	}
	return text, nil
}

// unquoted leaves out the frames that a text only shows: in a block quote, in a sentence's
// inline code, or in a code block with words on both sides. Models do put real calls in code.
func unquoted(text string, found []framed) (kept []framed) {
	if len(found) == 0 {
		return nil
	}
	hasWords := func(s string) bool { return strings.Trim(stripWrappers(s), "` \t\r\n") != "" }
	intro, _, _ := strings.Cut(text[:found[0].start], "```")
	explained := hasWords(intro) && hasWords(text[found[len(found)-1].end:])
	// prose lacks the frames, whose arguments may hold any mark.
	prose, at := "", 0
	for _, f := range found {
		prose, at = prose+text[at:f.start], f.end
		line := prose[strings.LastIndexByte(prose, '\n')+1:]
		fenced := strings.Count(prose, "```")%2 == 1
		inline := !fenced && strings.Count(line, "`")%2 == 1 && strings.HasPrefix(stripWrappers(text[f.end:]), "`") && hasWords(line)
		if quoted := inline || fenced && explained || isBlockQuote(line); !quoted {
			kept = append(kept, f)
		}
	}
	return kept
}

func isBlockQuote(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), "> ") }

func fencedCalls(text string) (found []framed) {
	const fence = "```"
	for at := 0; ; {
		before, rest, opened := strings.Cut(text[at:], fence)
		if !opened {
			return found
		}
		inside, after, _ := strings.Cut(rest, fence)
		found = append(found, framed{at + len(before), len(text) - len(after), jsonCalls(strings.TrimPrefix(inside, "json"), nil)})
		at = len(text) - len(after)
	}
}

// StrayCalls says whether a reply's text is an attempt to call tools, and returns the
// calls that can be read. Such text is no answer, whatever tools were on offer. Markup
// that the text only shows, in code or as a word of a sentence, does not count.
func StrayCalls(text string) (calls []ToolCall, attempted bool) {
	if json.Valid([]byte(text)) {
		return nil, false
	}
	text = unfenced(text)
	for _, f := range framedCalls(text, nil) {
		before := text[:f.start]
		line := before[strings.LastIndexByte(before, '\n')+1:]
		shown := strings.Count(before, "```")%2 == 1 || strings.Count(line, "`")%2 == 1 || isBlockQuote(line)
		// This one is also an everyday element of XML.
		element := text[f.start:f.end] == "<tools>" && strings.HasPrefix(strings.TrimSpace(text[f.end:]), "<")
		broken := !element && strings.TrimSpace(line) == "" && (f.end == len(text) || !continuesSentence(text[f.end:]))
		if !shown && (len(f.calls) > 0 || broken) {
			calls, attempted = append(calls, f.calls...), true
		}
	}
	return calls, attempted
}

// OnlyCalls says whether a text is nothing but calls to these tools. It knows the forms
// without a frame too, which only a tool's name tells from an answer.
func OnlyCalls(text string, tools []ToolSpec) bool {
	prose, calls := callsInText(text, tools)
	return len(calls) > 0 && prose == ""
}

func offered(calls []ToolCall, tools []ToolSpec) bool {
	for _, call := range calls {
		if !slices.ContainsFunc(tools, func(t ToolSpec) bool { return t.Name == call.Name }) {
			return false
		}
	}
	return len(calls) > 0
}

func isToolName(name string) bool { return name != "" && nameLength(name) == len(name) }

// nameLength measures the name that text starts with.
func nameLength(text string) int {
	return len(text) - len(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."))
}
