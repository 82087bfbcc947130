package build_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aiflow/flows/internal/forge/github/githubtest"
)

// restoreElsewhere goes on from a backup in an empty state folder, and leaves the old folder as it is.
func (r *rig) restoreElsewhere() string {
	r.Helper()
	old, next := r.State, r.TempDir()
	r.Run(0, "backup", filepath.Join(next, "aiflow.db"))
	r.UseState(next)
	return old
}

// age leaves the flows' folders as 91 days without a run would.
func (r *rig) age() {
	r.Helper()
	r.Must(filepath.WalkDir(filepath.Join(r.State, "flows"), func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chtimes(path, time.Time{}, time.Now().AddDate(0, 0, -91)))
	}))
}

// housekeep is any run from the shell that is no build.
func (r *rig) housekeep() {
	r.Helper()
	clean := githubtest.NewRepo(r.T)
	clean.Commit("a", "a")
	if log := r.Run(0, "review", "--repo", clean.Dir).Stderr; strings.Contains(log, "WARN") {
		r.Errorf("housekeeping says: %s", log)
	}
}

func (r *rig) stored(pattern string) []string {
	found, _ := filepath.Glob(filepath.Join(r.State, pattern))
	return found
}

// plantCaches gives each repository's folder a dependency, read-only as Go leaves them.
func (r *rig) plantCaches() {
	r.Helper()
	for _, dir := range r.stored("flows/build/repos/*") {
		module := filepath.Join(dir, "cache", "module")
		r.Must(os.MkdirAll(module, 0o700), os.WriteFile(filepath.Join(module, "a.go"), []byte("a planted dependency"), 0o400), os.Chmod(module, 0o500))
		r.Cleanup(func() { _ = os.Chmod(module, 0o700) })
	}
}

// withDraft has a build begin from an uncommitted file. Once that is gone, only the snapshot has the build's base.
func (r *rig) withDraft(build func() outcome) outcome {
	r.repo.Write("draft.txt", "uncommitted")
	out := build()
	r.Must(os.Remove(filepath.Join(r.repo.Dir, "draft.txt")))
	return out
}

func (r *rig) unapplied() outcome {
	patch := r.patch("calc.py", double, "test_double.py", doubleTest)
	return r.withDraft(func() outcome { return r.build(0, "--patch", patch) })
}

func TestABackupHoldsUnpushedBranchesAndUnappliedPatches(t *testing.T) {
	r := newRig(t)
	server := githubtest.New(t)
	server.Commit("calc.py", calc, "test_calc.py", calcTest)
	r.Set(server.Env()...)
	r.Run(0, "repos", "add", "calc", server.CloneURL)
	r.Run(0, "repos", "add", "other", server.CloneURL)
	patch := r.patch("calc.py", double, "test_double.py", doubleTest)
	branch := r.json(0, "build", "--alias", "calc", "--patch", patch, "--apply").Result.Branch
	onAlias, onFolder := r.json(0, "build", "--alias", "other", "--patch", patch), r.unapplied()
	r.plantCaches()

	r.restoreElsewhere()
	r.Lacks(r.Read(r.State, "aiflow.db"), "a planted dependency")
	refusal := r.Run(1, "repos", "remove", "calc").Stderr
	r.Has(refusal, branch)
	if clones := r.stored("flows/review/repos/*.git"); len(clones) != 1 {
		t.Fatalf("want only the clone with the branch, got %q", clones)
	} else {
		server.Git("fetch", "--quiet", clones[0], branch+":saved")
	}
	r.Has(server.Git("show", "saved:calc.py"), "def double")

	r.Has(r.Read(r.State, "runs", onFolder.RunID, "change.patch"), "+def double")
	r.Has(r.repo.Git("show", r.json(0, "build-apply", onFolder.RunID).Result.Branch+":calc.py"), "def double")
	r.Has(r.json(0, "build-apply", onAlias.RunID).Result.Repo, r.State)
}

func TestABackupHoldsABuiltApp(t *testing.T) {
	s := newRig(t).studio("tiny")
	s.play()
	app := s.json(0, "build", "--plan", "--yes", s.request()).Result

	s.Must(os.RemoveAll(s.restoreElsewhere()))
	list := s.Run(0, "repos", "--json").Stdout
	s.Has(list, filepath.Join(s.State, "flows/build/apps", filepath.Base(app.Repo)))
	context := s.Run(0, "build", "--alias", app.Alias, "--show-context", "count words").Stdout
	s.Has(context, "countWords")
	s.Run(0, "repos", "add", app.Alias, s.stored("flows/build/apps/*")[0], "--test-cmd", "npm test")
}

