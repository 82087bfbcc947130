package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sweep"
)

// keepUnused is how long snapshots and dependencies outlast their last build.
const keepUnused = 30 * 24 * time.Hour

// openStorage returns a repository's snapshots, and the folder that holds them beside
// its dependencies. All of it can be made again.
func openStorage(ctx context.Context, t target) (snapshots git.Snapshots, dir string, err error) {
	if dir, err = flow.Folder(ctx, filepath.Join("repos", t.key())); err != nil {
		return snapshots, "", err
	}
	if err := os.Chtimes(dir, time.Time{}, time.Now()); err != nil {
		return snapshots, "", err
	}
	_ = sweep.Older(filepath.Dir(dir), keepUnused) // what resists is left for the next build
	snapshots, err = git.OpenSnapshots(ctx, filepath.Join(dir, "snapshots.git"))
	return snapshots, dir, err
}

// openScratch returns an empty folder for this run's checkouts.
func openScratch(ctx context.Context) (string, error) {
	all, err := flow.Folder(ctx, "scratch")
	if err != nil {
		return "", err
	}
	_ = sweep.Older(all, 24*time.Hour) // what resists is left for the next build
	dir := filepath.Join(all, flow.RunID(ctx))
	return dir, errors.Join(sweep.Remove(dir), os.Mkdir(dir, 0o700))
}
