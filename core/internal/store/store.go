// Package store keeps everything that must outlive a process: runs, their
// journal and ledger, flows' state, and the inbox and outbox.
//
// Several processes share one SQLite file. Reads go through a Store and writes
// through a Tx, so that callers decide what is committed together. Statements
// do not take a context: they are short, and the record of a cancelled run
// must still be written.
package store

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// ErrNotFound says that no row matches.
var ErrNotFound = errors.New("not found")

// A Store is an open database and the folder around it.
type Store struct {
	Reader
	dir string
	db  *sql.DB
	// writing spares this process's writers SQLite's sleep-and-retry.
	writing sync.Mutex
	self    self
}

// A Reader runs queries, alone or as part of a transaction.
type Reader struct{ conn querier }

// A Tx is a write transaction. After one write has failed, so do all later
// ones: on a full disk SQLite rolls back at once, and would commit them alone.
type Tx struct {
	Reader
	failure error
}

type querier interface {
	Exec(query string, args ...any) (sql.Result, error)
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// Open creates or upgrades the database in dir.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(filepath.Join(dir, lockFolder), 0o700); err != nil {
		return nil, fmt.Errorf("create the state folder: %w", err)
	}
	s := &Store{dir: dir}
	if err := createPrivate(s.Path()); err != nil && !errors.Is(err, os.ErrExist) {
		return nil, fmt.Errorf("create the database: %w", err)
	}
	// The page cache is small because the driver keeps whatever memory it has once
	// used, and the kernel caches the file anyway.
	dsn := url.URL{Scheme: "file", Path: s.Path(), RawQuery: url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(30000)", "synchronous(FULL)", "cache_size(-128)", "journal_size_limit(4194304)"},
	}.Encode()}
	db, err := sql.Open("sqlite", dsn.String())
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", s.Path(), err)
	}
	db.SetMaxOpenConns(3)
	db.SetMaxIdleConns(3)
	s.db, s.conn = db, db
	if err := s.migrate(); err != nil {
		db.Close()
		return nil, fmt.Errorf("open %s: %w", s.Path(), s.explain(err))
	}
	return s, nil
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

// Close gives up this process's runs and closes the database.
func (s *Store) Close() error { return errors.Join(s.db.Close(), s.self.release()) }

// Path is the database file.
func (s *Store) Path() string { return filepath.Join(s.dir, "aiflow.db") }

// RunDir is the folder for a run's files. It may not exist yet.
func (s *Store) RunDir(id string) string { return filepath.Join(s.dir, "runs", id) }

// Write commits all that do writes, or none of it. Inside do, read only
// through the Tx.
func (s *Store) Write(do func(*Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	tx, err := s.db.Begin()
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // it has nothing to undo after a commit
	writes := &Tx{Reader: Reader{tx}}
	if err := cmp.Or(do(writes), writes.failure); err != nil {
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// explain puts the faults that an owner can mend into their words.
func (s *Store) explain(err error) error {
	code := 0
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		code = cause.Code() & 0xff
	}
	switch {
	case code == sqlite3.SQLITE_FULL || errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("the disk that holds %s is full; free some space, what was stored before is safe: %w", s.dir, err)
	case code == sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the disk that holds %s is full or failing: %w", s.dir, err)
	case code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("the database is damaged; move it away or restore a backup: %w", err)
	}
	return err
}

func (t *Tx) exec(query string, args ...any) error {
	_, err := t.changes(query, args...)
	return err
}

// changes says whether a statement touched any row.
func (t *Tx) changes(query string, args ...any) (bool, error) {
	if t.failure != nil {
		return false, t.failure
	}
	result, err := t.conn.Exec(query, args...)
	if err != nil {
		t.failure = err
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// all returns every row of a query. columns lists where a row's values go.
func all[T any](r Reader, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := r.conn.Query(query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

// one returns the first row of a query, or ErrNotFound.
func one[T any](r Reader, columns func(*T) []any, query string, args ...any) (T, error) {
	var row T
	err := r.conn.QueryRow(query, args...).Scan(columns(&row)...)
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotFound
	}
	return row, err
}

// whole is the columns of a row that has one.
func whole[T any](value *T) []any { return []any{value} }

// An Instant is milliseconds since 1970. Zero means never.
type Instant int64

// At converts a time.
func At(t time.Time) Instant { return Instant(t.UnixMilli()) }

// Now is the present instant.
func Now() Instant { return At(time.Now()) }

// Time converts back.
func (i Instant) Time() time.Time { return time.UnixMilli(int64(i)) }
