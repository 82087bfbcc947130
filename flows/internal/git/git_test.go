package git_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestViewsHoldOnlyTheTreesOwnFiles(t *testing.T) {
	t.Parallel()
	r := githubtest.NewRepo(t)
	outside := filepath.Join(t.TempDir(), "outside")
	must(t, os.WriteFile(outside, []byte("outside"), 0o600), os.Symlink(outside, filepath.Join(r.Dir, "out")),
		os.Symlink(".env", filepath.Join(r.Dir, "in")), os.Symlink(".git", filepath.Join(r.Dir, "folder")))
	commit := r.Commit(".gitignore", ".env\n", ".env", "key", "a/b é.go", "one", "a.go", "", "-x", "dash", "bin", "\x00", "big", strings.Repeat("x", 1<<20+1))
	r.Write("a/b é.go", "two")
	r.Git("add", "a")
	r.Write("a/b é.go", "three", "new", "new")
	tree, err := git.Open(t.Context(), filepath.Join(r.Dir, "a"))
	must(t, err)

	for rev, want := range map[string]string{commit: "one", git.Index: "two", git.WorkTree: "three"} {
		view := tree.At(rev)
		if got, err := view.Read(t.Context(), "./a/b é.go"); string(got) != want {
			t.Errorf("%s: read %q, %v; want %q", rev, got, err, want)
		}
		for _, name := range []string{"", ".", "a", "*.go", ":/a.go", "--help", "../outside", outside, "out", "in", ".env", ".git/config", "folder/config", "a.go/x", "a\x00"} {
			if _, err := view.Read(t.Context(), name); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("%s: read %q: %v", rev, name, err)
			}
		}
		var walked []string
		must(t, view.Walk(t.Context(), func(path string, data []byte) error {
			walked = append(walked, path+"="+string(data))
			return nil
		}))
		files := []string{"-x=dash", ".gitignore=.env\n", "a.go=", "a/b é.go=" + want}
		if rev == git.WorkTree {
			files = append(files, "new=new")
		}
		if !slices.Equal(walked, files) {
			t.Errorf("%s: walked %q", rev, walked)
		}
		if err := view.Walk(t.Context(), func(string, []byte) error { return fs.ErrClosed }); !errors.Is(err, fs.ErrClosed) {
			t.Errorf("%s: a visit's error became %v", rev, err)
		}
	}
	if _, err := (git.View{}).Read(t.Context(), "git.go"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the zero View: %v", err)
	}
}

func TestConfigRunsNothingAndChangesNothing(t *testing.T) {
	r, inner := githubtest.NewRepo(t), githubtest.NewRepo(t)
	inner.Commit("f", "1\n", ".gitattributes", "* filter=x\n")
	r.Git("clone", "--quiet", inner.Dir, "sub")
	base := r.Commit("é.go", "1\n\n3\n4\n5\n", "z.go", "z\n", "same", "same\n", ".gitattributes", "* filter=x diff=x\nz.go -diff\n")
	r.Write("é.go", "1\n\n3\n4\nfive\n", "z.go", "zz\n", "new.go", "new\n", "sub/f", "2\n")
	r.Git("add", "z.go")
	r.Git("update-index", "--split-index")
	must(t, os.Chtimes(filepath.Join(r.Dir, "same"), time.Time{}, time.Unix(1e9, 0)))
	look := func() (seen []byte) {
		tree, err := git.Open(t.Context(), r.Dir)
		must(t, err)
		for _, view := range []git.View{tree, tree.At(git.Index)} {
			diff, err := view.Diff(t.Context(), base)
			_, readErr := view.Read(t.Context(), "z.go")
			must(t, err, readErr, view.Walk(t.Context(), func(string, []byte) error { return nil }))
			seen = append(seen, diff.Patch...)
		}
		return seen
	}
	plain := look()
	if !bytes.Contains(plain, []byte("+zz")) || !bytes.Contains(plain, []byte("+new")) || bytes.Contains(plain, []byte("same")) {
		t.Fatalf("diff:\n%s", plain)
	}

	scratch := t.TempDir()
	ran, program := filepath.Join(scratch, "ran"), filepath.Join(scratch, "post-index-change")
	config := strings.ReplaceAll(`[core]
fsmonitor = P
pager = P
hooksPath = `+scratch+`
quotePath = false
abbrev = 20
[filter "x"]
clean = P
[diff "x"]
textconv = P
command = P
[diff]
external = P
noprefix = true
context = 0
suppressBlankEmpty = true
submodule = diff
[color]
ui = always
`, "= P", "= "+program)
	must(t, os.WriteFile(program, []byte("#!/bin/sh\ntouch "+ran+"\n"), 0o700), os.WriteFile(filepath.Join(scratch, ".gitconfig"), []byte(config), 0o600))
	r.Git("-C", "sub", "config", "include.path", filepath.Join(scratch, ".gitconfig"))
	r.Git("config", "include.path", filepath.Join(scratch, ".gitconfig"))
	t.Setenv("HOME", scratch)
	t.Setenv("GIT_EXTERNAL_DIFF", program)
	t.Setenv("GIT_DIR", filepath.Join(inner.Dir, ".git"))
	index, err := os.ReadFile(filepath.Join(r.Dir, ".git/index"))
	must(t, err)

	if got := look(); !bytes.Equal(got, plain) {
		t.Errorf("the config changed the diff:\n%s", got)
	}
	if after, _ := os.ReadFile(filepath.Join(r.Dir, ".git/index")); !bytes.Equal(after, index) {
		t.Error("the index changed")
	}
	if _, err := os.Stat(ran); err == nil {
		t.Fatal("the repository's program ran")
	}
	r.Git("status")
	if _, err := os.Stat(ran); err != nil {
		t.Error("plain git does not run the program either, so this test shows nothing")
	}
}

func TestOpenExplainsItself(t *testing.T) {
	r := githubtest.NewRepo(t)
	r.Git("config", "core.worktree", t.TempDir())
	for _, dir := range []string{r.Dir, filepath.Join(r.Dir, "absent")} {
		if _, err := git.Open(t.Context(), dir); !errors.Is(err, git.ErrNoRepository) {
			t.Errorf("%s: %v", dir, err)
		}
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := git.Open(t.Context(), r.Dir); !errors.Is(err, git.ErrMissing) {
		t.Errorf("without git: %v", err)
	}
}
