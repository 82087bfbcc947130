package lang

import (
	"strings"
)

func scriptUnits(f *File) {
	ts := f.tokens
	// outer is the test, hook or definition that the scan is within.
	var outer, outerTest span
	for i, t := range ts {
		if t.kind != word || f.tooNested() {
			continue
		}
		member := ts.text(i-1) == "."
		define := func(name string, kind unitKind, to int) {
			if outer.holds(i) {
				kind = binding
			} else {
				outer = span{i, to}
			}
			f.add(Unit{Name: name, kind: kind, span: span{i, to}})
		}
		switch t.text {
		case "test", "it", "fit", "xit", "xtest", "tape", "specify":
			if u, ok := f.scriptTest(i, outerTest.holds(i)); ok {
				if !outer.holds(i) {
					outer = u.span
				}
				if !u.nested {
					outerTest = u.span
				}
				f.add(u)
			}
		case "before", "beforeEach", "beforeAll", "after", "afterEach", "afterAll":
			if ts.text(i+1) == "(" {
				define(t.text, hook, ts.after(i+1))
			}
		case "function", "class":
			if open := ts.bodyAfter(i); !member && ts.get(i+1).kind == word && open > 0 {
				define(ts.text(i+1), function, ts.after(open))
			}
		case "import":
			if !member && ts.text(i+1) != "(" && ts.text(i+1) != "." {
				f.bind(i+1, f.statementEnd(i), "from")
			}
		case "const", "let", "var":
			end := f.statementEnd(i)
			switch f.rereads += end - i; {
			case ts.get(i+1).kind != word || ts.has(span{i, min(i+6, end)}, "require", "import"):
				f.bind(i+1, end, "=")
			case ts.has(span{i, end}, "=>", "function"):
				define(ts.text(i+1), function, end)
			default:
				define(ts.text(i+1), value, end)
			}
		default:
			if ts.text(i+1) == "=" && ts.text(i+2) != "{" && !ts.is(i-1, "const", "let", "var") {
				f.add(Unit{Name: t.text, kind: binding, span: span{i, f.statementEnd(i)}})
			}
		}
	}
}

// bind ties each name before the separator to what comes after it.
func (f *File) bind(from, end int, separator string) {
	ts := f.tokens
	at := from
	f.rereads += end - from
	for at < end && ts[at].text != separator {
		at = ts.after(at)
	}
	for i := from; i < at && at < end; i++ {
		if ts[i].kind != word {
			continue
		}
		f.add(Unit{Name: ts[i].text, kind: binding, span: span{at, end}})
		if renames := ts.text(i - 1); renames == "as" || renames == ":" {
			f.add(Unit{Name: ts[i].text, kind: binding, span: span{i - 2, i}})
		}
	}
}

// bodyAfter returns the next opening brace at the same depth and within the statement, or 0.
func (ts tokens) bodyAfter(i int) int {
	for depth, steps := ts[i].within, 0; i < len(ts) && ts[i].within == depth && ts[i].text != ";" && steps < 200; i, steps = ts.after(i), steps+1 {
		if ts[i].text == "{" {
			return i
		}
	}
	return 0
}

// scriptTest reads a call such as it("title", ...), test.each(rows)("title", ...) or t.test("title", ...).
func (f *File) scriptTest(i int, nested bool) (Unit, bool) {
	ts := f.tokens
	u := Unit{kind: test, nested: nested}
	u.from = i
	if ts.text(i-1) == "." {
		if ts.get(i-2).kind != word {
			return u, false
		}
		u.from = i - 2
	}
	open := i + 1
	for ts.text(open) == "." {
		modifier := ts.text(open + 1)
		open += 2
		switch modifier {
		case "each", "for":
			u.Computed, open = true, ts.after(open)
		case "skipIf", "runIf", "if":
			open = ts.after(open)
		case "only", "skip", "todo", "concurrent", "sequential", "serial", "failing", "fails":
		default:
			return u, false
		}
	}
	if ts.text(open) != "(" || ts.text(i-1) == "function" {
		return u, false
	}
	// One argument is what RegExp's test takes.
	args := ts.split(ts.inside(open), ",")
	if len(args) < 2 {
		return u, false
	}
	u.to = ts.after(open)
	title := ts[args[0].from]
	if title.kind == quoted {
		text := title.text[1:]
		if title.closer == 0 { // a template with holes ends at the first
			text = text[:max(len(text)-1, 0)]
		}
		u.Name = strings.NewReplacer(`\'`, "'", `\"`, `"`, `\\`, `\`).Replace(text)
	}
	if hole := strings.IndexAny(u.Name, "%$"); u.Computed && hole >= 0 {
		u.Name = u.Name[:hole]
	}
	u.Computed = u.Computed || title.kind != quoted || args[0].to > args[0].from+1
	return u, true
}

func scriptExportsAt(f *File, i int) span {
	ts, name := f.tokens, i+1
	switch {
	case ts[i].text == "exports" && (ts.text(i+1) == "." || ts.text(i+2) == "{"):
		name++
	case ts[i].text != "export" || ts.text(i-1) == "." || ts.text(name) == DefaultExport:
		return span{}
	default:
		for ts.is(name, "const", "let", "var", "function", "*", "class", "type", "interface", "enum", "namespace", "declare", "async", "abstract") &&
			(ts.isName(name+1) || ts.is(name+1, "{", "[", "*")) {
			name++
		}
	}
	return span{name, ts.after(name)}
}