func TestAWaitingBuildOutlastsHousekeepingAndARestore(t *testing.T) {
	r := newRig(t)
	id := r.withDraft(r.stuck).RunID
	r.plantCaches()
	r.age()
	r.housekeep()
	if caches := r.stored("flows/build/repos/*/cache"); len(caches) > 0 {
		t.Errorf("still there: %q", caches)
	}
	r.Must(os.RemoveAll(r.restoreElsewhere()))

	r.decide("coder", "finish")
	r.When(coder).Call("read", `{"path":"calc.py"}`).Call("replace", `{"path":"calc.py","old":"16 * n","new":"2 * n"}`).Say("Fixed.")
	if out := r.json(0, "runs", "revise", id, "multiply by two"); !out.Result.Gate.Passed {
		t.Errorf("got %+v", out.Result)
	}
}

func TestAnUnappliedPatchOutlastsKeepHistoryUntilItIsApplied(t *testing.T) {
	r := newRig(t)
	r.Config("keep_history: 1ms")
	id := r.unapplied().RunID
	for range 2 {
		r.age()
		r.housekeep()
	}
	r.Has(r.Read(r.State, "runs", id, "change.patch"), "+def double")
	r.Has(r.repo.Git("show", r.json(0, "build-apply", id).Result.Branch+":calc.py"), "def double")

	r.age()
	r.housekeep()
	if left := append(r.stored("runs/"+id), r.stored("flows/build/repos/*")...); len(left) > 0 {
		t.Errorf("still there after Apply: %q", left)
	}
}

func TestHousekeepingRemovesWhatAnIdleRepositoryLeft(t *testing.T) {
	r := newRig(t)
	server := githubtest.New(t)
	server.Commit("calc.py", calc, "test_calc.py", calcTest)
	r.Set(server.Env()...)
	r.Run(0, "repos", "add", "calc", server.CloneURL)
	branch := r.json(0, "build", "--alias", "calc", "--patch", r.patch("calc.py", double, "test_double.py", doubleTest), "--apply").Result.Branch
	r.plantCaches()
	// A clone that no alias names, as after a removal on another machine.
	clone := r.stored("flows/review/repos/*.git")[0]
	r.Must(os.Rename(clone, filepath.Join(filepath.Dir(clone), "unnamed.git")))
	for _, dir := range []string{"review/prove/caches/a", "review/repos/_pulls-a.git", "build/scratch/a", "build/reviews/a", "build/apps/a"} {
		r.Must(os.MkdirAll(filepath.Join(r.State, "flows", dir), 0o700))
	}
	disposable := func() (found []string) {
		for _, pattern := range []string{"build/repos/*", "build/scratch/*", "build/reviews/*", "review/prove/caches/*", "review/repos/_pulls*.git"} {
			found = append(found, r.stored("flows/"+pattern)...)
		}
		return found
	}
	if r.housekeep(); len(disposable()) != 5 {
		t.Fatalf("of what is recent, only %q is left", disposable())
	}

	r.age()
	r.serve()
	r.Eventually("the daemon to sweep", func() bool { return len(disposable()) == 0 })
	server.Git("fetch", "--quiet", r.stored("flows/review/repos/unnamed.git")[0], branch)
	if len(r.stored("flows/build/apps/a")) == 0 {
		t.Error("an app was swept")
	}
}

func TestNothingIsSweptAfterTheDatabaseIsLost(t *testing.T) {
	r := newRig(t)
	id := r.unapplied().RunID
	r.Must(os.Truncate(filepath.Join(r.State, "aiflow.db"), 0))
	r.Config("keep_history: 1ms")
	r.age()
	r.housekeep()
	log := r.Run(0, "runs").Stderr
	r.Has(log, "empty or missing")
	if len(r.stored("flows/build/repos/*/snapshots.git")) != 1 || len(r.stored("runs/"+id+"/change.patch")) != 1 {
		t.Fatal("the lost history's work was swept")
	}

	r.Must(os.Remove(filepath.Join(r.State, "history-lost")))
	if r.housekeep(); len(r.stored("flows/build/repos/*")) > 0 {
		t.Error("housekeeping did not go on at the owner's word")
	}
}
