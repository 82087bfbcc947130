package sandbox

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const (
	diskInterval = 200 * time.Millisecond
	// diskReserve is the free space that is kept for the database.
	diskReserve = 256 * mib
	// block is the least that a file is taken to cost, so that empty ones add up too.
	block = 4096
)

// lockCache makes the cache and locks it against other processes: alone for an
// install, and otherwise together with other readers.
func (j *job) lockCache(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(j.Cache), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(j.Cache + ".lock")
	take := lock.TryRLockContext
	if j.Install {
		take = lock.TryLockContext
	}
	if _, err := take(ctx, 20*time.Millisecond); err != nil {
		return nil, err
	}
	if j.Install && reclaim(j.Cache) > j.limits.cache {
		err = os.RemoveAll(j.Cache)
	}
	if err == nil {
		err = os.MkdirAll(j.Cache, 0o700)
	}
	if err == nil {
		j.Cache, err = filepath.EvalSymlinks(j.Cache)
	}
	if err != nil {
		lock.Close()
		return nil, err
	}
	return func() { lock.Close() }, nil
}

// A diskWatch stops a job that writes too much to the host's folders.
type diskWatch struct {
	*job
	// cached and free are the cache's size and the disk's free space at the start.
	cached, free int64
}

func newDiskWatch(j *job) diskWatch {
	w := diskWatch{job: j, free: freeSpace(j.Dir)}
	if w.fillsCache() {
		w.cached = usage(j.Cache)
	}
	return w
}

func (j *job) fillsCache() bool { return j.Install && j.Cache != "" }

func (w diskWatch) check() {
	// This also catches what no walk sees, such as a file that is deleted but open.
	if free := freeSpace(w.Dir); free < diskReserve && free < w.free*3/4 {
		w.stop(breach{Disk, "the host's disk has only " + sizeText(free) + " left"})
	}
	w.measure(usage)
}

// settle hands the folders back, and catches a command that ended between two checks.
func (w diskWatch) settle() { w.measure(reclaim) }

func (w diskWatch) measure(size func(dir string) int64) {
	if size(w.Dir) > w.limits.disk {
		w.stop(w.limits.breach(Disk))
	}
	if w.fillsCache() && size(w.Cache)-w.cached > w.limits.cache {
		w.stop(w.limits.cacheBreach())
	}
}

func usage(dir string) int64 { return walk(dir, func(string, fs.FileInfo) {}) }

// reclaim lets us read and remove all that is in dir, and returns its size. No
// command may be running there, or it could swap a link in for what is changed.
func reclaim(dir string) int64 {
	return walk(dir, func(path string, info fs.FileInfo) {
		// What cannot be fixed here fails, with its name, when it is used.
		switch mode := info.Mode(); {
		case mode.IsDir() && mode&0o700 != 0o700:
			_ = os.Chmod(path, mode.Perm()|0o700)
		case mode.IsRegular() && (mode&0o400 == 0 || mode&(fs.ModeSetuid|fs.ModeSetgid) != 0):
			_ = os.Chmod(path, mode.Perm()|0o400)
		case mode&(fs.ModeNamedPipe|fs.ModeSocket) != 0:
			_ = os.Remove(path)
		}
	})
}

// walk visits what it can reach in dir, a folder before its content, and returns
// the space that all of it takes. It follows no link.
func walk(dir string, visit func(path string, info fs.FileInfo)) (size int64) {
	linked := map[uint64]bool{}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil {
			visit(path, info)
			stat := info.Sys().(*syscall.Stat_t)
			if !linked[stat.Ino] {
				size += max(stat.Blocks*512, block)
			}
			if stat.Nlink > 1 && !info.IsDir() {
				linked[stat.Ino] = true
			}
		}
		return nil
	})
	return size
}

func freeSpace(dir string) int64 {
	var stat syscall.Statfs_t
	if syscall.Statfs(dir, &stat) != nil {
		return diskReserve
	}
	return int64(stat.Bavail * uint64(stat.Bsize))
}
