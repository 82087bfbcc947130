package lang

import (
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest/lineartest"
)

var scanned = []string{"a.go", "a.py", "a.tsx", "a.ts", "a.rs"}

// outlined adds the languages whose tests Parse cannot find.
var outlined = append([]string{"a.java", "a.kt", "a.cpp", "a.cs", "a.php", "a.rb"}, scanned...)

func FuzzAnOutlineHasRealLinesHoweverTheFileIsSaved(f *testing.F) {
	for _, seed := range []string{
		readFile(f, "testdata/sample.go.txt"), "package p\nfunc (\nfunc (*) A[T any](", "@a.b\nasync def f(x='''\n'''):\n  class C: g(\\\n1)\nfrom . import (a as b)\n",
		"export default class A<T> extends B { 'k'() {} x = async (a): T => `${b(/}/)}` }\nconst {a, b: c} = require('m')\n",
		"type A = {\n}\ninterface B {}\nconst f = () => <C a=\"b\">it's</C>\n",
	} {
		f.Add(seed)
	}
	for _, sample := range dialectSamples(f) {
		f.Add(string(sample.Data))
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, path := range outlined {
			symbols, start := Read(path, source).Symbols, 1
			for _, s := range symbols {
				if s.Start < start || s.End < s.Start || s.End > strings.Count(source, "\n")+1 {
					t.Fatalf("%+v is out of place among %+v in %q", s, symbols, source)
				}
				start = s.Start
			}
			if strings.ContainsAny(source, "\r\uFEFF") {
				continue
			}
			saved := Read(path, "\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n")).Symbols
			if !slices.Equal(saved, symbols) {
				t.Fatalf("%q gives %+v, but saved on Windows %+v", source, symbols, saved)
			}
		}
	})
}

func FuzzCostIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(source string) {
		for _, path := range outlined {
			Read(path, source)
			Names(path, source)
		}
	}, []lineartest.Shape{
		{Open: "(", Close: ")"}, {Open: "a=>"}, {Open: "a = b => "}, {Open: "'\\"}, {Open: "class A {", Close: "}"}, {Open: "`${", Close: "}`"},
		{Open: "def f():\n "}, {Open: "@a\n", Close: "def f(): pass\n"}, {Open: "(\ndef f():", Close: ")"}, {Open: "@(\ndef f\n"}, {Open: "from a "},
		{Open: "import {", Close: "}"}, {Open: "import a,\n"}, {Head: "package p\nfunc f() {", Open: "a.b(", Close: ")"}, {Head: "package p\nvar a ", Open: "a."},
		{Head: "x = ", Open: "<a>", Close: "</a>"}, {Head: "x = ", Open: "<a>", Close: "</b>"}, {Head: "x = ", Open: "<a b={", Close: "};"}, {Open: "f(<T,>"},
		{Head: "x = <a", Open: "<b", Close: ">"}, {Open: "=<a b='"}, {Open: "=/["}, {Open: "r#"}, {Open: `"""\`},
		{Open: "fun a() = "}, {Open: "companion object "}, {Open: "a() : "}, {Open: "struct A : "}, {Open: "a::"}, {Open: "#if 0\n"}, {Open: `"#{`, Close: `}"`},
		{Open: "use a::{", Close: "}"}, {Open: "f <<A,"}, {Open: "def a = "}, {Head: "<?php ", Open: "<<<A\n"}, {Open: "namespace a {", Close: "}"}, {Open: "impl "},
	}...)
}

func FuzzAFileKeepsItself(f *testing.F) {
	for _, seed := range []string{
		"package p\nfunc TestA(t *testing.T) { t.Run(`a`, func(t *testing.T) { if true { t.Fail() } }) }\n", "class TestA:\n  def test_a(self):\n    if True: assert 1\n",
		"it(`a ${b}`, () => expect(<p a='\\'>it's {c}</p>).toBe(/'/))\nexport const", "#[test]\nfn a() { assert!('\\'' != r#\"\"#); }\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, path := range append(scanned, "a_test.go") {
			file := Parse(path, source)
			if !file.Keeps(Parse(path, source), false) {
				t.Fatalf("%s: %q is an edit of itself", path, source)
			}
			if line := file.ForcedFailure(); !strings.Contains(source, line) {
				t.Fatalf("%s: %q has no line %q", path, source, line)
			}
			if name, text := file.Plant(); !strings.Contains(text, name) || file.ChangedNames(file) != nil {
				t.Fatalf("%s: %q lacks %q, or differs from itself in %q", path, text, name, file.ChangedNames(file))
			}
		}
	})
}
