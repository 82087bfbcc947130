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

// A workshop is where the reviewed files are run.
type workshop struct {
	repo *testrun.Repo
	// tree is the snapshot of change's new side.
	tree   git.Tree
	change change.Change
	// closed says why nothing can be run, or is "".
	closed string
}

// openWorkshop takes its snapshot before any model is asked, while a work tree is
// still as it was read.
func openWorkshop(ctx context.Context, box *sandbox.Sandbox, c change.Change, key string) (workshop, error) {
	if c.DiffOnly {
		return workshop{closed: "there is only a diff, and no repository to run"}, nil
	}
	dir, err := flow.Folder(ctx, "prove")
	if err != nil {
		return workshop{}, err
	}
	snapshots, err := git.OpenSnapshots(ctx, filepath.Join(dir, "snapshots"))
	if err != nil {
		return workshop{}, err
	}
	w := workshop{change: c, repo: &testrun.Repo{
		Box: box, Snapshots: snapshots, Cache: filepath.Join(dir, "caches", key, "cache"), Scratch: filepath.Join(dir, "scratch"),
		Progress: func(status string) { flow.Progress(ctx, status) },
	}}
	if c.Alias != nil {
		w.repo.TestCmd = c.Alias.TestCmd
	}
	w.tree, err = flow.Step(ctx, "snapshot", c.Head, w.snapshot)
	if err != nil {
		w.closed = err.Error()
	} else if err := w.hideSecrets(ctx); err != nil {
		return w, err
	}
	return w, w.markInUse()
}

// hideSecrets is for what the repository's code may print.
func (w workshop) hideSecrets(ctx context.Context) error {
	return flow.HideSecretsOf(ctx, func(visit func(string, []byte) error) error {
		if !w.repo.Snapshots.Has(ctx, w.tree) && w.change.HeadCommit != "" {
			if _, err := w.snapshot(ctx); err != nil {
				return err
			}
		}
		if !w.repo.Snapshots.Has(ctx, w.tree) {
			return nil // nothing will run
		}
		return w.repo.Snapshots.View(w.tree).Walk(ctx, visit)
	})
}

func (w workshop) snapshot(ctx context.Context) (git.Tree, error) {
	c, err := w.change.Here(ctx)
	switch {
	case err != nil:
		return "", err
	case c.Head.Rev == git.WorkTree:
		return w.repo.Snapshots.ImportFolder(ctx, c.Head.Dir, flow.PrivatePaths(ctx))
	}
	return w.repo.Snapshots.Import(ctx, c.Head)
}

// inWorkshop is a step that needs the snapshot. A commit's is made again if another machine has it.
func inWorkshop[T any](ctx context.Context, w workshop, name string, in any, do func(context.Context) (T, error)) (T, error) {
	return flow.Step(ctx, name, in, func(ctx context.Context) (none T, _ error) {
		if w.change.HeadCommit != "" && !w.repo.Snapshots.Has(ctx, w.tree) {
			if _, err := w.snapshot(ctx); err != nil {
				return none, err
			}
		}
		return do(ctx)
	})
}

// files is what the prover reads: a commit as any machine has it, or else the snapshot.
func (w workshop) files() change.Change {
	if w.change.HeadCommit != "" {
		return w.change
	}
	return change.Change{Head: w.repo.Snapshots.View(w.tree)}
}

// markInUse keeps housekeeping from this repository's cache.
func (w workshop) markInUse() error {
	own, now := filepath.Dir(w.repo.Cache), time.Now()
	return errors.Join(os.MkdirAll(own, 0o700), os.Chtimes(own, now, now), os.MkdirAll(w.repo.Scratch, 0o700))
}

// tidyWorkshops removes what has long been unused. Another review makes all of it again.
func tidyWorkshops(ctx context.Context, dir string) error {
	snapshots, err := git.OpenSnapshots(ctx, filepath.Join(dir, "snapshots"))
	if err != nil {
		return err
	}
	return errors.Join(sweep.Older(filepath.Join(dir, "caches"), keepCaches), sweep.Older(filepath.Join(dir, "scratch"), keepScratch),
		snapshots.Prune(ctx, keepSnapshots))
}
