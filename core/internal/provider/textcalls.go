package provider

import (
	"fmt"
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
		turns  []Message
		parts  []string
		images []Image
		names  = map[string]string{}
	)
	for i, m := range req.Messages {
		if m.Role == Tool {
			// A result must not be able to close its own frame.
			m.Text = "<tool_result name=" + quote(names[m.CallID]) + ">\n" +
				strings.ReplaceAll(m.Text, "</tool_result", `<\/tool_result`) + "\n</tool_result>"
		}
		parts, images = append(parts, m.Text), append(images, m.Images...)
		for _, call := range m.Calls {
			names[call.ID] = call.Name
			parts = append(parts, `<tool_call>{"name":`+quote(call.Name)+`,"arguments":`+call.Arguments+"}</tool_call>")
		}
		// Such models' templates often insist that the two roles alternate.
		if i+1 == len(req.Messages) || turnRole(req.Messages[i+1]) != turnRole(m) {
			turns = append(turns, Message{Role: turnRole(m), Text: strings.TrimSpace(strings.Join(parts, "\n")), Images: images})
			parts, images = nil, nil
		}
	}
	req.Messages, req.Tools, req.Retired = turns, nil, nil
	return req
}

func turnRole(m Message) Role {
	if m.Role == Tool {
		return User
	}
	return m.Role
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
