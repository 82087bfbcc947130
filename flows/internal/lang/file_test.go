package lang

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func scriptTest(body string) string { return "it('works', () => {\n  " + body + "\n});\n" }

func TestAssertionsAreFoundAroundJSXAndNotInIt(t *testing.T) {
	for body, want := range map[string]bool{
		"expect(html(<p>Don't</p>)).toEqual('x')":                   true,
		`expect(html(<p>a 3" nail</p>)).toEqual("x")`:               true,
		"expect(html(<p>a ` mark</p>)).toEqual(`x`)":                true,
		"expect(html(<p>see //example.org</p>)).toEqual('x')":       true,
		"expect(html(<p>all of src/*</p>)).toEqual('x')":            true,
		"expect(html(<p>{'{'} :) {n}'s</p>)).toEqual('x')":          true,
		`expect(html(<a title="c:\" />)).toEqual("x")`:              true,
		"const page = <p>\n  return it\n  </p>\n  assert.ok(page)":  true,
		"html(<p>Don't</p>)":                                        false,
		"html(<p>expect(a).toBe(b), or throw</p>)":                  false,
		"html(<p>Don't</p>) // it's not expect(a).toBe(b)":          false,
		"html(<p>Don't</p>); expect('a').toBe('a')":                 false,
		"html(<p>Don't</p>);\n  return;\n  expect(html).toBe('a');": false,
	} {
		for _, path := range []string{"a.test.js", "a.test.jsx", "a.test.tsx"} {
			tests := Parse(path, scriptTest(body)+scriptTest("expect(a).toBe(1)")).Tests()
			if len(tests) != 2 || tests[0].Asserts(nil) != want || !tests[1].Asserts(nil) {
				t.Errorf("%s: want two tests, of which this one asserts (%t): %s", path, want, body)
			}
		}
	}
}

func TestAssertions(t *testing.T) {
	const goTest, pyTest = "package p\nfunc TestA(t *testing.T) {\n", "def test_a():\n    "
	for _, c := range []struct {
		path, source string
		want         bool
	}{
		{"a_test.go", goTest + "check(t, f())\n}\nfunc check(t *testing.T, n int) { if n != 1 { t.Fail() } }", true},
		{"a_test.go", goTest + "if 1 == 2 { t.Fail() }\n}", false},
		{"test_a.py", pyTest + "with pytest.raises(E):\n        f()", true},
		{"test_a.py", pyTest + "return\n    assert f()", false},
		{"a.rs", "#[test]\nfn a() { f().unwrap_err(); }", true},
		{"a.rs", "#[test]\nfn a() { assert_eq!(r\"a\", r\"b\"); }", false},
		{"a.test.ts", scriptTest("expect(f<A, B>(<C>d) < e).toBe(true)"), true},
		{"a.test.ts", scriptTest("expect(`${f()}`).toBe('1')"), true},
		{"a.test.ts", scriptTest("expect(`${1}`).toBe('1')"), false},
	} {
		if tests := Parse(c.path, c.source).Tests(); len(tests) != 1 || tests[0].Asserts(nil) != c.want {
			t.Errorf("%s: want one test that asserts (%t):\n%s", c.path, c.want, c.source)
		}
	}
}

func TestWhatCountsAsAnEdit(t *testing.T) {
	const old = "expect(html(<p id=\"a\">Don't; stop</p>, <br />)).toBe(`${a};${b} \"c\"`)"
	for _, c := range []struct {
		from, to string
		kept     bool
	}{
		{`"a"`, `'a'`, true}, {"Don't; stop", "\n    Don't;\n    stop\n  ", true}, {"`)", "`);\n  more()", true},
		{"Don't", "Do", false}, {"; stop", " stop", false}, {"stop", "stop\n  now", false}, {"<br />", "<br\n  hidden />", false},
		{"${b}", "${c}", false}, {"};$", "}$", false}, {`"c"`, `'c'`, false},
	} {
		now := strings.Replace(old, c.from, c.to, 1)
		if Parse("a.test.jsx", scriptTest(now)).Keeps(Parse("a.test.jsx", scriptTest(old)), false) != c.kept {
			t.Errorf("want kept (%t): %s", c.kept, now)
		}
	}
}

