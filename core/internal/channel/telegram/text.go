package telegram

import (
	"strings"
	"unicode/utf16"
)

// Lengths are counted in UTF-16 units, which is never less than Telegram counts.
const (
	maxText    = 4096
	maxCaption = 1024
)

// fitting returns the longest start of text that is at most limit units long.
func fitting(text string, limit int) string {
	for i, r := range text {
		if limit -= utf16.RuneLen(r); limit < 0 {
			return text[:i]
		}
	}
	return text
}

// shorten cuts text to limit units, and shows that it did.
func shorten(text string, limit int) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if fitting(text, limit) == text {
		return text
	}
	return fitting(text, limit-1) + "…"
}

// cutText takes at most limit units off text, ending at a line or a word if
// it can, so that addresses stay whole. Neither half is only white space.
func cutText(text string, limit int) (head, rest string) {
	text = strings.TrimSpace(text)
	head = fitting(text, limit)
	if len(head) < len(text) {
		if i := strings.LastIndexByte(head, '\n'); i > len(head)/2 {
			head = head[:i]
		} else if i := strings.LastIndexAny(head, " \n"); i > 0 {
			head = head[:i]
		}
	}
	return strings.ToValidUTF8(head, "\uFFFD"), text[len(head):]
}

func length(text string) int { return len(utf16.Encode([]rune(text))) }
