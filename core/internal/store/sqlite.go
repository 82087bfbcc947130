package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// sqliteConns are the writer and two readers.
const sqliteConns = 3

// A sqliteFile is the engine of one machine.
type sqliteFile struct {
	path string
	// setAside is set when a backup is unpacked.
	setAside string
	sqliteWriter
}

// File is where a state folder's SQLite database is.
func File(dir string) string { return filepath.Join(dir, "aiflow.db") }

// Open creates or upgrades the SQLite database in dir. If that is a backup, it restores its files.
// feeds are the config's, whose logins an upgrade takes out of the history.
func Open(dir string, feeds ...string) (*Store, error) { return openFolder(dir, false, feeds) }

func openFolder(dir string, restored bool, feeds []string) (*Store, error) {
	if err := markIfLost(dir); err != nil {
		return nil, err
	}
	s, err := openFile(dir, File(dir))
	if err != nil {
		return nil, err
	}
	s.restored = restored
	if err = s.adopt(); err == nil {
		err = s.migrate(migrations(), feeds...)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("open %s: %w", s.Name(), s.engine.explain(err))
	}
	_ = createPrivate(filepath.Join(dir, "locks", openedMark)) // it is mostly there already
	return s, nil
}

func openFile(dir, path string) (*Store, error) {
	if err := os.MkdirAll(filepath.Join(dir, "locks"), 0o700); err != nil {
		return nil, fmt.Errorf("create the state folder: %w; set AIFLOW_STATE_DIR or state_dir to a folder that you may write to", err)
	}
	if err := createPrivate(path); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, fmt.Errorf("create the database: %w", err)
	}
	return connect(dir, path, url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(30000)", "synchronous(FULL)", "journal_size_limit(4194304)", "secure_delete(ON)"},
	})
}

func connect(dir, path string, options url.Values) (*Store, error) {
	// The page cache is small because the kernel caches the file anyway.
	options.Add("_pragma", "cache_size(-128)")
	dsn := url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	setPoolSize(db, sqliteConns)
	return newStore(dir, db, &sqliteFile{path: path}, fileLocks(filepath.Join(dir, "locks"))), nil
}

func setPoolSize(db *sql.DB, conns int) {
	db.SetMaxOpenConns(conns)
	db.SetMaxIdleConns(conns)
}

// createPrivate makes an empty file, whose mode SQLite keeps and hands on to
// its side files.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func (f *sqliteFile) name() string { return f.path }

func (*sqliteFile) persist(try func(context.Context) error) error { return try(context.Background()) }

func (*sqliteFile) adapt(args []any) []any { return args }

func (f *sqliteFile) explain(err error) error {
	if _, done := errors.AsType[fault](err); done {
		return err
	}
	code, dir := 0, filepath.Dir(f.path)
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		code = cause.Code() & 0xff
	}
	switch {
	case code == sqlite3.SQLITE_FULL || errors.Is(err, syscall.ENOSPC):
		return fault{"the disk that holds " + dir + " is full; free some space, what was stored before is safe", err}
	case code == sqlite3.SQLITE_IOERR:
		return fault{"the disk that holds " + dir + " is full or failing", err}
	case code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_CANTOPEN || errors.Is(err, syscall.EROFS):
		return fault{dir + " is read-only, full or another user's", err}
	case code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB:
		return fault{damaged, err}
	}
	return err
}

// Unusable says whether an error is a fault of the database or of the disk that holds the state folder.
func Unusable(err error) bool {
	if _, explained := errors.AsType[fault](err); explained {
		return true
	}
	return slices.ContainsFunc([]error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG, syscall.EROFS, syscall.EIO, syscall.EACCES},
		func(cause error) bool { return errors.Is(err, cause) })
}

const damaged = "the database is damaged; move it away or restore a backup"

// A fault is an error that has been explained.
type fault struct {
	advice string
	cause  error
}

func (f fault) Error() string { return f.advice + ": " + f.cause.Error() }
func (f fault) Unwrap() error { return f.cause }

func (*sqliteFile) tidy(s *Store, _ Instant) error {
	s.locks.(fileLocks).removeDead()
	return s.Write(func(tx *Tx) error { return tx.exec(`PRAGMA incremental_vacuum`) })
}

// Shrink gives back the memory of SQLite's caches, which later use fills again.
func (s *Store) Shrink() error {
	file, is := s.engine.(*sqliteFile)
	if !is {
		return nil
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	return errors.Join(file.shrink(s.db), trimAllocator())
}

// Check reads a SQLite database whole, and returns the first damage that it finds.
// PostgreSQL looks after its own files.
func (s *Store) Check() error {
	if s.Shared() {
		return nil
	}
	verdict, err := one(s.Reader, whole[string], `PRAGMA integrity_check(1)`)
	if err == nil && verdict != "ok" {
		return fault{damaged, errors.New(verdict)}
	}
	return err
}
