package forge

import (
	"regexp"
	"strings"

	"aiflow/core/guard"
)

// Text returns Markdown that shows s as it is, with no mention, reference, link,
// image or HTML. Line breaks and simple `code spans` are kept, and an address becomes one.
func Text(s string) string {
	// A forge finds mentions and references after it has undone escapes, so only code
	// or a character of no width stops it.
	const gap = "\u200b"
	special := regexp.MustCompile("`[^`|]+`|(?i:www\\.|gh-|://)|!\\d|[@#]|^\\d+[.)]|^[-+=]|[\\\\`*_\\[\\]<>&|~$]")
	lines := strings.Split(guard.Clean(s), "\n")
	for i, line := range lines {
		// A line at a time, since fences are escaped here and protect nothing.
		lines[i] = special.ReplaceAllStringFunc(strings.TrimSpace(guard.Inert(line)), func(m string) string {
			head, last := m[:len(m)-1], m[len(m)-1:]
			switch {
			case head != "" && last == "`":
				return m
			case last == "@" || last == "#":
				return `\` + m + gap
			case head != "" && (head[0] < '0' || head[0] > '9'):
				return m[:1] + gap + m[1:]
			}
			return head + `\` + last
		})
	}
	return strings.Join(lines, "\n")
}
