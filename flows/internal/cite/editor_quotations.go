package cite

import (
	"slices"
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

// editQuotations removes what stands in quotation marks and is in no stored page.
func (e *editor) editQuotations(text string) string {
	var out strings.Builder
	unclosed := map[string]bool{}
	for at, before := 0, ' '; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		rest := text[at+size:]
		closers := closersOf(before, r, rest)
		if closers == singleClosers && isElision(text[:at], rest) {
			closers = ""
		}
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

var (
	elisionPattern = pattern(`^(?:\d0s\b|\d\d[,.;:)](?:\s|$)|(?:em|til|tis|twas|n)\b)`)
	yearPattern    = pattern(`(?i)\b(?:in|of|since|by|until|from|to) '\d\d\b`)
)

// isElision says whether an apostrophe stands for what is left out, as in '90s.
func isElision(before, rest string) bool {
	const near = 8
	before, rest = before[max(0, len(before)-near):], rest[:min(len(rest), near)]
	return elisionPattern().MatchString(rest) || yearPattern().MatchString(before+"'"+rest[:min(len(rest), 3)])
}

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

var signaturePattern = pattern(`\n[ \t]*(?:[—–―]|--)[^\n]*$`)

// editBlockQuote judges a quotation that is set apart. A last line that starts
// with a dash is judged by itself, so a true quotation outlives a false signature.
func (e *editor) editBlockQuote(text string) string {
	words := quotePattern().ReplaceAllString(text, "")
	signature := signaturePattern().FindString(words)
	body := strings.TrimSuffix(words, signature)
	if shown := e.quotation(text, body); shown != text || signature == "" {
		return shown
	}
	if name := fold(e.restore(signature, func(string) string { return " " })); name.text == "" || e.stored(name) {
		return text
	}
	e.quotations++
	citations := strings.Join(strings.FieldsFunc(signature, func(r rune) bool { return !e.isCitation(r) }), "")
	return strings.TrimSpace(text[:strings.LastIndex(text, "\n")] + " " + citations)
}

var setOffPattern = pattern("``[^`]+``|`[^`]+`|" + `\*{1,3}[^*\s][^*]*\*{1,3}|\b_{1,3}[^_\s][^_]*_{1,3}\b`)

// editSetOff judges words in backticks or emphasis that are given as what somebody
// says. lead is the end of the block before.
func (e *editor) editSetOff(lead, text string) string {
	var out strings.Builder
	done := 0
	for _, at := range setOffPattern().FindAllStringIndex(text, -1) {
		span, before := text[at[0]:at[1]], tail(lead)+" "+tail(text[:at[0]])
		// Bold in a running sentence only stresses a paraphrase.
		stress := strings.HasPrefix(span, "**") && !strings.HasSuffix(strings.TrimSpace(before), ":")
		if !stress && (announces(before) || saidAfterPattern().MatchString(text[at[1]:min(len(text), at[1]+nearBytes)])) && e.invented(span) {
			out.WriteString(text[done:at[0]] + quotationRemoved)
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

// invented counts words that are more than a term and in no stored page.
func (e *editor) invented(words string) bool {
	words = idPattern().ReplaceAllString(words, " ")
	if len(strings.Fields(words)) <= termWords && !strings.ContainsFunc(words, isUnspaced) || e.stored(fold(words)) || e.stored(fold(numberMarkPattern().ReplaceAllString(words, " "))) {
		return false
	}
	e.quotations++
	return true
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
	return slices.ContainsFunc(e.returned, func(result folded) bool {
		_, found := result.find(quote)
		return found
	})
}
