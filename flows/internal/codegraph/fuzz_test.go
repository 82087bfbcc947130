package codegraph

import (
	"slices"
	"strings"
	"testing"

	"aiflow/core/flowtest/lineartest"
)

var scanned = []string{"a.go", "a.py", "a.tsx"}

func FuzzAnOutlineHasRealLinesHoweverTheFileIsSaved(f *testing.F) {
	for _, seed := range []string{
		goSample, "package p\nfunc (\nfunc (*) A[T any](", "@a.b\nasync def f(x='''\n'''):\n  class C: g(\\\n1)\nfrom . import (a as b)\n",
		"export default class A<T> extends B { 'k'() {} x = async (a): T => `${b(/}/)}` }\nconst {a, b: c} = require('m')\n",
		"type A = {\n}\ninterface B {}\nconst f = () => <C a=\"b\">it's</C>\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, path := range scanned {
			symbols, start := Outline(path, []byte(source)), 1
			for _, s := range symbols {
				if s.Start < start || s.End < s.Start || s.End > strings.Count(source, "\n")+1 {
					t.Fatalf("%+v is out of place among %+v in %q", s, symbols, source)
				}
				start = s.Start
			}
			if strings.ContainsAny(source, "\r\uFEFF") {
				continue
			}
			saved := Outline(path, []byte("\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n")))
			if !slices.Equal(saved, symbols) {
				t.Fatalf("%q gives %+v, but saved on Windows %+v", source, symbols, saved)
			}
		}
	})
}

func FuzzCostIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(source string) {
		for _, path := range scanned {
			Outline(path, []byte(source))
		}
	}, []lineartest.Shape{
		{Open: "(", Close: ")"}, {Open: "a=>"}, {Open: "a = b => "}, {Open: "'\\"}, {Open: "class A {", Close: "}"}, {Open: "`${", Close: "}`"},
		{Open: "def f():\n "}, {Open: "@a\n", Close: "def f(): pass\n"}, {Open: "(\ndef f():", Close: ")"}, {Open: "@(\ndef f\n"}, {Open: "from a "},
		{Open: "import {", Close: "}"}, {Open: "import a,\n"}, {Head: "package p\nfunc f() {", Open: "a.b(", Close: ")"}, {Head: "package p\nvar a ", Open: "a."},
	}...)
}
