package store

import (
	"context"
	"database/sql"
	"errors"
)

// A sqliteWriter is the one connection through which a process writes to SQLite.
// It keeps each statement prepared, since parsing one costs more than running it.
// The texts are the program's own, so they are few.
type sqliteWriter struct {
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	// synchronous is the pragma that was last set on conn.
	synchronous string
	// shrunk says that the pool has no room for conn.
	shrunk bool
}

func (w *sqliteWriter) write(db *sql.DB, synced bool, do func(context.Context, transaction) error) (err error) {
	ctx := context.Background()
	if w.shrunk {
		setPoolSize(db, sqliteConns)
		w.shrunk = false
	}
	if w.conn == nil {
		if w.conn, err = db.Conn(ctx); err != nil {
			return err
		}
		w.prepared = map[string]*sql.Stmt{}
		// In the readers' small cache, each journalled prompt would push out the pages that every write needs.
		if _, err := w.conn.ExecContext(ctx, `PRAGMA cache_size = -512`); err != nil {
			return err
		}
	}
	level := "NORMAL"
	if synced {
		level = "FULL"
	}
	if w.synchronous != level {
		// It takes effect as it is parsed, so it cannot be kept prepared.
		if _, err := w.conn.ExecContext(ctx, `PRAGMA synchronous = `+level); err != nil {
			return err
		}
		w.synchronous = level
	}
	if _, err := w.ExecContext(ctx, `BEGIN IMMEDIATE`); err != nil {
		return err
	}
	committed := false
	defer func() {
		if !committed {
			_, _ = w.ExecContext(ctx, `ROLLBACK`) // after some faults SQLite has done so already
		}
	}()
	if err := do(ctx, w); err != nil {
		return err
	}
	_, err = w.ExecContext(ctx, `COMMIT`)
	committed = err == nil
	return err
}

func (w *sqliteWriter) prepare(ctx context.Context, text string) (*sql.Stmt, error) {
	if w.prepared[text] == nil {
		statement, err := w.conn.PrepareContext(ctx, text)
		if err != nil {
			return nil, err
		}
		w.prepared[text] = statement
	}
	return w.prepared[text], nil
}

func (w *sqliteWriter) ExecContext(ctx context.Context, text string, args ...any) (sql.Result, error) {
	statement, err := w.prepare(ctx, text)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (w *sqliteWriter) QueryContext(ctx context.Context, text string, args ...any) (*sql.Rows, error) {
	statement, err := w.prepare(ctx, text)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

// close hands the connection back. A later write takes one again.
func (w *sqliteWriter) close() (err error) {
	if w.conn == nil {
		return nil
	}
	for _, statement := range w.prepared {
		err = errors.Join(err, statement.Close())
	}
	err = errors.Join(err, w.conn.Close())
	*w = sqliteWriter{}
	return err
}

// shrink leaves one connection until the next write, since each holds the schema. That is
// the writer's own, so the database and its write-ahead log stay open.
func (w *sqliteWriter) shrink(db *sql.DB) error {
	if w.conn == nil {
		return nil
	}
	_, err := w.conn.ExecContext(context.Background(), `PRAGMA cache_size = -128; PRAGMA synchronous = FULL; PRAGMA shrink_memory`)
	db.SetMaxIdleConns(0)
	setPoolSize(db, 1)
	err = errors.Join(err, w.close())
	w.shrunk = true
	return err
}
