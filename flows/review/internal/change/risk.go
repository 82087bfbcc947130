package change

import (
	"path"
	"strings"

	"aiflow/core/text/lazy"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/patch"
	"aiflow/flows/internal/testrun"
)

var delicate = lazy.Regexp(`(?i)auth|passw|token|session|secret|crypt|permission|sql|query|exec|eval\b|shell|unsafe|pickle|innerhtml|redirect|upload|migrat|payment|mutex|\block\b|transaction`)

// risk ranks a file for the order of reading, in case the budget ends first: code that deals with
// access, money or data, then other code, then settings, then tests, then docs and translations.
func (f File) risk() int {
	switch {
	case testrun.IsDoc(f.Path), lang.InFolder(f.Path, "locale", "locales", "i18n", "translations") && !lang.IsSource(f.Path), path.Ext(f.Path) == ".po":
		return 0
	case lang.IsTest(f.Path):
		return 1
	case !lang.IsSource(f.Path) && !strings.HasPrefix(f.Path, ".github/workflows/"):
		return 2
	case delicate().MatchString(f.Path):
		return 4
	}
	const mostLines = 500
	seen := 0
	for line := range patch.Lines(f.raw) {
		if seen++; seen > mostLines {
			break
		} else if line.Op != " " && delicate().MatchString(line.Text[:min(len(line.Text), 200)]) {
			return 4
		}
	}
	return 3
}
