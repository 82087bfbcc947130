package lang

import (
	"fmt"
	"path"
	"strings"
)

func scriptAssertsAt(f *File, i int) bool {
	ts := f.tokens
	switch name := ts[i].text; {
	case ts.text(i-2) == "console":
		return false // console.assert only prints
	case name == "throw", name == "should" && ts.text(i-1) == "." && ts.text(i+1) == ".":
		return true
	case !ts.isCall(i):
		return false
	case hasPrefix(name, "getBy", "findBy"):
		return true
	case name == "expect":
		return ts.text(i-1) == "." || f.expects(i+1)
	}
	return f.callsAssertion(i, i+1, f.isAssertMethod(i))
}

// isAssertMethod knows assert.anything, and the methods of node:assert under any other name.
func (f *File) isAssertMethod(i int) bool {
	ts := f.tokens
	name := ts[i].text
	if ts.text(i-1) == "." && (ts.text(i-2) == "assert" || ts.text(i-2) == "strict") {
		return true
	}
	if strings.HasSuffix(name, "Equal") || name == "equal" {
		return true
	}
	if ts.is(i-2, "t", "st", "tt") && ts.text(i-1) == "." && ts.is(i, "true", "false", "truthy", "falsy", "not", "notOk", "equals", "deepEquals", "same", "notSame",
		"like", "regex", "notRegex", "error", "ifError", "snapshot", "throwsAsync", "notThrows", "notThrowsAsync") {
		return true
	}
	return (ts.text(i-1) != "." || ts.is(i-2, "t", "st", "tt")) && ts.is(i, "ok", "is", "match", "throws", "rejects", "doesNotThrow", "doesNotMatch")
}

// expects says whether expect(...) is followed by a matcher, and the two compare more than constants.
func (f *File) expects(open int) bool {
	ts := f.tokens
	matcher := ts.after(open)
	if ts.text(matcher) != "." {
		return false
	}
	for ts.text(matcher) == "." {
		matcher += 2
	}
	actual := ts.inside(open)
	if ts.text(matcher) != "(" {
		return !f.vacuous(actual)
	}
	expected := ts.inside(matcher)
	return (!f.vacuous(actual) || !f.vacuous(expected)) && !ts.sameValue(actual, expected)
}

// Imports says whether a script names the module in an import or a require.
func (f *File) Imports(module string) bool {
	for i, t := range f.tokens {
		if t.kind == quoted && strings.Trim(t.text, `"'`) == module && (f.tokens.is(i-1, "from", "import") || f.tokens.is(i-2, "require", "import")) {
			return true
		}
	}
	return false
}

// IsTypeTest says whether a file's tests are compiled and never run, so that a planted one cannot fail.
func IsTypeTest(name string) bool {
	return hasSuffix(strings.TrimSuffix(name, path.Ext(name)), ".test-d", ".spec-d")
}

func plantScript(f *File, like *Unit, p planted) (name, text string) {
	if IsTypeTest(f.Path) {
		return "", f.Text
	}
	name, body := strings.Join(p.words, " "), "() => { throw new Error('got %d, want %d'); }"
	switch has := func(text string) bool { return strings.Contains(f.Text, text) }; {
	case f.Imports("ava"):
		body = "(t) => { t.is(%d, %d); }"
	// A test of tape's that throws ends the whole run.
	case f.Imports("tape"), !f.Imports("node:test") && (has("t.end()") || has(" t.plan(")):
		body = "(t) => { t.equal(%d, %d); t.end(); }"
	case has("expect(") && has(").to."):
		body = "() => { expect(%d).to.equal(%d); }"
	case has("expect("):
		body = "() => { expect(%d).toEqual(%d); }"
	case has("assert."):
		body = "() => { assert.strictEqual(%d, %d); }"
	}
	return name, f.Text + fmt.Sprintf("\n;%s('%s', "+body+");\n", f.callee(like), name, p.got, p.want)
}

// callee is how the file declares a test that runs.
func (f *File) callee(u *Unit) string {
	ts := f.tokens
	callee := strings.TrimLeft(ts[u.from].text, "xf")
	if next := ts.text(u.from + 2); ts.text(u.from+1) == "." && (next == "test" || next == "it") {
		callee = ts[u.from].text + "." + next
	}
	for i, t := range ts {
		if t.text == "only" && ts.text(i-1) == "." && ts.is(i-2, "it", "test", "describe") {
			return callee + ".only"
		}
	}
	return callee
}
