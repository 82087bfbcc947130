package git

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// A diskFile is a regular file or a link, in a folder.
type diskFile struct {
	path, mode string
	size       int64
}

// read hands over a file's content, or a link's target.
func (f diskFile) read(root *os.Root, use func(io.Reader) error) error {
	if f.mode == modeLink {
		target, err := root.Readlink(f.path)
		if err != nil {
			return err
		}
		return use(strings.NewReader(target))
	}
	// A FIFO that has taken the file's place must not hold up the opening.
	file, err := root.OpenFile(f.path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(io.LimitReader(file, f.size))
}

func (f diskFile) version(root *os.Root) (v version, err error) {
	v.mode = f.mode
	err = f.read(root, func(content io.Reader) (err error) {
		v.id, err = blobID(f.size, content)
		return err
	})
	return v, err
}

// filesIn finds what ImportFolder takes. dir has no link in it.
func (s Snapshots) filesIn(ctx context.Context, dir string, private []string) ([]diskFile, error) {
	hidden := map[string]bool{}
	for _, name := range private {
		if name, err := realPath(name); err == nil {
			hidden[name] = true
		}
	}
	// Git lists a tracked file even where a link has taken its folder's place.
	folders := map[string]bool{".": true}
	var inReach func(folder string) bool
	inReach = func(folder string) bool {
		if _, known := folders[folder]; !known {
			info, err := os.Lstat(filepath.Join(dir, folder))
			folders[folder] = err == nil && info.IsDir() && !hidden[filepath.Join(dir, folder)] && inReach(path.Dir(folder))
		}
		return folders[folder]
	}
	var files []diskFile
	var total tally
	for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
		names, err := s.namesIn(ctx, filepath.Join(dir, pending[0]))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			name = path.Join(pending[0], name)
			full := filepath.Join(dir, name)
			if hidden[full] || name == pending[0] || pathProblem(name) != "" || !inReach(path.Dir(name)) {
				continue
			}
			info, err := os.Lstat(full)
			switch {
			case errors.Is(err, fs.ErrNotExist):
			case err != nil:
				return nil, err
			case info.IsDir() && exists(filepath.Join(full, ".git")):
				pending = append(pending, name)
			case modeOf(info.Mode()) != "":
				if err := total.add(name, info.Size()); err != nil {
					return nil, err
				}
				files = append(files, diskFile{name, modeOf(info.Mode()), info.Size()})
			}
		}
	}
	return files, nil
}

// namesIn takes git's word where dir is part of a work tree. Any other folder, and one
// that its work tree ignores, borrows the snapshots' repository to apply its .gitignore files.
func (s Snapshots) namesIn(ctx context.Context, dir string) (names []string, err error) {
	args := []string{"ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"}
	for folder := range strings.FieldsSeq(toolFolders) {
		args = append(args, "--exclude="+folder+"/")
	}
	var rows []string
	view, err := Open(ctx, dir)
	if err == nil {
		rows, err = runner{dir: dir}.list(ctx, args...)
	}
	plain := errors.Is(err, ErrNoRepository) || err == nil && len(rows) == 0 && view.Dir != dir
	if plain {
		in := s.git("GIT_WORK_TREE="+dir, "GIT_INDEX_FILE="+s.temp())
		in.dir = dir
		rows, err = in.list(ctx, args...)
	}
	built := map[string]bool{}
	inBuilt := func(name string) bool {
		for folder := range parents(name) {
			if _, known := built[folder]; !known {
				built[folder] = isOutput(dir, folder)
			}
			if built[folder] {
				return true
			}
		}
		return false
	}
	for _, row := range rows {
		if name, untracked := row[2:], row[0] == '?'; !untracked || !holdsSecrets(name) && (!plain || !inBuilt(name)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
