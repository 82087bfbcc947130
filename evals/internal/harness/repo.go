package harness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A Repo is the folder of a git repository that a case builds for its flow.
type Repo string

// NewRepo makes a repository in dir, with files as its first commit.
func NewRepo(ctx context.Context, dir string, files Files) (Repo, error) {
	r := Repo(dir)
	if err := r.git(ctx, "init", "--template=", "--initial-branch=main"); err != nil {
		return "", err
	}
	if err := r.Write(files); err != nil {
		return "", err
	}
	return r, r.Commit(ctx, "Start the project")
}

// Write puts files in the work tree, and leaves them uncommitted.
func (r Repo) Write(files Files) error {
	for name, text := range files {
		path := filepath.Join(string(r), filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

// Commit commits the whole work tree.
func (r Repo) Commit(ctx context.Context, message string) error {
	if err := r.git(ctx, "add", "--all"); err != nil {
		return err
	}
	return r.git(ctx, "commit", "--allow-empty", "--message="+message)
}

// git sees none of the user's settings, such as hooks or signing. With a fixed
// date as well, a case's commits have the same ids on every run.
func (r Repo) git(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir = string(r)
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=maintenance.auto", "GIT_CONFIG_VALUE_0=false",
	}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		cmd.Env = append(cmd.Env, role+"_NAME=dev", role+"_EMAIL=dev@example.com", role+"_DATE=2026-01-01T12:00:00Z")
	}
	out, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		return setupError{errors.New("the cases need git, which is not on the PATH")}
	}
	if err != nil {
		return fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(out))
	}
	return nil
}
