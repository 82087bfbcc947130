package lang

import "strings"

// scanRuby reads all of Ruby's strings, patterns and symbols, and the names that have a mark in them.
func scanRuby(l *lexer, rest string) bool {
	c, next := rest[0], byte(0)
	if len(rest) > 1 {
		next = rest[1]
	}
	atLineStart := l.at == 0 || l.source[l.at-1] == '\n'
	switch {
	case c <= ' ':
		return l.skipHeredocs(c)
	case atLineStart && strings.HasPrefix(rest, "=begin"):
		l.at += through(rest, 0, "\n=end")
	case atLineStart && strings.HasPrefix(rest, "__END__"):
		l.at = len(l.source)
	case c == '\\' && next <= ' ' && next != 0: // the line goes on
		l.at += len(rest) - len(strings.TrimLeft(rest[1:], " \t\r\n"))
	case c == '$' && next > ' ' && !isNameByte(next):
		l.emit(word, 2)
	case c == '@' || isNameByte(c) && (c < '0' || c > '9'):
		l.emit(word, rubyNameLength(rest))
	case c == ':' && isNameByte(next) && (l.at == 0 || !isNameByte(l.source[l.at-1])):
		l.literal(1 + rubyNameLength(rest[1:]))
	case c == ':' && strings.IndexByte("/%`", next) >= 0:
		l.literal(2)
	case c == '\'':
		l.literal(template{end: "'"}.length(rest, 1))
	case c == '"' || (c == '`' || c == '/') && l.expectsRubyValue(next):
		l.literal(template{end: rest[:1], hole: "#{"}.length(rest, 1))
	case c == '%' && l.expectsRubyValue(next) && l.literal(percentLength(rest)):
	case c == '?' && next > ' ' && l.expectsRubyValue(next) && nameLength(rest[min(2, len(rest)):]) == 0:
		l.literal(min(len(rest), 2+strings.Count(rest[1:2], `\`)))
	case c == '<' && next == '<' && l.last().text != "class" && l.startHeredoc(rest):
	default:
		return l.emitAny(rest, "::", "&.", "<<", "<=", ">=", "=~")
	}
	return true
}

func rubyNameLength(text string) int {
	n := 1 + nameLength(text[1:])
	if hasPrefix(text[n:], "?", "!") && !strings.HasPrefix(text[n+1:], "=") && text[0] != '@' {
		n++
	}
	return n
}

// expectsRubyValue tells a pattern from a division. After a name, that is a space before the mark and none after it.
func (l *lexer) expectsRubyValue(next byte) bool {
	switch last := l.last(); {
	case last.text == "def" || last.text == ".":
		return false
	case l.freshLine || len(l.tokens) == 0:
		return true
	case last.kind == word:
		return l.tokens.is(len(l.tokens)-1, "if", "elsif", "unless", "when", "and", "or", "not", "return", "then") || l.source[l.at-1] == ' ' && next > ' ' && next != '='
	default:
		return last.kind == mark && !last.closes()
	}
}

// percentLength returns that of a literal such as %w[a b], or 0.
func percentLength(text string) int {
	at, t := 1, template{hole: "#{"}
	if len(text) > 2 && strings.IndexByte("qwisQWIrx", text[1]) >= 0 {
		if at++; strings.IndexByte("qwis", text[1]) >= 0 {
			t.hole = ""
		}
	}
	if at >= len(text) || text[at] <= ' ' || text[at] == '=' || isNameByte(text[at]) {
		return 0
	}
	t.end = text[at : at+1]
	if pair := strings.Index("([{<", t.end); pair >= 0 {
		t.open, t.end = t.end, ")]}>"[pair:pair+1]
	}
	return t.length(text, at+1)
}

func (l *lexer) startHeredoc(rest string) bool {
	const longestLabel = 80
	head := rest[:min(len(rest), longestLabel)]
	label := strings.TrimPrefix(strings.TrimPrefix(head[2:], "~"), "-")
	n := len(head) - len(label)
	if hasPrefix(label, `"`, "'", "`") {
		var closed bool
		if label, _, closed = strings.Cut(label[1:], label[:1]); !closed || strings.Contains(label, "\n") {
			return false
		}
		n += 2
	} else if label = label[:nameLength(label)]; label == "" || n == 2 && (!isCapitalised(label) || !l.expectsRubyValue('<')) {
		return false
	}
	l.heredocs = append(l.heredocs, label)
	return l.literal(n + len(label))
}

// skipHeredocs passes over the text of those that the line has started, once it ends.
func (l *lexer) skipHeredocs(space byte) bool {
	if len(l.heredocs) == 0 {
		return false
	}
	if l.at++; space == '\n' {
		for _, label := range l.heredocs {
			l.at = through(l.source, heredocEnd(l.source, l.at, func(line string) bool { return strings.TrimSpace(line) == label }), "\n")
		}
		l.heredocs, l.lineStart, l.freshLine = nil, l.at, true
	}
	return true
}
