package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"aiflow/core/text/snip"
)

// ErrChanged says that files are no longer those that a change was made to.
var ErrChanged = errors.New("files have changed meanwhile")

func changedMeanwhile(paths []string) error {
	return fmt.Errorf("%w: %s", ErrChanged, strings.Join(snip.First(paths, 10, "and %d more"), ", "))
}

// Install makes dir's files go from one snapshot to the other, all or nothing. It touches
// only the files that differ between the two, and never the index. If one of those is
// neither as from nor as to has it, that is ErrChanged. After a crash, a second call
// finishes the work. It makes dir if need be.
func (s Snapshots) Install(ctx context.Context, from, to Tree, dir string) error {
	differences, _, err := s.compare(ctx, from, to)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil { //nolint:gosec // The umask decides, as for any folder of the user's.
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	in := installation{root: root, differences: map[string]difference{}, perms: map[string]fs.FileMode{}, content: map[string][]byte{}}
	due, err := in.survey(differences)
	if err != nil {
		return err
	}
	var needed []entry
	for _, d := range due {
		needed = append(needed, entry{path: d.from.id, id: d.from.id}, entry{path: d.to.id, id: d.to.id})
	}
	needed = slices.DeleteFunc(needed, func(e entry) bool { return e.id == "" })
	err = s.View(to).blobs(ctx, needed, maxFileBytes, func(id string, data []byte) error {
		in.content[id] = data
		return nil
	})
	if err != nil {
		return err
	}
	return in.run(removalsFirst(due))
}

type installation struct {
	root        *os.Root
	differences map[string]difference
	// perms are those of the files that were there, by path.
	perms map[string]fs.FileMode
	// content holds both sides, by id, so that neither writing nor undoing needs git.
	content map[string][]byte
}

// survey returns the differences that are yet to be made.
func (in installation) survey(differences []difference) (due []difference, err error) {
	for _, d := range differences {
		in.differences[d.path] = d
	}
	var conflicts []string
	for _, d := range differences {
		switch now, blocked, err := in.look(d); {
		case err != nil:
			return nil, err
		case !blocked && now == d.to:
		case !blocked && now == d.from:
			due = append(due, d)
		default:
			conflicts = append(conflicts, d.path)
		}
	}
	if len(conflicts) > 0 {
		return nil, changedMeanwhile(conflicts)
	}
	return due, nil
}

// look follows no link. The path is blocked if something that is no part of the change is in its way.
func (in installation) look(d difference) (now version, blocked bool, err error) {
	for _, folder := range slices.Backward(slices.Collect(parents(d.path))) {
		if info, err := in.root.Lstat(folder); err == nil && !info.IsDir() {
			_, ours := in.differences[folder]
			return now, !ours, nil
		}
	}
	info, err := in.root.Lstat(d.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return now, false, nil
	case err != nil:
		return now, false, err
	case info.IsDir() && d.to.absent():
		return now, false, nil
	case info.IsDir():
		err = fs.WalkDir(in.root.FS(), d.path, func(name string, e fs.DirEntry, err error) error {
			_, ours := in.differences[name]
			blocked = blocked || err == nil && !e.IsDir() && !ours
			return err
		})
		return now, blocked, err
	case modeOf(info.Mode()) == "":
		return now, true, nil
	case info.Mode().IsRegular():
		in.perms[d.path] = info.Mode().Perm()
	}
	now, err = diskFile{d.path, modeOf(info.Mode()), info.Size()}.version(in.root)
	return now, false, err
}

func (in installation) run(due []difference) error {
	for i, d := range due {
		err := in.set(d.path, d.to)
		if err == nil {
			continue
		}
		in.removeEmptyParents(d.path)
		var undoErr error
		for _, done := range slices.Backward(due[:i]) {
			undoErr = errors.Join(undoErr, in.set(done.path, done.from))
		}
		if undoErr != nil {
			return fmt.Errorf("write %s: %w; some files could not be put back: %w", d.path, err, undoErr)
		}
		return fmt.Errorf("write %s: %w; every file is as it was", d.path, err)
	}
	return nil
}

// set replaces what is at a path in one step, or leaves it.
func (in installation) set(name string, v version) error {
	if v.absent() {
		err := in.root.Remove(name)
		in.removeEmptyParents(name)
		return err
	}
	// The name is fixed, so that a second call clears up after a crash.
	temp := path.Join(path.Dir(name), ".aiflow-install")
	if err := errors.Join(in.root.MkdirAll(path.Dir(name), 0o777), in.root.RemoveAll(temp)); err != nil {
		return err
	}
	err := in.create(temp, v, in.perms[name])
	if info, statErr := in.root.Lstat(name); err == nil && statErr == nil && info.IsDir() {
		err = in.root.RemoveAll(name) // survey found no file in it but those that are now removed
	}
	if err == nil {
		err = in.root.Rename(temp, name)
	}
	if err != nil {
		return errors.Join(err, in.root.RemoveAll(temp))
	}
	return nil
}

// create keeps the permissions of the file that was there, if any, but for a change of mode.
func (in installation) create(name string, v version, was fs.FileMode) error {
	if v.mode == modeLink {
		return in.root.Symlink(string(in.content[v.id]), name)
	}
	perm, kept := fs.FileMode(0o666), was&^0o111
	if v.mode == modeExecutable {
		perm, kept = 0o777, was|was&0o444>>2
	}
	if modeOf(was) == v.mode {
		kept = was
	}
	file, err := in.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	if was != 0 {
		err = file.Chmod(kept)
	}
	_, writeErr := file.Write(in.content[v.id])
	return errors.Join(err, writeErr, file.Sync(), file.Close())
}

func (in installation) removeEmptyParents(name string) {
	for folder := range parents(name) {
		if info, err := in.root.Lstat(folder); err == nil && (!info.IsDir() || in.root.Remove(folder) != nil) {
			return
		}
	}
}
