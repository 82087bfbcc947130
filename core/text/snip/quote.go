package snip

import (
	"slices"
	"strings"
)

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

// Code returns a span of Markdown that shows text as code, between marks that the text cannot close.
func Code(text string) string {
	ticks := "`"
	for strings.Contains(text, ticks) {
		ticks += ticks
	}
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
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
