package testrun

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Node 18, 20, 22 and 24 each ran a file of tests, an empty file and one that does not load.
func TestReadsWhatNodeReports(t *testing.T) {
	readers := map[string]func([]byte) report{".jsonl": parseLines, ".tap": parseTAP, ".xml": parseJUnit}
	names, _ := filepath.Glob("testdata/node*")
	if len(names) == 0 {
		t.Fatal("no reports in testdata")
	}
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		read := readers[filepath.Ext(name)]
		r, got := read(data), map[string]Status{}
		for _, c := range r.Cases {
			got[strings.Join(c.Titles, "/")] = c.Status
		}
		for title, want := range map[string]Status{"calc/adds": Passed, "calc/fails # 1": Failed, "calc/later": Skipped, "outer/inner": Passed, "calc": ""} {
			if got[title] != want {
				t.Errorf("%s: %s is %q, want %q", name, title, got[title], want)
			}
		}
		if !r.Complete || len(r.Faults) != 1 || len(r.Silent) != 1 {
			t.Errorf("%s: complete %t, faults %v, silent %q", name, r.Complete, r.Faults, r.Silent)
		}
		if read(data[:len(data)/2]).Complete {
			t.Errorf("%s: half of it counts as complete", name)
		}
	}
}
