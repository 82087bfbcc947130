package review

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sandbox"
	"aiflow/flows/internal/sweep"
	"aiflow/flows/internal/testrun"
	"aiflow/flows/review/internal/change"
)

const (
	keepSnapshots = 7 * 24 * time.Hour
	keepCaches    = 30 * 24 * time.Hour
	// keepScratch is for the checkouts that a crash left.
	keepScratch = 24 * time.Hour
)

// A testEnv is the snapshot and the sandbox in which the reviewed files are run.
type testEnv struct {
	repo *testrun.Repo
	// tree is the snapshot of change's new side.
	tree   git.Tree
	change change.Change
	// closed says why nothing can be run, or is "".
	closed string
}

// openTestEnv takes its snapshot before any model is asked, while a work tree is
// still as it was read.
func openTestEnv(ctx context.Context, box *sandbox.Sandbox, c change.Change, key, testCmd string) (testEnv, error) {
	if c.DiffOnly {
		return testEnv{closed: "there is only a diff, and no repository to run"}, nil
	}
	dir, err := flow.Folder(ctx, "prove")
	if err != nil {
		return testEnv{}, err
	}
	snapshots, err := git.OpenSnapshots(ctx, filepath.Join(dir, "snapshots"))
	if err != nil {
		return testEnv{}, err
	}
	env := testEnv{change: c, repo: &testrun.Repo{
		Box: box, Snapshots: snapshots, Cache: filepath.Join(dir, "caches", key, "cache"), Scratch: filepath.Join(dir, "scratch"),
		Progress: func(status string) { flow.Progress(ctx, status) },
	}}
	if env.repo.TestCmd = testCmd; c.Alias != nil {
		env.repo.TestCmd = c.Alias.TestCmd
	}
	env.tree, err = flow.Step(ctx, "snapshot", c.Head, env.snapshot)
	if err != nil {
		env.closed = err.Error()
	} else if err := env.hideSecrets(ctx); err != nil {
		return env, err
	}
	return env, env.markInUse()
}

// hideSecrets is for what the repository's code may print.
func (env testEnv) hideSecrets(ctx context.Context) error {
	return flow.HideSecretsOf(ctx, func(visit func(string, []byte) error) error {
		if err := env.restore(ctx); err != nil || !env.repo.Snapshots.Has(ctx, env.tree) {
			return err // without the snapshot, nothing will run
		}
		return env.repo.Snapshots.View(env.tree).Walk(ctx, visit)
	})
}

func (env testEnv) snapshot(ctx context.Context) (git.Tree, error) {
	c, err := env.change.Here(ctx)
	switch {
	case err != nil:
		return "", err
	case c.Head.Rev == git.WorkTree:
		return env.repo.Snapshots.ImportFolder(ctx, c.Head.Dir, flow.PrivatePaths(ctx))
	}
	return env.repo.Snapshots.Import(ctx, c.Head)
}

// baseSnapshot returns "" where the files from before the change are not known.
func (env testEnv) baseSnapshot(ctx context.Context) (git.Tree, error) {
	c, err := env.change.Here(ctx)
	if err != nil || c.Base == (git.View{}) {
		return "", err
	}
	return env.repo.Snapshots.Import(ctx, c.Base)
}

// restore makes a commit's snapshot again if another machine has it.
func (env testEnv) restore(ctx context.Context) (err error) {
	if env.change.HeadCommit != "" && !env.repo.Snapshots.Has(ctx, env.tree) {
		_, err = env.snapshot(ctx)
	}
	return err
}

// withSnapshot is a step that needs the snapshot.
func withSnapshot[T any](ctx context.Context, env testEnv, name string, in any, do func(context.Context) (T, error)) (T, error) {
	return flow.Step(ctx, name, in, func(ctx context.Context) (none T, _ error) {
		if err := env.restore(ctx); err != nil {
			return none, err
		}
		return do(ctx)
	})
}

// files is what the prover reads: a commit as any machine has it, or else the snapshot.
func (env testEnv) files() change.Change {
	if env.change.HeadCommit != "" {
		return env.change
	}
	return change.Change{Head: env.repo.Snapshots.View(env.tree)}
}

// markInUse keeps housekeeping from this repository's cache.
func (env testEnv) markInUse() error {
	own, now := filepath.Dir(env.repo.Cache), time.Now()
	return errors.Join(os.MkdirAll(own, 0o700), os.Chtimes(own, now, now), os.MkdirAll(env.repo.Scratch, 0o700))
}

// tidyTestEnvs removes what has long been unused. Another review makes all of it again.
func tidyTestEnvs(ctx context.Context, dir string) error {
	snapshots, err := git.OpenSnapshots(ctx, filepath.Join(dir, "snapshots"))
	if err != nil {
		return err
	}
	return errors.Join(sweep.Older(filepath.Join(dir, "caches"), keepCaches), sweep.Older(filepath.Join(dir, "scratch"), keepScratch),
		snapshots.Prune(ctx, keepSnapshots))
}
