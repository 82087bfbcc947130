package git

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A Tree is the id of a snapshot: a git tree object. The same files always give the same id.
type Tree string

// EmptyTree is the snapshot of no files, which every Snapshots has.
const EmptyTree Tree = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

// Snapshots is a bare repository of aiflow's own, outside any sandbox. It is safe
// for concurrent use, across processes. A snapshot holds files and links, and never
// a submodule or a path that names .git.
type Snapshots struct{ Dir string }

// The folders that Snapshots adds to git's.
const (
	// keptDir has a ref for each snapshot, whose file's time is that of its last making.
	keptDir = "refs/snapshots"
	// importsDir maps the fingerprint of an import's source to its snapshot.
	importsDir = "imports"
	tempDir    = "tmp"
)

const snapshotsConfig = `[core]
repositoryFormatVersion = 0
attributesFile = /dev/null
excludesFile = /dev/null
protectNTFS = false
compression = 1
bigFileThreshold = 8m
fsync = committed
[fastimport]
unpackLimit = 0
[pack]
threads = 1
windowMemory = 32m
[repack]
writeBitmaps = false
updateServerInfo = false
`

// OpenSnapshots makes the repository if need be. It starts no process.
func OpenSnapshots(_ context.Context, dir string) (Snapshots, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Snapshots{}, err
	}
	s := Snapshots{dir}
	if _, err := os.Stat(s.path("HEAD")); err == nil {
		return s, nil
	}
	for _, folder := range []string{"objects/pack", "info", keptDir, importsDir, tempDir} {
		err = errors.Join(err, os.MkdirAll(s.path(folder), 0o700))
	}
	// HEAD comes last, since it marks the repository as whole.
	for _, file := range [][2]string{
		{"config", snapshotsConfig},
		{"info/attributes", "* -text !eol !diff !filter !ident !working-tree-encoding\n"},
		{"HEAD", "ref: refs/heads/none\n"},
	} {
		if err == nil {
			err = s.note(file[0], file[1])
		}
	}
	if err != nil {
		return s, fmt.Errorf("make the folder for snapshots: %w", err)
	}
	return s, nil
}

func (s Snapshots) path(parts ...string) string { return filepath.Join(s.Dir, filepath.Join(parts...)) }

func (s Snapshots) temp() string { return s.path(tempDir, rand.Text()) }

func (s Snapshots) git(env ...string) runner {
	r := ownRepository(s.Dir)
	r.env = append(r.env, env...)
	return r
}

// note writes a small file of the repository in one piece.
func (s Snapshots) note(name, text string) error {
	temp := s.temp()
	if err := os.WriteFile(temp, []byte(text), 0o600); err != nil {
		return err
	}
	return os.Rename(temp, s.path(name))
}

// Has says whether a snapshot was made here, and has not been pruned.
func (s Snapshots) Has(_ context.Context, t Tree) bool {
	if len(t) != len(EmptyTree) || strings.Trim(string(t), "0123456789abcdef") != "" {
		return false
	}
	info, err := os.Stat(s.path(keptDir, string(t)))
	return t == EmptyTree || err == nil && info.Size() > 0
}

func (s Snapshots) need(ctx context.Context, trees ...Tree) error {
	for _, t := range trees {
		if !s.Has(ctx, t) {
			return fmt.Errorf("the snapshot %q is no longer kept: start again from the repository", t)
		}
	}
	return nil
}

// View returns a snapshot's regular files, to read.
func (s Snapshots) View(t Tree) View { return View{Dir: s.Dir, Rev: string(t)} }

func (s Snapshots) listing(ctx context.Context, t Tree) ([]entry, error) {
	if err := s.need(ctx, t); err != nil || t == EmptyTree {
		return nil, err
	}
	return s.View(t).listing(ctx)
}

// List returns every path, sorted.
func (s Snapshots) List(ctx context.Context, t Tree) ([]string, error) {
	entries, err := s.listing(ctx, t)
	return pathsOf(entries), err
}

// Checkout writes a snapshot into a new or empty folder, with no .git in it.
func (s Snapshots) Checkout(ctx context.Context, t Tree, dir string) error {
	dir, err := filepath.Abs(dir)
	if err := errors.Join(err, s.need(ctx, t), os.MkdirAll(dir, 0o755)); err != nil {
		return err
	}
	if present, err := os.ReadDir(dir); err != nil || len(present) > 0 {
		return errors.Join(err, fmt.Errorf("%s is not an empty folder", dir))
	}
	index := s.temp()
	defer os.Remove(index)
	in := s.git("GIT_INDEX_FILE="+index, "GIT_WORK_TREE="+dir)
	in.dir = dir
	return in.do(ctx, "read-tree", "--reset", "-u", string(t))
}

// Hold keeps Prune from running until release.
func (s Snapshots) Hold(ctx context.Context) (release func(), err error) {
	l := flock.New(s.path("prune.flock"))
	if _, err := l.TryRLockContext(ctx, 20*time.Millisecond); err != nil {
		return nil, fmt.Errorf("wait for snapshots to be pruned: %w", err)
	}
	return func() { l.Close() }, nil
}

// keep runs what makes a snapshot while Prune cannot, and marks the snapshot as in use.
func (s Snapshots) keep(ctx context.Context, build func() (Tree, error)) (Tree, error) {
	release, err := s.Hold(ctx)
	if err != nil {
		return "", err
	}
	defer release()
	t, err := build()
	if err != nil || t == EmptyTree {
		return t, err
	}
	return t, s.note(filepath.Join(keptDir, string(t)), string(t)+"\n")
}

// Prune drops the snapshots that were not made or imported again within age, except those that are needed.
// It starts no process when there is nothing to do, and leaves the work for another
// time while a snapshot is being made.
func (s Snapshots) Prune(ctx context.Context, age time.Duration, needed ...Tree) error {
	l := flock.New(s.path("prune.flock"))
	if locked, err := l.TryLock(); !locked {
		return err
	}
	defer l.Close()
	dropped, err := removeOlder(s.path(keptDir), age, needed...)
	_, importsErr := removeOlder(s.path(importsDir), age)
	_, tempErr := removeOlder(s.path(tempDir), 24*time.Hour)
	// Each new snapshot adds a pack of two files, and git looks into every pack.
	const mostPackFiles = 200
	packs, packsErr := os.ReadDir(s.path("objects/pack"))
	if err := errors.Join(err, importsErr, tempErr, packsErr); err != nil || dropped == 0 && len(packs) < mostPackFiles {
		return err
	}
	// A git that was killed leaves its pack marked as one to keep.
	for _, pack := range packs {
		if strings.HasSuffix(pack.Name(), ".keep") {
			err = errors.Join(err, os.Remove(s.path("objects/pack", pack.Name())))
		}
	}
	if err != nil {
		return err
	}
	if err := s.git().do(ctx, "repack", "-a", "-d", "-q"); err != nil {
		return err
	}
	return s.git().do(ctx, "prune", "--expire=now")
}

// removeOlder also removes empty files, which a loss of power can leave.
func removeOlder(dir string, age time.Duration, needed ...Tree) (removed int, err error) {
	files, err := os.ReadDir(dir)
	for _, file := range files {
		info, statErr := file.Info()
		if errors.Is(statErr, fs.ErrNotExist) {
			continue
		} else if statErr != nil {
			return removed, statErr
		}
		if unused := time.Since(info.ModTime()); unused > age && !slices.Contains(needed, Tree(file.Name())) || info.Size() == 0 && unused > time.Minute {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, file.Name())))
			removed++
		}
	}
	return removed, err
}
