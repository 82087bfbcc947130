package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aiflow/core/internal/store"
)

func (s *shell) backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "backup [FILE]", Args: atMostOneWord,
		Short: "Write a consistent copy of the database, even while the daemon runs",
	}
	to := cmd.Flags().String("to", "", "the new `file`, a folder for it (default: the working folder), or postgres://… to move the history there")
	cmd.RunE = action(func(_ context.Context, args []string) error {
		path := cmp.Or(append(args, *to, ".")...)
		if strings.Contains(path, "://") {
			return s.move(path)
		}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, time.Now().Format("aiflow-2006-01-02-150405.db"))
		}
		if err := s.backup(path); err != nil {
			return fmt.Errorf("back up to %s: %w", path, err)
		}
		return s.print(map[string]string{"path": path}, path+"\n")
	})
	return cmd
}

func (s *shell) backup(path string) error {
	if err := s.load(); err != nil {
		return err
	}
	// Under sudo, only root may be able to write there, and open gives root up.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.copyDatabase(file), file.Sync()); err != nil {
		// Leave nothing that looks like a backup.
		return errors.Join(err, file.Truncate(0), file.Close(), os.Remove(path))
	}
	return file.Close()
}

func (s *shell) copyDatabase(to io.Writer) error {
	if err := s.open(); err != nil {
		return err
	}
	snapshot := fmt.Sprintf("%s.backup-%d", store.File(string(s.services.Config.StateDir)), os.Getpid())
	if err := s.runner.Store.Backup(snapshot); err != nil {
		return err
	}
	defer os.Remove(snapshot)
	from, err := os.Open(snapshot)
	if err != nil {
		return err
	}
	defer from.Close()
	_, err = io.Copy(to, from)
	return err
}
