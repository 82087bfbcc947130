// Package workspace holds the tree that a build works on.
//
// The tree is a git snapshot, and whatever changes it is a step from one snapshot
// to the next, which journals its patch. So a resumed run is at the same tree without
// touching a file, and the snapshots are only a cache of the journal. A folder
// exists only while a sandboxed command runs in it.
package workspace

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"aiflow/core/flow"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/testrun"
)

// A Space is the tree as it stands. It is not for concurrent use.
type Space struct {
	Repo *testrun.Repo
	// Base is the tree that the build started from, and Tree the present one.
	Base, Tree git.Tree
	// History is nil for a tree that is in no repository, or has no commit yet.
	History *History

	importBase func(context.Context) (git.Tree, error)
	origins    map[git.Tree]origin
	stored     map[git.Tree]bool
}

// An origin says how to make a snapshot again.
type origin struct {
	from  git.Tree
	patch Patch
}

// New returns a space at base. importBase is called only if that snapshot is lost.
func New(repo *testrun.Repo, base git.Tree, importBase func(context.Context) (git.Tree, error)) *Space {
	repo.Journal = journalRun
	return &Space{Repo: repo, Base: base, Tree: base, importBase: importBase, origins: map[git.Tree]origin{}, stored: map[git.Tree]bool{}}
}

// inLook marks the context of a Look. Its value names the step and its tree.
type inLook struct{}

// journalRun makes each test run a step within the Look that asks for it. That Look is a part of
// its key, since one that is read back whole does not count the runs within it.
func journalRun(ctx context.Context, key []string, run func(context.Context) (testrun.Record, error)) (testrun.Record, error) {
	within, _ := ctx.Value(inLook{}).(string)
	return flow.Step(ctx, "test run", append([]string{within}, key...), run)
}

// A Patch keeps every byte in the journal, where a JSON string would keep only
// UTF-8, and base64 would hide a secret from the mask.
type Patch []byte

// MarshalText quotes the patch as Go would.
func (p Patch) MarshalText() ([]byte, error) { return strconv.AppendQuote(nil, string(p)), nil }

// UnmarshalText undoes MarshalText.
func (p *Patch) UnmarshalText(quoted []byte) error {
	text, err := strconv.Unquote(string(quoted))
	*p = Patch(text)
	return err
}

// A stepInput ties a step to the tree that it saw.
type stepInput[I any] struct {
	Tree git.Tree `json:"tree"`
	Args I        `json:"args"`
}

// Look is a step that reads the present tree, or the base.
func Look[I, O any](ctx context.Context, s *Space, name string, in I, do func(context.Context) (O, error)) (O, error) {
	return flow.Step(ctx, name, stepInput[I]{s.Tree, in}, func(ctx context.Context) (none O, err error) {
		for _, tree := range []git.Tree{s.Base, s.Tree} {
			if err := s.restore(ctx, tree); err != nil {
				return none, err
			}
		}
		return do(context.WithValue(ctx, inLook{}, name+" "+string(s.Tree)))
	})
}

// Once runs a check on the present tree, unless known has its result for that tree.
func Once[T any](ctx context.Context, s *Space, known map[git.Tree]T, check func(context.Context) (T, error)) (T, error) {
	if result, found := known[s.Tree]; found {
		return result, nil
	}
	result, err := check(ctx)
	if err == nil {
		known[s.Tree] = result
	}
	return result, err
}

// A move is what the journal keeps of a change.
type move[O any] struct {
	Tree  git.Tree `json:"tree"`
	Patch Patch    `json:"patch,omitempty"`
	Value O        `json:"value"`
}

// Change is a step that gives the next tree. After an error the tree is as it was.
func Change[I, O any](ctx context.Context, s *Space, name string, in I, do func(context.Context) (git.Tree, O, error)) (O, error) {
	m, err := Look(ctx, s, name, in, func(ctx context.Context) (m move[O], err error) {
		if m.Tree, m.Value, err = do(ctx); err == nil && m.Tree != s.Tree {
			m.Patch, err = s.Repo.Snapshots.Patch(ctx, s.Tree, m.Tree)
		}
		return m, err
	})
	if err != nil {
		return m.Value, err
	}
	s.Adopt(m.Tree, m.Patch)
	return m.Value, nil
}

// Adopt moves to a tree that the patch makes of the present one.
func (s *Space) Adopt(tree git.Tree, patch Patch) {
	if _, known := s.origins[tree]; !known && tree != s.Base {
		s.origins[tree] = origin{s.Tree, patch}
	}
	s.Tree = tree
}

// restore makes a snapshot again that was lost, as it is when a backup is restored.
func (s *Space) restore(ctx context.Context, tree git.Tree) (err error) {
	snapshots := s.Repo.Snapshots
	if s.stored[tree] || snapshots.Has(ctx, tree) {
		s.stored[tree] = true
		return nil
	}
	var made git.Tree
	if o, ok := s.origins[tree]; !ok {
		made, err = s.importBase(ctx)
	} else if err = s.restore(ctx, o.from); err == nil {
		made, err = snapshots.Apply(ctx, o.from, o.patch)
	}
	if err == nil && made != tree {
		return fmt.Errorf("snapshot %.12s is gone from the state folder, and the repository has changed since: start a new build", tree)
	}
	return err
}

// HideSecrets has the run mask the secrets of the base wherever they turn up. Call it before any agent works.
func (s *Space) HideSecrets(ctx context.Context) error {
	return flow.HideSecretsOf(ctx, func(visit func(string, []byte) error) error {
		if err := s.restore(ctx, s.Base); err != nil {
			return err
		}
		return s.Repo.Snapshots.View(s.Base).Walk(ctx, visit)
	})
}

// View reads the present tree. Use it within Look or Change.
func (s *Space) View() git.View { return s.Repo.Snapshots.View(s.Tree) }

// A Diff is how the present tree differs from an earlier one.
type Diff struct {
	Files []git.Change `json:"files"`
	Patch Patch        `json:"patch"`
}

// Since compares an earlier tree with the present one.
func (s *Space) Since(ctx context.Context, from git.Tree) (Diff, error) {
	return Look(ctx, s, "diff", from, func(ctx context.Context) (d Diff, err error) {
		if err := s.restore(ctx, from); err != nil || from == s.Tree {
			return d, err
		}
		if d.Files, err = s.Repo.Snapshots.Changes(ctx, from, s.Tree); err != nil {
			return d, err
		}
		d.Patch, err = s.Repo.Snapshots.Patch(ctx, from, s.Tree)
		return d, err
	})
}

// Paths lists the files that differ.
func (d Diff) Paths() (paths []string) {
	for _, file := range d.Files {
		paths = append(paths, file.Path)
	}
	return paths
}

// TouchesManifest says whether a lock file may have to follow.
func (d Diff) TouchesManifest() bool {
	return slices.ContainsFunc(d.Paths(), testrun.HasLockFiles)
}
