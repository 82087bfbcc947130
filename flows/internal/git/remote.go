package git

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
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

// Fetch brings refs into a clone, which it makes if need be.
func (r Remote) Fetch(ctx context.Context, c Clone, refspecs ...string) error {
	return c.update(ctx, func(ctx context.Context) error { return r.fetch(ctx, c, refspecs) })
}

func (r Remote) fetch(ctx context.Context, c Clone, refspecs []string) error {
	args := []string{"fetch", "--quiet", "--prune", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head", "--", r.URL}
	_, err := r.call(ctx, c.git(), append(args, refspecs...)...)
	return err
}

// Tips asks the remote for the commits of its refs. The host's SSH key is in dir.
func (r Remote) Tips(ctx context.Context, dir string) (commits []string, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	out, err := r.call(ctx, Clone{dir}.git(), "ls-remote", "--", r.URL)
	for line := range strings.Lines(out) {
		commit, _, _ := strings.Cut(line, "\t")
		commits = append(commits, commit)
	}
	return commits, err
}

// Branch asks the remote whether it has a branch, or for its default one if name
// is "", and returns the name. It keeps the host's SSH key in dir.
func (r Remote) Branch(ctx context.Context, dir, name string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	out, err := r.call(ctx, Clone{dir}.git(), "ls-remote", "--symref", "--", r.URL, "HEAD", "refs/heads/"+name)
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
	for _, name := range []string{"shallow", HostKeysFile} {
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
	said, refused := errors.AsType[exitError](err)
	switch {
	case !refused:
		return out, err
	case strings.Contains(said.text, "could not read Username"):
		said.text = "the server refused access"
	case r.Token != "":
		said.text = strings.ReplaceAll(said.text, r.Token, "[secret]")
	}
	return "", remoteError{said}
}

type remoteError struct{ exitError }

// Temporary tells a fault of the network or the server from a refusal.
func (r remoteError) Temporary() bool {
	return regexp.MustCompile(`(?i)could not resolve|failed to connect|connection (refused|reset)|timed out|too slow|early EOF|error: (429|5\d\d)`).MatchString(r.text)
}
