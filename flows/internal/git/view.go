// Package git runs the real git.
package git

import (
	"context"
	"errors"
)

// The revisions that are no commit.
const (
	Index    = ":index"
	WorkTree = ":worktree"
)

// A View is the files of a repository at one revision.
type View struct{ Dir, Rev string }

// Open returns the work tree that holds dir.
func Open(context.Context, string) (View, error) { return View{}, errors.ErrUnsupported }

// Read returns a file.
func (View) Read(context.Context, string) ([]byte, error) { return nil, errors.ErrUnsupported }

// Walk visits the text files.
func (View) Walk(context.Context, func(path string, data []byte) error) error {
	return errors.ErrUnsupported
}
