package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"aiflow/evals/internal/harness"
)

// A change is a case: a small project, an edit to it, and the edit's bugs. Of its header,
// the model sees only Commit.
type change struct {
	// Commit is the edit's message. With none, the edit stays uncommitted.
	Commit string `yaml:"commit"`
	// Clean says why the change is right. It is asked for so that a case whose
	// bugs were forgotten is not taken for a clean one.
	Clean string `yaml:"clean"`
	Bugs  []bug  `yaml:"bugs"`

	before, after harness.Files
}

// A bug is found by a finding of any of its kinds at any of its places.
type bug struct {
	What  string   `yaml:"what"`
	Kinds []string `yaml:"kind"`
	At    []string `yaml:"at"`

	places []place
}

// A place is a range of lines, counted from 1 in the file after the change.
type place struct {
	file        string
	first, last int
}

func parseChange(a harness.Archive) (*change, error) {
	c := &change{before: harness.Files{}, after: harness.Files{}}
	if err := a.Header(c); err != nil {
		return nil, err
	}
	if (c.Clean == "") == (len(c.Bugs) == 0) {
		return nil, errors.New("the header needs either bugs, or clean with the reason why there are none")
	}
	for name, text := range a.Files {
		if path, ok := strings.CutPrefix(name, "before/"); ok {
			c.before[path] = text
		} else if path, ok := strings.CutPrefix(name, "after/"); ok {
			c.after[path] = text
		} else {
			return nil, fmt.Errorf("%s: a file's name must start with before/ or after/", name)
		}
	}
	tree := c.tree()
	if maps.Equal(tree, c.before) {
		return nil, errors.New("nothing changes: give a new or edited file under after/")
	}
	for i := range c.Bugs {
		if err := c.Bugs[i].locate(tree); err != nil {
			return nil, fmt.Errorf("bug %d: %w", i+1, err)
		}
	}
	return c, nil
}

// locate checks the bug, and finds its places in the tree.
func (b *bug) locate(tree harness.Files) error {
	if b.What == "" || len(b.Kinds) == 0 || len(b.At) == 0 {
		return errors.New("it needs what, kind and at")
	}
	for _, kind := range b.Kinds {
		if !slices.Contains([]string{"security", "correctness", "style"}, kind) {
			return fmt.Errorf("kind %q is not security, correctness or style", kind)
		}
	}
	for _, at := range b.At {
		p, err := parsePlace(at, tree)
		if err != nil {
			return fmt.Errorf("at %s: %w", at, err)
		}
		b.places = append(b.places, p)
	}
	return nil
}

var placePattern = regexp.MustCompile(`^(.+):(\d{1,9})(?:-(\d{1,9}))?$`)

func parsePlace(at string, tree harness.Files) (place, error) {
	parts := placePattern.FindStringSubmatch(at)
	if parts == nil {
		return place{}, errors.New("expected FILE:LINE or FILE:FIRST-LAST")
	}
	// The pattern admits only numbers that fit.
	first, _ := strconv.Atoi(parts[2])
	last, _ := strconv.Atoi(cmp.Or(parts[3], parts[2]))
	text, ok := tree[parts[1]]
	if !ok {
		return place{}, errors.New("no such file: give its path without before/ or after/")
	}
	if lines := strings.Count(text, "\n"); first < 1 || last < first || last > lines {
		return place{}, fmt.Errorf("expected a range within lines 1 to %d", lines)
	}
	return place{parts[1], first, last}, nil
}

// tree returns the whole project after the change.
func (c *change) tree() harness.Files { return harness.Merge(c.before, c.after) }

// Try adds the notes to an error, since they say why a review is incomplete.
func (c *change) Try(ctx context.Context, t *harness.Trial) (harness.Score, error) {
	args, err := c.prepare(ctx, t.Dir)
	if err != nil {
		return harness.Score{}, err
	}
	out, err := t.Run(ctx, harness.Command{Args: args})
	if err = cmp.Or(err, out.Done()); err != nil {
		return harness.Score{}, err
	}
	score, err := c.Grade(out.Result)
	if err != nil && len(out.Notes) > 0 {
		err = fmt.Errorf("%w: %s", err, strings.Join(out.Notes, " "))
	}
	return score, err
}

// prepare builds a real repository, so that the review can find callers.
func (c *change) prepare(ctx context.Context, dir string) ([]string, error) {
	repo, err := harness.NewRepo(ctx, dir, c.before)
	if err != nil {
		return nil, err
	}
	if err := repo.Write(c.after); err != nil {
		return nil, err
	}
	if c.Commit == "" {
		return []string{"review", "--repo", dir}, nil
	}
	return []string{"review", "HEAD~1", "--repo", dir}, repo.Commit(ctx, c.Commit)
}
