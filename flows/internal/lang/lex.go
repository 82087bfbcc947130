package lang

import (
	"iter"
	"slices"
	"strings"
)

// A syntax is what the lexer must know of a language.
type syntax struct {
	lineComment string
	// blockComments are those between /* and */.
	blockComments bool
	// quotes are tried in order.
	quotes []quote
	// indented says that blocks are marked by their indent, and not by braces.
	indented bool
	// scan, unless nil, is asked first at each place, and says whether it has consumed any text.
	scan func(l *lexer, rest string) bool
}

// A quote opens and closes a string. A raw string has no escapes.
type quote struct {
	mark           string
	multiline, raw bool
}

// A lexer splits text into tokens, drops comments and pairs brackets. It accepts any text, in linear time.
type lexer struct {
	syntax
	path, source  string
	at, lineStart int
	freshLine     bool
	// unclosedUntil holds, for a quote or a slash that proved to open nothing, how
	// far the search went, so that it is not repeated.
	unclosedUntil [128]int
	tokens        tokens
	brackets      []bracket
	// closingTags holds the offset of the last closing JSX tag of each name.
	closingTags map[string]int
	// conditions holds how many brackets were open at each #if.
	conditions []int
	// heredocs are the labels of those of Ruby that start on the next line.
	heredocs []string
}

// A bracket is a token that is still open.
type bracket struct {
	token int
	// region and tag are for the language's scan function.
	region region
	tag    string
}

func (s syntax) lex(path, source string) tokens {
	l := &lexer{syntax: s, path: path, source: source, freshLine: true, tokens: make(tokens, 0, len(source)/8)}
	for l.at < len(source) {
		if rest := source[l.at:]; s.scan == nil || !s.scan(l, rest) {
			l.next(rest)
		}
	}
	return l.tokens
}

func (l *lexer) next(rest string) {
	switch c := rest[0]; {
	case c <= ' ':
		for ; l.at < len(l.source) && l.source[l.at] <= ' '; l.at++ {
			if l.source[l.at] == '\n' {
				l.lineStart, l.freshLine = l.at+1, true
			}
		}
	case '0' <= c && c <= '9':
		l.emit(number, nameLength(rest))
	case isNameByte(c):
		l.emit(word, nameLength(rest))
	case c == '(' || c == '[' || c == '{':
		l.open(mark, 1, bracket{})
	case c == ')' || c == ']' || c == '}':
		l.closeBracket(c)
	case c == ',' || c == ':' || c == ';': // the commonest marks, which start nothing longer
		l.emit(mark, 1)
	case c == l.lineComment[0] && strings.HasPrefix(rest, l.lineComment):
		comment, _, _ := strings.Cut(rest, "\n")
		l.at += len(comment)
	case c == '/' && l.blockComments && strings.HasPrefix(rest, "/*"):
		l.at += through(rest, 2, "*/")
	case l.quoted(rest):
	case len(rest) > 1 && (isNameByte(rest[1]) || rest[1] <= ' '):
		l.emit(mark, 1)
	case hasPrefix(rest, "...", "===", "!=="):
		l.emit(mark, 3)
	case hasPrefix(rest, "=>", "==", "!=", "||", "&&"):
		l.emit(mark, 2)
	default:
		l.emit(mark, 1)
	}
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

func nameLength(text string) (n int) {
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	return n
}

// Words returns the runs of characters in a text that a name may have, in strings and comments too.
func Words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !isNameByte(byte(r)) })
}

// through returns the length of text up to and with the first end at or after from.
func through(text string, from int, end string) int {
	if n := strings.Index(text[from:], end); n >= 0 {
		return from + n + len(end)
	}
	return len(text)
}

func (l *lexer) emit(kind tokenKind, n int) {
	t := token{text: l.source[l.at : l.at+n], at: int32(l.at), indent: -1, within: int32(l.innermost().token), kind: kind}
	if l.freshLine {
		t.indent, l.freshLine = int32(l.at-l.lineStart), false
	}
	l.tokens, l.at = append(l.tokens, t), l.at+n
}

func (l *lexer) last() token { return l.tokens.get(len(l.tokens) - 1) }

func (l *lexer) innermost() bracket {
	if len(l.brackets) == 0 {
		return bracket{token: -1}
	}
	return l.brackets[len(l.brackets)-1]
}

func (l *lexer) open(kind tokenKind, n int, b bracket) {
	b.token = len(l.tokens)
	l.emit(kind, n)
	l.brackets = append(l.brackets, b)
}

// pop drops the innermost bracket, and returns its token.
func (l *lexer) pop() *token {
	opener := &l.tokens[l.innermost().token]
	l.brackets = l.brackets[:len(l.brackets)-1]
	return opener
}

func (l *lexer) close(kind tokenKind, n int) {
	l.pop().closer = int32(len(l.tokens))
	l.emit(kind, n)
}

// closeBracket lets a brace close stray brackets too, so that a syntax error stays within its block.
func (l *lexer) closeBracket(c byte) {
	opener := "([{"[strings.IndexByte(")]}", c)]
	for len(l.brackets) > 0 {
		if text := l.tokens[l.innermost().token].text; text[len(text)-1] == opener {
			l.close(mark, 1)
			return
		}
		if c != '}' {
			break
		}
		l.pop()
	}
	l.emit(mark, 1)
}

// quoted reads a string. A quote that nothing closes is none.
func (l *lexer) quoted(rest string) bool {
	i := slices.IndexFunc(l.quotes, func(q quote) bool { return rest[0] == q.mark[0] && strings.HasPrefix(rest, q.mark) })
	if i < 0 || l.at < l.unclosedUntil[rest[0]] {
		return false
	}
	q := l.quotes[i]
	n := len(q.mark)
	for ; n < len(rest) && (rest[n] != '\n' || q.multiline); n++ {
		switch {
		case rest[n] == '\\' && !q.raw:
			if n++; strings.HasPrefix(rest[n:], "\r\n") {
				n++
			}
		case rest[n] == q.mark[0] && strings.HasPrefix(rest[n:], q.mark):
			l.emit(quoted, n+len(q.mark))
			return true
		}
	}
	l.unclosedUntil[rest[0]] = l.at + n
	return false
}
