package build

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"aiflow/core/flow"
	"aiflow/flows/build/internal/workspace"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/repos"
)

// A target is what a build starts from, and where its change belongs.
type target struct {
	Alias *repos.Alias `json:"alias,omitempty"`
	// Dir is the owner's folder. An alias has none, nor has a bare repository.
	Dir string `json:"dir,omitempty"`
	// Repo is the git repository, if any, and Prefix is Dir's path within it.
	Repo   string `json:"repo,omitempty"`
	Prefix string `json:"prefix,omitempty"`
	// Commit is what a branch would start from. Unless AtCommit, the build starts
	// from the files of Dir, uncommitted changes included.
	Commit   string `json:"commit,omitempty"`
	AtCommit bool   `json:"at_commit,omitempty"`
	TestCmd  string `json:"test_cmd,omitempty"`
	// App is set instead of Alias, Dir and Repo, for a repository that is yet to be created.
	App *newApp `json:"app,omitempty"`
}

func (t target) name() string {
	switch {
	case t.Alias != nil:
		return t.Alias.Name
	case t.App != nil:
		return t.App.Name
	}
	return filepath.Base(cmp.Or(t.Dir, t.Repo))
}

// key is the same for every build of one repository.
func (t target) key() string {
	if t.App != nil {
		return t.App.Run
	}
	sum := sha256.Sum256([]byte(cmp.Or(t.Dir, t.Repo)))
	return fmt.Sprintf("%x", sum[:8])
}

// writable says whether there is anywhere of the owner's to apply a change.
func (t target) writable() bool { return t.Alias != nil || t.Dir != "" || t.App != nil }

func (j *job) locate(ctx context.Context, alias string) (t target, err error) {
	if t.TestCmd = j.TestCmd; alias != "" {
		opened, err := repos.Open(ctx, alias)
		if err != nil {
			return t, j.explainAlias(ctx, alias, err)
		}
		t.Alias, t.Repo, t.Commit, t.AtCommit = &opened.Alias, opened.View.Dir, opened.View.Rev, true
		t.TestCmd = cmp.Or(j.TestCmd, opened.Alias.TestCmd)
	}
	return flow.Step(ctx, "locate", j.Ref, func(ctx context.Context) (target, error) {
		if alias == "" {
			if err := t.findFolder(ctx, string(j.Repo)); err != nil {
				return t, err
			}
		}
		if j.Ref != "" {
			if err := t.moveTo(ctx, j.Ref); err != nil {
				return t, flow.Misuse(fmt.Errorf("--ref: %w", err))
			}
		}
		if j.Apply && !t.writable() {
			return t, flow.Misuse(fmt.Errorf("--apply: %s is a bare repository, with no files to write to", t.Repo))
		}
		return t, nil
	})
}

// explainAlias says why a task's first word was taken for a repository, if there is none of that name.
func (j *job) explainAlias(ctx context.Context, alias string, err error) error {
	if alias == j.Alias {
		return err
	}
	if known, lookupErr := repos.Lookup(ctx, alias); known != nil || lookupErr != nil {
		return err
	}
	return fmt.Errorf("the first word names the repository, as in /build ALIAS task, and %w", err)
}

func (t *target) findFolder(ctx context.Context, dir string) error {
	resolved, err := filepath.EvalSymlinks(dir)
	if t.Dir = cmp.Or(resolved, dir); errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	view, err := git.Open(ctx, t.Dir)
	switch {
	case isBare(t.Dir):
		view, t.Dir, t.AtCommit = git.View{Dir: t.Dir}, "", true
	case errors.Is(err, git.ErrNoRepository):
		return nil
	case err != nil:
		return err
	case view.Dir != t.Dir:
		if t.Prefix, err = filepath.Rel(view.Dir, t.Dir); err != nil {
			return err
		}
	}
	t.Repo = view.Dir
	if t.Commit, err = view.Commit(ctx, "HEAD"); errors.Is(err, git.ErrNoCommit) {
		return nil
	}
	return err
}

func isBare(dir string) bool {
	_, head := os.Stat(filepath.Join(dir, "HEAD"))
	_, objects := os.Stat(filepath.Join(dir, "objects", "info"))
	return head == nil && objects == nil
}

// moveTo takes the whole repository at a commit, since that is what a commit is.
func (t *target) moveTo(ctx context.Context, ref string) (err error) {
	if t.Repo == "" {
		return fmt.Errorf("%s is not in a git repository", t.Dir)
	}
	if t.AtCommit = true; t.Prefix != "" {
		t.Dir, t.Prefix = t.Repo, ""
	}
	if t.Repo, err = t.repository(ctx); err != nil {
		return err
	}
	t.Commit, err = git.View{Dir: t.Repo}.Commit(ctx, ref)
	return err
}

// repository is Repo as this machine has it.
func (t target) repository(ctx context.Context) (string, error) {
	return t.Alias.LocalDir(ctx, git.View{Dir: t.Repo, Rev: t.Commit})
}

// history is nil if there is no commit.
func (t target) history() *workspace.History {
	if t.Commit == "" {
		return nil
	}
	return &workspace.History{Prefix: t.Prefix, Open: func(ctx context.Context) (git.View, error) {
		repo, err := t.repository(ctx)
		return git.View{Dir: repo, Rev: t.Commit}, err
	}}
}

// copyInto returns the snapshot that a build starts from.
func (t target) copyInto(ctx context.Context, snapshots git.Snapshots) (git.Tree, error) {
	switch {
	case !t.AtCommit:
		return snapshots.ImportFolder(ctx, t.Dir, flow.PrivatePaths(ctx))
	case t.Commit == "":
		return git.EmptyTree, nil
	}
	repo, err := t.repository(ctx)
	if err != nil {
		return "", err
	}
	return snapshots.Import(ctx, git.View{Dir: repo, Rev: t.Commit})
}
