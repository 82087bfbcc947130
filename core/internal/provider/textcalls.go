package provider

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// toolsAsText rewrites a request for a model without tool support: the prompt
// describes the tools, and past calls and results become ordinary turns.
func toolsAsText(req Request) Request {
	if len(req.Tools) > 0 {
		var system strings.Builder
		system.WriteString(req.System + "\n\nTo use a tool, write this for each call, then stop and wait for the results:\n" +
			`<tool_call>{"name":"TOOL","arguments":{...}}</tool_call>` + "\n\nTools:")
		for _, t := range req.Tools {
			fmt.Fprintf(&system, "\n- %s: %s Arguments: %s\n  A call looks like <tool_call>{\"name\":%s,\"arguments\":%s}</tool_call>",
				t.Name, t.Description, t.Schema, quote(t.Name), sketch(gjson.ParseBytes(t.Schema)))
		}
		req.System = strings.TrimSpace(system.String())
	}
	var (
		turns []Message
		parts []string
		names = map[string]string{}
	)
	for i, m := range req.Messages {
		if m.Role == Tool {
			// A result must not be able to close its own frame.
			m.Text = "<tool_result name=" + quote(names[m.CallID]) + ">\n" +
				strings.ReplaceAll(m.Text, "</tool_result", `<\/tool_result`) + "\n</tool_result>"
		}
		parts = append(parts, m.Text)
		for _, call := range m.Calls {
			names[call.ID] = call.Name
			parts = append(parts, `<tool_call>{"name":`+quote(call.Name)+`,"arguments":`+call.Arguments+"}</tool_call>")
		}
		// Such models' templates often insist that the two roles alternate.
		if i+1 == len(req.Messages) || speaker(req.Messages[i+1]) != speaker(m) {
			turns = append(turns, Message{Role: speaker(m), Text: strings.TrimSpace(strings.Join(parts, "\n"))})
			parts = nil
		}
	}
	req.Messages, req.Tools, req.Retired = turns, nil, nil
	return req
}

func speaker(m Message) Role {
	if m.Role == Tool {
		return User
	}
	return m.Role
}

// callsInText takes out the calls that a model left in its text. Only a call to
// an offered tool counts; any other text comes back as it was.
func callsInText(text string, tools []ToolSpec) (string, []ToolCall) {
	if len(tools) == 0 {
		return text, nil
	}
	// Tags inside a JSON answer are quotations.
	if json.Valid([]byte(text)) {
		if calls := untaggedCalls(text); offered(calls, tools) {
			return "", calls
		}
		return text, nil
	}
	for _, frame := range []struct {
		opening, closing string
		read             func(string) []ToolCall
	}{
		{"<tool_call>", "</tool_call>", taggedCall},
		{"<function=", "</function>", llamaCall},
		{"```json", "```", untaggedCalls},
		{"```", "```", untaggedCalls},
	} {
		var (
			prose strings.Builder
			calls []ToolCall
		)
		for rest := text; rest != ""; {
			before, framed, opened := strings.Cut(rest, frame.opening)
			inside, after, _ := strings.Cut(framed, frame.closing)
			if found := frame.read(inside); opened && offered(found, tools) {
				prose.WriteString(before)
				calls = append(calls, found...)
			} else {
				prose.WriteString(rest[:len(rest)-len(after)])
			}
			rest = after
		}
		if len(calls) > 0 {
			return strings.TrimSpace(prose.String()), calls
		}
	}
	return text, nil
}

func offered(calls []ToolCall, tools []ToolSpec) bool {
	for _, call := range calls {
		if !slices.ContainsFunc(tools, func(t ToolSpec) bool { return t.Name == call.Name }) {
			return false
		}
	}
	return len(calls) > 0
}

// taggedCall accepts broken JSON: the tag shows the intent, and the model is
// told what is wrong with its arguments.
func taggedCall(text string) []ToolCall {
	call, _ := readCall(gjson.Parse(text))
	return []ToolCall{call}
}

// llamaCall reads what follows "<function=": a name, then the arguments.
func llamaCall(text string) []ToolCall {
	name, arguments, ok := strings.Cut(text, "{")
	if !ok {
		return nil
	}
	return []ToolCall{{Name: strings.Trim(name, "> \n"), Arguments: "{" + strings.TrimRight(arguments, "> \n")}}
}

// untaggedCalls reads one call or a list. Each must have arguments, so that an
// answer with a "name" field is not taken for one.
func untaggedCalls(text string) []ToolCall {
	if !json.Valid([]byte(text)) {
		return nil
	}
	root := gjson.Parse(text)
	if list := root.Get("tool_calls"); list.IsArray() {
		root = list
	}
	var calls []ToolCall
	for _, item := range root.Array() {
		call, hasArguments := readCall(item)
		if !hasArguments {
			return nil
		}
		calls = append(calls, call)
	}
	return calls
}

func readCall(item gjson.Result) (call ToolCall, hasArguments bool) {
	if function := item.Get("function"); function.IsObject() {
		item = function
	}
	arguments := item.Get("arguments")
	if !arguments.Exists() {
		arguments = item.Get("parameters")
	}
	return ToolCall{Name: item.Get("name").Str, Arguments: decodeArguments(arguments)}, arguments.Exists()
}

// nameCalls replaces ids that are empty or already in use. The new ones depend
// only on the conversation, so a resumed run builds the same requests.
func nameCalls(calls []ToolCall, history []Message) {
	if len(calls) == 0 {
		return
	}
	taken := map[string]bool{"": true}
	for _, m := range history {
		for _, call := range m.Calls {
			taken[call.ID] = true
		}
	}
	for i := range calls {
		for n := len(taken); taken[calls[i].ID]; n++ {
			calls[i].ID = fmt.Sprintf("call%05d", n) // Mistral takes only nine letters and digits
		}
		taken[calls[i].ID] = true
	}
}

// sketch shows the shape of a schema's required parts. A small model that sees
// only the schema copies that.
func sketch(schema gjson.Result) string {
	switch schema.Get("type").Str {
	case "object":
		var fields []string
		properties := schema.Get("properties").Map()
		for _, name := range schema.Get("required").Array() {
			fields = append(fields, quote(name.Str)+":"+sketch(properties[name.Str]))
		}
		return "{" + strings.Join(fields, ",") + "}"
	case "array":
		return "[" + sketch(schema.Get("items")) + "]"
	case "integer", "number":
		return "1"
	case "boolean":
		return "true"
	}
	return `"..."`
}
