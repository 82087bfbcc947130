package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// backup writes a consistent copy of either database alone to a SQLite file, which appears whole or not at all.
func (s *Store) backup(files fs.FS, path string) (err error) {
	partial := fmt.Sprintf("%s.%d.partial", path, os.Getpid())
	if err := createPrivate(partial); err != nil {
		return err
	}
	defer os.Remove(partial)
	if s.Shared() {
		err = s.download(files, partial)
	} else {
		_, err = s.db.Exec(`VACUUM INTO $1`, partial)
	}
	if err != nil {
		return s.engine.explain(err)
	}
	return os.Rename(partial, path)
}

func (s *Store) download(files fs.FS, path string) error {
	file, err := openFile(s.dir, path)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.db.Exec(`PRAGMA auto_vacuum = INCREMENTAL`); err != nil {
		return err
	}
	return s.copyInto(files, file)
}

// copyInto gives a new SQLite database this one's format and rows.
func (s *Store) copyInto(files fs.FS, file *Store) error {
	version, err := s.version()
	if err != nil {
		return err
	}
	if err := file.upgrade(files, version); err != nil {
		return file.engine.explain(err)
	}
	tables, err := file.tables()
	if err != nil {
		return err
	}
	return file.Write(func(tx *Tx) error { return s.copyTables(tx, tables) })
}

// MoveTo copies a SQLite history, with its runs' files, into a PostgreSQL database that
// has none: all of it, or nothing. It returns the number of runs. Nobody may work on
// them meanwhile, and nothing else may use target.
func (s *Store) MoveTo(target *Store) (runs int, err error) {
	if err := s.SettleOrphans(""); err != nil {
		return 0, err
	}
	tables, err := s.tables()
	if err != nil {
		return 0, err
	}
	target.engine.(*postgres).noTimeout = true
	err = target.Write(func(tx *Tx) error {
		if err := tx.checkEmpty(tables); err != nil {
			return err
		}
		err := cmp.Or(tx.exec(`SET LOCAL idle_in_transaction_session_timeout = 0`), s.copyTables(tx, tables))
		if err = cmp.Or(err, tx.continueIDs()); err != nil {
			return err
		}
		ids, err := all(tx.Reader, whole[string], `SELECT id FROM runs`)
		runs = len(ids)
		for _, id := range ids {
			err = cmp.Or(err, s.copyOutputs(tx, id))
		}
		return cmp.Or(err, tx.exec(`UPDATE runs SET job_id = 0 WHERE job_id <> 0`), tx.renewActive())
	})
	return runs, err
}

// tables lists those of a SQLite database that hold the history. Each database fills its own full-text index.
func (s *Store) tables() ([]string, error) {
	return all(s.Reader, whole[string], `SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name <> 'goose_db_version' AND name NOT LIKE 'sqlite%' AND name NOT GLOB 'backup_*'
		AND name NOT GLOB 'memory_index*' ORDER BY name`)
}

func (t *Tx) checkEmpty(tables []string) error {
	for _, table := range tables {
		if used, err := one(t.Reader, whole[bool], `SELECT EXISTS (SELECT FROM `+table+`)`); err != nil {
			return err
		} else if used {
			return fmt.Errorf("aiflow has used that database before (its table %s has rows), and histories are not merged: make a new one", table)
		}
	}
	return nil
}

// copyTables reads all tables as they were at one instant.
func (s *Store) copyTables(to *Tx, tables []string) error {
	ctx := context.Background()
	options := &sql.TxOptions{ReadOnly: true}
	if s.Shared() {
		options.Isolation = sql.LevelRepeatableRead
	}
	snapshot, err := s.db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer snapshot.Rollback() //nolint:errcheck // it has only read
	if s.Shared() {
		if _, err := snapshot.Exec(`SET LOCAL idle_in_transaction_session_timeout = 0`); err != nil {
			return err
		}
	}
	for _, table := range tables {
		if err := copyTable(snapshot, to, table); err != nil {
			return fmt.Errorf("copy %s: %w", table, err)
		}
	}
	return nil
}

func copyTable(from *sql.Tx, to *Tx, table string) error {
	rows, err := from.Query(`SELECT * FROM ` + table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	batch := &insert{to: to, table: table}
	for _, column := range columns {
		batch.columns = append(batch.columns, column.Name())
	}
	for rows.Next() {
		values, places := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			places[i] = &values[i]
		}
		if err := rows.Scan(places...); err != nil {
			return err
		}
		for i, column := range columns {
			if n, isNumber := values[i].(int64); isNumber && column.DatabaseTypeName() == "BOOLEAN" {
				values[i] = n != 0
			}
		}
		if err := batch.add(values); err != nil {
			return err
		}
	}
	return cmp.Or(rows.Err(), batch.flush())
}

// An insert gathers rows for PostgreSQL, since the server may be a long way off.
type insert struct {
	to      *Tx
	table   string
	columns []string
	rows    []string
	values  []any
	bytes   int
}

func (in *insert) add(row []any) error {
	const mostValues, mostBytes = 1000, 4 << 20
	marks := make([]string, len(row))
	for i, value := range row {
		in.values = append(in.values, value)
		marks[i] = fmt.Sprint("$", len(in.values))
		switch value := value.(type) {
		case string:
			in.bytes += len(value)
		case []byte:
			in.bytes += len(value)
		}
	}
	in.rows = append(in.rows, "("+strings.Join(marks, ", ")+")")
	if in.to.Shared() && len(in.values) < mostValues && in.bytes < mostBytes {
		return nil
	}
	return in.flush()
}

func (in *insert) flush() error {
	if len(in.rows) == 0 {
		return nil
	}
	err := in.to.exec(`INSERT INTO `+in.table+` (`+strings.Join(in.columns, ", ")+`) VALUES `+strings.Join(in.rows, ", "), in.values...)
	in.rows, in.values, in.bytes = nil, nil, 0
	return err
}

// continueIDs has PostgreSQL number new rows after those that came with their ids.
func (t *Tx) continueIDs() error {
	type column struct{ table, name string }
	columns, err := all(t.Reader, func(c *column) []any { return []any{&c.table, &c.name} },
		`SELECT table_name, column_name FROM information_schema.columns
		WHERE table_schema = current_schema() AND is_identity = 'YES' AND table_name <> 'goose_db_version'`)
	for _, c := range columns {
		err = cmp.Or(err, t.exec(fmt.Sprintf(`SELECT setval(pg_get_serial_sequence($1, $2), max(%q)) FROM %q`, c.name, c.table), c.table, c.name))
	}
	return err
}

func (s *Store) copyOutputs(to *Tx, run string) error {
	files, err := os.ReadDir(s.RunDir(run))
	if os.IsNotExist(err) {
		return nil
	}
	for _, file := range files {
		if err == nil && file.Type().IsRegular() {
			var data []byte
			if data, err = os.ReadFile(filepath.Join(s.RunDir(run), file.Name())); err == nil {
				err = to.putOutput(run, file.Name(), data)
			}
		}
	}
	return err
}

// renewActive gives each run that needs one a job.
func (t *Tx) renewActive() error {
	runs, err := t.Unfinished()
	for _, run := range runs {
		if run.Status.Active() {
			run.Status, run.Owner = Queued, ""
			err = cmp.Or(err, t.Renew(&run))
		}
	}
	return err
}
