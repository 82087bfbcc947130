package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"aiflow/core/delivery"
	"aiflow/core/flow"
	"aiflow/core/internal/command"
	"aiflow/core/internal/fetch"
	"aiflow/core/internal/scope"
	"aiflow/core/internal/store"
)

// Prune removes the history that is older than the config says to keep, and has the flows tidy
// their folders. Its error is the store's: a flow's only leaves things in place, and is logged.
func (r *Runner) Prune(ctx context.Context) error {
	s := r.Services()
	before := time.Now().Add(-time.Duration(s.Config.KeepHistory))
	err := errors.Join(r.Store.SettleOrphans(""), fetch.PruneCache(s.CacheDir(), before), r.Store.PruneMemories(time.Now().Add(-time.Duration(s.Config.KeepMemory))))
	r.warn(ctx, "an upgrade's copy of the database was not deleted", r.Store.PruneRollbackCopies())
	if retained, unknown := r.retained(ctx); unknown != nil {
		r.warn(ctx, "old history was not pruned", unknown)
	} else {
		err = errors.Join(err, r.Store.Prune(before, retained))
	}
	dir := string(s.Config.StateDir)
	if store.HistoryLost(dir) {
		return err // nothing says what the lost runs needed
	}
	for _, cmd := range r.Catalog {
		for _, storage := range cmd.Storage {
			folder := filepath.Join(dir, "flows", cmd.Family, storage.Folder)
			if _, missing := os.Stat(folder); missing == nil && storage.Tidy != nil {
				r.warn(ctx, folder+" was not tidied", r.chore(ctx, cmd, func(ctx context.Context) error { return storage.Tidy(ctx, folder) }))
			}
		}
	}
	return err
}

func (r *Runner) warn(ctx context.Context, message string, err error) {
	if err != nil && ctx.Err() == nil {
		r.Log.Warn(message, "error", r.Services().Config.Mask(err.Error()))
	}
}

func (r *Runner) retained(ctx context.Context) (runs []string, err error) {
	for _, cmd := range r.Catalog {
		if cmd.Retain == nil {
			continue
		}
		err := r.chore(ctx, cmd, func(ctx context.Context) error {
			ids, err := cmd.Retain(ctx)
			runs = append(runs, ids...)
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cmd.Name, err)
		}
	}
	return runs, nil
}

// Irreplaceable calls save with each file or folder of the state folder that belongs in a backup
// beside the database. It writes nothing there.
func (r *Runner) Irreplaceable(ctx context.Context, save func(path string) error) error {
	dir := string(r.Services().Config.StateDir)
	if err := eachEntry(filepath.Join(dir, "runs"), save); err != nil {
		return err
	}
	return eachEntry(filepath.Join(dir, "flows"), func(family string) error {
		if info, err := os.Stat(family); err != nil || !info.IsDir() || store.HistoryLost(dir) {
			return save(family)
		}
		return eachEntry(family, func(folder string) error {
			cmd, storage := r.storageOf(filepath.Base(family), filepath.Base(folder))
			if cmd == nil {
				return save(folder)
			} else if storage.Backup == nil {
				return nil
			}
			return r.chore(ctx, cmd, func(ctx context.Context) error { return storage.Backup(ctx, folder, save) })
		})
	})
}

func (r *Runner) storageOf(family, folder string) (*command.Command, flow.Storage) {
	for _, cmd := range r.Catalog {
		for _, storage := range cmd.Storage {
			if cmd.Family == family && storage.Folder == folder {
				return cmd, storage
			}
		}
	}
	return nil, flow.Storage{}
}

func eachEntry(dir string, do func(path string) error) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if err == nil {
			err = do(filepath.Join(dir, entry.Name()))
		}
	}
	return err
}

type choreJob func(context.Context) error

func (do choreJob) Run(ctx context.Context) (delivery.Report, error) {
	return delivery.Report{}, do(ctx)
}

// chore calls a flow's function outside any run. It takes no owner's lock, so it works on a full disk.
func (r *Runner) chore(ctx context.Context, cmd *command.Command, do choreJob) error {
	_, err := r.unrecorded(ctx, &command.Invocation{Command: cmd, Job: do, Options: scope.Options{MaxParallel: 1}}, "")
	return err
}
