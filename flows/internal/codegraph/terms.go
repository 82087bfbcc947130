package codegraph

import (
	"bytes"
	"unicode"
	"unicode/utf8"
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
				yield(stem(scratch))
			}
		}
		partStart = len(whole)
	}
	endWord := func() {
		if endPart(); parts > 1 && len(whole) <= longestWord {
			yield(stem(whole))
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

// stem cuts English endings in place, so that "parse", "parses" and "parsing" meet.
func stem(word []byte) []byte {
	cut := func(ending string) bool {
		n := len(word) - len(ending)
		if n < 3 || string(word[n:]) != ending {
			return false
		}
		word = word[:n]
		return true
	}
	if !bytes.HasSuffix(word, []byte("ss")) {
		cut("s")
	}
	if cut("ing") || cut("ed") {
		if n := len(word); n > 3 && word[n-1] == word[n-2] && word[n-1] != 's' && word[n-1] != 'l' {
			word = word[:n-1]
		}
	}
	cut("e")
	if n := len(word); n > 2 && word[n-1] == 'y' {
		word[n-1] = 'i'
	}
	return word
}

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
