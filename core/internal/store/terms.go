package store

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"aiflow/core/text/snip"
)

// unspaced says whether a letter's script runs its words, or a word and its endings, together.
func unspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// wordsOf returns a text's words in lower case, without the accents of European scripts or the vowel
// signs of Arabic and Hebrew. They hold only letters, digits and marks, so none is a query's syntax.
func wordsOf(text string) []string {
	var out strings.Builder
	wasUnspaced := false
	for _, r := range norm.NFKD.String(text) {
		switch r = unicode.ToLower(r); {
		case unicode.Is(unicode.Mn, r) && (r < 0x700 || unicode.Is(unicode.Variation_Selector, r)), r == '\u00ad':
		case unicode.IsMark(r):
			out.WriteRune(r)
		case r == 'ß':
			out.WriteString("ss")
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			if unspaced(r) != wasUnspaced {
				out.WriteByte(' ')
			}
			wasUnspaced = unspaced(r)
			out.WriteRune(r)
		default:
			out.WriteByte(' ')
		}
	}
	return strings.Fields(norm.NFC.String(out.String()))
}

// A term is what the index holds, or the start of that.
type term struct {
	text   string
	prefix bool
}

// termsOf returns a word itself or, in an unspaced script, each pair of its letters and then its last.
func termsOf(word string) (terms []string) {
	const longest = 64
	if first, _ := utf8.DecodeRuneInString(word); !unspaced(first) {
		return []string{snip.Head(word, longest)}
	}
	letters := []rune(word)
	for i := range letters {
		terms = append(terms, string(letters[i:min(i+2, len(letters))]))
	}
	return terms
}

// indexed returns what both databases index of a text. They are given terms, and not the text, so that they find the same.
func indexed(text string) string {
	var terms []string
	for _, word := range wordsOf(text) {
		terms = append(terms, termsOf(word)...)
	}
	slices.Sort(terms)
	return strings.Join(slices.Compact(terms), " ")
}

// sought returns the terms that a typed word needs. One of four letters or more also finds
// the words that start with it, and its singular: that serves for endings in most languages.
func sought(word string) (terms []term) {
	texts := termsOf(word)
	if first, _ := utf8.DecodeRuneInString(word); unspaced(first) {
		for _, text := range texts[:max(1, len(texts)-1)] {
			terms = append(terms, term{text, len(texts) == 1})
		}
		return terms
	}
	const shortest = 4
	text := texts[0]
	if utf8.RuneCountInString(text) > shortest {
		text = strings.TrimSuffix(text, "s")
	}
	return []term{{text, utf8.RuneCountInString(text) >= shortest && strings.ContainsFunc(text, unicode.IsLetter)}}
}
