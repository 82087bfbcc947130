package structured

import (
	"fmt"
	"slices"
	"strings"
)

const (
	space     = " \t\r\n"
	hexDigits = "0123456789abcdefABCDEF"
	wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
)

// A span is an outermost object or list in a text.
type span struct {
	text string
	// alone says that it has its lines to itself, unlike a mention in a sentence.
	alone bool
}

// findSpans returns the spans that may be the answer, and whether the text ends
// inside one. It never looks within a span, so no fragment of a broken answer
// can pass for a whole one.
func findSpans(text string) (spans []span, cutOff bool) {
	for at := 0; at < len(text); at++ {
		if !opensValue(text[at:]) {
			continue
		}
		length := spanLength(text[at:])
		if length < 0 {
			// An open bracket in a remark after an object spoils nothing.
			if len(spans) == 0 || spans[len(spans)-1].text[0] != '{' || strings.Contains(text[at:], "{") {
				return nil, true
			}
			break
		}
		before, after := strings.TrimRight(text[:at], " \t"), strings.TrimLeft(text[at+length:], " \t\r")
		spans = append(spans, span{
			text:  text[at : at+length],
			alone: (before == "" || strings.HasSuffix(before, "\n")) && (after == "" || after[0] == '\n' || strings.HasPrefix(after, "```")),
		})
		at += length - 1
	}
	if slices.ContainsFunc(spans, func(s span) bool { return s.alone }) {
		spans = slices.DeleteFunc(spans, func(s span) bool { return !s.alone })
	}
	return spans, false
}

// opensValue tells an attempt at JSON from a bracket in prose.
func opensValue(text string) bool {
	if text[0] != '{' && text[0] != '[' {
		return false
	}
	rest := strings.TrimLeft(text[1:], space)
	switch {
	case rest == "":
		return true
	case text[0] == '{':
		return strings.IndexByte(`"'}/\`, rest[0]) >= 0 || strings.HasPrefix(strings.TrimLeft(rest, wordBytes+" "), ":")
	}
	return strings.IndexByte(`"'{[]/-0123456789`, rest[0]) >= 0 ||
		strings.HasPrefix(rest, "true") || strings.HasPrefix(rest, "false") || strings.HasPrefix(rest, "null")
}

// spanLength is the distance to the bracket that closes the first, or -1.
func spanLength(text string) int {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// repair drops trailing commas, and escapes the control characters and stray
// backslashes in strings. It leaves valid JSON as it is.
func repair(text string) []byte {
	out := make([]byte, 0, len(text))
	inString := false
	for i := 0; i < len(text); i++ {
		switch c, rest := text[i], text[i+1:]; {
		case c == '"':
			inString = !inString
			out = append(out, c)
		case !inString:
			if c != ',' || !closesNext(rest) {
				out = append(out, c)
			}
		case c < ' ':
			out = fmt.Appendf(out, `\u%04x`, c)
		case c != '\\':
			out = append(out, c)
		case isEscape(rest):
			out = append(out, c, rest[0])
			i++
		case !strings.HasPrefix(rest, "'"):
			out = append(out, `\\`...)
		}
	}
	return out
}

func closesNext(text string) bool {
	text = strings.TrimLeft(text, space)
	return text != "" && (text[0] == '}' || text[0] == ']')
}

// isEscape reports whether text may follow a backslash.
func isEscape(text string) bool {
	if len(text) >= 5 && text[0] == 'u' {
		return strings.Trim(text[1:5], hexDigits) == ""
	}
	return text != "" && strings.IndexByte(`"\/bfnrt`, text[0]) >= 0
}

// unfence removes a Markdown fence that surrounds the whole text.
func unfence(text string) string {
	if inner, ok := strings.CutPrefix(text, "```"); ok {
		if inner, ok = strings.CutSuffix(inner, "```"); ok {
			return strings.TrimSpace(strings.TrimPrefix(inner, "json"))
		}
	}
	return text
}
