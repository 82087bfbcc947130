package codegraph

import "strings"

type tokenKind uint8

const (
	mark tokenKind = iota
	word
	literal
)

type token struct {
	text string
	line int32
	// indent is the column of the first token of a line, and -1 for the others.
	indent int32
	// closer is the place of an opening bracket's mate, and otherwise 0.
	closer int32
	// angle is the same for a < that may open type arguments.
	angle int32
	// within is the place of the bracket around the token, or -1.
	within int32
	kind   tokenKind
}

func (t token) closes() bool { return t.text == ")" || t.text == "]" || t.text == "}" }

// tokens may be asked about places before their start and past their end.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{within: -1}
	}
	return ts[i]
}

func (ts tokens) text(i int) string { return ts.at(i).text }
func (ts tokens) isWord(i int) bool { return ts.at(i).kind == word }

// after returns the place after token i, or after all that it encloses.
func (ts tokens) after(i int) int { return max(i, int(ts.at(i).closer)) + 1 }

// A lexer splits Python, JavaScript or TypeScript into tokens, drops comments and
// pairs brackets. It accepts any text.
type lexer struct {
	source        string
	lang          language
	at, lineStart int
	line          int32
	freshLine     bool
	// unclosedUntil holds, for a quote or a slash that proved to open nothing, how
	// far the search went, so that it is not repeated.
	unclosedUntil [128]int
	tokens        tokens
	brackets      []int32
}

func lex(source string, lang language) tokens {
	l := lexer{source: source, lang: lang, line: 1, freshLine: true, tokens: make(tokens, 0, len(source)/8)}
	for l.at < len(source) {
		l.next(source[l.at:])
	}
	return l.tokens
}

func (l *lexer) next(rest string) {
	switch c := rest[0]; {
	case c == '\n':
		l.skip(1)
		l.freshLine = true
	case c <= ' ':
		l.at++
	case c == '\\' && l.lang == python:
		l.skip(through(rest, 0, "\n"))
	case c == '#' && l.lang == python, l.lang == script && strings.HasPrefix(rest, "//") && !l.inAddress():
		comment, _, _ := strings.Cut(rest, "\n")
		l.at += len(comment)
	case l.lang == script && strings.HasPrefix(rest, "/*"):
		l.skip(through(rest, 2, "*/"))
	case (c == '"' || c == '\'') && l.at >= l.unclosedUntil[c]:
		l.quoted(rest)
	case c == '`' && l.lang == script:
		l.template(rest)
	case c == '/' && l.lang == script && l.at >= l.unclosedUntil[c] && l.expectsValue():
		l.regexp(rest)
	case isNamePart(c) || c == '#':
		n := 1
		for n < len(rest) && isNamePart(rest[n]) {
			n++
		}
		l.emit(word, n)
	case c == '(' || c == '[' || c == '{':
		l.openBracket(1)
	case c == ')' || c == ']' || c == '}':
		l.closeBracket(rest)
	case strings.HasPrefix(rest, "..."), strings.HasPrefix(rest, "==="):
		l.emit(mark, 3)
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, "=="):
		l.emit(mark, 2)
	default:
		l.emit(mark, 1)
	}
}

func isNamePart(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}

// through returns the length of text up to and with the first end at or after from.
func through(text string, from int, end string) int {
	if n := strings.Index(text[from:], end); n >= 0 {
		return from + n + len(end)
	}
	return len(text)
}

func (l *lexer) skip(n int) {
	text := l.source[l.at : l.at+n]
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		l.line += int32(strings.Count(text, "\n"))
		l.lineStart = l.at + last + 1
	}
	l.at += n
}

func (l *lexer) emit(kind tokenKind, n int) {
	t := token{text: l.source[l.at : l.at+n], line: l.line, indent: -1, within: l.openAt(0), kind: kind}
	if l.freshLine {
		t.indent, l.freshLine = int32(l.at-l.lineStart), false
	}
	l.tokens = append(l.tokens, t)
	l.skip(n)
}

