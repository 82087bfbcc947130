// Package store keeps everything that must outlive a process: runs, their
// journal and ledger, flows' state, and the inbox and outbox.
//
// Several processes share one SQLite file, or several machines one PostgreSQL
// database. Either has one writer at a time, so a transaction sees all that came
// before it, and ids grow in the order of commits. Every query is SQL that both
// accept.
//
// Reads go through a Store and writes through a Tx, so that callers decide what
// is committed together. Statements do not take a context: they are short, and
// the record of a cancelled run must still be written.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"sync"
)

// ErrNotFound says that no row matches.
var ErrNotFound = errors.New("not found")

// A Store is an open database and this machine's state folder.
type Store struct {
	Reader
	*database
	// fence is set in the Store that one owner of a run writes through.
	fence *fence
	// restored says that the database has just come from a backup, so an upgrade needs no copy of it.
	restored bool
}

type database struct {
	dir  string
	db   *sql.DB
	jobs Jobs
	// writing has this process's writers queue here, and not at the database.
	writing sync.Mutex
	self    self
}

// An engine is all that differs between the two databases, but for locks.
type engine interface {
	// name says where the data is, and holds no password.
	name() string
	// persist calls try, and again for as long as that may help.
	persist(try func(context.Context) error) error
	// write commits what do has written, or none of it, as the only writer.
	// Unless synced, it need not wait for the disk.
	write(db *sql.DB, synced bool, do func(context.Context, transaction) error) error
	// close gives up what write keeps between two calls.
	close() error
	// adapt returns a statement's arguments as the database can hold them.
	adapt(args []any) []any
	// explain puts the faults that an owner can fix into plain words.
	explain(error) error
	// tidy drops what the engine keeps beside the history, once that is pruned.
	tidy(s *Store, before Instant) error
}

// A Reader runs queries, alone or as part of a transaction.
type Reader struct {
	conn   querier
	engine engine
	locks  locker
	// within is the context of the transaction, if there is one.
	within context.Context
}

// A Tx is a write transaction. After one write has failed, so do all later
// ones: on a full disk SQLite rolls back at once, and would commit them alone.
type Tx struct {
	Reader
	tx      transaction
	jobs    Jobs
	failure error
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

type transaction interface {
	querier
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

func newStore(dir string, db *sql.DB, e engine, locks locker) *Store {
	return &Store{Reader: Reader{conn: db, engine: e, locks: locks}, database: &database{dir: dir, db: db}}
}

// Close gives up this process's runs and closes the database.
func (s *Store) Close() error {
	s.writing.Lock()
	err := cmp.Or(s.engine.close(), s.db.Close())
	s.writing.Unlock()
	s.self.release()
	s.locks.close()
	return err
}

// Name says where the data is, for people to read.
func (s *Store) Name() string { return s.engine.name() }

// Shared says whether other machines may use the database.
func (r Reader) Shared() bool {
	_, is := r.engine.(*postgres)
	return is
}

// RunDir is this machine's folder for a run's files. It may not exist yet.
func (s *Store) RunDir(id string) string { return filepath.Join(s.dir, "runs", id) }

// Write commits all that do writes, or none of it. Inside do, read only through
// the Tx. If the connection breaks, do is called again, so it must not depend on
// what an earlier call has assigned.
func (s *Store) Write(do func(*Tx) error) error { return s.write(true, do) }

// WriteUnsynced is Write for a change that a power cut may undo until the next Write has ended.
func (s *Store) WriteUnsynced(do func(*Tx) error) error { return s.write(false, do) }

func (s *Store) write(synced bool, do func(*Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.engine.explain(s.engine.write(s.db, synced, func(ctx context.Context, tx transaction) error {
		writes := s.newTx(ctx, tx)
		if _, err := s.fence.check(writes.Reader); err != nil {
			return err
		}
		return cmp.Or(do(writes), writes.failure)
	}))
}

func (s *Store) newTx(ctx context.Context, tx transaction) *Tx {
	return &Tx{Reader: Reader{tx, s.engine, s.locks, ctx}, tx: tx, jobs: s.jobs}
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
	result, err := t.tx.ExecContext(t.within, query, t.engine.adapt(args)...)
	if err != nil {
		t.failure = err
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// query returns the first rows of a query: limit of them, or all if that is zero.
func query[T any](r Reader, limit int, columns func(*T) []any, text string, args []any) (found []T, err error) {
	try := func(ctx context.Context) error {
		rows, err := r.conn.QueryContext(ctx, text, r.engine.adapt(args)...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for found = nil; (limit == 0 || len(found) < limit) && rows.Next(); {
			var row T
			if err := rows.Scan(columns(&row)...); err != nil {
				return err
			}
			found = append(found, row)
		}
		return cmp.Or(rows.Err(), rows.Close())
	}
	if r.within != nil {
		err = try(r.within)
	} else {
		err = r.engine.explain(r.engine.persist(try))
	}
	return found, err
}

// all returns every row of a query. columns lists where a row's values go.
func all[T any](r Reader, columns func(*T) []any, text string, args ...any) ([]T, error) {
	return query(r, 0, columns, text, args)
}

// one returns the first row of a query, or ErrNotFound.
func one[T any](r Reader, columns func(*T) []any, text string, args ...any) (row T, err error) {
	found, err := query(r, 1, columns, text, args)
	if err != nil || len(found) == 0 {
		return row, cmp.Or(err, ErrNotFound)
	}
	return found[0], nil
}

// whole is the columns of a row that has one.
func whole[T any](value *T) []any { return []any{value} }
