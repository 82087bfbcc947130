package lang

import "strings"

// emitAny reads the first of the marks that the text starts with.
func (l *lexer) emitAny(rest string, marks ...string) bool {
	for _, m := range marks {
		if rest[0] == m[0] && strings.HasPrefix(rest, m) {
			l.emit(mark, len(m))
			return true
		}
	}
	return false
}

// literal reads n bytes as a string, and says whether there were any.
func (l *lexer) literal(n int) bool {
	if n > 0 {
		l.emit(quoted, n)
	}
	return n > 0
}

// A template is a string that may hold code, and so other strings.
type template struct {
	// open is set if the delimiters nest. hole starts code, which runs to its closing brace.
	open, end, hole string
	raw             bool
}

// length returns that of the text through the string's end. Its content starts at from.
func (t template) length(text string, from int) int {
	// waiting holds the closing marks of the code, and of the strings in it, that are open.
	var waiting []byte
	depth := 0
	for n := from; n < len(text); n++ {
		c, rest, inner := text[n], text[n:], byte(0)
		if len(waiting) > 0 {
			inner = waiting[len(waiting)-1]
		}
		switch {
		case c == '\\' && (!t.raw || inner != 0):
			n++
		case inner != 0 && c == inner:
			waiting = waiting[:len(waiting)-1]
		case inner == '\'' && c == '\n': // it was no string, as in a comment or a pattern
			waiting = nil
		case inner == '}' && c == '{':
			waiting = append(waiting, '}')
		case inner == '}' && (c == '"' || c == '\'') && text[n-1] != '$':
			waiting = append(waiting, c)
		case inner == 0 && (t.hole == "{" && strings.HasPrefix(rest, "{{") || t.raw && t.end == `"` && strings.HasPrefix(rest, `""`)):
			n++
		case (inner == 0 || inner == '"' && t.hole != "{") && t.hole != "" && strings.HasPrefix(rest, t.hole):
			waiting, n = append(waiting, '}'), n+len(t.hole)-1
		case inner != 0:
		case t.open != "" && c == t.open[0]:
			depth++
		case strings.HasPrefix(rest, t.end):
			if depth--; depth < 0 {
				return n + len(t.end)
			}
		}
	}
	return len(text)
}

func scanJava(l *lexer, rest string) bool {
	return strings.HasPrefix(rest, `"""`) && l.literal(template{end: `"""`}.length(rest, 3))
}

func scanKotlin(l *lexer, rest string) bool {
	switch {
	case strings.HasPrefix(rest, `"""`):
		n := template{end: `"""`, hole: "${", raw: true}.length(rest, 3)
		return l.literal(len(rest) - len(strings.TrimLeft(rest[n:], `"`)))
	case rest[0] == '"':
		return l.literal(template{end: `"`, hole: "${"}.length(rest, 1))
	case rest[0] == '`':
		if n := strings.IndexAny(rest[1:], "`\n"); n >= 0 && rest[n+1] == '`' {
			l.emit(word, n+2)
			return true
		}
	}
	return l.nestedComment(rest)
}

func (l *lexer) nestedComment(rest string) bool {
	if !strings.HasPrefix(rest, "/*") {
		return false
	}
	n := 2
	for depth := 1; depth > 0 && n < len(rest); n++ {
		if strings.HasPrefix(rest[n:], "/*") {
			depth, n = depth+1, n+1
		} else if strings.HasPrefix(rest[n:], "*/") {
			depth, n = depth-1, n+1
		}
	}
	l.at += n
	return true
}

func scanRustOutline(l *lexer, rest string) bool {
	switch {
	case rest[0] == '"':
		return l.literal(template{end: `"`}.length(rest, 1))
	case scanRust(l, rest):
		return true
	case rest[0] == '\'': // a lifetime
		l.emit(mark, 1+nameLength(rest[1:]))
		return true
	}
	return l.nestedComment(rest)
}

func scanCSharp(l *lexer, rest string) bool {
	const longestPrefix = 4
	head := rest[:min(len(rest), longestPrefix)]
	prefix := rest[:len(head)-len(strings.TrimLeft(head, "$@"))]
	body := rest[len(prefix):]
	t := template{end: `"`, raw: strings.Contains(prefix, "@")}
	switch {
	case !t.raw && strings.HasPrefix(body, `"""`):
		quotes := len(body) - len(strings.TrimLeft(body, `"`))
		return l.literal(through(rest, len(prefix)+quotes, body[:quotes]))
	case prefix != "" && strings.HasPrefix(body, `"`):
		if strings.Contains(prefix, "$") {
			t.hole = "{"
		}
		return l.literal(t.length(rest, len(prefix)+1))
	case prefix == "@":
		l.emit(word, 1+nameLength(body))
		return true
	}
	return l.directive(rest)
}

func scanC(l *lexer, rest string) bool {
	const longestDelimiter = 16
	switch {
	case hasPrefix(rest, `R"`, `LR"`, `uR"`, `UR"`, `u8R"`):
		from := strings.IndexByte(rest, '"') + 1
		if delimiter, _, ok := strings.Cut(rest[from:min(len(rest), from+longestDelimiter+1)], "("); ok {
			return l.literal(through(rest, from, ")"+delimiter+`"`))
		}
	case rest[0] == '\'' && l.last().kind == number && isNameByte(l.source[l.at-1]): // as in 1'000
		l.at++
		return true
	}
	return l.directive(rest)
}

func scanPHP(l *lexer, rest string) bool {
	switch c := rest[0]; {
	case len(l.tokens) == 0 || strings.HasPrefix(rest, "?>"): // text outside the tags
		l.emit(markup, through(rest, 0, "<?"))
		l.tokens[len(l.tokens)-1].text = ";"
		if strings.HasPrefix(l.source[l.at:], "php") {
			l.at += len("php")
		}
	case c == '#' && !strings.HasPrefix(rest, "#[") || strings.HasPrefix(rest, "//"):
		for l.at < len(l.source) && l.source[l.at] != '\n' && !strings.HasPrefix(l.source[l.at:], "?>") {
			l.at++
		}
	case c == '"':
		l.literal(template{end: `"`, hole: "{$"}.length(rest, 1))
	case c == '\'' || c == '`':
		l.literal(template{end: rest[:1]}.length(rest, 1))
	case strings.HasPrefix(rest, "<<<"):
		label := strings.TrimLeft(rest[3:], ` '"`)
		label = label[:nameLength(label)]
		return label != "" && l.literal(min(len(rest), len(label)+heredocEnd(rest, through(rest, 0, "\n"), func(line string) bool { return line[:nameLength(line)] == label })))
	default:
		return false
	}
	return true
}

// heredocEnd returns the offset of the text of the first line that ends a heredoc, or that of the last line's end.
func heredocEnd(text string, from int, ends func(line string) bool) int {
	for line := range strings.Lines(text[from:]) {
		if code := strings.TrimLeft(line, " \t"); ends(code) {
			return from + len(line) - len(code)
		}
		from += len(line)
	}
	return from
}
