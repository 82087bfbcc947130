package change

import (
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
)

const (
	hunk  = "@@ -1,3 +1,3 @@\n a\n-b\n+c\n \n"
	plain = "--- a/src/x y.py\t2026-01-02 10:00:00 +0000\n+++ b/src/x y.py\t2026-01-02 10:00:01 +0000\n" + hunk
)

func TestADiffAsPeopleSaveAndPasteIt(t *testing.T) {
	o := newOwner(t)
	const want = "modified src/x y.py: 2-b 2+c"
	wide := "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00"
	for _, text := range []string{
		plain, "\ufeff" + plain, wide, strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"), strings.ReplaceAll(plain, "\n", "\r") + "\n",
		strings.TrimSpace(plain), strings.ReplaceAll(plain, "\n \n", "\n\n"),
		"--- src/x y.py.orig\n+++ src/x y.py\n" + hunk, "diff -ru old/src new/src\n--- old/src/x y.py\n+++ new/src/x y.py\n" + hunk,
	} {
		o.expect(diff(text), want)
	}
	for _, text := range []string{plain, "```diff\n" + plain + "```", "Please look:\n" + plain} {
		o.expect(Request{Target: text}, want)
	}
	o.expect(Request{File: &flow.File{Name: "fix.patch", Data: []byte(plain)}}, want)
	o.expect(diff("--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+n\nBinary files a/i.png and b/i.png differ\nOnly in b: new.go\n"), "added n: 1+n", "modified i.png: binary", "modified b/new.go: unread")
	o.noted(o.expect(diff(plain+plain), want+" 2-b 2+c"), "again")
	o.noted(o.expect(diff("\n")), "empty")
	o.expect(diff("diff --git a/x b/x \n--- a/x \n+++ b/x \n"+hunk), "modified x: 2-b 2+c")
}

func TestABrokenDiffIsRefused(t *testing.T) {
	o := newOwner(t)
	for text, want := range map[string]string{
		plain + "+beyond the count\n":          "hunk at line 3",
		strings.TrimSuffix(plain, "+c\n \n"):   "hunk at line 3",
		plain + "@@ ... @@\n+x\n":              "no line numbers",
		"diff --cc a\n@@@ -1 -1 +1 @@@\n++x\n": "merge",
		"1c1\n< a\n---\n> b\n":                 "diff -u",
	} {
		o.refuse(diff(text), want)
	}
}

func TestTextIsPlacedInTheWorkTreeOnlyIfItMatches(t *testing.T) {
	o, r := newOwner(t), githubtest.NewRepo(t)
	base := r.Commit("src/x y.py", "a\nb\n\n")
	request := diff(plain)
	request.Dir = r.Dir
	if c := o.expect(request, "modified src/x y.py: 2-b 2+c"); !c.DiffOnly || c.Head.Rev != "" {
		t.Errorf("before the diff is applied: %+v", c)
	}
	r.Write("src/x y.py", "a\nc\n\n")
	if c := o.expect(request, "modified src/x y.py: 2-b 2+c"); c.DiffOnly || c.Head.Rev != git.WorkTree || c.Base.Rev != base {
		t.Errorf("after it is applied: %+v", c)
	}
	file := &flow.File{Name: filepath.Join(r.Dir, "src/x y.py"), Data: []byte("a\nc\n\n")}
	if c := o.expect(Request{Dir: r.Dir, File: file}, "added src/x y.py: 1+a 2+c 3+"); c.Head.Rev != git.WorkTree {
		t.Errorf("a file of the tree: %+v", c)
	}
	if c := o.expect(Request{File: file}, "added x y.py: 1+a 2+c 3+"); c.Head.Rev != "" {
		t.Errorf("chat reached the host: %+v", c)
	}
	o.expect(Request{Target: "```python\n  x = 1\n```"}, "added pasted.py: 1+  x = 1")
	o.refuse(Request{File: &flow.File{Name: "a.png", Data: []byte("\x00")}}, "not text")
}
