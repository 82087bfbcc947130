package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"aiflow/flows/internal/git"
)

// A span leads from a commit, or from nothing, to a view.
type span struct {
	base string
	// reviewed, if set, is a later commit than base at which the diff starts.
	reviewed string
	head     git.View
	title    string
	notes    []string
}

func (r Request) fromRepository(ctx context.Context, t target) (Change, error) {
	var view git.View
	var err error
	if t.alias != nil {
		view, err = t.alias.Open(ctx, r.Forges)
	} else {
		view, err = git.Open(ctx, r.Dir)
	}
	if err == nil && view.Rev == git.WorkTree {
		view, err = view.WithIndex(ctx, r.IndexFile)
	}
	if err != nil {
		return Change{}, err
	}
	s, err := r.span(ctx, view, t)
	if err == nil && t.ref != "" {
		err = s.leaveOutReviewed(ctx, r.Since)
	}
	if errors.Is(err, git.ErrNoCommit) {
		return Change{}, mistake("%w. Check its spelling, and that it was fetched%s", err, shallowAdvice(ctx, view))
	} else if err != nil {
		return Change{}, err
	}
	compare := s.compare
	if r.Scheduled {
		compare = s.compareInParts
	}
	c, err := compare(ctx)
	if err == nil && c.HeadCommit != "" {
		err = c.addBacklog(ctx, r.Backlog)
	}
	if t.alias != nil {
		c.Title, c.Alias = t.alias.Name+": "+c.Title, t.alias
	}
	return c, err
}

func (r Request) span(ctx context.Context, view git.View, t target) (span, error) {
	tip, isTree := view.Rev, view.Rev == git.WorkTree
	if isTree {
		var err error
		if tip, err = view.Commit(ctx, "HEAD"); err != nil && !errors.Is(err, git.ErrNoCommit) {
			return span{}, err
		}
	}
	isRange := strings.Contains(t.ref, "..")
	if r.Staged && (isRange || !isTree) {
		return span{}, mistake("--staged needs a work tree, and goes with one ref at most")
	}
	switch {
	case isRange:
		return between(ctx, view, t.ref)
	case r.Staged && t.ref == "":
		return span{base: tip, head: view.At(git.Index), title: "staged changes"}, nil
	case r.Staged:
		return since(ctx, view.At(git.Index), tip, t.ref, false)
	case t.ref != "" && r.Scheduled && tip != "":
		return since(ctx, view.At(tip), tip, t.ref, t.alias != nil)
	case t.ref != "":
		return since(ctx, view, tip, t.ref, t.alias != nil && !isTree)
	case isTree && !r.Scheduled:
		return span{base: tip, head: view, title: "uncommitted changes"}, nil
	case tip == "":
		return span{}, mistake("the repository at %s has no commit yet", view.Dir)
	}
	return newCommits(ctx, view.At(tip), r.Since)
}

// between reads A..B and A...B as git diff does.
func between(ctx context.Context, view git.View, ref string) (span, error) {
	from, to, _ := strings.Cut(ref, "..")
	to, forked := strings.CutPrefix(to, ".")
	head, err := view.Commit(ctx, cmp.Or(to, "HEAD"))
	if err != nil {
		return span{}, err
	}
	base, err := start(ctx, view, cmp.Or(from, "HEAD"))
	if err == nil && forked {
		base, err = forkPoint(ctx, view, base, head)
	}
	return span{base: base, head: view.At(head), title: ref}, err
}

// since starts where the tip left ref, so that what ref has gained in the meantime
// does not look removed. If mayBeBranch, a ref that has commits of its own is
// itself what the owner wants reviewed.
func since(ctx context.Context, head git.View, tip, ref string, mayBeBranch bool) (span, error) {
	named, err := start(ctx, head, ref)
	if err != nil {
		return span{}, err
	}
	base, err := forkPoint(ctx, head, named, cmp.Or(tip, named))
	if mayBeBranch && base != named {
		return span{base: base, head: head.At(named), title: "what " + ref + " adds"}, err
	}
	return span{base: base, head: head, title: "changes since " + ref}, err
}

// start resolves the older side of a comparison. It is "" for the parent of a
// first commit, for the empty tree by which scripts name that, and for the zeros
// that hooks and CI give for a new branch.
func start(ctx context.Context, view git.View, ref string) (string, error) {
	if git.Tree(ref) == git.EmptyTree || len(ref) >= len(git.EmptyTree) && strings.Trim(ref, "0") == "" {
		return "", nil
	}
	id, err := view.Commit(ctx, ref)
	if !errors.Is(err, git.ErrNoCommit) {
		return id, err
	}
	for _, up := range []string{"^", "~", "^1", "~1"} {
		if child, ok := strings.CutSuffix(ref, up); ok {
			if id, err := view.Commit(ctx, child); err == nil {
				return view.Parent(ctx, id)
			}
		}
	}
	return "", err
}

func forkPoint(ctx context.Context, view git.View, a, b string) (string, error) {
	if a == "" {
		return "", nil
	}
	base, err := view.MergeBase(ctx, a, b)
	if err == nil && base == "" {
		err = mistake("%.10s and %.10s have no history in common: compare them as A..B%s", a, b, shallowAdvice(ctx, view))
	}
	return base, err
}

func shallowAdvice(ctx context.Context, view git.View) string {
	if view.IsShallow(ctx) {
		return ". This clone is shallow: run `git fetch --unshallow`"
	}
	return ""
}

// newCommits covers what has come since the last review, or else the last commit.
func newCommits(ctx context.Context, head git.View, last string) (span, error) {
	s := span{head: head, title: fmt.Sprintf("commit %.10s", head.Rev)}
	var err error
	if last != "" {
		var known string
		if known, err = head.Commit(ctx, last); err == nil {
			s.base, err = head.MergeBase(ctx, known, head.Rev)
		}
		if err != nil && !errors.Is(err, git.ErrNoCommit) {
			return s, err
		}
		if s.base != "" {
			s.title = fmt.Sprintf("new commits, %.10s..%.10s", s.base, head.Rev)
			if s.base != known {
				s.notes = []string{fmt.Sprintf("The history was rewritten after the last review, so this one starts again from %.10s.", s.base)}
			}
			return s, nil
		}
		s.notes = []string{fmt.Sprintf("The last review ended at %.10s, which is gone from the history, so this one covers only the last commit.", last)}
	}
	s.base, err = head.Parent(ctx, head.Rev)
	return s, err
}

// leaveOutReviewed starts the diff at last if that lies within the span. After a
// rewrite it does not, and the whole span is reviewed again.
func (s *span) leaveOutReviewed(ctx context.Context, last string) error {
	if last == "" || s.head.Rev == git.WorkTree || s.head.Rev == git.Index {
		return nil
	}
	last, err := s.head.Commit(ctx, last)
	if errors.Is(err, git.ErrNoCommit) {
		return nil
	} else if err != nil {
		return err
	}
	for _, pair := range [][2]string{{cmp.Or(s.base, last), last}, {last, s.head.Rev}} {
		if common, err := s.head.MergeBase(ctx, pair[0], pair[1]); common != pair[0] {
			return err
		}
	}
	s.reviewed = last
	return nil
}

func (s span) compare(ctx context.Context) (Change, error) {
	c := Change{Title: s.title, Head: s.head, Base: s.head.At(s.base), From: cmp.Or(s.reviewed, s.base), Notes: s.notes}
	if s.head.Rev != git.WorkTree && s.head.Rev != git.Index {
		c.HeadCommit = s.head.Rev
	}
	err := c.addDiff(ctx, s.head, c.From)
	return c, err
}
