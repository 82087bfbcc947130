package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Change is one path that differs between two snapshots.
type Change struct {
	Path string `json:"path"`
	// Status is added, modified or deleted.
	Status string `json:"status"`
	// Added and Removed count lines, and are 0 for a binary file.
	Added   int `json:"added"`
	Removed int `json:"removed"`
}

// Changes lists what differs, in path order. A renamed file is one deleted and one added.
func (s Snapshots) Changes(ctx context.Context, from, to Tree) ([]Change, error) {
	differences, counts, err := s.compare(ctx, from, to, "--numstat")
	if err != nil {
		return nil, err
	}
	if len(counts) != len(differences) {
		return nil, fmt.Errorf("git counted the lines of %d of %d files", len(counts), len(differences))
	}
	changes := make([]Change, len(differences))
	for i, d := range differences {
		c := Change{Path: d.path, Status: "modified"}
		if d.from.absent() {
			c.Status = "added"
		} else if d.to.absent() {
			c.Status = "deleted"
		}
		lines := strings.SplitN(counts[i], "\t", 3)
		c.Added, _ = strconv.Atoi(lines[0]) // "-" for a binary file
		c.Removed, _ = strconv.Atoi(lines[1])
		changes[i] = c
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes, nil
}

// Patch returns what differs, or only what does at some paths, as git apply takes it.
// One past MaxBytes is ErrTooLarge.
func (s Snapshots) Patch(ctx context.Context, from, to Tree, only ...string) ([]byte, error) {
	if err := s.need(ctx, from, to); err != nil || from == to {
		return nil, err
	}
	args := []string{"diff-tree", "-r", "--patch", "--binary", "--no-renames", string(from), string(to), "--"}
	patch, err := s.git().bytes(ctx, MaxBytes, append(args, only...)...)
	if errors.Is(err, ErrTooLarge) {
		err = fmt.Errorf("the patch is %w", err)
	}
	return patch, err
}

// A version is what stands at a path. The zero version is nothing.
type version struct{ mode, id string }

func (v version) absent() bool { return v.mode == "" }

type difference struct {
	path     string
	from, to version
}

// compare returns what differs, and the rows that the options add.
func (s Snapshots) compare(ctx context.Context, from, to Tree, options ...string) (differences []difference, rest []string, err error) {
	if err := s.need(ctx, from, to); err != nil || from == to {
		return nil, nil, err
	}
	rows, err := s.git().list(ctx, slices.Concat([]string{"diff-tree", "-r", "-z", "--raw", "--no-renames"}, options, []string{string(from), string(to)})...)
	side := func(mode, id string) version {
		if mode == "000000" {
			return version{}
		}
		return version{mode, id}
	}
	for ; len(rows) >= 2 && strings.HasPrefix(rows[0], ":"); rows = rows[2:] {
		facts := strings.Fields(rows[0][1:])
		differences = append(differences, difference{rows[1], side(facts[0], facts[2]), side(facts[1], facts[3])})
	}
	return differences, rows, err
}

// removalsFirst is the order in which a file can take a folder's place, or a folder a file's.
func removalsFirst(differences []difference) []difference {
	// A removal has no mode, so it sorts before any other.
	return slices.SortedStableFunc(slices.Values(differences), func(a, b difference) int { return len(a.to.mode) - len(b.to.mode) })
}
