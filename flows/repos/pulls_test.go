package repos_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aiflow/core/delivery"
	"aiflow/flows/internal/forge/forges"
	"aiflow/flows/internal/forge/github/githubtest"
	"aiflow/flows/internal/repos"
)

// A pullJob prints the file "a" of a pull request.
type pullJob struct {
	forges.Access
	URL string `arg:"URL"`
}

func (j *pullJob) Run(ctx context.Context) (delivery.Report, error) {
	located, err := j.FindPull(j.URL)
	if err != nil {
		return delivery.Report{}, err
	}
	pr, err := j.For(located.CloneURL).Get(ctx, *located)
	if err != nil {
		return delivery.Report{}, err
	}
	view, err := repos.OpenPull(ctx, j.Access, pr)
	if err != nil {
		return delivery.Report{}, err
	}
	data, err := view.Read(ctx, "a")
	return delivery.Report{Raw: data}, err
}

func TestOnlyIdleClonesOfPullRequestsArePruned(t *testing.T) {
	t.Parallel()
	server := githubtest.New(t)
	server.Commit("a", "base")
	o, address := newOwner(t, server.Env()...), server.Pull(1, "ada", "a", "proposed")
	o.expect(0, "proposed", "pull", address)
	own, _ := filepath.Glob(filepath.Join(o.state, "flows/review/repos/*.git"))
	if len(own) != 1 {
		t.Fatalf("clones: %q", own)
	}

	folder := filepath.Dir(own[0])
	o.expect(0, "Saved", "repos", "add", "App", server.CloneURL)
	named, _ := filepath.Glob(filepath.Join(folder, "app-*.git"))
	days := map[string]int{filepath.Base(own[0]): 31, "_pulls-idle.git": 31, "_pulls-recent.git": 29, filepath.Base(named[0]): 400}
	for name, age := range days {
		dir := filepath.Join(folder, name)
		if os.MkdirAll(dir, 0o700) != nil || os.Chtimes(dir, time.Time{}, time.Now().AddDate(0, 0, -age)) != nil {
			t.Fatal("cannot age " + name)
		}
	}
	o.expect(0, "proposed", "pull", address)
	for name := range days {
		if _, err := os.Stat(filepath.Join(folder, name)); (err != nil) != strings.HasPrefix(name, "_pulls-idle") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
