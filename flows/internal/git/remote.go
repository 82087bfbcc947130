package git

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const fetchTimeout = 10 * time.Minute

// A Remote is a repository elsewhere, and the means to get in.
type Remote struct {
	URL string
	// Token is sent to the URL's own host, and reaches git by its environment alone.
	Token string
	// DeployKey is the path of a private SSH key.
	DeployKey string
}

// ParseAddress accepts http, https and ssh addresses, and USER@HOST:PATH.
func ParseAddress(address string) (*url.URL, bool) {
	if m := regexp.MustCompile(`^(\w[\w.-]*@\w[\w.-]*):/?(.+)$`).FindStringSubmatch(address); m != nil {
		address = "ssh://" + m[1] + "/" + m[2]
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Host[0] == '-' || strings.HasPrefix(u.User.Username(), "-") {
		return nil, false
	}
	return u, u.Scheme == "https" || u.Scheme == "http" || u.Scheme == "ssh"
}

// Fetch brings refs into the bare repository at dir, which it makes if need be.
// Fetches into one dir take turns, across processes. Unless branch is "", HEAD
// then points at it.
func (r Remote) Fetch(ctx context.Context, dir, branch string, refspecs ...string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	unlock, err := lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	local := runner{dir: dir, env: []string{"GIT_DIR=."}}
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.Chtimes(dir, time.Time{}, time.Now()), removeStaleLocks(dir)); err != nil {
		return err
	}
	if err := local.do(ctx, "init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	args := []string{"fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--", r.URL}
	if _, err := r.call(ctx, local, append(args, refspecs...)...); err != nil || branch == "" {
		return err
	}
	return local.do(ctx, "symbolic-ref", "HEAD", "refs/heads/"+branch)
}

// Branch asks the remote whether it has a branch, or for its default one if name
// is "", and returns the name. It keeps the host's SSH key in dir.
func (r Remote) Branch(ctx context.Context, dir, name string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	out, err := r.call(ctx, runner{dir: dir, env: []string{"GIT_DIR=."}}, "ls-remote", "--symref", "--", r.URL, "HEAD", "refs/heads/"+name)
	if err != nil {
		return "", err
	}
	for line := range strings.SplitSeq(out, "\n") {
		value, ref, _ := strings.Cut(line, "\t")
		if target, ok := strings.CutPrefix(value, "ref: refs/heads/"); ok && name == "" && ref == "HEAD" {
			return target, nil
		} else if ref == "refs/heads/"+name {
			return name, nil
		}
	}
	if name == "" {
		return "", errors.New("it has no default branch: name one with --branch")
	}
	return "", fmt.Errorf("it has no branch %q", name)
}

// Push sends a branch of the repository at dir to the remote's branch of that name.
// It never forces. The repository's config, which could send it elsewhere, is not read.
func (r Remote) Push(ctx context.Context, dir, branch string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	repo := View{Dir: dir}
	commit, err := repo.Commit(ctx, "refs/heads/"+branch)
	if err != nil {
		return err
	}
	s, err := repo.scratch(ctx)
	if err != nil {
		return err
	}
	defer os.RemoveAll(s.home)
	for _, name := range []string{"shallow", "known_hosts"} {
		if data, err := os.ReadFile(filepath.Join(s.commonDir, name)); err == nil {
			if err := os.WriteFile(filepath.Join(s.home, name), data, 0o600); err != nil {
				return err
			}
		}
	}
	// The user's own config applies, as it does to a fetch.
	in := runner{dir: s.home, env: []string{"GIT_DIR=."}}
	_, err = r.call(ctx, in, "push", "--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no", "--", r.URL, commit+":refs/heads/"+branch)
	return err
}

// RemoveClone deletes what Fetch made, once no fetch is under way.
func RemoveClone(ctx context.Context, dir string) error {
	unlock, err := lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	return os.RemoveAll(dir)
}

// RemoveIdleClone is RemoveClone for one that has had no Fetch for age. It never waits.
func RemoveIdleClone(dir string, age time.Duration) error {
	l := flock.New(dir + ".lock")
	if locked, err := l.TryLock(); !locked {
		return err
	}
	defer l.Close()
	if info, err := os.Stat(dir); err != nil || time.Since(info.ModTime()) <= age {
		return err
	}
	return os.RemoveAll(dir)
}

func (r Remote) call(ctx context.Context, in runner, args ...string) (string, error) {
	u, ok := ParseAddress(r.URL)
	if !ok {
		return "", errors.New("a remote needs an https, http or ssh address")
	}
	settings := []string{"core.askPass=", "gc.autoDetach=false", "maintenance.autoDetach=false", "http.lowSpeedLimit=1", "http.lowSpeedTime=120"}
	if r.Token != "" {
		// After a redirect, git would send the header on to the new host.
		basic := base64.StdEncoding.EncodeToString([]byte("x-access-token:" + r.Token))
		settings = append(settings, "credential.helper=", "http.followRedirects=false",
			"http."+u.Scheme+"://"+u.Host+"/.extraHeader=Authorization: Basic "+basic)
	}
	ssh := `ssh -o BatchMode=yes -o ConnectTimeout=30 -o StrictHostKeyChecking=accept-new -o "UserKnownHostsFile=known_hosts ~/.ssh/known_hosts"`
	if r.DeployKey != "" {
		ssh += ` -o IdentitiesOnly=yes -i "$AIFLOW_DEPLOY_KEY"`
	}
	in.env = append(configEnv(settings), append(in.env, "GIT_ALLOW_PROTOCOL=https:http:ssh", "GIT_SSH_COMMAND="+ssh, "AIFLOW_DEPLOY_KEY="+r.DeployKey)...)
	out, err := in.line(ctx, args...)
	said, refused := errors.AsType[refusal](err)
	switch {
	case !refused:
		return out, err
	case strings.Contains(said.text, "could not read Username"):
		said.text = "the server refused access"
	case r.Token != "":
		said.text = strings.ReplaceAll(said.text, r.Token, "[secret]")
	}
	return "", remoteRefusal{said}
}

type remoteRefusal struct{ refusal }

// Temporary tells a fault of the network or the server from a refusal.
func (r remoteRefusal) Temporary() bool {
	return regexp.MustCompile(`(?i)could not resolve|failed to connect|connection (refused|reset)|timed out|too slow|early EOF|error: (429|5\d\d)`).MatchString(r.text)
}

func lock(ctx context.Context, dir string) (unlock func(), err error) {
	l := flock.New(dir + ".lock")
	if _, err := l.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, fmt.Errorf("wait for another fetch: %w", err)
	}
	return func() { l.Close() }, nil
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
