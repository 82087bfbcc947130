package lang

import "slices"

type tokenKind uint8

const (
	mark tokenKind = iota
	word
	number
	// quoted is a string, a character or a regular expression. A template with holes opens like a bracket.
	quoted
	// markup is the text of a template or of JSX, and the marks around a JSX element, which pair like brackets.
	markup
)

type token struct {
	text string
	// at is the offset in the file.
	at int32
	// indent is the column of the first token of a line, and -1 for the others.
	indent int32
	// closer is the index of the token that closes an opening bracket, and otherwise 0.
	closer int32
	// angle is the same for a < that may open type arguments.
	angle int32
	// within is the index of the bracket around the token, or -1.
	within int32
	kind   tokenKind
}

func (t token) closes() bool { return t.text == ")" || t.text == "]" || t.text == "}" }

// tokens may be asked about indexes before their start and past their end.
type tokens []token

func (ts tokens) get(i int) token {
	if i < 0 || i >= len(ts) {
		return token{within: -1}
	}
	return ts[i]
}

func (ts tokens) text(i int) string { return ts.get(i).text }
func (ts tokens) within(i int) int  { return int(ts.get(i).within) }

// isName counts a number too, since one can be a key or a type.
func (ts tokens) isName(i int) bool { return ts.get(i).kind == word || ts.get(i).kind == number }

// is says whether token i has one of the texts.
func (ts tokens) is(i int, texts ...string) bool { return slices.Contains(texts, ts.text(i)) }

// after returns the index after token i, or after all that it encloses.
func (ts tokens) after(i int) int { return max(i, int(ts.get(i).closer)) + 1 }

// A span is the tokens from one index up to, and without, another.
type span struct{ from, to int }

func (s span) holds(i int) bool { return s.from <= i && i < s.to }

func (ts tokens) in(s span) tokens { return ts[min(s.from, s.to, len(ts)):min(s.to, len(ts))] }

func (ts tokens) inside(open int) span { return span{open + 1, max(open+1, int(ts.get(open).closer))} }

func (ts tokens) has(s span, texts ...string) bool {
	return slices.ContainsFunc(ts.in(s), func(t token) bool { return slices.Contains(texts, t.text) })
}

func (ts tokens) words() map[string]bool {
	words := map[string]bool{}
	for _, t := range ts {
		if t.kind == word {
			words[t.text] = true
		}
	}
	return words
}

// split cuts a span at each separator outside brackets, and leaves out empty parts.
func (ts tokens) split(s span, separator string) []span {
	var parts []span
	from := s.from
	for i := s.from; i < s.to; i = ts.after(i) {
		if ts[i].text == separator {
			if i > from {
				parts = append(parts, span{from, i})
			}
			from = i + 1
		}
	}
	if from < s.to {
		parts = append(parts, span{from, s.to})
	}
	return parts
}
