package workspace

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"aiflow/core/flow"
	"aiflow/core/text/snip"
	"aiflow/flows/build/internal/edit"
	"aiflow/flows/internal/lang"
	"aiflow/flows/internal/testrun"
)

const guideChars = 8000

// A File is one of the tree's, with its secrets masked.
type File struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Guides returns each AGENTS.md and CLAUDE.md, outer ones first. Each holds for its folder and all below.
// They are those of the base, so that no agent writes its own instructions. It is a step.
func (s *Space) Guides(ctx context.Context) ([]File, error) {
	return Look(ctx, s, "guides", "", func(ctx context.Context) (guides []File, err error) {
		paths, err := s.Repo.Snapshots.List(ctx, s.Base)
		if err != nil {
			return nil, err
		}
		paths = slices.DeleteFunc(paths, func(p string) bool {
			return path.Base(p) != "AGENTS.md" && path.Base(p) != "CLAUDE.md" || lang.InFolder(p, testrun.ForeignFolders()...)
		})
		seen := map[[2]string]bool{}
		err = s.Repo.Snapshots.View(s.Base).WalkOnly(ctx, paths, func(name string, data []byte) error {
			masked, _ := flow.MaskReversibly(ctx, name, string(data))
			text := strings.TrimSpace(edit.Text([]byte(masked)))
			// One file is often a copy of the other, or only includes it.
			if key := [2]string{path.Dir(name), text}; !seen[key] && text != "" && text != "@AGENTS.md" && text != "@CLAUDE.md" {
				seen[key] = true
				guides = append(guides, File{name, snip.Within(text, guideChars, "\n[read the file for the rest]")})
			}
			return nil
		})
		slices.SortStableFunc(guides, func(a, b File) int { return strings.Count(a.Path, "/") - strings.Count(b.Path, "/") })
		return guides, err
	})
}

// A Briefing is the guides that one conversation has not been shown yet.
type Briefing struct{ left []File }

// NewBriefing returns that of a new conversation.
func NewBriefing(guides []File) *Briefing { return &Briefing{slices.Clone(guides)} }

// For returns the guides of the top folder and of these paths, each only once.
func (b *Briefing) For(paths ...string) string {
	var texts []string
	b.left = slices.DeleteFunc(b.left, func(g File) bool {
		folder := path.Dir(g.Path)
		due := folder == "." || slices.ContainsFunc(paths, func(name string) bool {
			name, err := Path(name)
			return err == nil && within(folder, name)
		})
		if due {
			texts = append(texts, fmt.Sprintf("The repository's guide %s says:\n%s", g.Path, snip.Fenced("", g.Text)))
		}
		return due
	})
	return strings.Join(texts, "\n\n")
}

// follow adds the guides of these paths to a tool's result.
func (b *Briefing) follow(result string, paths ...string) string {
	if guides := b.For(paths...); guides != "" {
		return result + "\n\n" + guides
	}
	return result
}

// guided adds to a tool's result the guides of the path that it has touched.
func guided[A any](b *Briefing, pathOf func(A) string, do func(context.Context, A) (string, error)) func(context.Context, A) (string, error) {
	return func(ctx context.Context, args A) (string, error) {
		result, err := do(ctx, args)
		if err != nil {
			return "", err
		}
		return b.follow(result, pathOf(args)), nil
	}
}

// guidedSearch adds the guides of the folder that was searched, and of the one that holds every match.
// Matches all over the tree say nothing of where the work will be.
func (s *Space) guidedSearch(b *Briefing) func(context.Context, searchArgs) (string, error) {
	return func(ctx context.Context, in searchArgs) (string, error) {
		result, err := s.search(ctx, in)
		if err != nil {
			return "", err
		}
		matches := strings.Split(strings.TrimSuffix(result, "\n"+moreMatches), "\n")
		folder, _, _ := strings.Cut(matches[0], ":")
		for folder != "." && folder != "/" && slices.ContainsFunc(matches, func(match string) bool { return !strings.HasPrefix(match, folder+"/") }) {
			folder = path.Dir(folder)
		}
		return b.follow(result, in.Path, folder), nil
	}
}

// guidedRun adds the guides of the files that a command has changed.
func (s *Space) guidedRun(b *Briefing) func(context.Context, runArgs) (string, error) {
	return func(ctx context.Context, in runArgs) (string, error) {
		before := s.Tree
		result, err := s.run(ctx, in)
		if err != nil || s.Tree == before || len(b.left) == 0 {
			return result, err
		}
		diff, err := s.Since(ctx, before)
		return b.follow(result, diff.Paths()...), err
	}
}
