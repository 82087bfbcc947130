package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	// outageWait is how long statements wait for a server that is down, so that
	// a reply which arrives during its restart still reaches the journal.
	outageWait = 2 * time.Minute
	retryEvery = 250 * time.Millisecond
	// longestTry ends a statement or a transaction on a connection that has gone silent.
	longestTry = time.Minute
)

// postgres is the engine of several machines.
type postgres struct {
	config *pgx.ConnConfig
	// ready says that the server has been reached. Until then, nothing waits for it.
	ready atomic.Bool
	// downSince is when the server went down, or zero.
	downSince atomic.Int64
	// writer and writes number this process's transactions, under database.writing.
	writer string
	writes int64
	// noTimeout lifts longestTry, for a copy of the whole history.
	noTimeout bool
}

// Connect opens a PostgreSQL database, and creates or upgrades its tables. dir is
// this machine's state folder, and feeds are as for Open.
func Connect(address, dir string, feeds ...string) (*Store, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, fmt.Errorf("read the database's address: %w", err)
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 10 * time.Second
	}
	maps.Copy(config.RuntimeParams, map[string]string{
		"application_name": "aiflow",
		// The server ends the transaction of a process that has frozen or been cut off,
		// which would otherwise remain the only writer for ever.
		"idle_in_transaction_session_timeout": "10s",
		"tcp_user_timeout":                    "30s",
		"default_transaction_isolation":       "read committed",
	})
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the state folder: %w", err)
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(8)
	db.SetMaxIdleConns(8)
	db.SetConnMaxIdleTime(time.Minute)
	server := &postgres{config: config, writer: NewID()}
	s := newStore(dir, db, server, newAdvisoryLocks(server, db))
	if err = server.checkServer(s.Reader); err == nil {
		err = s.migrate(migrations(), feeds...)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("open %s: %w", s.Name(), err)
	}
	server.ready.Store(true)
	return s, nil
}

func (p *postgres) checkServer(r Reader) error {
	type server struct {
		version  int
		encoding string
	}
	s, err := one(r, func(s *server) []any { return []any{&s.version, &s.encoding} },
		`SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')`)
	switch {
	case err != nil:
		return err
	case s.version < 14:
		return fmt.Errorf("it is PostgreSQL %d, and aiflow needs 14 or later", s.version)
	case s.encoding != "UTF8":
		return fmt.Errorf("its encoding is %s: make it with `createdb --encoding UTF8 --template template0`", s.encoding)
	}
	return nil
}

// Postgres returns the pool and the settings of a shared database, for the queue.
func (s *Store) Postgres() (*sql.DB, *pgx.ConnConfig) {
	return s.db, s.engine.(*postgres).config.Copy()
}

func (p *postgres) name() string {
	return fmt.Sprintf("postgres://%s/%s", net.JoinHostPort(p.config.Host, strconv.Itoa(int(p.config.Port))), p.config.Database)
}

// adapt replaces what a text column refuses: NUL, and bytes that are not UTF-8.
// JSON has neither, so the journal is stored exactly.
func (*postgres) adapt(args []any) []any {
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
		}
	}
	return args
}

func (p *postgres) persist(try func(context.Context) error) error {
	for {
		err := p.once(try)
		if !disconnected(err) {
			p.downSince.Store(0)
			return err
		}
		// The outage has one clock, or each writer in the queue would wait in its turn.
		p.downSince.CompareAndSwap(0, int64(Now()))
		if since := p.downSince.Load(); !p.ready.Load() || since != 0 && time.Since(Instant(since).Time()) > outageWait {
			return err
		}
		time.Sleep(retryEvery)
	}
}

func (p *postgres) once(try func(context.Context) error) error {
	if p.noTimeout {
		return try(context.Background())
	}
	ctx, cancel := context.WithTimeout(context.Background(), longestTry)
	defer cancel()
	return try(ctx)
}

func (*postgres) close() error { return nil }

func (p *postgres) write(db *sql.DB, _ bool, do func(context.Context, transaction) error) error {
	p.writes++
	// An error of do's own may look like a broken connection, so it goes round persist.
	var refusal error
	err := p.persist(func(ctx context.Context) error {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // it has nothing to undo after a commit
		if fresh, err := p.becomeWriter(ctx, tx); !fresh {
			return err
		}
		failure := do(ctx, tx)
		if failure == nil {
			return tx.Commit()
		}
		if err := tx.Rollback(); err != nil {
			return fmt.Errorf("%w: %w", driver.ErrBadConn, failure)
		}
		refusal = failure
		return nil
	})
	return cmp.Or(err, refusal)
}

// becomeWriter waits for the one writer's turn. It says false if an earlier try at
// this write was committed, and only the word of that was lost.
func (p *postgres) becomeWriter(ctx context.Context, tx *sql.Tx) (bool, error) {
	result, err := tx.ExecContext(ctx, `INSERT INTO writers (id, latest, at) SELECT $1, $2, $3 FROM pg_advisory_xact_lock($4)
		ON CONFLICT (id) DO UPDATE SET latest = $2, at = $3 WHERE writers.latest < $2`, p.writer, p.writes, Now(), lockKey("write"))
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// disconnected says whether err is one that a new connection may not have.
func disconnected(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && !errors.Is(err, driver.ErrBadConn) {
		const tooManyConnections, idleTransaction = "53300", "25P03"
		code := refusal.Code
		return strings.HasPrefix(code, "08") || strings.HasPrefix(code, "57P") || code == tooManyConnections || code == idleTransaction
	}
	_, network := errors.AsType[net.Error](err)
	return network || slices.ContainsFunc([]error{driver.ErrBadConn, sql.ErrTxDone, pgconn.ErrConnClosed, io.EOF, io.ErrUnexpectedEOF},
		func(broken error) bool { return errors.Is(err, broken) })
}

func (p *postgres) explain(err error) error {
	if _, done := errors.AsType[fault](err); done || err == nil {
		return err
	}
	code := ""
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		code = refusal.Code
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	switch {
	case strings.HasPrefix(code, "28"):
		return fault{"PostgreSQL refused the login; check the user and the password in the address, and the server's pg_hba.conf", err}
	case code == "3D000":
		return fault{"there is no such database; make it with createdb", err}
	case code == "42501":
		return fault{"the database user lacks a privilege; make that user the database's owner", err}
	case code == "53100":
		return fault{"the disk of " + p.name() + " is full; free some space, what was stored before is safe", err}
	case connecting:
		return fault{"PostgreSQL cannot be reached; check that it runs, and the host and port in the address", err}
	}
	return err
}

// tidy also removes this machine's copies of runs' files, whichever machine pruned the runs.
func (p *postgres) tidy(s *Store, before Instant) error {
	copies, _ := os.ReadDir(s.RunDir("")) // there may be none
	for _, dir := range copies {
		if info, err := dir.Info(); err == nil && At(info.ModTime()) < before {
			if _, err := s.Run(dir.Name()); err != nil {
				continue // it is no copy, but the only one from another history
			}
			_ = os.RemoveAll(filepath.Join(s.RunDir(""), dir.Name())) // the next pruning tries again
		}
	}
	return s.Write(func(tx *Tx) error {
		return tx.exec(`DELETE FROM writers WHERE at < $1`, At(time.Now().AddDate(0, 0, -7)))
	})
}
