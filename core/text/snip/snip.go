// Package snip fits outside text into a prompt, a report or a command. No cut splits a
// character. Mask secrets before cutting, since half of one is no longer recognised.
package snip

import (
	"fmt"
	"strings"
	"unicode"
)

// Head keeps up to limit bytes of text, as valid UTF-8, and does not show the cut.
func Head(text string, limit int) string {
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}

// Start keeps up to limit bytes of text, and shows a cut with an ellipsis.
func Start(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return Head(text, limit) + "…"
}

// Within ends a text that it cuts with notice, and stays within limit bytes, notice included.
func Within(text string, limit int, notice string) string {
	if len(text) <= limit {
		return text
	}
	return Head(text, max(0, limit-len(notice))) + notice
}

// Chars keeps up to limit characters, of which the last is an ellipsis if it cuts.
func Chars(text string, limit int) string {
	if len(fmt.Sprintf("%.*s", limit, text)) == len(text) {
		return text
	}
	return fmt.Sprintf("%.*s…", limit-1, text)
}

// Line puts text on one line of at most limit characters, without control
// characters. If it must cut, it does so between words where it can, and ends
// with an ellipsis.
func Line(text string, limit int) string {
	out := make([]rune, 0, min(len(text), limit+1))
	gap := false
	for _, r := range text {
		if unicode.IsSpace(r) || unicode.IsControl(r) {
			gap = len(out) > 0
			continue
		}
		if gap {
			out, gap = append(out, ' '), false
		}
		if out = append(out, r); len(out) > limit {
			kept := string(out[:limit-1])
			if space := strings.LastIndexByte(kept, ' '); space > len(kept)*3/4 {
				kept = kept[:space]
			}
			return kept + "…"
		}
	}
	return string(out)
}

// Middle cuts out the middle of a text, leaves about limit bytes, and adds no line break.
func Middle(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit/2]+" [cut off here] "+text[len(text)-limit/2:], "")
}

// Ends is Middle for a command's output. A line says how much was left out, and the result is valid UTF-8.
func Ends(text string, limit int) string {
	if len(text) > limit {
		half := limit / 2
		text = fmt.Sprintf("%s\n[%d bytes left out]\n%s", text[:half], len(text)-2*half, text[len(text)-half:])
	}
	return strings.ToValidUTF8(text, "")
}
