package provider

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// taggedCall accepts broken JSON: the tag shows the intent, and the model is
// told what is wrong with its arguments.
func taggedCall(text string, tools []ToolSpec) []ToolCall {
	if strings.HasPrefix(text, "<function=") {
		var calls []ToolCall
		for _, function := range strings.Split(text, "<function=")[1:] {
			function, _, _ = strings.Cut(function, "</function>")
			calls = append(calls, functionCall(function, tools)...)
		}
		return calls
	}
	if name, _, _ := strings.Cut(text, "<arg_key>"); isToolName(strings.TrimSpace(name)) {
		return xmlCall(strings.TrimSpace(name), text, tools, argumentTags{"<arg_key>", "</arg_key>", "<arg_value>", "</arg_value>"})
	}
	if calls := jsonCalls(text, tools); len(calls) > 0 || !strings.HasPrefix(text, "{") {
		return calls
	}
	call, _ := readCall(gjson.Parse(text))
	return []ToolCall{call}
}

// functionCall reads what follows "<function=": a name, then JSON or parameter tags.
func functionCall(text string, tools []ToolSpec) []ToolCall {
	name := text[:nameLength(text)]
	switch rest := strings.TrimLeft(text[len(name):], "> \r\n\t"); {
	case strings.HasPrefix(rest, "{"):
		return []ToolCall{{Name: name, Arguments: strings.TrimRight(rest, "> \r\n")}}
	case rest == "" || strings.HasPrefix(rest, "<parameter="):
		return xmlCall(name, rest, tools, argumentTags{"<parameter=", ">", "", "</parameter>"})
	}
	return nil
}

func invokeCall(text string, tools []ToolSpec) []ToolCall {
	name, rest, _ := strings.Cut(text, ">")
	return xmlCall(strings.Trim(name, `"'`), rest, tools, argumentTags{"<parameter name=", ">", "", "</parameter>"})
}

type argumentTags struct{ key, keyEnd, value, valueEnd string }

// xmlCall reads arguments that are raw text between tags. Only the tool's schema tells the
// text "12" from the number. Models often forget a value's closing tag.
func xmlCall(name, text string, tools []ToolSpec, tags argumentTags) []ToolCall {
	var properties map[string]gjson.Result
	if i := slices.IndexFunc(tools, func(t ToolSpec) bool { return t.Name == name }); i >= 0 {
		properties = gjson.GetBytes(tools[i].Schema, "properties").Map()
	}
	var fields []string
	for _, argument := range strings.Split(text, tags.key)[1:] {
		key, value, _ := strings.Cut(argument, tags.keyEnd)
		key = strings.Trim(key, "\"' \n")
		_, value, _ = strings.Cut(value, tags.value)
		if end := strings.LastIndex(value, tags.valueEnd); end >= 0 {
			value = value[:end]
		}
		// The line breaks next to the tags are layout. Any other white space may be code's.
		value = strings.TrimSuffix(strings.TrimPrefix(value, "\n"), "\n")
		fields = append(fields, quote(key)+":"+typedValue(value, properties[key].Get("type")))
	}
	return []ToolCall{{Name: name, Arguments: "{" + strings.Join(fields, ",") + "}"}}
}

func typedValue(text string, kinds gjson.Result) string {
	if slices.ContainsFunc(kinds.Array(), func(kind gjson.Result) bool { return kind.Str == "string" }) {
		return quote(text)
	}
	if bare := strings.TrimSpace(text); json.Valid([]byte(bare)) {
		return bare
	}
	in := literal{rest: text}
	if value, ok := in.value(0); ok && strings.TrimSpace(in.rest) == "" && value[0] != '"' {
		return value
	}
	return quote(text)
}

// namedCall reads a list of calls, or a name, any separators and JSON arguments.
func namedCall(text string, tools []ToolSpec) []ToolCall {
	if calls := jsonCalls(text, tools); len(calls) > 0 {
		return calls
	}
	text = strings.TrimPrefix(text, "function<｜tool▁sep｜>")
	name := text[:nameLength(text)]
	between, arguments, ok := strings.Cut(text[len(name):], "{")
	const longestSeparator = 80
	if !ok || len(between) > longestSeparator {
		return nil
	}
	var whole json.RawMessage
	if arguments = "{" + arguments; json.NewDecoder(strings.NewReader(arguments)).Decode(&whole) == nil {
		arguments = string(whole)
	}
	return []ToolCall{{Name: toolName(name), Arguments: arguments}}
}

// jsonCalls reads one call or a list. Each must have arguments, so that an
// answer with a "name" field is not taken for one.
func jsonCalls(text string, _ []ToolSpec) []ToolCall {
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
	return ToolCall{Name: item.Get("name").Str, Arguments: orEmptyObject(arguments.String())}, arguments.Exists()
}
