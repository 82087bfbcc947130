package provider

import (
	"encoding/json"
	"strings"
)

// tidy takes the reasoning out of a message's text, and the calls left in it. reasoning
// is what the server gave apart from the text.
func tidy(m Message, reasoning string, tools []ToolSpec, truncated bool) Message {
	inline, text := splitReasoning(m.Text, truncated)
	m.Text = text
	for i, call := range m.Calls {
		m.Calls[i].Name = toolName(call.Name)
	}
	if len(m.Calls) > 0 {
		return m
	}
	if m.Text, m.Calls = callsInText(text, tools); text == "" && !truncated {
		m.Text, m.Calls = endOfReasoning(strings.TrimSpace(reasoning+"\n"+inline), tools)
	}
	if len(m.Calls) > 0 {
		m.Opaque = nil // it lacks the calls that the results will answer
	}
	return m
}

// endOfReasoning finds the reply of a model that has finished and seems to have said nothing.
// Servers file a call under reasoning when the model makes it without closing its thinking,
// and JSON when a schema holds from the first token. Prose there is never an answer.
func endOfReasoning(reasoning string, tools []ToolSpec) (string, []ToolCall) {
	if _, answer := splitReasoning(reasoning, false); answer != reasoning && answer != "" {
		return callsInText(answer, tools)
	}
	if bare := unfenced(reasoning); strings.HasPrefix(bare, "{") && json.Valid([]byte(bare)) {
		return callsInText(bare, tools)
	}
	// A call that it went on thinking about was only a draft.
	var calls []ToolCall
	end := 0
	for _, found := range framedCalls(reasoning, tools) {
		if strings.TrimSpace(stripWrappers(reasoning[end:found.start])) != "" {
			calls = nil
		}
		calls, end = append(calls, found.calls...), found.end
	}
	if strings.TrimSpace(stripWrappers(reasoning[end:])) != "" || !offered(calls, tools) {
		return "", nil
	}
	return "", calls
}

// toolName removes what gpt-oss and Kimi leak around a tool's name.
func toolName(name string) string {
	if at := strings.Index(name, "<|"); at > 0 {
		name = name[:at]
	}
	return strings.TrimPrefix(strings.TrimSpace(name), "functions.")
}

// unfenced returns the inside of a text that is one code block, and any other as it is.
func unfenced(text string) string {
	first, rest, _ := strings.Cut(text, "\n")
	if inside, closed := strings.CutSuffix(rest, "```"); closed && strings.HasPrefix(first, "```") && !strings.Contains(inside, "\n```") {
		return strings.TrimSpace(inside)
	}
	return text
}
