package change

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/flow"
	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/forge/github"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
)

func TestEveryKindOfFileByEveryRoute(t *testing.T) {
	o, r := newOwner(t), githubtest.NewRepo(t)
	at := func(name string) string { return filepath.Join(r.Dir, name) }
	must(t, os.Symlink("target", at("link")))
	r.Commit("crlf.txt", "a\r\nb\r\n", "gone", "gone\n", "old name", "moved\n", "run.sh", "run\n", "old.go", "one\ntwo\nthree\nfour\n", "go.sum", "1\n")
	must(t, os.Remove(at("gone")), os.Remove(at("link")), os.Remove(at("old.go")), os.Rename(at("old name"), at("new name")), os.Chmod(at("run.sh"), 0o755))
	r.Write("crlf.txt", "a\r\nc\r\n", "dir/é \"x\".py", "new", "dir/a b.py", "-- x\n", "empty", "", "go.sum", "2\n", "image.png", "\x00", "link", "file\n", "new.go", "one\ntwo\nthree\n4\n", "nul.js", "//\x00\n")
	r.Git("clone", "--quiet", ".", "sub")
	want := []string{
		"modified crlf.txt: 2-b 2+c", "added dir/a b.py: 1+-- x", `added dir/é "x".py: 1+new`, "added empty: empty file", "modified go.sum: lock file", "deleted gone: deleted",
		"added image.png: binary", "modified link: 1+file", "renamed old name>new name: pure rename", "renamed old.go>new.go: 4-four 4+4",
		"added nul.js: unread", "modified run.sh: mode change only", "added sub: submodule",
	}
	o.expect(Request{Dir: at("dir")}, want...)
	o.expect(Request{Dir: r.Dir, Staged: true})
	r.Git("add", "--all")
	o.expect(Request{Dir: r.Dir, Staged: true}, want...)
	head := r.Commit()
	o.expect(Request{Dir: r.Dir})
	o.expect(Request{Dir: r.Dir, Target: "HEAD~1"}, want...)
	if c := o.expect(Request{Dir: r.Dir, Target: "HEAD^..HEAD"}, want...); c.HeadCommit != head {
		t.Errorf("HeadCommit is %q", c.HeadCommit)
	}
	o.expect(diff(r.Git("format-patch", "-1", "--stdout")), want...)
	for _, setting := range []string{"diff.noprefix=true", "diff.mnemonicPrefix=true", "color.ui=always", "core.quotePath=false", "diff.context=0", "diff.submodule=log"} {
		t.Log(setting)
		if setting == "diff.submodule=log" {
			want[len(want)-1] = "modified sub: submodule"
		}
		o.expect(diff(r.Git("-c", setting, "diff", "HEAD^")), want...)
	}
}

func TestRefs(t *testing.T) {
	o, r := newOwner(t), githubtest.NewRepo(t)
	r.Write("a", "1\n")
	o.expect(Request{Dir: r.Dir}, "added a: 1+1")
	first := r.Commit()
	for _, ref := range []string{"HEAD~1", "HEAD^..HEAD", strings.Repeat("0", 40) + "..main"} {
		o.expect(Request{Dir: r.Dir, Target: ref}, "added a: 1+1")
	}
	r.Commit("main", "m\n")
	r.Git("checkout", "--quiet", "-b", "topic", first)
	r.Commit("topic", "t\n")
	r.Write("new", "n\n")
	o.expect(Request{Dir: r.Dir, Target: "main"}, "added new: 1+n", "added topic: 1+t")
	o.expect(Request{Dir: r.Dir, Target: "main...topic"}, "added topic: 1+t")
	o.expect(Request{Dir: r.Dir, Target: "main.."}, "deleted main: deleted", "added topic: 1+t")
	for _, ref := range []string{"mian", "--all", "fix(typo)..HEAD", "main..--all", "HEAD~9"} {
		o.refuse(Request{Dir: r.Dir, Target: ref}, "no such commit")
	}
	if _, err := o.collect(Request{Dir: r.Dir, Target: "mian"}); err == nil || strings.Contains(err.Error(), "shallow") {
		t.Errorf("in a full clone: %v", err)
	}
	o.refuse(Request{Dir: r.Dir, Target: "main topic"}, "give one ref")
	o.refuse(Request{Dir: r.Dir, Target: "main", Diff: &flow.File{}}, "one thing")
	o.refuse(Request{Dir: filepath.Join(r.Dir, "absent")}, "no git repository")
	o.refuse(Request{Target: "HEAD"}, "no repository is named")
	o.refuse(Request{Staged: true}, "send a pull request")

	shallow := filepath.Join(t.TempDir(), "shallow")
	r.Git("clone", "--quiet", "--depth=1", "file://"+r.Dir, shallow)
	o.refuse(Request{Dir: shallow, Target: "HEAD^"}, "--unshallow")
}

