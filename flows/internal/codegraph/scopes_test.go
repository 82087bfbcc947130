package codegraph

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"aiflow/core/flowtest/lineartest"
)

func scopedProject(t *testing.T) map[string]string {
	data, err := os.ReadFile("testdata/scoped.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, f := range txtar.Parse(data).Files {
		files[f.Name] = string(f.Data)
	}
	return files
}

func TestScopedCallsHaveTheMarkedEdgesAndNoOthers(t *testing.T) {
	files := scopedProject(t)
	var got, want []string
	for name, text := range files {
		for i, line := range strings.Split(text, "\n") {
			if _, callee, marked := strings.Cut(line, " calls "); marked {
				want = append(want, fmt.Sprintf("%s:%d %s", name, i+1, callee))
			}
		}
	}
	g := graphOf(t, files)
	for _, s := range g.symbols {
		for _, site := range g.Callers(s) {
			got = append(got, fmt.Sprintf("%s:%d %s:%d", site.Symbol.Path, site.Line, s.Path, s.Start))
		}
	}
	for _, edge := range got {
		if !slices.Contains(want, edge) {
			t.Errorf("wrong: %s", edge)
		}
	}
	for _, edge := range want {
		if !slices.Contains(got, edge) {
			t.Errorf("missing: %s", edge)
		}
	}
	if near := g.Neighbours("c/main.cpp"); !slices.Contains(near, "c/include/store.h") {
		t.Errorf("an included header is not among %q", near)
	}
}

func FuzzLinkingIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(source string) {
		if _, err := Build(context.Background(), sorted(map[string]string{"a.java": source}), Focus{}); err != nil {
			panic(err)
		}
	}, []lineartest.Shape{{Open: "class A extends A { void f() { g(); } }"}, {Open: "import a.*; class A { int b = c(); }"}}...)
}
