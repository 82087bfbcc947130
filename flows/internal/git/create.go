package git

import (
	"context"
	"errors"
	"os"
)

// CreateRepository makes dir a new repository whose branch main has a commit for each snapshot, and the
// last of them checked out. It appears whole or not at all, and one that is there is left alone.
func (s Snapshots) CreateRepository(ctx context.Context, dir, message string, trees ...Tree) (head string, err error) {
	if _, err := os.Stat(dir); err == nil {
		return View{Dir: dir}.Commit(ctx, "HEAD")
	}
	draft := View{Dir: dir + ".new"}
	if err := errors.Join(os.RemoveAll(draft.Dir), s.Checkout(ctx, trees[len(trees)-1], draft.Dir)); err != nil {
		return "", err
	}
	if err := draft.git().do(ctx, "init", "--quiet", "--template=", "--initial-branch=main"); err != nil {
		return "", err
	}
	from := EmptyTree
	for _, tree := range trees {
		if head, err = s.Branch(ctx, from, tree, NewBranch{Repo: draft.Dir, Parent: head, Name: "next", Message: message}); err != nil {
			return "", err
		}
		if err := draft.git().do(ctx, "branch", "--move", "--force", "next", "draft"); err != nil {
			return "", err
		}
		from = tree
	}
	for _, command := range [][]string{{"branch", "--move", "--force", "draft", "main"}, {"read-tree", "main"}} {
		if err := draft.git().do(ctx, command...); err != nil {
			return "", err
		}
	}
	return head, os.Rename(draft.Dir, dir)
}

// Zip returns the files of a commit, within one folder.
func (v View) Zip(ctx context.Context, folder string) ([]byte, error) {
	return v.git().bytes(ctx, MaxBytes, "archive", "--format=zip", "--prefix="+folder+"/", v.Rev)
}
