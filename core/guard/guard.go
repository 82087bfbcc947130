package guard

import (
	"strings"
	"unicode"

	"aiflow/core/text/lazy"
)

// Clean leaves no control character but tab and newline, and none of the marks
// that reverse the text after them.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '\t', '\n':
			return r
		case '\r', '\v', '\f', '\u0085', '\u2028', '\u2029':
			return '\n'
		}
		if isControl(r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// isControl reports whether a character steers a terminal or reorders the text after it.
func isControl(r rune) bool {
	return unicode.IsControl(r) || '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069'
}

// Line returns outside text as one line that cannot steer a terminal.
func Line(text string) string { return strings.Join(strings.Fields(Clean(text)), " ") }

var (
	workflowCommand = lazy.Regexp(`(?m)^([\t\p{Zs}]*)(::[A-Za-z-]+(?: .*)?::)`)
	loggingCommand  = lazy.Regexp(`(##(?:vso)?)\[`)
)

// ForLog puts a backslash into whatever a CI runner would obey if it were printed,
// such as a line that starts with ::error::.
func ForLog(text string) string {
	if strings.Contains(text, "::") {
		text = workflowCommand().ReplaceAllString(text, `$1\$2`)
	}
	if strings.Contains(text, "##") {
		text = loggingCommand().ReplaceAllString(text, `$1\[`)
	}
	return text
}