// openAt returns the place of the open bracket that many levels out, or -1.
func (l *lexer) openAt(level int) int32 {
	if level >= len(l.brackets) {
		return -1
	}
	return l.brackets[len(l.brackets)-1-level]
}

func (l *lexer) openBracket(n int) {
	l.emit(mark, n)
	l.brackets = append(l.brackets, int32(len(l.tokens)-1))
}

// closeBracket lets a brace close stray brackets too, such as those of JSX text.
func (l *lexer) closeBracket(rest string) {
	opener := "([{"[strings.IndexByte(")]}", rest[0])]
	for len(l.brackets) > 0 {
		open := &l.tokens[l.openAt(0)]
		matches := open.text[len(open.text)-1] == opener
		if !matches && opener != '{' {
			break
		}
		l.brackets = l.brackets[:len(l.brackets)-1]
		if matches {
			open.closer = int32(len(l.tokens))
			if open.text == "${" {
				l.template(rest)
				return
			}
			break
		}
	}
	l.emit(mark, 1)
}

// inAddress tells the slashes of an address in JSX text from a comment.
func (l *lexer) inAddress() bool {
	return strings.HasSuffix(l.source[:l.at], "http:") || strings.HasSuffix(l.source[:l.at], "https:")
}

// quoted takes a quote that nothing closes, or an apostrophe in JSX text, as a mark.
func (l *lexer) quoted(rest string) {
	quote := rest[:1]
	if l.lang == python && len(rest) >= 3 && rest[1] == rest[0] && rest[2] == rest[0] {
		quote = rest[:3]
	}
	if last := len(l.tokens) - 1; l.lang == script && l.tokens.isWord(last) && isNamePart(l.source[l.at-1]) && !isKeyword(l.tokens[last].text) {
		l.emit(mark, 1)
		return
	}
	n := len(quote)
	for ; n < len(rest) && (rest[n] != '\n' || len(quote) == 3); n++ {
		switch {
		case strings.HasPrefix(rest[n:], "\\\r\n"):
			n += 2
		case rest[n] == '\\':
			n++
		case strings.HasPrefix(rest[n:], quote):
			l.emit(literal, n+len(quote))
			return
		}
	}
	l.unclosedUntil[rest[0]] = l.at + n
	l.emit(mark, 1)
}

// template reads from a backtick, or from the brace that ends a hole, to the next
// hole or the end.
func (l *lexer) template(rest string) {
	for n := 1; n < len(rest); n++ {
		switch {
		case rest[n] == '\\':
			n++
		case rest[n] == '`':
			l.emit(literal, n+1)
			return
		case strings.HasPrefix(rest[n:], "${"):
			l.emit(literal, n)
			l.openBracket(2)
			return
		}
	}
	l.emit(literal, len(rest))
}

// expectsValue says whether a slash here would start a regular expression, and not
// divide or close a JSX tag.
func (l *lexer) expectsValue() bool {
	last := l.tokens.at(len(l.tokens) - 1)
	if last.kind == mark {
		return !strings.ContainsAny(last.text, ")]}<")
	}
	return isKeyword(last.text)
}

func (l *lexer) regexp(rest string) {
	n := 1
	for inClass := false; n < len(rest) && rest[n] != '\n'; n++ {
		switch c := rest[n]; {
		case c == '\\':
			n++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.emit(literal, n+1)
			return
		}
	}
	l.unclosedUntil['/'] = l.at + n
	l.emit(mark, 1)
}

// isKeyword lists the words that a value or a bracket may follow without a call.
func isKeyword(text string) bool {
	switch text {
	case "if", "elif", "else", "for", "while", "do", "switch", "case", "catch", "except", "with", "return", "yield", "await",
		"throw", "raise", "typeof", "void", "in", "of", "and", "or", "not", "import", "from", "function", "async":
		return true
	}
	return false
}
