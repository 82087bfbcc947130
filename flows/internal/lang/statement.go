package lang

import (
	"math"
	"slices"
	"strings"
)

// startsLine says whether a statement of an indented language starts at the token.
// It takes no account of a bracket that is never closed.
func (ts tokens) startsLine(i int) bool {
	t := ts.get(i)
	return t.indent >= 0 && ts.get(int(t.within)).closer == 0 && !t.closes()
}

// indentedEnd returns the first token of the next line that is indented no more than given.
func (ts tokens) indentedEnd(i int, indent int32) int {
	for i = ts.after(i); i < len(ts) && (!ts.startsLine(i) || ts[i].indent > indent); {
		i = ts.after(i)
	}
	return i
}

func (ts tokens) lineEnd(i int) int { return ts.indentedEnd(i, math.MaxInt32) }

// statementEnd returns the semicolon, bracket or line that ends the statement at i.
func (f *File) statementEnd(i int) int {
	const continues = "=> === !== && || . , ? : + - * < > |"
	if ts := f.tokens; f.statementEnds == nil {
		f.statementEnds = make([]int, len(ts))
		for at := range slices.Backward(ts) {
			next := min(ts.after(at), len(ts))
			t, last := ts.get(next), ts[next-1]
			joined := t.kind == mark && strings.Contains(continues, t.text) || last.kind == mark && strings.Contains(continues, last.text)
			if next < len(ts) && t.text != ";" && t.within == ts[at].within && (t.indent < 0 || joined) {
				next = f.statementEnds[next]
			}
			f.statementEnds[at] = next
		}
	}
	return f.statementEnds[i]
}

// endOfStatement is statementEnd or lineEnd, whichever the language needs.
func (f *File) endOfStatement(i int) int {
	if f.indented {
		return f.tokens.lineEnd(i)
	}
	if f.tokens[i].text == "return" && f.tokens.get(i+1).indent >= 0 {
		return i + 1
	}
	return f.statementEnd(i)
}

// firstStatement returns the first token of the body of the function that a span is, or ends with, or -1.
func (f *File) firstStatement(s span) int {
	ts := f.tokens
	if f.indented {
		for i := s.from; i < s.to; i = ts.after(i) {
			if ts[i].text == ":" {
				return i + 1
			}
		}
		return -1
	}
	last := s.to - 1
	for last > s.from && ts.is(last, ")", ",") {
		last--
	}
	if last > s.from && ts[last].text == "}" && ts.within(last-1) >= 0 {
		return ts.within(last-1) + 1
	}
	for i := max(ts.within(s.to-2)+1, s.from); i < s.to; i = ts.after(i) {
		if ts[i].text == "=>" && ts.text(i+1) == "{" {
			return i + 2
		} else if ts[i].text == "=>" {
			return i + 1
		}
	}
	return -1
}

// isDirectlyIn says whether a statement starts at i in the very block whose first token is body.
func (f *File) isDirectlyIn(body, i int) bool {
	t, first := f.tokens[i], f.tokens.get(body)
	return i == body || body > 0 && t.within == first.within && (!f.indented && f.tokens.text(i-1) == ";" || t.indent >= 0 && t.indent == first.indent)
}

// namesAfter returns the words that follow any of the keywords.
func (ts tokens) namesAfter(keywords ...string) map[string]bool {
	names := map[string]bool{}
	for i := range ts {
		if ts.is(i, keywords...) {
			names[ts.text(i+1)] = true
		}
	}
	return names
}