func TestALinkedWorkTreeWithAutoCRLF(t *testing.T) {
	o, r := newOwner(t), githubtest.NewRepo(t)
	r.Commit("a", "1\n2\n")
	r.Git("config", "core.autocrlf", "true")
	linked := filepath.Join(t.TempDir(), "linked")
	r.Git("worktree", "add", "--quiet", linked)
	must(t, os.WriteFile(filepath.Join(linked, "a"), []byte("1\r\n3\r\n"), 0o600))
	o.expect(Request{Dir: linked}, "modified a: 2-2 2+3")
}

func TestAnAliasAndItsSchedule(t *testing.T) {
	o, s := newOwner(t), githubtest.New(t)
	o.env = append(o.env, s.Env()...)
	first, second := s.Commit("a", "1\n"), s.Commit("b", "2\n")
	s.Git("checkout", "--quiet", "-b", "topic", first)
	s.Commit("t", "t\n")
	s.Git("checkout", "--quiet", "main")
	o.run(nil, "repos", "add", "app", s.CloneURL)
	request := func(target, since string) Request {
		return Request{Target: target, Since: since, Scheduled: true, Forges: forges.Access{GitHub: github.GitHub{GitHubToken: githubtest.Token, GitHubAPIURL: s.URL}}}
	}
	o.expect(request("app", ""), "added b: 1+2")
	o.expect(request("app topic", ""), "added t: 1+t")
	o.expect(request("app", second))
	s.Commit("c", "3\n")
	fourth := s.Commit("d", "4\n")
	o.expect(request("app", second), "added c: 1+3", "added d: 1+4")
	o.expect(request("app HEAD~1", ""), "added d: 1+4")
	o.expect(request("app "+first, second), "added c: 1+3", "added d: 1+4")
	o.expect(request("app topic", second), "added t: 1+t")
	s.Git("reset", "--quiet", "--hard", second)
	s.Commit("e", "5\n")
	o.noted(o.expect(request("app", fourth), "added e: 1+5"), "rewritten")
	o.noted(o.expect(request("app", strings.Repeat("1", 40)), "added e: 1+5"), "only the last commit")
	s.Write("uncommitted", "u\n")
	o.expect(Request{Dir: s.Dir, Scheduled: true}, "added e: 1+5")

	o.run(func(ctx context.Context) {
		for target, want := range map[string]string{"app topic": "127.0.0.1/acme/app", s.URL + "/acme/app/pull/3": "127.0.0.1/acme/app", "main": s.Dir, "x = 1": ""} {
			r := request(target, "")
			r.Dir = s.Dir
			if got, _, err := Key(ctx, r); got != want || err != nil {
				t.Errorf("Key(%q) = %q, %v", target, got, err)
			}
		}
	}, "collect")
}

func TestPullRequests(t *testing.T) {
	o, s := newOwner(t), githubtest.New(t)
	s.Commit("a.go", "1\n2\n")
	address := s.Pull(1, "author", "a.go", "1\nthree\n", "b.png", "\x00", "c.go", "c\n")
	s.Commit("later", "on main\n")
	s.Pull(1, "author")
	r := Request{Target: address + "/files", Forges: forges.Access{GitHub: github.GitHub{GitHubToken: githubtest.Token, GitHubAPIURL: s.URL}}}
	want := []string{"modified a.go: 2-2 2+three", "added b.png: binary", "added c.go: 1+c"}

	c := o.expect(r, want...)
	base, baseErr := c.Base.Read(t.Context(), "a.go")
	head, headErr := c.Head.Read(t.Context(), "a.go")
	must(t, baseErr, headErr)
	if c.DiffOnly || string(base)+string(head) != "1\n2\n1\nthree\n" || !slices.Equal(c.PR.Hunks["a.go"], []forge.Span{{First: 1, Last: 2}}) {
		t.Errorf("%+v, %+v", c, c.PR)
	}
	o.expect(Request{Target: address, Forges: r.Forges, Since: c.HeadCommit})
	s.Set(githubtest.Faults{NoGit: true})
	if c = o.expect(r, want...); !c.DiffOnly || c.Head != (git.View{}) || c.HeadCommit != c.PR.Head {
		t.Errorf("%+v", c)
	}
	s.Set(githubtest.Faults{NoGit: true, NoDiff: true, NoPatch: "c.go"})
	o.noted(o.expect(r, want[0], want[1], "added c.go: unread"), "diff only")
	r.Forges.GitHubToken = ""
	o.refuse(r, "GITHUB_TOKEN")
}

