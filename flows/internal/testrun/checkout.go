package testrun

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/lang"
)

// A checkout is a tree in a throwaway folder.
type checkout struct {
	*layout
	tree git.Tree
	dir  string
}

func (repo *Repo) checkOut(ctx context.Context, tree git.Tree) (_ *checkout, err error) {
	if err := os.MkdirAll(repo.Scratch, 0o700); err != nil {
		return nil, fmt.Errorf("make a folder for checkouts: %w", err)
	}
	c := &checkout{tree: tree}
	if c.dir, err = os.MkdirTemp(repo.Scratch, "tree-"); err != nil {
		return nil, fmt.Errorf("make a folder for a checkout: %w", err)
	}
	defer func() {
		if err != nil {
			c.remove()
		}
	}()
	if err := repo.Snapshots.Checkout(ctx, tree, c.dir); err != nil {
		return nil, fmt.Errorf("check out %s: %w", tree, err)
	}
	root, err := os.OpenRoot(c.dir)
	if err != nil {
		return nil, err
	}
	c.layout, err = readLayout(root)
	return c, err
}

func (c *checkout) remove() {
	if c.layout != nil {
		c.root.Close()
	}
	os.RemoveAll(c.dir)
}

// installSettings may hold credentials, but a package manager needs them.
var installSettings = []string{".npmrc", ".yarnrc", ".yarnrc.yml"}

// checkOutForInstall is for a command that reaches the registries, where a package's script
// could send what it reads. Files of credentials are there, for a script that opens one, but empty.
func (repo *Repo) checkOutForInstall(ctx context.Context, tree git.Tree) (*checkout, error) {
	c, err := repo.checkOut(ctx, tree)
	if err != nil {
		return nil, err
	}
	// The layout's paths leave out hidden folders, such as .aws.
	err = fs.WalkDir(c.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !guard.HoldsCredentials(name) || slices.Contains(installSettings, entry.Name()) {
			return err
		}
		return c.root.WriteFile(name, nil, 0o600)
	})
	if err != nil {
		c.remove()
		return nil, fmt.Errorf("keep the credentials from an install: %w", err)
	}
	return c, nil
}

// A layout is what a checkout holds. Files are read when they are first asked for.
type layout struct {
	root  *os.Root
	paths []string
	read  map[string]*lang.File
}

func readLayout(root *os.Root) (*layout, error) {
	l := &layout{root: root, read: map[string]*lang.File{}}
	err := fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isForeign(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular():
			l.paths = append(l.paths, name)
		}
		return nil
	})
	slices.Sort(l.paths)
	return l, err
}

// ForeignFolders names those that hold test data, or copies of other people's code.
func ForeignFolders() []string {
	return []string{"node_modules", "vendor", "testdata", "fixtures", "__fixtures__", "third_party"}
}

// isForeign says that no project or test is looked for in a folder of this name.
func isForeign(folder string) bool {
	return strings.HasPrefix(folder, ".") || folder == "venv" || folder == "site-packages" || slices.Contains(ForeignFolders(), folder)
}

func (l *layout) has(name string) bool {
	_, found := slices.BinarySearch(l.paths, name)
	return found
}

// text is "" for a file that is missing, or too large to be anybody's source.
func (l *layout) text(name string) string {
	if info, err := l.root.Stat(name); err != nil || info.Size() > git.MaxBytes {
		return ""
	}
	data, _ := l.root.ReadFile(name)
	return strings.TrimPrefix(string(data), "\ufeff")
}

func (l *layout) parse(name string) *lang.File {
	if l.read[name] == nil {
		l.read[name] = lang.Parse(name, l.text(name))
	}
	return l.read[name]
}

// foldersWith returns the folders that hold a file of one of the names, outer ones first.
func (l *layout) foldersWith(names ...string) []string {
	var dirs []string
	for _, name := range l.paths {
		if slices.Contains(names, path.Base(name)) && !slices.Contains(dirs, path.Dir(name)) {
			dirs = append(dirs, path.Dir(name))
		}
	}
	slices.SortStableFunc(dirs, func(a, b string) int { return len(a) - len(b) })
	return dirs
}

// byOwner sorts a language's files by the nearest of the folders above them, or else under ".".
func (l *layout) byOwner(language lang.Language, dirs []string) map[string][]string {
	owned := map[string][]string{}
	for _, name := range l.paths {
		if lang.Of(name) == language {
			dir := path.Dir(name)
			for dir != "." && !slices.Contains(dirs, dir) {
				dir = path.Dir(dir)
			}
			owned[dir] = append(owned[dir], name)
		}
	}
	return owned
}

func (l *layout) testsAmong(names []string) []*lang.File {
	var files []*lang.File
	for _, name := range names {
		if lang.IsTest(name) || lang.Of(name) == lang.Rust && strings.Contains(l.text(name), "test") {
			files = append(files, l.parse(name))
		}
	}
	return files
}
