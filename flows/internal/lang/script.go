package lang

import (
	"path"
	"strings"
)

// Script is JavaScript or TypeScript, with or without JSX.
const Script Language = "JavaScript"

var script = definition{
	name: Script, extensions: []string{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"},
	isTest: func(stem string) bool {
		return stem == "test" || stem == "setupTests" || strings.HasPrefix(stem, "test-") || hasSuffix(stem, ".test", "-test", "_test", ".spec", ".test-d", ".spec-d")
	},
	syntax:  syntax{lineComment: "//", blockComments: true, quotes: []quote{{mark: `"`}, {mark: "'"}}, scan: scanScript},
	outline: outlineScript, findUnits: scriptUnits, plant: plantScript, assertsAt: scriptAssertsAt, exportsAt: scriptExportsAt,
	failures: []string{"throw ", "throw(", "fail(", "assert.fail(", "expect.fail("},
}

// IsPlainScript says whether a file looks like one that Node can parse as it is, with no types and no JSX.
func IsPlainScript(name, text string) bool {
	if extension := path.Ext(name); extension != ".js" {
		return extension == ".mjs" || extension == ".cjs"
	}
	return !strings.Contains(text, "</") && !strings.Contains(text, "/>") && !strings.Contains(text, "@flow")
}

// A region says how the text within a bracket is to be read.
type region uint8

const (
	inCode region = iota
	inTemplate
	// inTag is a JSX element up to the end of its opening tag, and inElement what follows.
	inTag
	inElement
	// inTagType is the <Row> of <Table<Row> />.
	inTagType
)

// scanScript reads templates, regular expressions, private names and JSX.
func scanScript(l *lexer, rest string) bool {
	switch c, region := rest[0], l.innermost().region; {
	case region == inTemplate:
		l.templateText(rest)
	case region == inElement:
		return l.elementText(rest)
	case region == inTag && l.tag(rest):
	case region == inTagType && c == '<':
		l.open(mark, 1, bracket{region: inTagType})
	case region == inTagType && c == '>':
		l.close(mark, 1)
	case c == '`':
		if n, last := templatePiece(rest[1:]); last {
			l.emit(quoted, 1+n)
		} else {
			l.open(quoted, 1+n, bracket{region: inTemplate})
		}
	case c == '#':
		l.emit(word, 1+nameLength(rest[1:]))
	case c == '/':
		return !hasPrefix(rest, "//", "/*") && l.expectsValue() && l.regexp(rest)
	case c == '<' && l.startsElement(rest):
		l.openElement(rest)
	default:
		return false
	}
	return true
}

// templatePiece returns the length of a template's text up to its next hole, or else through its end.
func templatePiece(text string) (n int, last bool) {
	for ; n < len(text); n++ {
		switch {
		case text[n] == '\\':
			n++
		case text[n] == '`':
			return n + 1, true
		case strings.HasPrefix(text[n:], "${"):
			return n, false
		}
	}
	return len(text), true
}

func (l *lexer) templateText(rest string) {
	switch n, last := templatePiece(rest); {
	case last:
		l.close(markup, n)
	case n > 0:
		l.emit(markup, n)
	default:
		l.open(mark, 2, bracket{})
	}
}

// expectsValue says whether a / or a < here would start a value, and not divide or compare.
func (l *lexer) expectsValue() bool {
	last := l.last()
	if last.kind == mark {
		return !strings.ContainsAny(last.text, ")]}<")
	}
	return last.kind == word && (isKeyword(last.text) || last.text == DefaultExport) && l.tokens.text(len(l.tokens)-2) != "."
}

func (l *lexer) regexp(rest string) bool {
	if l.at < l.unclosedUntil['/'] {
		return false
	}
	n := 1
	for inClass := false; n < len(rest) && rest[n] != '\n'; n++ {
		switch c := rest[n]; {
		case c == '\\':
			n++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.emit(quoted, n+1)
			return true
		}
	}
	l.unclosedUntil['/'] = l.at + n
	return false
}

// isKeyword lists the words of JavaScript and Python that a value or a bracket may follow without a call.
func isKeyword(text string) bool {
	switch text {
	case "if", "elif", "else", "for", "while", "do", "switch", "case", "catch", "except", "with", "return", "yield", "await",
		"throw", "raise", "typeof", "void", "in", "of", "and", "or", "not", "import", "from", "function", "async":
		return true
	}
	return false
}
