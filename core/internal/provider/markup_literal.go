package provider

import (
	"encoding/json"
	"strconv"
	"strings"
)

// literalCalls reads calls in Python's notation, [f(a="b")], in Gemma's, call:f{a:<|"|>b<|"|>},
// or as JSON. The text must hold nothing else.
func literalCalls(text string, tools []ToolSpec) []ToolCall {
	if calls := jsonCalls(text, tools); len(calls) > 0 {
		return calls
	}
	in := literal{rest: text}
	in.skip("[")
	var calls []ToolCall
	for in.rest != "" && !in.skip("]") {
		in.skip("call:")
		name, closing := in.name(), "}"
		if in.skip("(") {
			closing = ")"
		} else if !in.skip("{") {
			return nil
		}
		arguments, ok := in.fields(closing, 0)
		if !ok {
			return nil
		}
		calls = append(calls, ToolCall{Name: name, Arguments: arguments})
		in.skip(",")
	}
	if in.rest != "" {
		return nil
	}
	return calls
}

// A literal turns values in those notations into JSON.
type literal struct{ rest string }

func (l *literal) skip(token string) bool {
	rest, found := strings.CutPrefix(strings.TrimSpace(l.rest), token)
	l.rest = strings.TrimSpace(rest)
	return found
}

func (l *literal) name() string {
	name := l.rest[:nameLength(l.rest)]
	l.rest = l.rest[len(name):]
	return name
}

func (l *literal) fields(closing string, depth int) (string, bool) {
	var fields []string
	for !l.skip(closing) {
		key, quoted := l.text()
		if !quoted {
			key = l.name()
		}
		if key == "" || !l.skip(":") && !l.skip("=") {
			return "", false
		}
		value, ok := l.value(depth + 1)
		if !ok {
			return "", false
		}
		fields = append(fields, quote(key)+":"+value)
		l.skip(",")
	}
	return "{" + strings.Join(fields, ",") + "}", true
}

func (l *literal) value(depth int) (string, bool) {
	const deepest = 50
	switch {
	case depth > deepest:
		return "", false
	case l.skip("{"):
		return l.fields("}", depth)
	case l.skip("["):
		var items []string
		for !l.skip("]") {
			item, ok := l.value(depth + 1)
			if !ok {
				return "", false
			}
			items = append(items, item)
			l.skip(",")
		}
		return "[" + strings.Join(items, ",") + "]", true
	}
	if text, ok := l.text(); ok {
		return quote(text), true
	}
	// A server that strips Gemma's quotation tokens leaves strings bare.
	end := strings.IndexAny(l.rest+",", ",)]}")
	word := strings.TrimSpace(l.rest[:end])
	l.rest = l.rest[end:]
	switch word {
	case "True", "False":
		return strings.ToLower(word), true
	case "None":
		return "null", true
	}
	if json.Valid([]byte(word)) {
		return word, true
	}
	return quote(word), word != ""
}

// text reads a quoted string, and leaves anything else unread.
func (l *literal) text() (string, bool) {
	const gemmaQuote = `<|"|>`
	if rest, ok := strings.CutPrefix(l.rest, gemmaQuote); ok {
		text, after, closed := strings.Cut(rest, gemmaQuote)
		if closed {
			l.rest = after
		}
		return text, closed
	}
	if l.rest == "" || l.rest[0] != '"' && l.rest[0] != '\'' {
		return "", false
	}
	var text strings.Builder
	for mark, rest := l.rest[0], l.rest[1:]; rest != ""; {
		if rest[0] == mark {
			l.rest = rest[1:]
			return text.String(), true
		}
		char, _, after, err := strconv.UnquoteChar(rest, mark)
		if err != nil {
			char, after = rune(rest[0]), rest[1:] // Python keeps a backslash that escapes nothing
		}
		text.WriteRune(char)
		rest = after
	}
	return "", false
}
