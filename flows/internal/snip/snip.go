// Package snip fits outside text into a prompt, a report or a command.
package snip

import (
	"fmt"
	"slices"
	"strings"
)

// Start keeps up to limit bytes of text, in whole characters, and shows a cut with an ellipsis.
func Start(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Line is Start for text that must stand on one line.
func Line(text string, limit int) string {
	return Start(strings.Join(strings.Fields(text), " "), limit)
}

// Ends keeps the start and the end of a command's output, about limit bytes in all, as valid UTF-8.
func Ends(text string, limit int) string {
	if len(text) > limit {
		half := limit / 2
		text = fmt.Sprintf("%s\n[%d bytes left out]\n%s", text[:half], len(text)-2*half, text[len(text)-half:])
	}
	return strings.ToValidUTF8(text, "")
}

// Fenced returns a block of Markdown that shows code as it is, in a fence that the
// code cannot close. The language may be empty.
func Fenced(language, code string) string {
	length, run := 3, 0
	for i := range len(code) {
		if run++; code[i] != '`' {
			run = 0
		}
		length = max(length, run+1)
	}
	fence := strings.Repeat("`", length)
	return fence + language + "\n" + strings.TrimRight(code, "\n") + "\n" + fence
}

// Shell returns a line in which a POSIX shell reads each text as one word, unexpanded.
func Shell(texts ...string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,"
	words := slices.Clone(texts)
	for i, text := range texts {
		if text == "" || strings.Trim(text, plain) != "" {
			words[i] = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
