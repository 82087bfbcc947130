package githubtest

import (
	"bytes"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aiflow/core/flowtest"
)

// A Repo is a real repository with a work tree, on the branch main.
type Repo struct {
	Dir string
	t   testing.TB
}

// NewRepo makes an empty repository that ends with the test.
func NewRepo(t testing.TB) *Repo {
	t.Helper()
	Need(t, "git")
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := &Repo{Dir: dir, t: t}
	r.Git("init", "--quiet", "--initial-branch=main", "--template=")
	return r
}

// Need skips the test if a program is absent, or under CI fails it.
func Need(t testing.TB, program string) {
	t.Helper()
	_, err := exec.LookPath(program)
	flowtest.Need(t, err == nil, program)
}

// Git runs git without the user's config, and returns its output less the last
// line end.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	cmd := exec.Command("git", args...)
	var said bytes.Buffer
	cmd.Dir, cmd.Stderr = r.Dir, &said
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.org",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.org",
	}
	out, err := cmd.Output()
	if err != nil {
		r.t.Errorf("git %s: %v: %s", strings.Join(args, " "), err, &said)
	}
	return strings.TrimSuffix(string(out), "\n")
}

// Backend serves fetches and pushes below a path, to anyone.
func (r *Repo) Backend(root string) http.Handler {
	git, _ := exec.LookPath("git") // NewRepo has found it
	return &cgi.Handler{Path: git, Args: []string{"http-backend"}, Root: root, Env: []string{"GIT_PROJECT_ROOT=" + r.Dir, "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=" + Login}}
}

// Write takes paths and texts by turns.
func (r *Repo) Write(files ...string) {
	r.t.Helper()
	for ; len(files) > 0; files = files[2:] {
		name := filepath.Join(r.Dir, files[0])
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			r.t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(files[1]), 0o644); err != nil {
			r.t.Fatal(err)
		}
	}
}

// Commit writes files as Write does, commits the whole work tree and returns the id.
func (r *Repo) Commit(files ...string) string {
	r.t.Helper()
	r.Write(files...)
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message=change")
	return r.Git("rev-parse", "HEAD")
}
