package testrun

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A diagnostic is an error in a tool's output. Its kind stays the same when the code around it moves or is reworded.
type diagnostic struct{ kind, line string }

var diagnosticPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, t := range toolchains() {
		for _, pattern := range t.diagnostics {
			patterns = append(patterns, regexp.MustCompile(pattern))
		}
	}
	return append(patterns, regexp.MustCompile(`^(.+?):\d+: SyntaxError: `)) // the syntax checks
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

// Cause is the step's first error, in brackets after a space, or "".
func (o Outcome) Cause() string {
	if found := diagnostics(o.Output); len(found) > 0 {
		return " (" + shorten(found[0].line) + ")"
	}
	return cause(o.Output)
}

// ErrorsBeyond returns the errors that a step has gained over an earlier failure, where that can be told.
func (o Outcome) ErrorsBeyond(before Outcome) (lines []string) {
	if before.partial {
		return nil
	}
	if !slices.ContainsFunc(before.Gaps, func(g Gap) bool { return g.Whole }) {
		for _, gap := range GapsBeyond(o.Gaps, before.Gaps) {
			lines = append(lines, gap.Reason)
		}
	}
	old, found := diagnostics(before.Output), diagnostics(o.Output)
	// With no errors that can be read, the tool may not have got as far as the code.
	if len(old) == 0 {
		return lines
	}
	// Where declarations are missing or nobody keeps the check clean, honest code repeats the old kinds of error.
	repeats := o.Implied || regexp.MustCompile(`TS\d+: (Cannot find|Could not find)`).MatchString(before.Output)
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
