package testrun

import (
	"slices"
	"strings"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/sandbox"
)

const (
	messageBytes = 3000
	// OutputBytes bounds the output that is kept of a run.
	OutputBytes = 24000
)

// tidy drops the lines that show a planted test, and the frames of a runner's own code.
func (r *projectRun) tidy(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "at ") && (strings.Contains(line, "node:") || strings.Contains(line, "/node_modules/")) {
			continue
		}
		if !strings.HasPrefix(line, "Picked up JAVA_TOOL_OPTIONS") {
			kept.WriteString(line)
		}
	}
	lines := strings.Split(kept.String(), "\n")
	for _, name := range r.planted {
		if strings.Contains(text, name) {
			lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, name) })
		}
	}
	return strings.Trim(withoutColour(strings.ReplaceAll(strings.Join(lines, "\n"), sandbox.WorkDir+"/", "")), "\n")
}

func withoutColour(text string) string {
	parts := strings.Split(text, "\x1b[")
	for i, part := range parts[1:] {
		parts[i+1] = strings.TrimPrefix(strings.TrimLeft(part, "0123456789;"), "m")
	}
	return strings.Join(parts, "")
}

// cause returns, in brackets after a space, the line that best says what went wrong, or "".
func cause(text string) string {
	for _, signs := range [][]string{{"Error: ", "error: ", "error[", "ERROR: ", "[ERROR] ", "Cannot find "}, {".go:", "go: ", "npm error ", "not found", "sandbox: "}} {
		for line := range strings.Lines(text) {
			if slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(line, sign) }) {
				return " (" + shorten(strings.TrimPrefix(line, "E ")) + ")"
			}
		}
	}
	return ""
}

func shorten(line string) string { return snip.Start(strings.TrimSpace(line), 200) }
