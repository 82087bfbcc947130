package cite

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// Up to termWords in quotation marks are a term, which only loses the marks.
	termWords = 2
	// Each quotation is looked for in every page, so their number is bounded.
	// Those past it count as not found.
	maxLookups = 500
)

var attributionPattern = pattern(`(?i)\baccording to\b|\b(?:sources?|quote[ds]? from):|` +
	`\b(?:from|in|on|per) (?:the|this|that|its|their) (?:\w+ ){0,2}` + publication + `\b|` +
	`\b` + publication + `\b[^.\n"“]{0,40}\b(?:says?|said|states?|stated|reads?|writes?|wrote|notes?|noted|reports?|reported|claims?|explains?|puts it|adds?|warns?|concludes?|found)\b`)

const publication = `(?:pages?|site|website|articles?|sources?|paper|report|study|documentation|docs|manual|blog|post|wikipedia)`

// attributes says whether a paragraph cites, links or speaks for a page, even
// one that does not exist.
func attributes(text string) bool {
	text = codeSpanPattern().ReplaceAllString(text, " ")
	found := attributionPattern().MatchString(text) || strings.Contains(text, "](")
	for _, parts := range bracketPattern().FindAllStringSubmatch(text, -1) {
		found = found || isMark(strings.Join(parts[1:], ""))
	}
	replaceLinks(text, func(string) string {
		found = true
		return ""
	})
	return found
}

// editQuotations removes what stands in quotation marks and is in no stored page.
func (e *editor) editQuotations(text string) string {
	var out strings.Builder
	unclosed := map[string]bool{}
	for at, before := 0, ' '; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		rest := text[at+size:]
		closers := closersOf(before, r, rest)
		end, next := -1, 0
		if closers != "" && !unclosed[closers] {
			end, next = closing(rest, closers)
			unclosed[closers] = end < 0
		}
		if end >= 0 {
			size += next
			out.WriteString(e.quotation(text[at:at+size], rest[:end]))
		} else {
			out.WriteRune(r)
		}
		at, before = at+size, r
	}
	return out.String()
}

const singleClosers = "'’"

// closersOf returns the marks that end a quotation, if r begins one.
func closersOf(before, r rune, rest string) string {
	next, _ := utf8.DecodeRuneInString(rest)
	switch r {
	case '"', '＂':
		if !unicode.IsDigit(before) { // inches
			return `"＂”`
		}
	case '“', '”':
		return `”"`
	case '„':
		return `“”"`
	case '«', '»', '‹':
		if r != '»' || unicode.IsLetter(next) {
			return "»«›"
		}
	case '「':
		return "」"
	case '『':
		return "』"
	case '\'', '‘', '‚':
		if (!isWordPart(before) || isUnspaced(before)) && before < firstStandIn && !unicode.IsSpace(next) && (r != '\'' || !strings.ContainsRune(")]*", before)) {
			return singleClosers
		}
	}
	return ""
}

// closing returns where a quotation's words end, and where its mark does. One
// that is never closed runs to the end of the paragraph, unless it began with
// what may be an apostrophe.
func closing(text, closers string) (end, next int) {
	for at, r := range text {
		if !strings.ContainsRune(closers, r) {
			continue
		}
		next := at + utf8.RuneLen(r)
		if after, _ := utf8.DecodeRuneInString(text[next:]); closers != singleClosers || !isWordPart(after) || isUnspaced(after) {
			return at, next
		}
	}
	if closers == singleClosers {
		return -1, 0
	}
	return len(text), len(text)
}

// quotation returns what may be shown of whole, whose words are inner.
func (e *editor) quotation(whole, inner string) string {
	quote := fold(e.restore(inner, func(string) string { return " " }))
	switch {
	case quote.text == "" || e.stored(quote):
		return whole
	case len(quote.words) <= termWords:
		return inner
	}
	e.quotations++
	return quotationRemoved
}

// editBlockQuote judges a quotation that is set apart, less any last line that
// names its author.
func (e *editor) editBlockQuote(text string) string {
	words := quotePattern().ReplaceAllString(text, "")
	if at := strings.LastIndex(words, "\n—"); at > 0 && len(words)-at < 80 && !strings.ContainsAny(words[at:], `"“«`) {
		words = words[:at]
	}
	return e.quotation(text, words)
}

func (e *editor) stored(quote folded) bool {
	if e.lookups++; e.lookups > maxLookups {
		return false
	}
	for _, read := range e.read {
		if _, found := read.quoted(quote); found || len(read.pages) > 0 && Fold(read.title()) == quote.text {
			return true
		}
	}
	return false
}
