package lang

import "strings"

// ForcedFailure returns a line that fails one of the file's tests whatever the code under test does, or "":
// a failure that stands under no condition, or an assertion about constants. It reads layout, so it
// stops a shortcut, and not a test that was written to deceive it.
func (f *File) ForcedFailure() string {
	for _, u := range f.Tests() {
		if i := f.forcedIn(f.firstStatement(u.span), u.to); i >= 0 {
			at := int(f.tokens[i].at)
			return strings.TrimSpace(f.Text[strings.LastIndexByte(f.Text[:at], '\n')+1 : through(f.Text, at, "\n")])
		}
	}
	return ""
}

// forcedIn returns a forced failure in the block whose first token is body, or -1. It looks no further than a way out.
func (f *File) forcedIn(body, end int) int {
	ts := f.tokens
	for i := body; body >= 0 && i < end && (ts[i].kind != word || !ts.is(i, "return", "recover")); i++ {
		if !f.isDirectlyIn(body, i) {
			continue
		}
		for _, s := range ts.split(span{i, f.endOfStatement(i)}, ";") {
			if hasPrefix(f.Text[ts[s.from].at:], f.failures...) || f.assertsConstants(s) {
				return s.from
			}
		}
		if block := ts.afterIfTrue(i); block > 0 {
			last := ts.after(block - 1)
			if f.indented {
				last = ts.indentedEnd(i, ts[i].indent)
			}
			if forced := f.forcedIn(block, min(end, last)); forced >= 0 {
				return forced
			}
		}
	}
	return -1
}

// afterIfTrue returns the first token of the block that follows "if true" at i, or 0.
func (ts tokens) afterIfTrue(i int) int {
	condition, opener := i+1, ts.after(i+1)
	if opener == i+4 { // in brackets
		condition++
	}
	if ts[i].text == "if" && ts.is(condition, "true", "True", "1") && ts.is(opener, "{", ":") {
		return opener + 1
	}
	return 0
}

// assertsConstants says whether a statement is an assertion that names nothing but its own methods and Go's t.
func (f *File) assertsConstants(s span) bool {
	ts := f.tokens
	if !hasPrefix(f.Text[ts[s.from].at:], "assert", "self.assert", "t.assert", "expect(", "require.") {
		return false
	}
	for i := s.from + 1; i < s.to; i++ {
		if ts[i].varies() && ts[i].text != "t" && (ts[i-1].text != "." || ts[i].within != ts[s.from].within) {
			return false
		}
	}
	return true
}
