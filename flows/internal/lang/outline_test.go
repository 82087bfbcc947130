package lang

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestOutline(t *testing.T) {
	for path, c := range map[string]struct {
		source string
		want   []string
	}{
		"a.go": {readFile(t, "testdata/sample.go.txt"), []string{"type Store 5-7", "type ID 8-8", "method Store.Open 12-14", "function New 16-16"}},
		"a.py": {readFile(t, "testdata/sample.py"), []string{
			"function size 9-19", "class Größe 22-30", "method Größe.fetch 23-28", "function fetch.inner 26-26", "class Größe.Meta 30-30",
		}},
		"a.tsx": {readFile(t, "testdata/sample.tsx"), []string{
			"type Shape 5-8", "type Pick2 10-12", "function load 15-20", "class Store 22-31", "method Store.#save 24-26",
			"method Store.size 27-29", "method Store.[Symbol iterator] 30-30", "function Page 33-35",
			"method key:down 37-37", "method up 38-38", "method double 39-40",
		}},
		"broken.go": {"package p\nfunc A() {}\nfunc B() {\n\tif x {\n", []string{"function A 2-2", "function B 3-4"}},
		"broken.py": {"def a():\n    f(1,\ndef b():\n    pass\n", []string{"function a 1-2", "function b 3-4"}},
		"a.txt":     {"def a():\n    pass\n", nil},
	} {
		for saved, source := range map[string]string{"plain": c.source, "on Windows": "\uFEFF" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			var got []string
			for _, s := range Read(path, source).Symbols {
				got = append(got, fmt.Sprintf("%s %s %d-%d", s.Kind, s.Name, s.Start, s.End))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%s, %s:\n got %q\nwant %q", path, saved, got, c.want)
			}
		}
	}
}
