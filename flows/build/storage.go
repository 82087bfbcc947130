package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aiflow/core/flow"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/sweep"
)

const (
	// keepUnused is how long snapshots and dependencies outlast their last build.
	keepUnused = 30 * 24 * time.Hour
	// keepScratch is for the checkouts that a crash left.
	keepScratch   = 24 * time.Hour
	snapshotsName = "snapshots.git"
)

func storage() []flow.Storage {
	return []flow.Storage{
		{Folder: "repos", Backup: backUpSnapshots, Tidy: tidyRepositories},
		{Folder: "apps", Backup: backUpEntries(func(needs, string) bool { return true })},
		{Folder: "reviews", Backup: backUpEntries(needs.inOpenRun), Tidy: sweepEntries(keepUnused)},
		{Folder: "scratch", Tidy: sweepEntries(keepScratch)},
		{Folder: "vectors"},
	}
}

// openStorage returns a repository's snapshots, and the folder that holds them beside its dependencies.
func openStorage(ctx context.Context, t target) (snapshots git.Snapshots, dir string, err error) {
	if dir, err = flow.Folder(ctx, filepath.Join("repos", t.key())); err != nil {
		return snapshots, "", err
	}
	if err := os.Chtimes(dir, time.Time{}, time.Now()); err != nil {
		return snapshots, "", err
	}
	snapshots, err = git.OpenSnapshots(ctx, filepath.Join(dir, snapshotsName))
	return snapshots, dir, err
}

// openScratch returns an empty folder for this run's checkouts.
func openScratch(ctx context.Context) (string, error) {
	all, err := flow.Folder(ctx, "scratch")
	if err != nil {
		return "", err
	}
	dir := filepath.Join(all, flow.RunID(ctx))
	return dir, errors.Join(sweep.Remove(dir), os.Mkdir(dir, 0o700))
}

// eachEntry goes on after an entry has failed, and reads the history only if there is an entry.
func eachEntry(ctx context.Context, dir string, do func(n needs, name, path string) error) error {
	entries, err := os.ReadDir(dir)
	if len(entries) == 0 {
		return err
	}
	n, err := findNeeds(ctx)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		err = errors.Join(err, do(n, entry.Name(), filepath.Join(dir, entry.Name())))
	}
	return err
}

func backUpEntries(wanted func(n needs, name string) bool) func(context.Context, string, func(string) error) error {
	return func(ctx context.Context, dir string, save func(string) error) error {
		return eachEntry(ctx, dir, func(n needs, name, path string) error {
			if !wanted(n, name) {
				return nil
			}
			return save(path)
		})
	}
}

func sweepEntries(age time.Duration) func(context.Context, string) error {
	return func(ctx context.Context, dir string) error {
		return eachEntry(ctx, dir, func(n needs, name, path string) error {
			if n.inOpenRun(name) || !sweep.Idle(path, age) {
				return nil
			}
			return sweep.Remove(path)
		})
	}
}

// inOpenRun says whether an entry's name holds the id of a run that may go on.
func (n needs) inOpenRun(name string) bool {
	return slices.ContainsFunc(n.open, func(id string) bool { return strings.Contains(name, id) })
}

func backUpSnapshots(ctx context.Context, dir string, save func(string) error) error {
	return eachEntry(ctx, dir, func(n needs, key, path string) error {
		if !n.repository(key) {
			return nil
		}
		snapshots := git.Snapshots{Dir: filepath.Join(path, snapshotsName)}
		if release, err := snapshots.Hold(ctx); err == nil { // where no lock can be made, nothing is pruned either
			defer release()
		}
		return save(snapshots.Dir)
	})
}

func tidyRepositories(ctx context.Context, dir string) error {
	return eachEntry(ctx, dir, func(n needs, key, path string) (err error) {
		if sweep.Idle(path, keepUnused) {
			if !n.repository(key) {
				return sweep.Remove(path)
			}
			err = sweep.Where(path, func(entry string) bool { return filepath.Base(entry) != snapshotsName })
		}
		err = errors.Join(err, sweep.Older(filepath.Join(path, baselinesName), keepBaseline))
		snapshots := git.Snapshots{Dir: filepath.Join(path, snapshotsName)}
		if _, incomplete := os.Stat(filepath.Join(snapshots.Dir, "HEAD")); incomplete == nil && !n.whole[key] {
			err = errors.Join(err, snapshots.Prune(ctx, keepUnused, n.trees[key]...))
		}
		return err
	})
}
