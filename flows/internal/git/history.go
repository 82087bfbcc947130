package git

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// ErrNoCommit says that a ref names no commit that the repository has.
var ErrNoCommit = errors.New("no such commit")

// Commit returns the id of the commit that ref names.
func (v View) Commit(ctx context.Context, ref string) (string, error) {
	missing := fmt.Errorf("%w: %q", ErrNoCommit, ref)
	if strings.HasPrefix(ref, "-") || strings.HasPrefix(ref, "^") || strings.Contains(ref, "\x00") {
		return "", missing
	}
	id, err := v.git().line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
	if _, refused := errors.AsType[exitError](err); refused {
		return "", missing
	}
	return id, err
}

// Whole says whether the repository has the view's commit with all its files. A fetch
// that is under way, or was cut short, may have brought the commit alone.
func (v View) Whole(ctx context.Context) bool {
	commit, err := v.Commit(ctx, v.Rev)
	return err == nil && v.git().do(ctx, "rev-list", "--objects", "--quiet", commit, "--not", "--all") == nil
}

// Parent returns a commit's first parent, or "" for a first commit. Where a
// shallow clone ends, it is ErrNoCommit.
func (v View) Parent(ctx context.Context, commit string) (string, error) {
	object, err := v.git().line(ctx, "cat-file", "commit", "--end-of-options", commit)
	if err != nil {
		return "", err
	}
	_, rest, _ := strings.Cut(object, "\n")
	second, _, _ := strings.Cut(rest, "\n")
	if parent, ok := strings.CutPrefix(second, "parent "); ok {
		return v.Commit(ctx, parent)
	}
	return "", nil
}

// MergeBase returns the latest commit that two have in common, or "" for none.
func (v View) MergeBase(ctx context.Context, a, b string) (string, error) {
	id, err := v.git().line(ctx, "merge-base", "--end-of-options", a, b)
	if answeredNo(err) {
		return "", nil
	}
	return id, err
}

// Halfway returns the commit in the middle of the first parents that lead from the view's
// commit back to base, or to the start if base is "". It is "" if none lies between.
func (v View) Halfway(ctx context.Context, base string) (string, error) {
	args := []string{"rev-list", "--first-parent", "--end-of-options", v.Rev}
	if base != "" {
		args = append(args, "^"+base)
	}
	out, err := v.git().line(ctx, args...)
	commits := strings.Fields(out)
	if len(commits) < 2 {
		return "", err
	}
	return commits[len(commits)/2], err
}

// IsShallow says whether git knows the repository's history to be cut short.
func (v View) IsShallow(ctx context.Context) bool {
	answer, err := v.git().line(ctx, "rev-parse", "--is-shallow-repository")
	return err == nil && answer == "true"
}

// HeadBranch returns the branch that HEAD is on, or "" if it is on none.
func (v View) HeadBranch(ctx context.Context) (string, error) {
	ref, err := v.git().line(ctx, "symbolic-ref", "--quiet", "HEAD")
	if answeredNo(err) {
		return "", nil
	}
	return strings.TrimPrefix(ref, "refs/heads/"), err
}

// Origin returns the address that the remote named origin is pushed to, or "".
func (v View) Origin(ctx context.Context) (string, error) {
	for _, key := range []string{"remote.origin.pushurl", "remote.origin.url"} {
		if address, err := v.git().line(ctx, "config", "--get", key); !answeredNo(err) {
			return address, err
		}
	}
	return "", nil
}
