// Package terms turns text in any script into words that can be compared.
//
// It knows no grammar. Case and accents are folded, endings are cut by a rule
// that suits most European languages, and scripts that are written without
// spaces are taken two characters at a time.
package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"aiflow/flows/internal/text/stem"
)

// Words yields the words of text, with their case but without accents. "1.2.3",
// "C++" and "C#" are one word each.
func Words(text string) iter.Seq[string] {
	text = unaccented(text)
	return func(yield func(string) bool) {
		for rest := text; ; {
			start := strings.IndexFunc(rest, isWordPart)
			if start < 0 {
				return
			}
			rest = rest[start:]
			first, _ := utf8.DecodeRuneInString(rest)
			var word string
			if isUnspaced(first) {
				word, rest = cutPair(rest)
			} else {
				word, rest = cutWord(rest)
			}
			if !yield(word) {
				return
			}
		}
	}
}

// Of yields the stems of the words of text that carry meaning.
func Of(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range Words(text) {
			if term := Stem(word); term != "" && !yield(term) {
				return
			}
		}
	}
}

const stemLength = 7

// Stem returns what the forms of a word share, or nothing for a word as common
// as "the". A word with a digit stays whole.
func Stem(word string) string {
	word = strings.ToLower(word)
	if isCommon(word) {
		return ""
	}
	return stem.Prose(word, stemLength)
}

// HasDigit reports whether word is a number, a version or a name like "H2".
func HasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// IsPair reports whether word comes from a script that is written without spaces.
func IsPair(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return isUnspaced(first)
}

func unaccented(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F { // marks of other scripts are part of the letter
			return -1
		}
		return r
	}, norm.NFKD.String(text)))
}

func cutWord(text string) (word, rest string) {
	end := len(text)
	for at, r := range text {
		inNumber := r == '.' && at+1 < len(text) && isASCIIDigit(text[at-1]) && isASCIIDigit(text[at+1])
		if !inNumber && (!isWordPart(r) || isUnspaced(r)) {
			end = at
			break
		}
	}
	if strings.HasPrefix(text[end:], "++") {
		end += 2
	} else if end == 1 && strings.HasPrefix(text[end:], "#") {
		end++
	}
	return text[:end], text[end:]
}

// cutPair moves on by one character, so that pairs overlap.
func cutPair(text string) (pair, rest string) {
	_, first := utf8.DecodeRuneInString(text)
	next, second := utf8.DecodeRuneInString(text[first:])
	if !isUnspaced(next) {
		return text[:first], text[first:]
	}
	if third, _ := utf8.DecodeRuneInString(text[first+second:]); !isUnspaced(third) {
		return text[:first+second], text[first+second:]
	}
	return text[:first+second], text[first:]
}

func isASCIIDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// isUnspaced includes Korean, which joins particles to its words.
func isUnspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' ||
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// isCommon lists the small words of a few languages. Those of others do little
// harm, since callers weigh a word by how rare it is.
func isCommon(word string) bool {
	switch word {
	case "a", "about", "after", "all", "also", "am", "an", "and", "any", "are", "as", "at", "be", "been", "but", "by", "can",
		"do", "does", "for", "from", "had", "has", "have", "how", "i", "if", "in", "into", "is", "it", "its", "just", "m", "me",
		"more", "my", "now", "of", "on", "or", "our", "s", "so", "some", "t", "than", "that", "the", "their", "these", "they",
		"this", "to", "was", "we", "were", "what", "when", "which", "who", "why", "will", "with", "you", "your",
		"auf", "das", "dem", "den", "der", "die", "ein", "eine", "fur", "ich", "im", "ist", "mich", "mit", "und", "von", "zu",
		"au", "aux", "dans", "de", "des", "du", "en", "est", "et", "je", "l", "la", "le", "les", "pour", "sur", "un", "une",
		"con", "da", "del", "di", "e", "el", "em", "il", "las", "los", "o", "para", "por", "que", "um", "una", "y",
		"в", "для", "и", "из", "как", "на", "о", "по", "с", "что", "я":
		return true
	}
	return false
}
