package crew

import (
	"fmt"
	"regexp"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/gate"
)

// Brief joins pairs of heading and text, and leaves out those with no text.
func Brief(pairs ...string) string {
	var parts []string
	for i := 0; i < len(pairs); i += 2 {
		if text := strings.Trim(pairs[i+1], "\n"); text != "" {
			parts = append(parts, "# "+pairs[i]+"\n"+text)
		}
	}
	return strings.Join(parts, "\n\n")
}

// change shows the diff in about chars. Each file has an equal share, so that a
// lock file cannot crowd out the code.
func (e *effort) change(chars int) string {
	if len(e.diff.Files) == 0 {
		return "Nothing has been changed."
	}
	patch := string(e.diff.Patch)
	if len(patch) <= chars {
		return patch
	}
	files := regexp.MustCompile(`(?m)^diff --git `).Split(patch, -1)[1:]
	for i, file := range files {
		files[i] = snip.Middle(file, max(chars/len(files), 200))
	}
	return snip.Middle(strings.Join(files, "\n"), chars+chars/10)
}

func describe(v gate.Verdict) string {
	counts := fmt.Sprintf("%d tests passed and %d failed.", v.Counts.Passed, v.Counts.Failed)
	if v.Passed {
		return "The gate passes. " + counts
	}
	text := "The gate refuses. " + counts + "\n- " + strings.Join(v.Reasons, "\n- ")
	if v.Needs != (gate.Waivers{}) {
		text += "\nThe owner can waive this. If the task cannot be done otherwise, finish, and say why."
	}
	if v.Broken && v.Output != "" {
		text += "\n\nOutput of the tests:\n" + v.Output
	}
	return text
}
