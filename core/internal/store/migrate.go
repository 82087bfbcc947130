package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var embedded embed.FS

func (s *Store) migrate() error {
	migrations, err := fs.Sub(embedded, "migrations")
	if err != nil {
		return err
	}
	return s.migrateTo(migrations)
}

// migrateTo applies the migrations, numbered from 1, that the database lacks.
func (s *Store) migrateTo(migrations fs.FS) error {
	files, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return err
	}
	latest := len(files)
	// A backup that was put in the database's place is not in WAL mode yet.
	mode, _ := one(s.Reader, whole[string], `PRAGMA journal_mode`)
	if version, err := s.version(); err == nil && version == latest && mode == "wal" {
		return nil
	}

	unlock, err := s.Lock(context.Background(), "migrate")
	if err != nil {
		return err
	}
	defer unlock()
	version, err := s.version()
	switch {
	case err != nil:
		return err
	case version > latest:
		return fmt.Errorf("a newer aiflow wrote this database (format %d, and this one knows up to %d): "+
			"upgrade aiflow, or restore %s", version, latest, s.backupBefore(latest+1))
	}
	if _, err := s.db.Exec(`PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	migrator, err := goose.NewProvider(goose.DialectSQLite3, s.db, migrations, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	for next := version + 1; next <= latest; next++ {
		if version > 0 {
			if err := s.Backup(s.backupBefore(next)); err != nil {
				return fmt.Errorf("back up before the upgrade: %w", err)
			}
		}
		if _, err := migrator.UpByOne(context.Background()); err != nil {
			return fmt.Errorf("upgrade to format %d: %w", next, err)
		}
	}
	return nil
}

func (s *Store) backupBefore(version int) string {
	return fmt.Sprintf("%s.format-%d", s.Path(), version-1)
}

func (s *Store) version() (int, error) {
	tables, err := one(s.Reader, whole[int], `SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version'`)
	if err != nil || tables == 0 {
		return 0, err
	}
	return one(s.Reader, whole[int], `SELECT coalesce(max(version_id), 0) FROM goose_db_version`)
}

// Backup writes a consistent copy of the database to path, while others go on
// writing. The file appears whole or not at all.
func (s *Store) Backup(path string) error {
	partial := fmt.Sprintf("%s.%d.partial", path, os.Getpid())
	if err := createPrivate(partial); err != nil {
		return err
	}
	defer os.Remove(partial)
	if _, err := s.db.Exec(`VACUUM INTO $1`, partial); err != nil {
		return s.explain(err)
	}
	return os.Rename(partial, path)
}

// Check reads the whole database and returns the first damage that it finds.
func (s *Store) Check() error {
	verdict, err := one(s.Reader, whole[string], `PRAGMA integrity_check(1)`)
	if err == nil && verdict != "ok" {
		return fmt.Errorf("the database is damaged; move it away or restore a backup: %s", verdict)
	}
	return s.explain(err)
}
