package gitlab

import (
	"context"
	"fmt"
	"slices"

	"aiflow/flows/internal/forge"
	"aiflow/flows/internal/forge/kit"
	"aiflow/flows/internal/git"
	"aiflow/flows/internal/patch"
)

// A version is a merge request's diff after one push.
type version struct {
	ID    int64
	Head  string `json:"head_commit_sha"`
	Base  string `json:"base_commit_sha"`
	Start string `json:"start_commit_sha"`
	State string
	Diffs []fileDiff
}

type fileDiff struct {
	// Diff is hunks without a header.
	Diff    string
	OldPath string `json:"old_path"`
	NewPath string `json:"new_path"`
	OldMode string `json:"a_mode"`
	NewMode string `json:"b_mode"`
	Added   bool   `json:"new_file"`
	Renamed bool   `json:"renamed_file"`
	Deleted bool   `json:"deleted_file"`
}

// version returns that of the Head, which a later push does not change.
func (s server) version(ctx context.Context, pr forge.PullRequest) (v version, err error) {
	newestFirst, err := kit.List[version](ctx, s.api, pullPath(pr)+"/versions")
	if err != nil {
		return v, err
	}
	i := slices.IndexFunc(newestFirst, func(v version) bool { return v.Head == pr.Head })
	if i < 0 {
		return v, kit.Failure{Text: fmt.Sprintf("GitLab has no diff of commit %.12s yet: try again shortly", pr.Head)}
	}
	err = s.api.Get(ctx, fmt.Sprint(pullPath(pr), "/versions/", newestFirst[i].ID), &v)
	return v, err
}

func (s server) Diff(ctx context.Context, pr forge.PullRequest, _ patch.Options) (files []patch.File, err error) {
	v, err := s.version(ctx, pr)
	if err != nil {
		return nil, fmt.Errorf("read the diff of %s: %w", pr, err)
	}
	size := 0
	for _, d := range v.Diffs {
		if size += len(d.Diff); size > git.MaxBytes {
			return files, git.ErrTooLarge
		}
		files = append(files, d.file())
	}
	if v.State == "overflow" {
		files = append(files, patch.File{Path: "(more files)", Status: patch.Modified, Missing: "the change is past GitLab's limit for a diff"})
	}
	return files, nil
}

func (d fileDiff) file() patch.File {
	f := patch.File{Path: d.NewPath, Status: patch.Modified, Hunks: kit.Hunks(d.Diff), Submodule: d.NewMode == "160000" || d.OldMode == "160000"}
	switch {
	case d.Added:
		f.Status = patch.Added
	case d.Deleted:
		f.Status = patch.Deleted
	case d.Renamed:
		f.Status, f.OldPath = patch.Renamed, d.OldPath
	}
	f.ModeChanged = !d.Added && !d.Deleted && d.OldMode != d.NewMode
	// In place of hunks, a binary file has git's line about it, and a very large one has nothing.
	f.Binary = f.Hunks == nil && d.Diff != ""
	if d.Diff == "" && !d.Renamed && !f.ModeChanged {
		f.Missing = "GitLab gives no diff for this file"
	}
	return f
}

// A position is a line of a version. GitLab wants both numbers of one that has not changed.
type position struct {
	Type    string `json:"position_type"`
	Base    string `json:"base_sha"`
	Start   string `json:"start_sha"`
	Head    string `json:"head_sha"`
	OldPath string `json:"old_path"`
	NewPath string `json:"new_path"`
	OldLine int    `json:"old_line,omitempty"`
	NewLine int    `json:"new_line"`
}

// position returns nil for a line that the diff does not show.
func (v version) position(c forge.Comment) *position {
	for _, d := range v.Diffs {
		if d.NewPath != c.Path {
			continue
		}
		for line := range patch.Lines(kit.Hunks(d.Diff)) {
			if line.New == c.Line && line.Op != "-" {
				return &position{"text", v.Base, v.Start, v.Head, d.OldPath, d.NewPath, line.Old, line.New}
			}
		}
	}
	return nil
}