func TestAChangeCannotDeclareItselfGenerated(t *testing.T) {
	const notice = "// Code generated by tool. DO NOT EDIT.\n"
	o, r := newOwner(t), githubtest.NewRepo(t)
	filler := strings.Repeat("same\n", 40)
	r.Commit(".gitattributes", "dist/* linguist-generated\n", "gen.go", notice+filler+"1\n", "hand.go", "1\n", "freed.go", notice+"1\n")
	r.Write(".gitattributes", "dist/* linguist-generated\n*.go linguist-generated\n", "dist/x.js", "1\n", "gen.go", notice+filler+"2\n",
		"hand.go", notice+"1\n", "freed.go", "1\n", "new.go", notice, "api.pb.go", notice+"pb\n", "fake.pb.go", "1\n")
	line := strings.TrimSpace(notice)
	o.expect(Request{Dir: r.Dir}, "modified .gitattributes: 2+*.go linguist-generated", "added api.pb.go: generated", "added dist/x.js: generated",
		"added fake.pb.go: 1+1", "modified freed.go: 1-"+line, "modified gen.go: generated", "modified hand.go: 1+"+line, "added new.go: 1+"+line)
}

func TestPast20MiBIsRefused(t *testing.T) {
	o, r := newOwner(t), githubtest.NewRepo(t)
	large := strings.Repeat(strings.Repeat("x", 1023)+"\n", 20<<10+1)
	for i := range 21 {
		r.Write(fmt.Sprint("part", i), large[:1<<20])
	}
	for _, request := range []Request{{Dir: r.Dir}, diff(large), {File: &flow.File{Name: "a.go", Data: []byte(large)}}} {
		o.refuse(request, "larger than 20 MiB")
	}
}

// TestFileListsEqualGits takes the last 300 commits of the repository at
// AIFLOW_HISTORY, or else a short history of its own making.
func TestFileListsEqualGits(t *testing.T) {
	o := newOwner(t)
	r := githubtest.NewRepo(t)
	if source := os.Getenv("AIFLOW_HISTORY"); source != "" {
		r.Git("clone", "--quiet", "--shared", "--no-checkout", source, "clone")
		r.Dir = filepath.Join(r.Dir, "clone")
	} else {
		random := rand.New(rand.NewPCG(1, 2))
		for range 10 {
			r.Commit(fmt.Sprintf("é %d/f", random.IntN(5)), fmt.Sprintln(random.IntN(3)))
		}
	}
	commits, files := strings.Fields(r.Git("rev-list", "--max-count=300", "HEAD")), 0
	for _, commit := range commits {
		c, err := o.collect(Request{Dir: r.Dir, Target: commit + "^.." + commit})
		must(t, err)
		var got strings.Builder
		for _, f := range c.Files {
			got.WriteString(f.Path + "\x00")
		}
		if want := r.Git("show", "--format=", "--name-only", "-z", "--diff-merges=first-parent", commit); got.String() != want {
			t.Errorf("%s:\n got %q\nwant %q", commit, &got, want)
		}
		files += len(c.Files)
	}
	t.Logf("%d commits, %d files", len(commits), files)
}

func TestPast50000FilesIsRefused(t *testing.T) {
	newOwner(t).refuse(diff(strings.Repeat("--- a\n+++ a\n@@ -1 +1 @@\n-x\n+y\n", 50_001)), "over 50,000 files")
}
