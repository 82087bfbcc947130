package cite

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"aiflow/core/text/lazy"
)

// A folded text has lost its spacing, case and typographic marks, but still
// knows its words: "safe" is not found in "unsafe", nor "5" in "1.5" or "-5".
type folded struct {
	original, text string
	words          []word
}

// A word starts at an offset in the folded text, and spans a part of the original.
type word struct{ at, from, to int32 }

func fold(original string) folded {
	f := folded{original: original}
	text := make([]byte, 0, len(original))
	afterDigit := false
	for from, to := range spans(original) {
		first, _ := utf8.DecodeRuneInString(original[from:])
		if afterDigit && unicode.IsDigit(first) {
			text = append(text, ' ') // 1-5 is not 15
		}
		f.words = append(f.words, word{at: int32(len(text)), from: int32(from), to: int32(to)})
		text = appendFolded(text, original[from:to])
		last, _ := utf8.DecodeLastRuneInString(original[from:to])
		afterDigit = unicode.IsDigit(last)
	}
	f.text = string(text)
	return f
}

var powerPattern = lazy.Regexp(`(\d)([⁰¹²³⁴⁵⁶⁷⁸⁹])`)

func appendFolded(out []byte, word string) []byte {
	if strings.ContainsAny(word, "⁰¹²³⁴⁵⁶⁷⁸⁹") {
		word = powerPattern().ReplaceAllString(word, "$1^$2") // or 10⁶ would be 106
	}
	for _, r := range norm.NFKD.String(word) {
		if isMinus(r) {
			r = '-'
		}
		out = utf8.AppendRune(out, unicode.ToLower(unicode.ToUpper(r)))
	}
	return out
}

// spans yields where each word starts and ends. A number keeps its sign, power and
// separators. A sign such as % or <, and a character of a script that has no
// spaces, is a word by itself.
func spans(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		start, before := -1, ' '
		for at, r := range text {
			_, size := utf8.DecodeRuneInString(text[at:])
			next, _ := utf8.DecodeRuneInString(text[at+size:])
			alone := standsAlone(r)
			inWord := !alone && (isWordPart(r) || r == '^' && unicode.IsDigit(before) && (unicode.IsDigit(next) || isMinus(next)) || unicode.IsDigit(next) &&
				((r == '.' || r == ',') && unicode.IsDigit(before) || isMinus(r) && (unicode.IsSpace(before) || before == '(' || before == '^')))
			if start >= 0 && !inWord {
				if !yield(start, at) {
					return
				}
				start = -1
			}
			if alone && !yield(at, at+size) {
				return
			}
			if inWord && start < 0 {
				start = at
			}
			before = r
		}
		if start >= 0 {
			yield(start, len(text))
		}
	}
}

func isMinus(r rune) bool { return r == '-' || r == '−' || r == '–' }

func isWordPart(r rune) bool {
	return unicode.IsLetter(r) && r != 'ʼ' || unicode.IsNumber(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

func standsAlone(r rune) bool {
	if r < utf8.RuneSelf {
		return strings.ContainsRune("%$+<=>", r)
	}
	return r != '−' && unicode.In(r, unicode.Sc, unicode.Sm) || isUnspaced(r)
}

func isUnspaced(r rune) bool {
	return r >= 0xE00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// maxNearMisses bounds the search in a text that repeats itself.
const maxNearMisses = 100

// find returns the original words that quote stands for.
func (f folded) find(quote folded) (string, bool) {
	if quote.text == "" {
		return "", false
	}
	for from, tries := 0, 0; tries < maxNearMisses; tries++ {
		found := strings.Index(f.text[from:], quote.text)
		if found < 0 {
			break
		}
		start, end := from+found, from+found+len(quote.text)
		first, startsWord := f.wordAt(start)
		after, endsWord := f.wordAt(end)
		if startsWord && (endsWord || end == len(f.text) || f.text[end] == ' ') {
			return f.original[f.words[first].from:f.words[after-1].to], true
		}
		from = start + 1
	}
	return "", false
}

func (f folded) wordAt(offset int) (int, bool) {
	return slices.BinarySearchFunc(f.words, offset, func(w word, offset int) int { return int(w.at) - offset })
}

// Fold returns text without its spacing, case and typographic marks.
func Fold(text string) string { return fold(text).text }
