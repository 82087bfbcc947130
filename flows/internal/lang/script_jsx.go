package lang

import "strings"

// startsElement makes a guess that tag corrects, since type parameters such as <T>(x: T) start alike.
// TypeScript allows no JSX in .ts, .mts and .cts files, where <T>x is a cast.
func (l *lexer) startsElement(rest string) bool {
	return !strings.HasSuffix(l.path, "ts") && (tagName(rest[1:]) != "" || strings.HasPrefix(rest, "<>")) && l.expectsValue()
}

func (l *lexer) openElement(rest string) {
	l.open(markup, 1, bracket{region: inTag, tag: tagName(rest[1:])})
}

// tagName is "" for a fragment.
func tagName(text string) string {
	text = strings.TrimLeft(text, " \t\r\n")
	n := 0
	for n < len(text) && (isNameByte(text[n]) || text[n] == '.' || text[n] == '-' || text[n] == ':') {
		n++
	}
	return text[:n]
}

// tag reads what an opening tag does not share with code.
func (l *lexer) tag(rest string) bool {
	switch c, b := rest[0], l.innermost(); {
	case strings.HasPrefix(rest, "/>"):
		l.emit(mark, 1)
		l.close(markup, 1)
	case c == '>' && l.isClosedLater(b.tag):
		l.emit(markup, 1)
		l.brackets[len(l.brackets)-1].region = inElement
	case (c == '"' || c == '\'') && l.last().text == "=":
		l.emit(quoted, through(rest, 1, rest[:1])) // it has no escapes, and may span lines
	case c == '<' && l.at == int(l.tokens[b.token].at)+1+len(b.tag):
		l.open(mark, 1, bracket{region: inTagType})
	case c <= ' ' || isNameByte(c) || hasPrefix(rest, "{", "=", ".", "-", ":", "//", "/*"):
		return false
	default:
		l.abandonTag()
		return false
	}
	return true
}

func (l *lexer) isClosedLater(tag string) bool {
	if l.closingTags == nil {
		l.closingTags = map[string]int{}
		for at := through(l.source, 0, "</"); at < len(l.source); at = through(l.source, at, "</") {
			l.closingTags[tagName(l.source[at:])] = at
		}
	}
	return l.closingTags[tag] > l.at
}

// abandonTag turns what proved to be no tag into plain code. Its tokens are right already, apart from their nesting.
func (l *lexer) abandonTag() {
	first, opener := l.innermost().token+1, l.pop()
	opener.kind = mark
	for i := first; i < len(l.tokens); i = max(i+1, int(l.tokens[i].closer)) {
		l.tokens[i].within = opener.within
	}
}

// elementText gives a token for each word of the text, so that wrapping it anew changes nothing.
func (l *lexer) elementText(rest string) bool {
	switch {
	case rest[0] <= ' ' || rest[0] == '{':
		return false
	case strings.HasPrefix(rest, "</"):
		// It also ends the elements within that were left open.
		for tag := tagName(rest[2:]); l.innermost().tag != tag && len(l.brackets) > 1 && l.brackets[len(l.brackets)-2].region == inElement; {
			l.pop()
		}
		l.close(markup, through(rest, 0, ">"))
	case rest[0] == '<':
		l.openElement(rest)
	default:
		n := 1
		for n < len(rest) && rest[n] > ' ' && rest[n] != '<' && rest[n] != '{' {
			n++
		}
		l.emit(markup, n)
	}
	return true
}
