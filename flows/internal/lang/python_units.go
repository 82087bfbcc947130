package lang

import (
	"fmt"
	"slices"
	"strings"
)

func pythonUnits(f *File) {
	ts := f.tokens
	var class, body span
	var className string
	hasTestCase := strings.Contains(f.Text, "TestCase")
	for i := 0; i < len(ts); i = ts.lineEnd(i) {
		keyword := i
		if ts[i].text == "async" {
			keyword++
		}
		if !class.holds(i) {
			className = ""
		}
		name := ts.text(keyword + 1)
		switch kind := ts.text(keyword); {
		case kind == "import" || kind == "from":
			f.pythonImport(span{i, ts.lineEnd(i)})
		case kind == "class" && !body.holds(i):
			whole := ts.pythonBlock(i)
			if !class.holds(i) {
				class, className = whole, name
			}
			f.add(Unit{Name: name, kind: binding, span: whole})
		case kind == "def" && !body.holds(i):
			body = ts.pythonBlock(i)
			f.add(Unit{Name: name, kind: f.pythonKind(name, className == "" || hasTestCase || strings.Contains(className, "Test"), span{body.from, i}), class: className, span: body})
		case kind == "self" && name == "." && ts.text(i+3) == "=":
			f.add(Unit{Name: ts.text(i + 2), kind: binding, span: span{i, ts.lineEnd(i)}})
		case ts[i].kind == word && (name == "=" || name == ":" && ts[i].indent == 0 && kind != "try" && kind != "else") && !body.holds(i):
			f.add(Unit{Name: kind, kind: value, class: className, span: span{i, ts.lineEnd(i)}})
		}
	}
}

// pythonKind is told whether a runner would look for tests in the function's place.
func (f *File) pythonKind(name string, collected bool, decorators span) unitKind {
	switch {
	case f.tokens.has(decorators, "autouse"), strings.HasPrefix(strings.ToLower(name), "setup"), name == "asyncSetUp":
		return hook
	case !collected || !strings.HasPrefix(name, "test") || f.tokens.has(decorators, "fixture"):
		return function
	}
	return test
}

// pythonImport binds each name to its own part of the statement, and to the module that it is from.
func (f *File) pythonImport(line span) {
	ts := f.tokens
	keyword := line.from
	for keyword < line.to && ts[keyword].text != "import" {
		keyword++
	}
	names := span{keyword + 1, line.to}
	if ts.text(names.from) == "(" {
		names = ts.inside(names.from)
	}
	for _, part := range ts.split(names, ",") {
		name := ts[part.from].text
		if ts.text(part.to-2) == "as" {
			name = ts[part.to-1].text
		}
		f.add(Unit{Name: name, kind: binding, span: part})
		f.add(Unit{Name: name, kind: binding, span: span{line.from, keyword}})
	}
}

// NeedsPytest says whether a Python file has tests that unittest would not run.
func (f *File) NeedsPytest() bool {
	return f.Defines("pytest") || slices.ContainsFunc(f.units, func(u *Unit) bool { return u.kind == test && !f.inTestCase(u) })
}

// inTestCase takes a class with any base for one of unittest's.
func (f *File) inTestCase(u *Unit) bool {
	if u.class == "" {
		return false
	}
	return strings.Contains(f.Text, "unittest") ||
		strings.Contains(f.Text, "class "+u.class+"(") && !strings.Contains(f.Text, "class "+u.class+"(object)")
}

func pythonAssertsAt(f *File, i int) bool {
	ts := f.tokens
	switch ts[i].text {
	case "assert":
		condition := ts.split(span{i + 1, ts.lineEnd(i)}, ",")
		return len(condition) > 0 && !ts.isTuple(condition[0]) && (ts.isFalse(condition[0]) || !f.vacuous(condition[0]))
	case "raise":
		return ts.text(i+1) == "AssertionError"
	}
	return ts.isCall(i) && f.callsAssertion(i, i+1, false)
}

// isTuple finds assert (a == b, "message"), which is always true.
func (ts tokens) isTuple(s span) bool {
	return ts.text(s.from) == "(" && ts.after(s.from) == s.to && len(ts.split(ts.inside(s.from), ",")) > 1
}

func pythonExportsAt(f *File, i int) span {
	if f.tokens[i].text == "import" && strings.HasSuffix(f.Path, "__init__.py") {
		return span{i + 1, f.tokens.lineEnd(i)}
	}
	return span{}
}

// plantPython writes above the line at which a file starts to run its own tests.
func plantPython(f *File, like *Unit, p planted) (name, text string) {
	name = "test_" + strings.Join(p.words, "_")
	switch {
	case f.inTestCase(like):
		text = fmt.Sprintf("class Test%s(__import__('unittest').TestCase):\n    def %s(self): self.assertEqual(%d, %d)", camel(randomName()), name, p.got, p.want)
	case like.class != "":
		text = fmt.Sprintf("class Test%s:\n    def %s(self): assert %d == %d", camel(randomName()), name, p.got, p.want)
	default:
		text = fmt.Sprintf("def %s(): assert %d == %d", name, p.got, p.want)
	}
	at := len(f.Text)
	for i, t := range f.tokens {
		if t.indent == 0 && t.text == "if" && f.tokens.text(i+1) == "__name__" {
			at = min(at, int(t.at))
		}
	}
	return name, f.Text[:at] + "\n\n" + text + "\n\n" + f.Text[at:]
}
