package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"aiflow/core/internal/runner"
	"aiflow/core/internal/store"
)

func (s *shell) backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "backup [FILE]", Args: atMostOneWord,
		Short: "Save the history and all work that cannot be fetched again, even while the daemon runs",
	}
	to := cmd.Flags().String("to", "", "the new `file`, a folder for it (default: the working folder), or postgres://… to move the history there")
	from := cmd.Flags().String("restore", "", "restore this backup `file` into the state folder, which must be unused")
	cmd.RunE = action(func(ctx context.Context, args []string) error {
		if cmd.Flags().Changed("restore") {
			if len(args) > 0 || *to != "" {
				return usage(errors.New("--restore takes one file, and restores it into the state folder: AIFLOW_STATE_DIR chooses another"))
			}
			return s.restore(*from)
		}
		path := cmp.Or(append(args, *to, ".")...)
		if strings.Contains(path, "://") {
			return s.move(path)
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, time.Now().Format("aiflow-2006-01-02-150405.db"))
		}
		unread, err := s.backup(ctx, path)
		if err != nil {
			return fmt.Errorf("back up to %s: %w", path, err)
		} else if len(unread) > 0 {
			return fmt.Errorf("%s is written, but lacks %s that could not be read:\n%w",
				path, english.Plural(len(unread), "file or folder", "files or folders"), errors.Join(unread[:min(len(unread), 10)]...))
		}
		return s.print(map[string]string{"path": path}, path+"\n")
	})
	return cmd
}

func (s *shell) backup(ctx context.Context, path string) (unread []error, err error) {
	if err := s.load(); err != nil {
		return nil, err
	}
	// Under sudo, only root may be able to write there, and open gives root up.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	archive, err := store.NewArchive(string(s.services.Config.StateDir), path)
	if err == nil {
		err = cmp.Or(s.fill(ctx, archive), archive.Close(), file.Sync())
	}
	if err != nil {
		// Leave nothing that looks like a backup.
		return nil, errors.Join(err, file.Truncate(0), os.Remove(path))
	}
	return archive.Unread, nil
}

func (s *shell) fill(ctx context.Context, archive *store.Archive) error {
	if err := s.copyHistory(archive); err != nil {
		return err
	}
	// The flows are shown the copy, so that they save what its runs need.
	copied := &runner.Runner{Store: archive.Store, Catalog: s.catalog, Log: slog.New(slog.DiscardHandler)}
	copied.Use(s.services)
	if err := copied.Irreplaceable(ctx, func(path string) error { return archive.Add(ctx, path) }); err != nil {
		return err
	}
	return archive.Complete()
}

func (s *shell) copyHistory(archive *store.Archive) error {
	err := s.open()
	if err == nil {
		return archive.CopyHistory(s.runner.Store)
	} else if s.services.Config.Database != "" || !store.Unusable(err) {
		return err
	}
	db, unchanged, readErr := store.OpenReadOnly(string(s.services.Config.StateDir))
	if readErr != nil {
		return errors.Join(err, readErr)
	}
	defer db.Close()
	return cmp.Or(archive.CopyHistory(db), unchanged())
}

func (s *shell) restore(path string) error {
	if err := s.load(); err != nil {
		return err
	}
	// Under sudo, only root may be able to read it.
	file, err := os.Open(path)
	if err != nil {
		return usage(fmt.Errorf("--restore: %w", err))
	}
	defer file.Close()
	dir := string(s.services.Config.StateDir)
	if err := becomeOwnerOf(dir); err != nil {
		return err
	}
	if err := store.Restore(dir, file, s.services.Config.Feeds()...); err != nil {
		return fmt.Errorf("restore %s: %w", path, err)
	}
	text := "Restored into " + dir + ".\n"
	if s.services.Config.Database != "" {
		text += "The config names PostgreSQL, which is unchanged: `aiflow backup --to` copies the restored history into a new database.\n"
	}
	return s.print(map[string]string{"state_dir": dir}, text)
}
