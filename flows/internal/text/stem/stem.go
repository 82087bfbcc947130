// Package stem cuts the endings of lower-case words, so that the forms of one word meet.
// A stem is for comparing, and is never shown or stored.
package stem

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// shortest is how much of a word is always left.
const shortest = 3

// English cuts English endings in place: "parse", "parses" and "parsing" meet. It is for
// identifiers, which often differ only at the end.
func English(word []byte) []byte {
	word = cutEnglish(word)
	if n := len(word); n >= shortest && word[n-1] == 'y' {
		word[n-1] = 'i'
	}
	return word
}

// Prose also cuts "er", last vowels and all past the most letters, which suits most European
// languages. A word with a digit stays whole.
func Prose(word string, most int) string {
	if strings.ContainsFunc(word, unicode.IsDigit) {
		return word
	}
	word, _ = cut(cutEnglish(word), "er")
	if rest := strings.TrimRight(word, "aeiouyаеиоуыэюяь"); utf8.RuneCountInString(rest) >= shortest {
		word = rest
	}
	for at := range word {
		if most--; most < 0 {
			return word[:at]
		}
	}
	return word
}

func cutEnglish[T string | []byte](word T) T {
	if rest, ok := cut(word, "s"); ok && rest[len(rest)-1] != 's' {
		word = rest
	}
	word, ok := cut(word, "ing")
	if !ok {
		word, ok = cut(word, "ed")
	}
	if n := len(word); ok && n > shortest && word[n-1] == word[n-2] && word[n-1] != 's' && word[n-1] != 'l' {
		word = word[:n-1] // as in "stopped"
	}
	word, _ = cut(word, "e")
	return word
}

func cut[T string | []byte](word T, ending string) (T, bool) {
	if n := len(word) - len(ending); n >= shortest && string(word[n:]) == ending {
		return word[:n], true
	}
	return word, false
}
