package cite

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
	"aiflow/flows/internal/figure"
)

const (
	// Up to termWords in quotation marks are a term, which is no fault. So are as many
	// as termRunes of a script without spaces.
	termWords, termRunes = 2, 10
	// Each quotation is looked for in every page, so their number is bounded.
	// Those past it count as not found.
	maxLookups = 500
)

// closers gives the marks that may end a quotation, by the mark that begins it.
var closers = map[rune]string{
	'"': `"”`, '＂': "＂", '“': `”"`, '”': "”", '„': `“”"`, '«': "»", '»': "«", '‹': "›", '›': "‹",
	'「': "」", '『': "』", '\'': "'’", '‘': "’'", '‚': "‘’'",
}

// checkQuotations sets in italics, without their quotation marks, the words that are in no source.
func (e *editor) checkQuotations(l *leaf) {
	prose, words := string(l.prose), l.words()
	unclosed := map[rune]bool{}
	for at := 0; at < len(prose); {
		r, size := utf8.DecodeRuneInString(prose[at:])
		from := at + size
		if closers[r] == "" || unclosed[r] || !opens(words[:at], r, words[from:]) {
			at = from
			continue
		}
		to, end := closing(prose, from, r)
		if unclosed[r] = to < 0; unclosed[r] {
			at = from
			continue
		}
		if inner := words[from:to]; !e.countQuotation(inner) && strings.ContainsFunc(prose[from:to], unicode.IsLetter) {
			unquote(l, at, from, to, end)
			if !isTerm(inner) {
				l.fault(falseQuotation, "The words %q are in no source. Copy a note's quote exactly, or drop the quotation marks.", snip.Line(inner, 200))
			}
		}
		at = end
	}
}

// opens tells a quotation mark from inches and from an apostrophe.
func opens(before string, mark rune, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	if isApostrophe(mark) {
		return (!isWordPart(last) || isUnspaced(last)) && !strings.ContainsRune(")]", last) && unicode.IsLetter(next)
	}
	return !unicode.IsDigit(last) || !strings.ContainsRune(`"”`, mark)
}

func isApostrophe(mark rune) bool { return mark == '\'' || mark == '‘' || mark == '‚' }

// closing returns where a quotation's words end, and where its mark does. One that is never
// closed runs to the end, unless it began with what may be an apostrophe.
func closing(text string, from int, opener rune) (to, end int) {
	depth := 1
	for at, r := range text[from:] {
		end = from + at + utf8.RuneLen(r)
		last, _ := utf8.DecodeLastRuneInString(text[:from+at])
		next, _ := utf8.DecodeRuneInString(text[end:])
		switch isCloser := strings.ContainsRune(closers[opener], r); {
		case r == opener && !isApostrophe(r) && (!isCloser || strings.ContainsRune(" (=", last) && isWordPart(next)):
			depth++
		case isCloser && (!isApostrophe(opener) || !isWordPart(next) || isUnspaced(next)):
			if depth--; depth == 0 {
				return from + at, end
			}
		}
	}
	if isApostrophe(opener) {
		return -1, -1
	}
	return len(text), len(text)
}

func isTerm(words string) bool {
	if strings.ContainsFunc(words, isUnspaced) {
		return utf8.RuneCountInString(words) <= termRunes
	}
	return len(strings.Fields(words)) <= termWords
}

// unquote drops the marks around the words from from to to. Italics go only around letters and
// digits that have no markup, where Markdown is sure to show them.
func unquote(l *leaf, start, from, to, end int) {
	inner := string(l.text[from:to])
	if unicode.Is(unicode.Pi, []rune(string(l.text[start:from]))[0]) && (start == 0 || l.text[start-1] == ' ') { // as in « mot »
		from, to = to-len(strings.TrimLeftFunc(inner, unicode.IsSpace)), from+len(strings.TrimRightFunc(inner, unicode.IsSpace))
	}
	first, last := strings.IndexFunc(string(l.text[from:to]), isWordPart), len(strings.TrimRightFunc(string(l.text[from:to]), func(r rune) bool { return !isWordPart(r) }))
	isPlain := len(l.edits) < 4*maxLookups && !strings.ContainsAny(inner, `*"`) && !slices.ContainsFunc(l.edits, func(e *edit) bool { return e.to >= start && e.from <= end && (e.style || e.to > from && e.from < to) })
	l.replace(start, from, "")
	if to < end {
		l.replace(to, end, "")
	}
	if isPlain {
		l.replace(from+first, from+first, "*")
		l.replace(from+last, from+last, "*")
	}
}

// countQuotation says whether a page, a tool or the question has the words.
func (e *editor) countQuotation(words string) bool {
	switch {
	case e.stored(words):
		e.quotations++
	case e.lookups <= maxLookups && e.question.holds(words):
		e.askedQuotations++
	default:
		return false
	}
	return true
}

func (e *editor) stored(words string) bool {
	if e.lookups++; e.lookups > maxLookups {
		return false
	}
	return slices.ContainsFunc(e.read, func(read source) bool {
		return slices.ContainsFunc(read.pages, func(p *page) bool { return p.folded().holds(words) || fold(p.Title).holds(words) })
	}) || slices.ContainsFunc(e.returned, func(text folded) bool { return text.holds(words) })
}

var omissionPattern = lazy.Regexp(`…|\.\.\.`)

// holds allows for omissions that the words show, if the parts follow each other closely.
func (f folded) holds(words string) bool {
	const maxParts, maxOmitted = 8, 400
	if _, found := f.find(fold(words)); found {
		return true
	}
	rest, parts := f.text, 0
	for _, text := range omissionPattern().Split(words, maxParts) {
		if part := fold(text); part.text != "" {
			_, isWhole := f.find(part)
			before, after, follows := strings.Cut(rest, part.text)
			if parts++; !isWhole || !follows || parts > 1 && len(before) > maxOmitted {
				return false
			}
			rest = after
		}
	}
	return parts > 1
}

// A blockQuote stays one only if a source has its words.
type blockQuote struct {
	leaves []*leaf
	// draft says that it is the writer's own text, and invented that it was given as a source's.
	draft, invented bool
	// missing are the figures of a draft that no source gives.
	missing []figure.Span
}

var signaturePattern = lazy.Regexp(`\n(?:[—–―]|--)[^\n]*$`)

// checkBlockQuote takes words that no source has for a false quotation if they are one paragraph
// with a citation, and for a draft otherwise.
func (e *editor) checkBlockQuote(q *blockQuote) {
	var paragraphs []string
	cited := false
	for _, l := range q.leaves {
		paragraphs, cited = append(paragraphs, strings.TrimSpace(l.words())), cited || len(l.cited())+len(l.inherited) > 0
	}
	words := signaturePattern().ReplaceAllString(strings.Join(paragraphs, "\n"), "")
	lines := slices.DeleteFunc(strings.Split(words, "\n"), func(line string) bool { return Fold(line) == "" })
	switch {
	case len(lines) == 0:
	case e.countQuotation(words):
	case !slices.ContainsFunc(lines, func(line string) bool { return !e.stored(line) }):
		e.quotations++
	case cited && len(slices.DeleteFunc(paragraphs, func(text string) bool { return Fold(signaturePattern().ReplaceAllString("\n"+text, "")) == "" })) == 1:
		q.invented = true
		q.leaves[0].fault(falseQuotation, "The block quote %q is in no source. Copy a note's quote exactly. If it is a draft, put no mark in it or on the line before.", snip.Line(words, 200))
	default:
		q.draft = true
		e.drafts++
		for _, l := range q.leaves {
			l.inherited = nil
		}
	}
}
