package lang

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Rust has tests that can be read. Its outline is that of a dialect.
const Rust Language = "Rust"

var rust = definition{
	name: Rust, extensions: []string{".rs"},
	isTest:    func(stem string) bool { return stem == "test" || stem == "tests" || hasSuffix(stem, "_test", "_tests") },
	syntax:    syntax{lineComment: "//", blockComments: true, quotes: []quote{{mark: `"`, multiline: true}}, scan: scanRust},
	findUnits: func(f *File) { f.parseRust(span{0, len(f.tokens)}, true) },
	plant:     plantRust, assertsAt: rustAssertsAt, exportsAt: rustExportsAt,
	failures: []string{"panic!", "unreachable!", "unimplemented!", "todo!"},
}

// scanRust reads raw strings, and tells a character from a lifetime.
func scanRust(l *lexer, rest string) bool {
	n := 0
	if hashes, raw := strings.CutPrefix(strings.TrimPrefix(rest, "b"), "r"); raw {
		if body := strings.TrimLeft(hashes, "#"); strings.HasPrefix(body, `"`) {
			n = through(rest, len(rest)-len(body)+1, `"`+hashes[:len(hashes)-len(body)])
		}
	} else if strings.HasPrefix(rest, `'\`) {
		const longestEscape = len(`'\u{10FFFF}'`)
		n = through(rest[:min(len(rest), longestEscape)], min(len(rest), 3), "'")
	} else if _, size := utf8.DecodeRuneInString(rest[1:]); rest[0] == '\'' && strings.HasPrefix(rest[1+size:], "'") {
		n = size + 2
	}
	if n > 0 {
		l.emit(quoted, n)
	}
	return n > 0
}

// parseRust reads the items of a file, or of the braces of a module, impl or macro.
// A test that is not plain, being within a macro, counts as nested.
func (f *File) parseRust(within span, plain bool) {
	ts := f.tokens
	for i := within.from; i < within.to; {
		item := span{from: i}
		isTest, onlyInTests := false, false
		for ts.text(i) == "#" && ts.text(i+1) == "[" {
			attribute := ts.inside(i + 1)
			if ts.text(attribute.from) == "cfg" {
				onlyInTests = onlyInTests || ts.has(attribute, "test") && !ts.has(attribute, "not", "any")
			} else if ts.text(attribute.from) != "cfg_attr" {
				isTest = isTest || ts.has(attribute, "test", "rstest", "test_case")
			}
			i = ts.after(i + 1)
		}
		if ts.text(i) == "#" && ts.text(i+1) == "!" {
			i = ts.after(i + 2)
			continue
		}
		keyword, name, body := "", "", 0
		for ; i < within.to && ts[i].text != ";" && body == 0; i = ts.after(i) {
			switch text := ts[i].text; {
			case text == "{" && keyword != "use" && keyword != "const" && keyword != "static":
				body = i
			case text == "fn" && keyword == "const" && name == "fn",
				keyword == "" && ts.is(i, "fn", "mod", "impl", "trait", "struct", "enum", "type", "const", "static", "use"):
				keyword, name = text, ts.text(i+1)
			case text == "macro_rules":
				keyword, name = "fn", ts.text(i+2)
			}
		}
		if body == 0 {
			i++
		}
		item.to = min(i, within.to)
		if (isTest || onlyInTests) && ts.get(item.from).within < 0 {
			f.inline = append(f.inline, item)
		}
		switch {
		case keyword == "fn" && isTest:
			f.add(Unit{Name: name, kind: test, span: item, nested: !plain})
		case keyword == "fn":
			f.add(Unit{Name: name, kind: function, span: item})
		case keyword == "const" || keyword == "static":
			f.add(Unit{Name: name, kind: value, span: item})
		case keyword == "struct" || keyword == "enum" || keyword == "type":
			f.add(Unit{Name: name, kind: binding, span: item})
		case body > 0:
			f.parseRust(ts.inside(body), plain && keyword == "mod")
		}
	}
}

func (f *File) isInline(u *Unit) bool {
	return slices.ContainsFunc(f.inline, func(s span) bool { return s.holds(u.from) })
}

// Split returns a Rust file's code, and the items in it that are built only for tests.
// Any other file is all code.
func (f *File) Split() (code, tests string) {
	var rest, items strings.Builder
	at := 0
	for _, item := range f.inline {
		from, last := int(f.tokens[item.from].at), f.tokens[item.to-1]
		// A comment above the item goes with it, since a doc comment cannot stand alone.
		if before := f.tokens.get(item.from - 1); item.from > 0 {
			from = int(before.at) + len(before.text)
		}
		rest.WriteString(f.Text[at:from])
		at = int(last.at) + len(last.text)
		items.WriteString(strings.TrimSpace(f.Text[from:at]) + "\n")
	}
	rest.WriteString(f.Text[at:])
	return strings.TrimSpace(rest.String()) + "\n", items.String()
}

func rustAssertsAt(f *File, i int) bool {
	ts := f.tokens
	switch {
	case ts.text(i+1) == "!":
		return ts.is(i, "panic", "unreachable") || ts.get(i+2).closer > 0 && f.callsAssertion(i, i+2, false)
	case !ts.isCall(i):
		return ts[i].text == "should_panic"
	}
	return ts.is(i, "should_panic", "unwrap_err", "expect_err") || ts[i].text == "assert" && ts.text(i-1) == "." || f.callsAssertion(i, i+1, false)
}

func rustExportsAt(f *File, i int) span {
	if f.tokens[i].text == "pub" && f.tokens.is(i+1, "use", "mod") {
		return span{i + 2, f.statementEnd(i)}
	}
	return span{}
}

func plantRust(f *File, like *Unit, p planted) (name, text string) {
	name, at := strings.Join(p.words, "_"), f.tokens[like.from].at
	return name, f.Text[:at] + fmt.Sprintf("#[test] fn %s() { assert_eq!(%d, %d); } ", name, p.got, p.want) + f.Text[at:]
}
