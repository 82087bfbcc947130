package codegraph

import (
	"strings"

	"aiflow/core/text/snip"
)

// Exports returns, for all that a file offers to others, the line that declares it. In Go
// that is every symbol, since the other files of a package see them all.
func Exports(path string, data []byte) (declarations []string) {
	const longest = 160
	lang, lines := languageOf(path), strings.Split(strings.TrimPrefix(string(data), "\uFEFF"), "\n")
	declares := map[int]bool{}
	for _, s := range Outline(path, data) {
		at := s.Start - 1
		for lang == python && at < s.End-1 && !strings.Contains(lines[at], "def ") && !strings.Contains(lines[at], "class ") {
			at++ // past its decorators
		}
		declares[at] = lang == golang || lang == python && !strings.HasPrefix(s.Name, "_") && !strings.Contains(s.Name, "._")
	}
	for i, line := range lines {
		if declares[i] || lang == script && (strings.HasPrefix(line, "export ") || strings.HasPrefix(line, "module.exports") || strings.HasPrefix(line, "exports.")) {
			line = strings.TrimRight(line, " {:\r")
			declarations = append(declarations, snip.Head(line, longest))
		}
	}
	return declarations
}
