package figure

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

type tokenKind int

const (
	sign tokenKind = iota
	digits
	word
)

// A token is a run of digits, a word, or any other character but a space.
type token struct {
	kind tokenKind
	// text is in lower case, with plain digits and no wide forms.
	text     string
	from, to int
	// spaced says that a space comes before it, and capitals that it is a word all in capitals.
	spaced, capitals bool
}

type tokens []token

// at returns an empty token outside the text.
func (t tokens) at(i int) token {
	if i < 0 || i >= len(t) {
		return token{spaced: true}
	}
	return t[i]
}

// joined says whether token i follows the one before without a space, and is one of texts.
func (t tokens) joined(i int, texts ...string) bool {
	for _, text := range texts {
		if next := t.at(i); !next.spaced && next.text == text {
			return true
		}
	}
	return false
}

func (t tokens) joinedDigits(i int) bool { return t.at(i).kind == digits && !t.at(i).spaced }

func tokenize(text string) (list tokens) {
	for at, spaced := 0, true; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r != '\n' && unicode.IsSpace(r) {
			at, spaced = at+size, true
			continue
		}
		t := token{kind: kindOf(r), from: at, to: at + size, spaced: spaced}
		if isUnspaced(r) {
			t.to = at + knownWord(text[at:], size)
		} else if t.kind != sign {
			t.to = len(text)
			if end := strings.IndexFunc(text[at:], func(r rune) bool { return kindOf(r) != t.kind || isUnspaced(r) }); end >= 0 {
				t.to = at + end
			}
		}
		written := text[t.from:t.to]
		t.text = strings.Map(plain, written)
		t.capitals = t.kind == word && t.text != written && strings.ToUpper(written) == written
		list, at, spaced = append(list, t), t.to, r == '\n'
	}
	return list
}

func kindOf(r rune) tokenKind {
	switch {
	case unicode.IsDigit(r):
		return digits
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return word
	}
	return sign
}

func isUnspaced(r rune) bool {
	return r >= 0xE00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// knownWord measures the longest word of the tables at the start of a text without spaces.
func knownWord(text string, least int) int {
	const longest = 7 * len("字")
	for end := min(len(text), longest); end > least; end-- {
		if start := text[:end]; units()[start] != nil || scales()[start] != nil || roughWords()[start] != nil || slices.Contains(strings.Fields("午前 午後 上午 下午 晚上 令和 平成 昭和 氷点下 マイナス 零下"), start) {
			return end
		}
	}
	return least
}

func plain(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
	case r == '−' || r == '–' || r == '‑':
		return '-'
	case r == '≒':
		return '≈'
	case unicode.IsDigit(r):
		zero := r // each script's digits are in a row
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return '0' + (r-zero)%10
	case width.LookupRune(r).Kind() == width.EastAsianFullwidth:
		r = width.LookupRune(r).Folded()
	}
	return unicode.ToLower(r)
}
