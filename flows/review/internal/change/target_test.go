package change

import (
	"os"
	"path/filepath"
	"testing"

	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/forge/github"
	"aiflow/flows/internal/forge/github/githubtest"
)

func TestOneLineIsCodeOnlyIfItIsNothingElse(t *testing.T) {
	o, s := newOwner(t), githubtest.New(t)
	s.Commit("a", "1\n")
	s.Git("branch", "fix(auth)")
	s.Commit("b", "2\n")
	address := s.Pull(1, "author", "c", "3\n")
	o.run(nil, "repos", "add", "app", s.Dir)
	chat := func(text string) Request {
		return Request{Target: text, Forges: forges.Access{GitHub: github.GitHub{GitHubToken: githubtest.Token, GitHubAPIURL: s.URL}}}
	}
	o.expect(Request{Dir: s.Dir, Target: "fix(auth)..main"}, "added b: 1+2")
	o.expect(chat("app fix(auth)..main"), "added b: 1+2")
	o.expect(chat("please check ("+address+"), thanks"), "added c: 1+3")
	o.refuse(chat(address+" "+address+"2"), "one pull request")
	o.refuse(chat("app main please"), "one ref or range")
	for _, text := range []string{"please check my work (all of it)", "fix(auth)..HEAD", "look at " + s.URL + "/a?b=c"} {
		o.refuse(chat(text), "a pull request's address")
	}
	for _, code := range []string{"app = 1", "eval(input())", "rm -rf $DIR/", "return a;"} {
		o.expect(chat(code), "added pasted: 1+"+code)
	}
}

func TestAHooksIndexCountsForItsOwnRepository(t *testing.T) {
	o, r, other := newOwner(t), githubtest.NewRepo(t), githubtest.NewRepo(t)
	other.Commit("other", "o\n")
	r.Commit("a", "1\n")
	r.Write("a", "2\n")
	r.Git("add", "a")
	index := filepath.Join(r.Dir, ".git", "index")
	must(t, os.Rename(index, index+".next"))
	r.Git("read-tree", "HEAD")
	for _, file := range []string{index + ".next", ".git/index.next"} {
		c := o.expect(Request{Dir: r.Dir, Staged: true, IndexFile: file}, "modified a: 1-1 1+2")
		if data, err := c.Head.Read(t.Context(), "a"); string(data) != "2\n" {
			t.Errorf("read %q, %v", data, err)
		}
	}
	o.expect(Request{Dir: other.Dir, Staged: true, IndexFile: index + ".next"})
}
