package repos_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/flows/internal/forge/github/githubtest"
)

// withBranch returns an owner whose alias app has the branch aiflow/change in its clone alone.
func withBranch(t *testing.T) (o *owner, server *githubtest.Server, clone string) {
	t.Parallel()
	server = githubtest.New(t)
	server.Commit("a", "first")
	o = newOwner(t, server.Env()...)
	o.expect(0, "Saved", "repos", "add", "app", server.CloneURL)
	o.expect(1, "may not push", "ship", "app", "--text", "second")
	clones, _ := filepath.Glob(filepath.Join(o.state, "flows/review/repos/*.git"))
	if len(clones) != 1 {
		t.Fatalf("clones: %q", clones)
	}
	return o, server, clones[0]
}

func gitIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v: %s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func TestRemoveRefusesToDeleteAnUnpushedBranch(t *testing.T) {
	o, server, clone := withBranch(t)
	o.expect(1, "only copy of aiflow/change", "repos", "remove", "app")
	o.expect(1, "already names", "repos", "add", "app", githubtest.New(t).URL+"/acme/other.git")
	o.expect(0, "Saved", "repos", "add", "app", server.CloneURL, "--test-cmd", "true")
	server.Set(githubtest.Faults{NoGit: true})
	o.expect(1, "--discard-unpushed", "repos", "remove", "app")
	if got := gitIn(t, clone, "show", "aiflow/change:a"); got != "second" {
		t.Errorf("the branch has %q", got)
	}

	o.expect(0, "Discarded aiflow/change", "repos", "remove", "app", "--discard-unpushed")
	if _, err := os.Stat(clone); err == nil {
		t.Error("the clone is left")
	}
}

func TestRemoveDeletesBranchesThatTheRemoteHasHad(t *testing.T) {
	t.Run("pushed by hand", func(t *testing.T) {
		o, server, clone := withBranch(t)
		server.Git("fetch", "--quiet", clone, "aiflow/change:feature")
		o.expect(0, "Removed app", "repos", "remove", "app")
	})
	t.Run("merged by hand", func(t *testing.T) {
		o, server, clone := withBranch(t)
		server.Git("pull", "--quiet", clone, "aiflow/change")
		server.Commit("a", "third")
		o.expect(0, "third", "show", "app")
		o.expect(0, "Removed app", "repos", "remove", "app")
	})
	t.Run("pushed, squashed and deleted", func(t *testing.T) {
		o, server, _ := withBranch(t)
		o.expect(0, "Saved", "repos", "add", "app", server.CloneURL, "--push")
		o.expect(0, "pull/", "ship", "app")
		server.Git("branch", "--delete", "--force", "aiflow/change")
		o.expect(0, "Removed app", "repos", "remove", "app")
	})
}

func TestAFetchKeepsCommitsThatOnlyTheCloneHas(t *testing.T) {
	o, server, clone := withBranch(t)
	work := gitIn(t, clone, "rev-parse", "aiflow/change")
	server.Git("branch", "short-lived", server.Commit("a", "to be rewritten"))
	o.expect(0, "to be rewritten", "show", "app")
	gitIn(t, clone, "branch", "--move", "aiflow/change", "mine")

	server.Git("branch", "--delete", "--force", "short-lived")
	server.Git("reset", "--quiet", "--hard", "HEAD~1")
	o.expect(0, "first", "show", "app")
	kept := "aiflow/kept/mine-" + work[:7]
	if got := gitIn(t, clone, "branch", "--format=%(refname:short)"); got != kept+"\nmain" {
		t.Errorf("after a fetch that pruned and forced, the branches are %q", got)
	}

	// An alias may follow one of aiflow's own branches, which a fetch then forces.
	gitIn(t, clone, "branch", "--move", kept, "aiflow/change")
	server.Git("branch", "aiflow/change")
	o.expect(0, "Saved", "repos", "add", "app", server.CloneURL, "--branch", "aiflow/change")
	o.expect(0, "first", "show", "app")
	o.expect(1, "only copy of aiflow/kept/aiflow/change-"+work[:7]+".", "repos", "remove", "app")
}
