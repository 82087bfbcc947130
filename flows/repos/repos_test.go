package repos_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aiflow/core/app"
	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/flowtest"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/repos"
	reposflow "aiflow/flows/repos"
)

// A showJob prints the file "a" of an alias.
type showJob struct {
	forges.Access
	Name string `arg:"NAME"`
}

func (j *showJob) Run(ctx context.Context) (delivery.Report, error) {
	alias, err := repos.Find(ctx, j.Name)
	if err != nil {
		return delivery.Report{}, err
	}
	view, err := alias.Open(ctx, j.Access)
	if err != nil {
		return delivery.Report{}, err
	}
	data, err := view.Read(ctx, "a")
	return delivery.Report{Raw: data}, err
}

type owner struct {
	t     *testing.T
	env   []string
	state string
}

func newOwner(t *testing.T, env ...string) *owner {
	o := &owner{t: t, state: t.TempDir()}
	noModel := slices.DeleteFunc(flowtest.New(t).Env(), func(setting string) bool { return strings.HasPrefix(setting, "OPENAI_") })
	o.env = append(append(noModel, env...), "AIFLOW_STATE_DIR="+o.state)
	return o
}

func (o *owner) run(args ...string) (int, string) {
	show := flow.Flow{Name: "show", Help: "Show a file", Role: flow.Instant, New: func() flow.Job { return &showJob{} }, Shares: repos.StoredUnder}
	ship := flow.Flow{Name: "ship", Help: "Publish a change", Role: flow.Instant, New: func() flow.Job { return &shipJob{} }}
	pull := flow.Flow{Name: "pull", Help: "Show a proposed file", New: func() flow.Job { return &pullJob{} }}
	show.Commands = append(show.Commands, pull)
	var out, errs strings.Builder
	code := app.Run(o.t.Context(), app.Options{Flows: []flow.Flow{reposflow.Flow(), show, ship}, Args: args, Env: o.env, Stdin: strings.NewReader(""), Stdout: &out, Stderr: &errs})
	return code, strings.Join(strings.Fields(out.String()+errs.String()), " ")
}

func (o *owner) expect(code int, want string, args ...string) {
	o.t.Helper()
	if got, out := o.run(args...); got != code || !strings.Contains(out, want) {
		o.t.Errorf("%q: exit %d, want %d and %q in: %s", args, got, code, want, out)
	}
}

func TestAnAddressIsFetchedBeforeEachRun(t *testing.T) {
	t.Parallel()
	server := githubtest.New(t)
	server.Commit("a", "first")
	o := newOwner(t, server.Env()...)
	o.expect(0, "Branch main; tests: go test; aiflow may push", "repos", "add", "App", server.CloneURL, "--push", "--test-cmd", "go test")
	o.expect(0, "first", "show", "app")
	server.Commit("a", "second")
	o.expect(0, "second", "show", "app")
	o.expect(0, server.CloneURL, "repos")
	o.expect(1, `no branch "next"`, "repos", "add", "app", server.CloneURL, "--branch", "next")
	o.expect(1, "already names", "repos", "add", "app", server.Dir)

	basic := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + githubtest.Token))
	err := filepath.WalkDir(o.state, func(name string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(name); bytes.Contains(data, []byte(githubtest.Token)) || bytes.Contains(data, []byte(basic)) {
			t.Errorf("%s holds the token", name)
		}
		return err
	})
	clones, _ := filepath.Glob(filepath.Join(o.state, "flows/*/repos/*.git"))
	if err != nil || len(clones) != 1 {
		t.Fatalf("clones: %q, %v", clones, err)
	}

	server.Set(githubtest.Faults{NoGit: true})
	o.expect(1, "Check that GITHUB_TOKEN may read", "show", "app")
	o.expect(0, "Removed App", "repos", "remove", "app")
	if _, err := os.Stat(clones[0]); err == nil {
		t.Error("the clone is left")
	}
	o.expect(1, "no repository is named", "repos", "remove", "app")
}

func TestTheTokenGoesToNoOtherServer(t *testing.T) {
	t.Parallel()
	home, other := githubtest.New(t), githubtest.New(t)
	other.Commit("a", "the token would open this")
	o := newOwner(t, home.Env()...)
	o.expect(1, "refused access", "repos", "add", "app", other.CloneURL)
	o.expect(0, "[]", "repos", "list", "--json")
}

func TestAPathAndDoctor(t *testing.T) {
	t.Parallel()
	r, o := githubtest.NewRepo(t), newOwner(t)
	doctor := func(want string) {
		t.Helper()
		if _, out := o.run("doctor"); !strings.Contains(out, want) {
			t.Errorf("doctor lacks %q: %s", want, out)
		}
	}
	doctor("none named")
	r.Commit("a", "committed")
	r.Write("a", "edited")
	o.expect(0, "Work tree", "repos", "add", "app", r.Dir, "--test-cmd", "make")
	o.expect(0, "edited", "show", "app")
	o.expect(0, "tests: make", "repos", "add", "app", r.Dir, "--branch", "main")
	o.expect(0, "committed", "show", "app")
	doctor("1 of 1 can be read")
	r.Git("branch", "--move", "trunk")
	doctor(`app has no branch "main"`)
}

func TestBadAliasesAreRefused(t *testing.T) {
	t.Parallel()
	server := githubtest.New(t)
	o := newOwner(t, server.Env()...)
	o.expect(2, "name comes first", "repos", "add", "../x", server.CloneURL)
	o.expect(2, "leave the user, password or token out", "repos", "add", "x", strings.Replace(server.CloneURL, "//", "//me:pw@", 1))
	o.expect(2, "needs an ssh address", "repos", "add", "x", server.CloneURL, "--deploy-key", "key")
	o.expect(1, "no git repository", "repos", "add", "x", "ext::true")
}
