package gate

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A diagnostic is an error in a tool's output. Its kind stays the same when the code around it moves or is reworded.
type diagnostic struct{ kind, line string }

// Each pattern matches a line of one tool, and captures the kind.
var diagnosticPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, pattern := range []string{
		`\berror (TS\d+):`,                             // tsc
		`^\s+\d+:\d+\s+error\s.*\s(\S+)$`,              // ESLint
		`^\[warn\] (\S+)$`,                             // Prettier
		`^# (\S+)$`,                                    // go build
		"^error: could not compile (`.+` \\(.+?\\))",   // cargo
		`^\S+\.pyi?:\d+(?::\d+)?: error: .*\[(\S+)\]$`, // mypy
		`^\S+\.pyi?:\d+:\d+: ([A-Z]+\d+) `,             // flake8
		`^(.+?):\d+: SyntaxError: `,                    // the syntax checks
	} {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return patterns
})

func diagnostics(output string) (found []diagnostic) {
	for line := range strings.SplitSeq(output, "\n") {
		for _, pattern := range diagnosticPatterns() {
			if match := pattern.FindStringSubmatch(line); match != nil {
				found = append(found, diagnostic{match[1], strings.TrimSpace(line)})
				break
			}
		}
	}
	return found
}

// addedErrors returns the errors that a step has gained, where it failed before too and that can be told.
func addedErrors(now, before outcome) (lines []string) {
	if before.partial {
		return nil
	}
	if !slices.ContainsFunc(before.gaps, func(g Gap) bool { return g.Whole }) {
		for _, gap := range gapsBeyond(now.gaps, before.gaps) {
			lines = append(lines, gap.Reason)
		}
	}
	old, found := diagnostics(before.output), diagnostics(now.output)
	// With no errors that can be read, the tool may not have got as far as the code.
	if len(old) == 0 {
		return lines
	}
	// Where declarations are missing or nobody keeps the check clean, honest code repeats the old kinds of error.
	repeats := now.implied || regexp.MustCompile(`TS\d+: (Cannot find|Could not find)`).MatchString(before.output)
	position := regexp.MustCompile(`\d+`)
	growth, oldKinds, oldLines := map[string]int{}, map[string]bool{}, map[string]int{}
	for _, d := range old {
		growth[d.kind]--
		oldLines[position.ReplaceAllString(d.line, "")]++
		oldKinds[d.kind] = true
	}
	for _, d := range found {
		growth[d.kind]++
	}
	for _, d := range found {
		line := position.ReplaceAllString(d.line, "")
		if oldLines[line]--; oldLines[line] < 0 && growth[d.kind] > 0 && (!repeats || !oldKinds[d.kind]) {
			lines = append(lines, d.line)
		}
	}
	return lines
}
