package patch

import (
	"regexp"
	"strings"
)

// RestoreLF undoes the line ends with which an editor saved a patch. It keeps those that
// belong to the files: git ends its own lines with LF, whatever the files do.
func RestoreLF(text string) string {
	text = withoutBareCR(text)
	if regexp.MustCompile(`(?m)^(@@ -[\d,]+ \+[\d,]+ @@|diff --git .*|\+\+\+ .*\r\n@@ .*)\r$`).MatchString(text) {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	if !strings.HasSuffix(text, "\n") {
		text = strings.TrimSuffix(text, "\r") + "\n"
	}
	return text
}

// withoutBareCR gives LF to a text whose lines all end in CR. Its last may have gained an LF.
func withoutBareCR(text string) string {
	if body := strings.TrimSuffix(text, "\n"); !strings.Contains(body, "\n") && strings.Contains(body, "\r") {
		return strings.ReplaceAll(strings.TrimSuffix(body, "\r"), "\r", "\n") + "\n"
	}
	return text
}

// RestoreCRLF returns the text that files were read from, as git apply needs it. The hunks of
// a path that isCRLF get that line end if the patch has lost it: to an editor, a mail program
// or core.autocrlf.
func RestoreCRLF(text string, files []File, isCRLF map[string]bool) string {
	var out strings.Builder
	copied := 0
	for _, f := range files {
		lost := isCRLF[f.Path] || isCRLF[f.OldPath]
		for _, h := range f.Hunks {
			lost = lost && !strings.Contains(h.Body, "\r\n")
		}
		for _, h := range f.Hunks {
			out.WriteString(text[copied:h.offset])
			copied = h.offset
			for line := range strings.Lines(h.Body) {
				copied += len(line)
				if op := opOf(line); op != line[:1] {
					line = op + line
				}
				if lost && line[0] != '\\' && !strings.HasPrefix(text[copied:], `\`) {
					line = strings.TrimSuffix(line, "\n") + "\r\n"
				}
				out.WriteString(line)
			}
		}
	}
	return out.String() + text[copied:]
}