func TestATitleWithHolesIsFoundByItsStart(t *testing.T) {
	f := Parse("a.test.js", "it(`adds ${a} to ${b}`, f)\nit.each`${a} | ${b}`('takes $a', f)\nit(`plain`, f)")
	for title, want := range map[string]string{"adds 1 to 2": "adds ", "takes 1": "takes ", "plain": "plain"} {
		if u := f.Find([]string{title}); u == nil || u.Name != want {
			t.Errorf("%q is found as %+v", title, u)
		}
	}
	if u := f.Find([]string{"plain too"}); u != nil {
		t.Errorf("found %q for another title", u.Name)
	}
}

func TestAPlantedTestIsATestThatFails(t *testing.T) {
	for path, source := range map[string]string{
		"a_test.go":  "package p\nfunc TestA(t *testing.T) {}\n",
		"test_a.py":  "import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\nif __name__ == '__main__':\n    unittest.main()\n",
		"a.test.jsx": scriptTest("html(<p>Don't</p>)"),
		"a.rs":       "mod tests {\n#[test]\nfn a() {}\n}\n",
	} {
		name, text := Parse(path, source).Plant()
		if f := Parse(path, text); len(f.Tests()) != 2 || f.Find([]string{name}) == nil || !strings.Contains(f.ForcedFailure(), name) {
			t.Errorf("%s lacks a failing test %q:\n%s", path, name, text)
		}
	}
	if name, _ := Parse("a.test.js", "helper()").Plant(); name != "" {
		t.Errorf("%q was planted in a file with no test", name)
	}
}

func TestExportsAndDefinitions(t *testing.T) {
	const source = "export const a = no\nexport let type = 1\nexport async function* b() {}\nexport const { c } = no\nexport type { D }\nexport default no\n" +
		"exports.e = no\nmodule.exports = { f }\n// export const no"
	if got := slices.Sorted(maps.Keys(Parse("a.ts", source).Exports())); !slices.Equal(got, []string{"D", "a", "b", "c", "e", "f", "type"}) {
		t.Errorf("exports: %q", got)
	}
	if got := slices.Sorted(slices.Values(Definitions("a.rs", "fn a() { fn b() {} } // fn no\nmacro_rules! c {}\nstruct D;"))); !slices.Equal(got, []string{"D", "a", "b", "c"}) {
		t.Errorf("definitions: %q", got)
	}
}

func TestAFileTooNestedToReadHasNoTestsAndHidesNoEdit(t *testing.T) {
	for _, c := range []struct{ path, head, open, close, tail string }{
		{"a.test.js", "", "it('a', () => {\n", "})\n", ""},
		{"a.test.js", "it('a', () => {})\n", "const a = ", "", "1\n"},
		{"a_test.go", "package a\nfunc TestA(t *testing.T) {\n", "t.Run(\"a\", func(t *testing.T) {\n", "})\n", "}\n"},
	} {
		nested := func(depth int) *File {
			return Parse(c.path, c.head+strings.Repeat(c.open, depth)+strings.Repeat(c.close, depth)+c.tail)
		}
		deep, usual := nested(1000), nested(20)
		if deep.HasTests() || !usual.HasTests() {
			t.Errorf("%q: 1,000 deep has tests: %t; 20 deep: %t", c.open, deep.HasTests(), usual.HasTests())
		}
		if !deep.Keeps(deep, false) || usual.Keeps(deep, false) || deep.Keeps(Parse(c.path, usual.Text+"other()\n"), false) {
			t.Errorf("%q: an edit went unnoticed, or the file does not keep itself", c.open)
		}
	}
}

func TestALongEnumIsReadWhole(t *testing.T) {
	f := Parse("a.ts", "export enum Kind {\n"+strings.Repeat("  A = 1,\n", 5000)+"}\nexport function last() {}\n")
	if !f.Defines("last") {
		t.Error("the function after it was not found")
	}
}
