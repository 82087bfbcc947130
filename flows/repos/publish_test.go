package repos_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

// A shipJob belongs to another family than the aliases. It commits a file "a" to a branch, if
// given its text, and publishes the branch.
type shipJob struct {
	forges.Access
	Name string `arg:"NAME"`
	Text string `flag:"text" help:"the text of the file"`
}

func (j *shipJob) Run(ctx context.Context) (r delivery.Report, err error) {
	const branch = git.BranchPrefix + "change"
	o, err := repos.Open(ctx, j.Name)
	if err != nil {
		return r, err
	}
	if a, err := repos.Lookup(ctx, j.Name); err != nil || a == nil || a.Name != o.Alias.Name {
		return r, errors.Join(err, errors.New("Lookup and Open disagree"))
	}
	if j.Text != "" {
		dir, dirErr := flow.Folder(ctx, "snapshots")
		s, openErr := git.OpenSnapshots(ctx, dir)
		from, importErr := s.Import(ctx, o.View)
		to, writeErr := s.Write(ctx, from, map[string][]byte{"a": []byte(j.Text)})
		_, err = s.Branch(ctx, from, to, git.NewBranch{Repo: o.View.Dir, Parent: o.View.Rev, Name: branch, Message: "Change a"})
		if err := errors.Join(dirErr, openErr, importErr, writeErr, err); err != nil {
			return r, err
		}
	}
	url, err := o.Alias.Publish(ctx, j.Access, o.View.Dir, branch, o.Alias.Branch, strings.Repeat("long ", 100), "Why")
	return delivery.Report{Raw: fmt.Appendf(nil, "from %q on %s: [%s]", o.View.Rev, o.Alias.Branch, url)}, err
}

func TestPublishOpensOnePullRequest(t *testing.T) {
	t.Parallel()
	server := githubtest.New(t)
	first := server.Commit("a", "first")
	o := newOwner(t, server.Env()...)
	o.expect(0, "Saved", "repos", "add", "app", server.CloneURL)
	o.expect(2, "choose from app", "ship", "other")
	o.expect(1, "--push", "ship", "app", "--text", "second")
	if server.Git("branch", "--list", "aiflow/*") != "" {
		t.Fatal("it pushed without leave")
	}

	// The branch is in the clone alone, and has to outlast the next fetch.
	o.expect(0, "Saved", "repos", "add", "app", server.CloneURL, "--push")
	server.Set(githubtest.Faults{LoseReply: true})
	for range 2 {
		o.expect(0, fmt.Sprintf("from %q on main: [%s/acme/app/pull/1001]", first, server.URL), "ship", "app")
	}
	if got := server.Proposals(); len(got) != 1 || got[0].Head != "aiflow/change" || got[0].Base != "main" || server.Git("show", "aiflow/change:a") != "second" {
		t.Errorf("opened %+v", got)
	}

	theirs := server.Commit("a", "theirs")
	server.Git("branch", "--force", "aiflow/change", theirs)
	o.expect(1, "rejected", "ship", "app")
	if server.Git("rev-parse", "aiflow/change") != theirs {
		t.Error("it forced the push")
	}
}

func TestAPathPublishesToItsOrigin(t *testing.T) {
	t.Parallel()
	server, r, empty := githubtest.New(t), githubtest.NewRepo(t), githubtest.NewRepo(t)
	first := server.Commit("a", "first")
	r.Git("pull", "--quiet", server.Dir, "main")
	r.Write("a", "uncommitted")
	o := newOwner(t, server.Env()...)
	o.expect(0, "Saved", "repos", "add", "app", r.Dir, "--push")
	o.expect(1, "has no origin", "ship", "app", "--text", "second")

	r.Git("remote", "add", "origin", server.CloneURL)
	r.Git("config", "url."+server.URL+"/elsewhere/.pushInsteadOf", server.URL)
	server.Set(githubtest.Faults{NoGit: true})
	o.expect(1, "GITHUB_TOKEN may write to", "ship", "app")
	server.Set(githubtest.Faults{})
	o.expect(0, fmt.Sprintf("from %q on main: [%s/acme/app/pull/1001]", first, server.URL), "ship", "app")

	empty.Git("remote", "add", "origin", server.CloneURL)
	server.Git("branch", "--delete", "--force", "aiflow/change")
	o.expect(0, "Saved", "repos", "add", "new", "file://"+empty.Dir, "--push")
	o.expect(0, `from "" on main`, "ship", "new", "--text", "only")
}
