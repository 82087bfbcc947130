package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// SetAside returns where Open has left a backup's copies of what the state folder had already, or "".
func (s *Store) SetAside() string {
	if file, ok := s.engine.(*sqliteFile); ok {
		return file.setAside
	}
	return ""
}

// Restore makes an unused folder the state folder of a backup, in today's format. feeds are as for Open.
func Restore(dir string, backup io.Reader, feeds ...string) error {
	path := File(dir)
	if size(path) > 0 || size(path+"-wal") > 0 || hasFiles(dir) {
		return fmt.Errorf("%s is in use, and a restore overwrites nothing: stop aiflow and move that folder away, or set AIFLOW_STATE_DIR to an empty one", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(dir, "aiflow.db.restoring-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = io.Copy(draft, backup)
	if err := cmp.Or(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	s, err := openFile(dir, draft.Name())
	if err != nil {
		return err
	}
	version, err := s.version()
	if err = cmp.Or(err, nonZero(version), s.Check()); err != nil {
		err = fmt.Errorf("that is not a complete backup: %w", rootCause(err))
	} else if err = knownFormat(version); err == nil {
		err = s.unpack()
	}
	if err := cmp.Or(err, s.Close()); err != nil {
		return err
	}
	if size(path) > 0 {
		return fmt.Errorf("another aiflow started in %s meanwhile: stop it, empty the folder and restore again", dir)
	}
	if err := os.Rename(draft.Name(), path); err != nil {
		return err
	}
	if s, err = openFolder(dir, true, feeds); err != nil {
		return err
	}
	return s.Close()
}

// rootCause drops advice that is meant for the state folder's own database.
func rootCause(err error) error {
	if f, ok := errors.AsType[fault](err); ok {
		return f.cause
	}
	return err
}

func knownFormat(version int) error {
	if latest := len(scripts(migrations())); version > latest {
		return fmt.Errorf("a newer aiflow wrote that history (format %d, and this one knows up to %d): upgrade aiflow", version, latest)
	}
	return nil
}

// adopt takes up a backup that was put in the database's place.
func (s *Store) adopt() error {
	if version, err := s.version(); version == 0 && err == nil {
		return s.checkComplete()
	} else if err != nil || s.inWALMode() {
		return nil // the migration asks again, and reports it
	}
	unlock, err := s.Lock(context.Background(), "migrate")
	if err != nil {
		return err
	}
	defer unlock()
	if err := s.unpack(); err != nil {
		return fmt.Errorf("restore the backup's files: %w", s.engine.explain(err))
	}
	_ = os.Remove(LostMark(s.dir)) // there seldom is one
	return nil
}

func (s *Store) checkComplete() error {
	packed, err := s.hasTable("backup_files")
	if complete, _ := s.hasTable("backup_complete"); packed && !complete {
		return errors.New("this backup was interrupted while it was written: use another")
	}
	return err
}

// unpack moves an archive's files from its table to the state folder. It overwrites nothing,
// and may be repeated after a crash.
func (s *Store) unpack() error {
	if packed, err := s.hasTable("backup_files"); !packed {
		return err
	} else if err := s.checkComplete(); err != nil {
		return err
	}
	state, err := os.OpenRoot(s.dir)
	if err != nil {
		return err
	}
	defer state.Close()
	const staging = "restoring"
	if err := cmp.Or(state.RemoveAll(staging), state.Mkdir(staging, 0o700)); err != nil {
		return err
	}
	defer state.RemoveAll(staging) //nolint:errcheck // the next restore tries again
	items, err := s.extract(filepath.Join(s.dir, staging))
	if err != nil {
		return err
	}
	aside := filepath.Join("from-backup", time.Now().Format("2006-01-02-150405.000"))
	for _, item := range items {
		to := item
		if _, err := state.Lstat(item); !errors.Is(err, fs.ErrNotExist) {
			to, s.engine.(*sqliteFile).setAside = filepath.Join(aside, item), filepath.Join(s.dir, aside)
		}
		if err := cmp.Or(state.MkdirAll(filepath.Dir(to), 0o700), state.Rename(filepath.Join(staging, item), to)); err != nil {
			return err
		}
	}
	_, err = s.db.Exec(`BEGIN; DROP TABLE backup_files; DROP TABLE backup_complete; COMMIT; PRAGMA incremental_vacuum`)
	return err
}

// restorable says whether a path is one that a backup may hold.
func restorable(name string) bool {
	return filepath.IsLocal(name) && name == filepath.Clean(name) && (strings.HasPrefix(name, "runs/") || strings.HasPrefix(name, "flows/"))
}

// An archived is one row of an archive's files.
type archived struct {
	item, path string
	mode       fs.FileMode
	modified   Instant
	data       []byte
}

// extract writes the archive's files below dir, and returns its items.
func (s *Store) extract(dir string) (items []string, err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	rows, err := s.db.Query(`SELECT item, path, mode, modified, data FROM backup_files ORDER BY rowid`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for previous, garbage := "", 0; rows.Next(); {
		var f archived
		if err := rows.Scan(&f.item, &f.path, &f.mode, &f.modified, &f.data); err != nil {
			return nil, err
		}
		top := f.path == f.item
		if !restorable(f.item) || !restorable(f.path) || !top && !strings.HasPrefix(f.path, f.item+"/") || top && f.mode.Type() == fs.ModeSymlink {
			return nil, fmt.Errorf("the backup contains the path %q, which aiflow never backs up", f.path)
		}
		if top && f.path != previous {
			if items, err = append(items, f.item), root.MkdirAll(filepath.Dir(f.item), 0o700); err != nil {
				return nil, err
			}
		}
		if err := f.write(root, f.path == previous); err != nil {
			return nil, err
		}
		previous = f.path
		// The driver copies each chunk, faster than a collection in the background frees them.
		if garbage += len(f.data); garbage > 8*chunkBytes {
			runtime.GC()
			garbage = 0
		}
	}
	return items, rows.Err()
}

func (f archived) write(root *os.Root, continued bool) error {
	switch f.mode.Type() {
	case fs.ModeDir:
		return root.Mkdir(f.path, f.mode.Perm()|0o700)
	case fs.ModeSymlink:
		return root.Symlink(string(f.data), f.path)
	}
	flags := os.O_CREATE | os.O_EXCL
	if continued {
		flags = os.O_APPEND
	}
	file, err := root.OpenFile(f.path, os.O_WRONLY|flags, 0o600)
	if err != nil {
		return err
	}
	// Only a file's last chunk is short.
	if _, err = file.Write(f.data); err == nil && len(f.data) < chunkBytes {
		err = cmp.Or(file.Chmod(f.mode.Perm()), root.Chtimes(f.path, time.Time{}, f.modified.Time()), file.Sync())
	}
	return cmp.Or(err, file.Close())
}
