package git

import (
	"context"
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

// BranchPrefix starts the names of the branches that a Mirror neither moves nor prunes.
const BranchPrefix = "aiflow/"

// The files that a Clone adds to git's.
const (
	// fetchedFile and pushedFile list commits that the remote has had, one on a line.
	fetchedFile, pushedFile = "fetched", "pushed"
	// HostKeysFile has the SSH host key that was accepted at first use.
	HostKeysFile = "known_hosts"
)

// A Clone is a bare repository that Fetch or Mirror has made.
type Clone struct{ Dir string }

// A Branch is a name and its commit.
type Branch struct{ Name, Commit string }

func (c Clone) git() runner { return runner{dir: c.Dir, env: []string{"GIT_DIR=."}} }

// Mirror makes the clone's tags and branches those of the remote, and points HEAD at branch.
// It leaves branches under BranchPrefix alone, unless branch is one. Any other that has commits
// of its own is first copied to BranchPrefix + "kept/".
func (r Remote) Mirror(ctx context.Context, c Clone, branch string) error {
	refspecs := []string{"+refs/heads/*:refs/heads/*", "^refs/heads/" + BranchPrefix + "*"}
	mirrored := func(b Branch) bool { return !strings.HasPrefix(b.Name, BranchPrefix) }
	if strings.HasPrefix(branch, BranchPrefix) {
		refspecs = []string{"+refs/heads/" + branch + ":refs/heads/" + branch}
		mirrored = func(b Branch) bool { return b.Name == branch }
	}
	return c.update(ctx, func(ctx context.Context) error {
		unpushed, err := c.Unpushed(ctx)
		if err != nil {
			return err
		}
		for _, b := range unpushed {
			if mirrored(b) {
				kept := fmt.Sprintf("refs/heads/%skept/%s-%.7s", BranchPrefix, b.Name, b.Commit)
				if err := c.git().do(ctx, "update-ref", kept, b.Commit); err != nil {
					return fmt.Errorf("keep the unpushed branch %s: %w", b.Name, err)
				}
			}
		}
		if err := r.fetch(ctx, c, append(refspecs, "+refs/tags/*:refs/tags/*")); err != nil {
			return err
		}
		branches, err := c.branches(ctx)
		if err != nil {
			return err
		}
		var fetched strings.Builder
		for _, b := range branches {
			if mirrored(b) || !strings.HasPrefix(b.Name, BranchPrefix) && !slices.Contains(unpushed, b) {
				fetched.WriteString(b.Commit + "\n")
			}
		}
		path := filepath.Join(c.Dir, fetchedFile)
		if err := os.WriteFile(path+".new", []byte(fetched.String()), 0o600); err != nil {
			return err
		}
		return errors.Join(os.Rename(path+".new", path), c.git().do(ctx, "symbolic-ref", "HEAD", "refs/heads/"+branch))
	})
}

// update makes the clone if need be. Updates of one clone take turns, across processes.
func (c Clone) update(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	unlock, err := c.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := errors.Join(os.MkdirAll(c.Dir, 0o700), os.Chtimes(c.Dir, time.Time{}, time.Now()), removeStaleLocks(c.Dir)); err != nil {
		return err
	}
	if err := c.git().do(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	return do(ctx)
}

func (c Clone) branches(ctx context.Context) (branches []Branch, err error) {
	if _, err := os.Stat(filepath.Join(c.Dir, "objects")); errors.Is(err, fs.ErrNotExist) {
		return nil, nil // nothing has been fetched yet
	}
	out, err := c.git().line(ctx, "for-each-ref", "--format=%(objectname) %(refname:strip=2)", "refs/heads")
	for line := range strings.Lines(out) {
		commit, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		branches = append(branches, Branch{name, commit})
	}
	return branches, err
}

// Unpushed returns the branches with commits that the remote is not known to have had. It asks no remote.
func (c Clone) Unpushed(ctx context.Context) (unpushed []Branch, err error) {
	branches, err := c.branches(ctx)
	if len(branches) == 0 || err != nil {
		return nil, err
	}
	// A list that cannot be read only makes more branches count as unpushed.
	pushed, _ := os.ReadFile(filepath.Join(c.Dir, pushedFile))
	fetched, err := os.ReadFile(filepath.Join(c.Dir, fetchedFile))
	unlisted := errors.Is(err, fs.ErrNotExist)
	known := map[string]bool{}
	for commit := range strings.FieldsSeq(string(fetched) + "\n" + string(pushed)) {
		known[commit] = true
	}
	for _, b := range branches {
		if unlisted && !strings.HasPrefix(b.Name, BranchPrefix) {
			known[b.Commit] = true
		}
	}
	var excluded strings.Builder
	for commit := range known {
		excluded.WriteString("^" + commit + "\n")
	}
	for _, b := range branches {
		if known[b.Commit] {
			continue
		}
		if own, err := c.git().reading(excluded.String()).line(ctx, "rev-list", "--max-count=1", "--ignore-missing", b.Commit, "--stdin"); err != nil {
			return nil, err
		} else if own != "" {
			unpushed = append(unpushed, b)
		}
	}
	return unpushed, nil
}

// MarkPushed records that the remote has had a branch as it stands, even if it is deleted there after a merge.
func (c Clone) MarkPushed(ctx context.Context, branch string) error {
	commit, err := View{Dir: c.Dir}.Commit(ctx, "refs/heads/"+branch)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(c.Dir, pushedFile), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(commit + "\n")
	return errors.Join(err, file.Close())
}

// Lock waits until no fetch is under way, and keeps others from starting.
func (c Clone) Lock(ctx context.Context) (unlock func(), err error) {
	l := flock.New(c.Dir + ".lock")
	if _, err := l.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, fmt.Errorf("wait for another fetch: %w", err)
	}
	return func() { l.Close() }, nil
}

// RemoveIfIdle deletes a clone that has had no fetch for age, unless it has an unpushed branch. It never waits.
func (c Clone) RemoveIfIdle(ctx context.Context, age time.Duration) error {
	l := flock.New(c.Dir + ".lock")
	if locked, err := l.TryLock(); !locked {
		return err
	}
	defer l.Close()
	if info, err := os.Stat(c.Dir); err != nil || time.Since(info.ModTime()) <= age {
		return err
	}
	if unpushed, err := c.Unpushed(ctx); err != nil || len(unpushed) > 0 {
		return err
	}
	return os.RemoveAll(c.Dir)
}

// removeStaleLocks clears up after a git that was killed, which would otherwise
// fail every later fetch.
func removeStaleLocks(dir string) error {
	return filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ".lock") {
			return os.Remove(name)
		}
		return err
	})
}
