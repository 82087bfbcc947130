package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
)

// An archive's files are in a table beside the history, so that the archive is itself a database
// that can be put in aiflow.db's place. An item is a file or folder that is restored as one.
// A file has a row for each chunk, in order. The other table is made last, and marks the archive as complete.
const (
	filesSchema = `CREATE TABLE backup_files (
		item TEXT NOT NULL, path TEXT NOT NULL, mode INTEGER NOT NULL, modified INTEGER NOT NULL, data BLOB)`
	completeSchema = `CREATE TABLE backup_complete (unused INTEGER)`
	chunkBytes     = 256 << 10
)

// An Archive is a backup that is being written. It writes to no file but its own, and opens that
// only once, so it goes on after the process has given up root.
type Archive struct {
	// Store is the copy of the history.
	*Store
	// Unread has an error for each file that is left out because it could not be read.
	Unread []error

	self  fs.FileInfo
	chunk []byte
}

// NewArchive starts a backup of the state folder dir, in an empty file.
func NewArchive(dir, path string) (*Archive, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	self, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	s, err := connect(dir, path, url.Values{"_pragma": {"journal_mode(OFF)", "synchronous(OFF)", "locking_mode(EXCLUSIVE)"}})
	if err != nil {
		return nil, err
	}
	s.db.SetMaxOpenConns(1)
	if _, err := s.db.Exec(`PRAGMA auto_vacuum = INCREMENTAL; ` + filesSchema); err != nil {
		return nil, errors.Join(s.engine.explain(err), s.Close())
	}
	return &Archive{Store: s, self: self, chunk: make([]byte, chunkBytes)}, nil
}

// CopyHistory copies either database as it is at one instant, while others go on writing. Call it
// before Add, so that the files are no older than the runs that name them.
func (a *Archive) CopyHistory(from *Store) error {
	return cmp.Or(from.copyInto(migrations(), a.Store), a.engine.close())
}

// Add copies an item of the state folder. If the item is a link, it is followed, and links within it are not.
func (a *Archive) Add(ctx context.Context, item string) error {
	name, err := filepath.Rel(a.dir, item)
	if err != nil || !restorable(name) {
		return fmt.Errorf("%s is not a run's or a flow's file", item)
	}
	return a.add(ctx, name, name, os.Stat)
}

func (a *Archive) add(ctx context.Context, item, name string, stat func(string) (fs.FileInfo, error)) error {
	path := filepath.Join(a.dir, name)
	info, err := stat(path)
	if err != nil || os.SameFile(info, a.self) {
		return a.skip(err)
	}
	put := func(data []byte) error {
		_, err := a.db.Exec(`INSERT INTO backup_files VALUES ($1, $2, $3, $4, $5)`, item, name, uint32(info.Mode()), At(info.ModTime()), data)
		return cmp.Or(ctx.Err(), a.engine.explain(err))
	}
	switch info.Mode().Type() {
	case 0:
		return a.addFile(path, put)
	case fs.ModeSymlink:
		target, err := os.Readlink(path)
		if err != nil {
			return a.skip(err)
		}
		return put([]byte(target))
	case fs.ModeDir:
		entries, unread := os.ReadDir(path)
		err = cmp.Or(a.skip(unread), put(nil))
		// Backwards, a git repository's refs come before its objects, so no ref is newer than they are.
		for _, entry := range slices.Backward(entries) {
			if err == nil {
				err = a.add(ctx, item, filepath.Join(name, entry.Name()), os.Lstat)
			}
		}
	}
	return err
}

func (a *Archive) addFile(path string, put func([]byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return a.skip(err)
	}
	defer file.Close()
	for {
		n, err := io.ReadFull(file, a.chunk)
		if failure := put(a.chunk[:n]); failure != nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return failure
		} else if err != nil {
			return a.skip(err)
		}
	}
}

// skip notes why a file is left out, unless it has only been removed meanwhile.
func (a *Archive) skip(err error) error {
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		a.Unread = append(a.Unread, err)
	}
	return nil
}

// Complete marks the archive as one that may be restored.
func (a *Archive) Complete() error {
	_, err := a.db.Exec(completeSchema)
	return a.engine.explain(err)
}

// OpenReadOnly opens a SQLite history in a folder that is full or read-only. Once it has been
// read, call unchanged, which fails if what was read cannot be trusted.
func OpenReadOnly(dir string) (s *Store, unchanged func() error, err error) {
	path := File(dir)
	before, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	try := func(option string) error {
		if s, err = connect(dir, path, url.Values{"mode": {"ro"}, option: {"1"}, "_pragma": {"busy_timeout(30000)"}}); err != nil {
			return err
		}
		version, err := s.version()
		if err = cmp.Or(err, nonZero(version), knownFormat(version)); err != nil {
			s.Close()
		}
		return err
	}
	// With a log, it shares SQLite's locks with any writer, or reads the log that a crash left.
	if err := try("readonly_shm"); err == nil {
		return s, func() error { return nil }, nil
	} else if size(path+"-wal") > 0 {
		return nil, nil, err
	}
	if err := try("immutable"); err != nil {
		return nil, nil, err
	}
	return s, func() error {
		if after, err := os.Stat(path); err != nil || !after.ModTime().Equal(before.ModTime()) {
			return errors.New("the database changed while it was copied: try again")
		}
		return nil
	}, nil
}

func nonZero(version int) error {
	if version == 0 {
		return errors.New("it contains no aiflow history")
	}
	return nil
}

// size is 0 for a file that is missing.
func size(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

func (s *Store) hasTable(name string) (bool, error) {
	return one(s.Reader, whole[bool], `SELECT count(*) > 0 FROM sqlite_schema WHERE name = $1`, name)
}
