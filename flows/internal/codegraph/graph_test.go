package codegraph

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"aiflow/flows/internal/lang"
)

func project() map[string]string {
	return map[string]string{
		"go.mod": "module example.org/app\n",
		"main.go": `package main
import (
	"os"
	db "example.org/app/store"
	"example.org/app/cache"
)
func main() {
	db := db.Open()
	db.Compact()
	db.Evict()
	os.Open("x")
	helper()
}
func typed(c *cache.Cache, helper func()) {
	c.Evict()
	helper()
}
func foreign(f *os.File) { f.Compact() }`,
		"helper.go":      "package main\nfunc helper() {}",
		"store/store.go": "package store\ntype Store struct{}\nfunc Open() *Store\nfunc (s *Store) Evict() {}\nfunc (s *Store) Compact() { s.Evict() }",
		"cache/cache.go": "package cache\ntype Cache struct{}\nfunc Open() {}\nfunc (Cache) Evict() {}",

		"app/__init__.py": "from .tax import total\n",
		"app/tax.py":      "def total(): pass\nclass Rate:\n    def get(self): pass\n    def rounded(self):\n        return self.get()\n",
		"app/json.py":     "def loads(): pass\ndef total(): pass\n",
		"app/main.py": `import json
import app.tax
from app import total as add
from . import json as own
def run(rate, options):
    add()  # own.total()
    json.loads("own.total()")
    own.loads()
    rate.rounded()
    options.get("x")
    total()
app.tax.Rate()
`,

		"lib/index.ts": "export * from './a'\nexport { parse as read } from './b.js'\n",
		"lib/a.ts":     "export function parse() {}\nexport default function View() {}\n",
		"lib/b.ts":     "export const parse = () => 1\n",
		"main.tsx": `import { parse, type T, read } from './lib'
import Panel, * as a from './lib/a'
import { render } from 'outside'
function start() {
  parse<T>()
  return ` + "`${read()}`" + ` + render(<Panel />)
}`,
		"main.js":   "const { parse: p } = require('./lib/b')\nconst a = require('./lib/a')\nfunction go() { p(); a.parse() }",
		"render.js": "function render() {}",
	}
}

func edges(g *Graph) []string {
	var list []string
	for _, s := range g.symbols {
		for _, site := range g.Callers(s) {
			list = append(list, fmt.Sprintf("%s:%d %s > %s %s", site.Symbol.Path, site.Line, site.Symbol.Name, s.Path, s.Name))
		}
	}
	slices.Sort(list)
	return list
}

func TestCallsHaveAnEdgeOnlyWhenSettled(t *testing.T) {
	want := []string{
		"app/main.py:12  > app/tax.py Rate",
		"app/main.py:6 run > app/tax.py total",
		"app/main.py:8 run > app/json.py loads",
		"app/main.py:9 run > app/tax.py Rate.rounded",
		"app/tax.py:5 Rate.rounded > app/tax.py Rate.get",
		"main.go:12 main > helper.go helper",
		"main.go:15 typed > cache/cache.go Cache.Evict",
		"main.go:8 main > store/store.go Open",
		"main.go:9 main > store/store.go Store.Compact",
		"main.js:3 go > lib/a.ts parse",
		"main.js:3 go > lib/b.ts parse",
		"main.tsx:5 start > lib/a.ts parse",
		"main.tsx:6 start > lib/a.ts View",
		"main.tsx:6 start > lib/b.ts parse",
		"store/store.go:5 Store.Compact > store/store.go Store.Evict",
	}
	if got := edges(graphOf(t, project())); !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestCalleesOfAnOutlinedSymbol(t *testing.T) {
	g := graphOf(t, project())
	var names []string
	for _, s := range g.Callees(lang.Read("main.go", project()["main.go"]).Symbols[0]) {
		names = append(names, s.Name)
	}
	if want := []string{"Open", "Store.Compact", "helper"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
	if absent := (lang.Symbol{Path: "app/main.py", Name: "absent"}); g.Callees(absent) != nil || g.Callers(absent) != nil {
		t.Error("an unknown symbol has edges")
	}
}

func TestTheOrderOfFilesDoesNotMatter(t *testing.T) {
	order := slices.Sorted(maps.Keys(project()))
	slices.Reverse(order)
	a, b := graphOf(t, project()), graphInOrder(t, project(), order)
	if !slices.Equal(edges(a), edges(b)) || !reflect.DeepEqual(a.Search("parse total", nil), b.Search("parse total", nil)) {
		t.Error("the answers differ")
	}
}

func TestBuildReturnsTheWalksError(t *testing.T) {
	failure := errors.New("disk")
	if _, err := Build(t.Context(), inMemory{err: failure}, Focus{}); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestHalfEditedFilesGiveRealLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var samples []string
	for _, name := range []string{"sample.go.txt", "sample.py", "sample.tsx"} {
		data, err := os.ReadFile("../lang/testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, string(data))
	}
	for _, name := range []string{"main.go", "app/main.py", "main.tsx", "main.js"} {
		samples = append(samples, project()[name])
	}
	for range 3000 {
		source := samples[random.IntN(len(samples))]
		for range 3 {
			from := random.IntN(len(source) + 1)
			source = source[:from] + source[min(len(source), from+random.IntN(1<<random.IntN(10))):]
		}
		files := map[string]string{"a.go": source, "a.py": source, "a.ts": source}
		for _, s := range graphOf(t, files).symbols {
			if s.Start < 1 || s.End < s.Start || s.End > strings.Count(source, "\n")+1 {
				t.Fatalf("%+v is not in:\n%s", s, source)
			}
		}
	}
}
