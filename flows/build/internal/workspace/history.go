package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/internal/git"
)

const mostCommits, mostBlamed, messageChars = 15, 60, 1000

// A History is the commits that led to the base.
type History struct {
	// Open returns the repository at the commit that the build began from.
	Open func(context.Context) (git.View, error)
	// Prefix is the tree's folder within the repository.
	Prefix string
}

// inHistory is a step that looks at the past of a path, which it gives to do from the repository's top.
func inHistory[I any](ctx context.Context, s *Space, step, name string, in I, do func(context.Context, git.View, string) (string, error)) (string, error) {
	return Look(ctx, s, step, in, func(ctx context.Context) (string, error) {
		name, err := Path(name)
		if err != nil {
			return "", err
		}
		head, err := s.History.Open(ctx)
		if err != nil {
			return "", err
		}
		text, err := do(ctx, head, path.Join(s.History.Prefix, name))
		if head.IsShallow(ctx) {
			text += "\n[the clone is shallow: its oldest commit stands for all before it]"
		}
		return snip.Middle(flow.Mask(ctx, text), pageChars), err
	})
}

// maskedAt returns a file as a commit has it, or nil. It is masked whole, since a diff
// or a few lines may lack what shows a value to be a secret.
func maskedAt(ctx context.Context, commit git.View, name string) ([]byte, error) {
	data, err := commit.Read(ctx, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && git.IsBinary(data):
		return nil, fmt.Errorf("%s is a binary file", name)
	}
	masked, _ := flow.MaskReversibly(ctx, name, string(data))
	return []byte(masked), err
}

type logArgs struct {
	Path   string `json:"path,omitempty"`
	Commit string `json:"commit,omitempty" jsonschema:"Show this commit's message, and its change to the file."`
}

func (s *Space) log(ctx context.Context, in logArgs) (string, error) {
	return inHistory(ctx, s, "log", in.Path, in, func(ctx context.Context, head git.View, name string) (string, error) {
		if in.Commit != "" {
			return s.showCommit(ctx, head, in.Commit, name)
		}
		commits, err := head.Log(ctx, name, mostCommits)
		return cmp.Or(commits, "[no commit touches it]"), err
	})
}

// showCommit keeps to the commits that led to head: other branches are no part of the build.
func (s *Space) showCommit(ctx context.Context, head git.View, ref, name string) (string, error) {
	commit, err := head.Commit(ctx, ref)
	if err != nil {
		return "", err
	}
	if common, err := head.MergeBase(ctx, commit, head.Rev); common != commit {
		return "", cmp.Or(err, fmt.Errorf("%s is not among the commits that the build began from", ref))
	}
	message, err := head.At(commit).Message(ctx)
	if err != nil {
		return "", err
	}
	message = snip.Middle(flow.Mask(ctx, message), messageChars)
	parent, err := head.Parent(ctx, commit)
	if err != nil {
		return message + "\n[the commit before it is not in this clone]", ctx.Err()
	}
	sides := []git.Tree{git.EmptyTree, git.EmptyTree}
	for i, rev := range []string{parent, commit} {
		var data []byte
		if name != "." {
			data, err = maskedAt(ctx, head.At(rev), name)
		}
		if err == nil && data != nil {
			sides[i], err = s.Repo.Snapshots.Write(ctx, git.EmptyTree, map[string][]byte{name: data})
		}
		if err != nil {
			return "", err
		}
	}
	patch, err := s.Repo.Snapshots.Patch(ctx, sides[0], sides[1])
	return message + "\n" + cmp.Or(string(patch), "[for its change, give the path of a file that it touches]"), err
}

func (s *Space) blame(ctx context.Context, in readArgs) (string, error) {
	return inHistory(ctx, s, "blame", in.Path, in, func(ctx context.Context, head git.View, name string) (string, error) {
		data, err := maskedAt(ctx, head, name)
		if data == nil || err != nil {
			return "", cmp.Or(err, fmt.Errorf("no commit has the file %s", in.Path))
		}
		lines, first := edit.Lines(edit.Text(data)), max(in.From, 1)
		if first > len(lines) {
			return "", fmt.Errorf("the committed file has only %d lines", len(lines))
		}
		last := min(first+mostBlamed-1, len(lines))
		if in.To >= first {
			last = min(last, in.To)
		}
		blamed, err := head.Blame(ctx, name, first, last)
		var text strings.Builder
		for i, b := range blamed {
			if i == 0 || b.Commit != blamed[i-1].Commit {
				fmt.Fprintf(&text, "%.10s %s %s\n", b.Commit, b.Date, snip.Line(flow.Mask(ctx, b.Subject), 100))
			}
			fmt.Fprintf(&text, "%d\t%s\n", b.Line, snip.Middle(lines[b.Line-1], longestMatch))
		}
		return fmt.Sprintf("%s[lines %d-%d of %d, as last committed]", &text, first, last, len(lines)), err
	})
}
