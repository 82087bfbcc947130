package review

import (
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/review/internal/change"
)

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// fitted returns a replacement as it can be applied to the quoted lines, or "" where that is in doubt.
func fitted(replacement, quote string) string {
	marked := func(mark string) bool { return strings.Contains(replacement, mark) }
	if guard.Mask(replacement) != replacement || slices.ContainsFunc([]string{"[secret", "[masked", change.DataMark}, marked) {
		return "" // it would hold a secret, or put a mark in the place of one
	}
	lines, indent := strings.Split(strings.Trim(replacement, "\r\n"), "\n"), indentOf(quote)
	switch own := indentOf(lines[0]); {
	case own == indent || squeeze(replacement) == "":
		return strings.Join(lines, "\n")
	case own != "" || squeeze(replacement) == squeeze(quote):
		return ""
	case len(lines) > 1 && !slices.ContainsFunc(lines[1:], func(line string) bool { return squeeze(line) != "" && !strings.HasPrefix(line, indent) }):
		return "" // the later lines may have their indentation already, or be a block within the first
	}
	for i, line := range lines {
		if squeeze(line) != "" {
			lines[i] = indent + line
		}
	}
	return strings.Join(lines, "\n")
}
