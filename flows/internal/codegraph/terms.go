package codegraph

import (
	"unicode"
	"unicode/utf8"

	"aiflow/flows/internal/text/stem"
)

// longestWord keeps hashes and encoded data out of the index.
const longestWord = 48

// eachTerm yields the stem of every part of every identifier or word in text, and
// also the whole of one that has several parts. A term is valid only during the call.
func eachTerm(text string, yield func(term []byte)) {
	var whole, scratch []byte
	partStart, parts := 0, 0
	endPart := func() {
		if part := whole[partStart:]; len(part) > 0 {
			if parts++; len(part) > 1 && len(part) <= longestWord {
				scratch = append(scratch[:0], part...)
				yield(stem.English(scratch))
			}
		}
		partStart = len(whole)
	}
	endWord := func() {
		if endPart(); parts > 1 && len(whole) <= longestWord {
			yield(stem.English(whole))
		}
		whole, partStart, parts = whole[:0], 0, 0
	}
	wasUpper := false
	for i, r := range text {
		isUpper := false
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			whole = append(whole, byte(r))
		case r == '_':
			endPart()
		case r >= 0x2E80 && unicode.IsLetter(r): // scripts without spaces go by the character
			endWord()
			yield(utf8.AppendRune(scratch[:0], r))
		case unicode.IsLetter(r):
			isUpper = unicode.IsUpper(r)
			startsWord := i+2 < len(text) && isLower(text[i+1]) && isLower(text[i+2]) // the S of HTTPServer, but not the L of URLs
			if isUpper && (!wasUpper || startsWord) {
				endPart()
			}
			whole = utf8.AppendRune(whole, unicode.ToLower(r))
		case len(whole) > 0:
			endWord()
		}
		wasUpper = isUpper
	}
	endWord()
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// queryTerms returns the distinct terms of a task, less the words that any might have.
func queryTerms(task string) []string {
	seen := map[string]bool{}
	eachTerm("an the of to in on at by for from with and or is are be it its that this when as so we fix", func(term []byte) {
		seen[string(term)] = true
	})
	var terms []string
	eachTerm(task, func(term []byte) {
		if !seen[string(term)] {
			seen[string(term)] = true
			terms = append(terms, string(term))
		}
	})
	return terms
}
