package git_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
)

func sides() (before, after files) {
	return files{"same": "s", "edit": "1", "gone/deep/f": "g", "file": "f", "folder/f": "f", "link": "->same", "run": "plain"},
		files{"same": "s", "edit": "2", "new/é f": "n", "file/f": "f", "folder": "f", "link": "->edit", "run": "#!"}
}

func TestInstallTouchesOnlyTheChange(t *testing.T) {
	t.Parallel()
	s := newSnapshots(t)
	before, after := sides()
	from, to := s.of(before), s.of(after)
	own := files{"same": "uncommitted", "other": "o"}
	// One file is as a crash halfway would leave it.
	dir := before.with(own).with(files{"link": "->edit", ".aiflow-install": "half"}).write(t, t.TempDir())
	must(t, os.Chmod(filepath.Join(dir, "edit"), 0o600))
	for range 2 {
		must(t, s.Install(t.Context(), from, to, dir))
		after.with(own).wantIn(t, dir)
	}
	if info, _ := os.Stat(filepath.Join(dir, "edit")); info.Mode() != 0o600 {
		t.Errorf("a private file became %v", info.Mode())
	}
	if _, err := os.Stat(filepath.Join(dir, "gone")); err == nil {
		t.Error("an emptied folder stayed")
	}
	fresh := filepath.Join(t.TempDir(), "new")
	must(t, s.Install(t.Context(), git.EmptyTree, to, fresh))
	after.wantIn(t, fresh)
}

func TestInstallIsAllOrNothing(t *testing.T) {
	t.Parallel()
	s := newSnapshots(t)
	before, after := sides()
	from, to := s.of(before), s.of(after)
	for want, meanwhile := range map[string]files{"edit": {"edit": "mine"}, "new/é f": {"new": "->folder"}, "folder": {"folder/mine": ""}, "link": {"link": "->x"}} {
		dir := before.with(meanwhile).write(t, t.TempDir())
		if err := s.Install(t.Context(), from, to, dir); !errors.Is(err, git.ErrChanged) || !strings.HasSuffix(err.Error(), ": "+want) {
			t.Errorf("%s: %v", want, err)
		}
		before.with(meanwhile).wantIn(t, dir)
	}
	// Git can hold a link that no file system can, and this one is written last.
	faulty := s.tree(s.Apply(t.Context(), to, []byte("diff --git a/z/z b/z/z\nnew file mode 120000\n--- /dev/null\n+++ b/z/z\n@@ -0,0 +1 @@\n+"+strings.Repeat("x", 9000)+"\n")))
	dir := before.write(t, t.TempDir())
	if err := s.Install(t.Context(), from, faulty, dir); err == nil || !strings.Contains(err.Error(), "every file is as it was") {
		t.Errorf("a fault: %v", err)
	}
	before.wantIn(t, dir)
}

func TestBranchCommitsAndTouchesNothingElse(t *testing.T) {
	t.Parallel()
	before, after := sides()
	for format, author := range map[string]string{"sha1": "aiflow", "sha256": "Owner"} {
		s, r := newSnapshots(t), githubtest.NewRepo(t)
		must(t, os.RemoveAll(filepath.Join(r.Dir, ".git")))
		r.Git("init", "--quiet", "--object-format="+format)
		r.Git("config", "user.name", strings.TrimPrefix(author, "aiflow"))
		before.write(t, filepath.Join(r.Dir, "sub"))
		parent := r.Commit("top", "t")
		ran := filepath.Join(t.TempDir(), "ran")
		files{".git/hooks/reference-transaction": "#!/bin/sh\ntouch " + ran, "top": "uncommitted"}.write(t, r.Dir)
		from, to := s.of(before), s.of(after)
		b := git.NewBranch{Repo: r.Dir, Prefix: "sub", Parent: parent, Name: "aiflow/x", Message: "Subject\n\ndone"}

		commit, err := s.Branch(t.Context(), from, to, b)
		again, againErr := s.Branch(t.Context(), from, to, b)
		must(t, err, againErr)
		if got := r.Git("log", "-1", "--format=%H %P %an %B", b.Name); again != commit || got != commit+" "+parent+" "+author+" Subject\n\ndone\n" {
			t.Errorf("committed %q, then %s", got, again)
		}
		if got := s.tree(s.Import(t.Context(), git.View{Dir: r.Dir, Rev: commit + ":sub"})); got != to || r.Git("show", commit+":top") != "t" {
			t.Error("the commit has other files")
		}
		if _, err := os.Stat(ran); err == nil || r.Git("status", "--porcelain") != " M top" || r.Git("rev-parse", "HEAD") != parent {
			t.Error("a hook ran, or the work tree, index or HEAD changed")
		}
		r.Git("fsck", "--strict")

		if _, err := s.Branch(t.Context(), from, s.of(after.with(files{"edit": "3"})), b); err == nil || !strings.Contains(err.Error(), "there already") {
			t.Errorf("another change under the same name: %v", err)
		}
		b.Name = "aiflow/y"
		if _, err := s.Branch(t.Context(), s.of(before.with(files{"edit": "uncommitted"})), to, b); !errors.Is(err, git.ErrChanged) {
			t.Errorf("a change to uncommitted work: %v", err)
		}
		if _, err := s.Branch(t.Context(), git.EmptyTree, s.of(files{"link/f": ""}), b); !errors.Is(err, git.ErrChanged) {
			t.Errorf("a file beyond a link: %v", err)
		}
		b.Parent, b.Prefix = "", ""
		if first, err := s.Branch(t.Context(), git.EmptyTree, to, b); err != nil || r.Git("rev-list", b.Name) != first {
			t.Errorf("a first commit: %v", err)
		}
	}
}
