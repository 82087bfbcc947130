package lang

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func dialectSamples(t testing.TB) []txtar.File {
	return txtar.Parse([]byte(readFile(t, filepath.Join("testdata", "dialects.txtar")))).Files
}

func TestOutlinesOfDialects(t *testing.T) {
	want := map[string]string{
		"A.java": "A 2-14, A.A 4-4, A.map 5-10, map.run 9-9, A.E 11-11, E.f 11-11, A.R 12-12, A.g 13-13",
		"a.kt":   "A 2-11, A.size 4-7, A.`has a name` 8-8, A.of 10-10, P 12-12, String.pad 13-15",
		"a.cpp":  "MAX 1-2, A 4-9, A.operator== 7-7, A.~A 8-8, A.A 10-12, pick 17-21, Point 22-22",
		"A.cs":   "A 2-13, A.Size 4-4, A.Get 5-10, Get.Local 8-8, A.Twice 11-12, R 14-14",
		"a.rs":   "A 2-3, A.get 5-9, T 11-11, T.must 11-11, twice 12-12",
		"a.php":  "A 3-12, A.get 5-10, A.must 11-11, free 14-14",
		"a.rb":   "M 1-22, M.A 2-21, A.get 3-13, A.size= 14-14, A.twice 15-15, A.[] 17-19",
	}
	for _, f := range dialectSamples(t) {
		for _, source := range []string{string(f.Data), "\uFEFF" + strings.ReplaceAll(string(f.Data), "\n", "\r\n")} {
			o := Read(f.Name, source)
			var got []string
			for _, s := range o.Symbols {
				got = append(got, fmt.Sprintf("%s %d-%d", s.Name, s.Start, s.End))
			}
			if got := strings.Join(got, ", "); got != want[f.Name] {
				t.Errorf("%s:\n got %s\nwant %s", f.Name, got, want[f.Name])
			}
			calls := func(name string) bool {
				return slices.ContainsFunc(o.Calls, func(c Call) bool { return c.Name == name })
			}
			if !calls("real") || calls("fake") {
				t.Errorf("%s has the calls %+v", f.Name, o.Calls)
			}
		}
	}
}
