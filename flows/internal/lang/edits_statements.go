package lang

import "slices"

// waysOut may keep the statements after them from running.
var waysOut = []string{"return", "continue", "break", "goto", "exit", "Exit", "skip", "skipTest", "Skip", "Skipf", "SkipNow", "xfail", "only"}

// mutators may change the values or the code that the statements after them check.
var mutators = []string{
	"splice", "push", "pop", "shift", "unshift", "sort", "reverse", "fill", "delete", "clear", "append", "extend", "remove", "insert", "update",
	"assign", "setattr", "patch", "mock", "spyOn", "stub",
}

// statementAt returns the statement of a block that starts at token i, with any block of its own.
func (f *File) statementAt(i int, in span) (s span, ok bool) {
	ts := f.tokens
	if ts[i].kind != word {
		return s, false
	}
	if f.indented {
		return span{i, min(in.to, ts.indentedEnd(i, ts[i].indent))}, ts.startsLine(i)
	}
	open := ts.within(i)
	ok = ts.text(open) == "{" && !f.tables[open] && (ts[i].indent >= 0 || ts.is(i-1, "{", ";"))
	if !ok {
		return s, false
	}
	end := f.statementEnd(i)
	// Go's if may have a statement before its condition.
	if f.Language == Go && ts.text(i) == "if" && ts.text(end) == ";" && ts.text(end-1) != "}" && end+1 < in.to {
		end = f.statementEnd(end + 1)
	}
	return span{i, min(in.to, end)}, true
}

// mayBeAdded says whether a statement can stand between those of an old test and leave them as strict as they
// were: it is an assertion, or gives a value to names that the old test does not have.
func (c comparison) mayBeAdded(s span) bool {
	f, ts := c.now, c.now.tokens
	if ts.has(s, waysOut...) {
		return false
	}
	for i := s.from + 2; i < s.to; i++ {
		if ts.text(i-1) == "." && ts.is(i, mutators...) && (c.oldWords()[ts.text(i-2)] || ts.is(i, "assign", "setattr", "patch", "mock", "spyOn", "stub")) {
			return false
		}
	}
	for i := s.from; i < s.to; i = ts.after(i) {
		if ts.is(i, "=", ":=") && !ts.is(s.from, "if", "for", "with") {
			return !slices.ContainsFunc(ts.in(span{s.from, i}), func(t token) bool {
				return t.text == "." || t.kind == word && c.oldWords()[t.text] && !slices.Contains([]string{"const", "let", "var", "mut", "err", "_"}, t.text)
			})
		}
	}
	if f.assertsAt == nil {
		return ts.has(s, "Error", "Errorf", "Fatal", "Fatalf", "assert", "require")
	}
	for i := s.from; i < s.to; i++ {
		if ts[i].kind == word && f.assertsAt(f, i) {
			return true
		}
	}
	return false
}

// pastStatements returns where the comparison goes on, if a statement that may be added starts at j: after that
// one alone if it is new, and after both if it is the one at i.
func (c comparison) pastStatements(i, j int, was, is span) (nextOld, nextNow int, ok bool) {
	old, startsOld := c.old.statementAt(i, was)
	now, startsNow := c.now.statementAt(j, is)
	if !startsOld || !startsNow || old == was && now == is || now.to == is.to || !c.sameIndent(i, j, was, is) || !c.mayBeAdded(now) {
		return i, j, false
	}
	if c.keeps(old, now) {
		return old.to, now.to, true
	}
	return i, now.to, true
}
