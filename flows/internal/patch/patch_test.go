package patch_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"aiflow/core/flowtest/lineartest"
	"aiflow/flows/internal/patch"
)

const (
	hunk = "@@ -1,3 +1,3 @@\n a\n-b\n+c\n \n"
	edit = "--- a/x\n+++ b/x\n" + hunk
	// lines is how describe shows hunk.
	lines = " 2-b 2+c"
)

// describe gives each file's facts and changed lines, or the error.
func describe(text string, pasted bool) string {
	files, err := patch.Read(text, patch.Options{MostFiles: 10, Pasted: pasted})
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, f := range files {
		words := []string{fmt.Sprintf("%s -p%d [%s]", f.Status, f.Strip, strings.TrimPrefix(f.OldPath+">"+f.Path, ">"))}
		for _, fact := range []struct {
			holds bool
			name  string
		}{{f.Binary, "binary"}, {f.Submodule, "submodule"}, {f.ModeChanged, "mode"}, {f.Missing != "", "missing"}} {
			if fact.holds {
				words = append(words, fact.name)
			}
		}
		for line := range patch.Lines(f.Hunks) {
			if line.Op != " " {
				words = append(words, fmt.Sprint(line.Old+line.New, line.Op, line.Text))
			}
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, "; ")
}

func TestHeaders(t *testing.T) {
	for text, want := range map[string]string{
		"no patch\n--- a\n+++ b\nat all\n":                                       "",
		"diff --git a/x y b/x y\n--- a/x y\t\n+++ b/x y\t\n" + hunk:              "modified -p1 [x y]" + lines,
		"diff --git d/x d/x\n--- d/x\n+++ d/x\n" + hunk:                          "modified -p0 [d/x]" + lines,
		"diff --git a/go.sum b/go.sum\n" + edit:                                  "modified -p1 [x]" + lines,
		"diff --git old/d b/x newer/d b/x\nold mode 100644\nnew mode 100755\n":   "modified -p1 [d b/x] mode",
		`diff --git "a/\303\251" "b/\303\251"` + "\nnew file mode 100644\n":      "added -p1 [é]",
		"diff --git a/x b/x\ndeleted file mode 100644\nindex 1..0\n":             "deleted -p1 [x]",
		"diff --git a/x b/d/y\nrename from x\nrename to d/y\n":                   "renamed -p1 [x>d/y]",
		"diff --git d/x y\nsimilarity index 100%\ncopy from d/x\ncopy to y\n":    "copied -p0 [d/x>y]",
		"diff --git a/m b/m\nindex 1..2 160000\n":                                "modified -p1 [m] submodule",
		"diff --git a/i b/i\nindex 1..2 100644\nBinary files a/i and b/i differ": "modified -p1 [i] binary",
		"diff --git a/i b/i\nGIT binary patch\nliteral 1\nIcmZPo\n\n" + edit:     "modified -p1 [i] binary; modified -p1 [x]" + lines,
		"Subject: x\n\nnew file mode\n---\n" + edit + "-- \n2.39\n":              "modified -p1 [x]" + lines,

		"--- old/d/x\t2026-01-02\n+++ new/d/x\t2026-01-03\n" + hunk:                        "modified -p1 [d/x]" + lines,
		"--- d/x.orig\n+++ d/x\n" + hunk:                                                   "modified -p0 [d/x]" + lines,
		"--- ./x\n+++ ./x.new\n" + hunk:                                                    "modified -p1 [x]" + lines,
		"--- /dev/null\n+++ b/dev/null.go\n@@ -0,0 +1 @@\n+\ufeffn\n":                      "added -p1 [dev/null.go] 1+n",
		"--- a/x\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n\\ No newline at end of file\n":        "deleted -p1 [x] 1-x",
		"--- a/x\t1970-01-01 01:00:00.000000000 +0100\n+++ b/x\n@@ -0,0 +1 @@\n+n\xff\r\n": "added -p1 [x] 1+n\ufffd",
		"--- a/x\n+++ b/x\n@@ -1 +1 @@\n--- 1\n+++ 2\n@@ -9,2 +9 @@ f()\n\n-z\n":           "modified -p1 [x] 1--- 1 1+++ 2 10-z",
	} {
		for _, pasted := range []bool{false, true} {
			if got := describe(text, pasted); got != want {
				t.Errorf("%q, pasted %v:\n got %s\nwant %s", text, pasted, got, want)
			}
		}
	}
}

func TestNoLineIsLostInSilence(t *testing.T) {
	for text, want := range map[string]string{
		edit + "+more\n":                      "line 3 has more or fewer",
		edit + "-less\n":                      "line 3 has more or fewer",
		edit + " same\n+more\n":               "line 3 has more or fewer",
		strings.TrimSuffix(edit, "+c\n \n"):   "line 3 has more or fewer",
		strings.TrimSuffix(edit, " \n") + "x": "line 3 has more or fewer",
		"--- x\n+++ x\n@@ -0,0 +0,0 @@\n":     "line 3 has more or fewer",
		edit + "@@ -x +y @@\n":                "line 8 has no line numbers",
		edit + "words\n" + hunk:               "line 9 has no file header",
		hunk:                                  "line 1 has no file header",
		"--- a/x\n+++ /dev/null\n" + hunk:     "a file that is deleted",
		"--- /dev/null\n+++ b/x\n" + hunk:     "a file that is added",
		"diff --git a/x b/y\n":                "does not give its name",
	} {
		for _, pasted := range []bool{false, true} {
			if got := describe(text, pasted); !strings.Contains(got, want) {
				t.Errorf("%q, pasted %v: got %q, want %q", text, pasted, got, want)
			}
		}
	}
}

func TestWhatOnlyAPastedPatchMayHave(t *testing.T) {
	const read = "modified -p1 [x]" + lines
	for _, c := range []struct{ text, exact, pasted string }{
		{strings.TrimSpace(edit), "the hunk at line 3 has more or fewer lines than its header says", read},
		{"\x1b[1m" + strings.ReplaceAll(edit, "\n", "\x1b[m\n"), "the hunk at line 3 has no file header before it", read},
		{"diff --git a/w b/x \nrename from w\nrename to x \n", "renamed -p1 [w>x ]", "renamed -p1 [w>x]"},
		{edit + "@@ ... @@\n", read, "the hunk at line 8 has no line numbers"},
		{"diff --cc x\n", "", "it is the combined diff of a merge"},
		{"Only in b: n\nBinary files a/i and b/i differ\nSubmodule m 1a..2b:\n" + edit, read,
			read + "; modified -p0 [b/n] missing; modified -p0 [i] binary; modified -p0 [m] submodule"},
	} {
		if exact, pasted := describe(c.text, false), describe(c.text, true); exact != c.exact || pasted != c.pasted {
			t.Errorf("%q: got %q, and pasted %q", c.text, exact, pasted)
		}
	}
}

func TestMostFiles(t *testing.T) {
	for most, want := range map[int]error{2: patch.ErrTooManyFiles, 3: nil} {
		if _, err := patch.Read(edit+edit+"Only in b: n\n", patch.Options{MostFiles: most, Pasted: true}); !errors.Is(err, want) {
			t.Errorf("at most %d: got %v", most, err)
		}
	}
}

func TestLineEndsAreRestored(t *testing.T) {
	const (
		head = "--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n"
		lf   = head + " \n-a\n+b\n\\ No newline at end of file\n"
		crlf = head + " \r\n-a\r\n+b\n\\ No newline at end of file\n"
	)
	for _, c := range []struct {
		saved  string
		isCRLF bool
		want   string
	}{
		{strings.ReplaceAll(lf, "\n", "\r\n"), false, lf}, {strings.ReplaceAll(lf, "\n", "\r"), false, lf}, {strings.TrimSpace(lf), false, lf},
		{lf, true, crlf}, {crlf, true, crlf}, {crlf, false, crlf}, {strings.Replace(crlf, " \r", "\r", 1), true, crlf},
	} {
		text := patch.RestoreLF(c.saved)
		files, err := patch.Read(text, patch.Options{MostFiles: 1})
		if got := patch.RestoreCRLF(text, files, map[string]bool{"x": c.isCRLF}); err != nil || got != c.want {
			t.Errorf("%q: got %q, %v", c.saved, got, err)
		}
	}
}

func FuzzReadIsLinear(f *testing.F) {
	lineartest.Fuzz(f, func(text string) {
		describe(text, true)
		text = patch.RestoreLF(text)
		files, _ := patch.Read(text, patch.Options{MostFiles: len(text)})
		patch.RestoreCRLF(text, files, map[string]bool{"x": true})
	},
		lineartest.Shape{Open: edit}, lineartest.Shape{Head: edit, Open: hunk, Close: " \n"}, lineartest.Shape{Head: "diff --git ", Open: "a/ ", Close: " b/"},
		lineartest.Shape{Open: "diff --git a/x b/x\n", Close: "rename from x\n"}, lineartest.Shape{Head: "Submodule ", Open: "a 1.."}, lineartest.Shape{Open: "\x1b[1"},
	)
}
