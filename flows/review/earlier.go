package review

import (
	"context"
	"slices"

	"aiflow/core/flow"
	"aiflow/flows/review/internal/change"
)

// These bound the time for a pull request with a great many findings or files. The least severe findings then stay open unseen.
const mostLookedUp, mostNewFiles = 1000, 50

// earlier is the findings that the last review of a pull request left open.
type earlier struct {
	// Present have their lines in the new head, and Lapsed do not. Gone are waived, or in a file that has left the pull request.
	Present, Lapsed, Gone []finding
}

// findEarlier looks up the quotes in the new head. A finding keeps its id, and so its thread.
func findEarlier(ctx context.Context, c change.Change, m memory) (earlier, error) {
	open := m.open()
	if len(open) == 0 {
		return earlier{}, nil
	}
	return flow.Step(ctx, "earlier findings", c.HeadCommit, func(ctx context.Context) (e earlier, err error) {
		if c, err = c.Here(ctx); err != nil {
			return e, err
		}
		var newFiles []string
		for _, file := range c.Files {
			if (file.Status == "added" || file.Status == "renamed") && len(newFiles) < mostNewFiles {
				newFiles = append(newFiles, file.Path)
			}
		}
		haystacks := map[string]haystack{}
		moveTo := func(f *finding, path string) bool {
			if _, read := haystacks[path]; !read {
				haystacks[path] = haystackOf(resolve(c, path), readSource(ctx, c.Head, path))
			}
			h := haystacks[path]
			m, found := h.locate(f.Quote, f.Line)
			if found {
				f.File, f.Line, f.EndLine = path, h.lines[m.first].New, h.lines[m.last].New
			}
			return found
		}
		for n, f := range open {
			_, was := m.Pull.Draft.PR.Hunks[f.File]
			_, is := c.PR.Hunks[f.File]
			switch {
			case f.Secret && c.Rules.Allows(change.Secret{Path: f.File, Line: f.Line}, f.ID):
				e.Gone = append(e.Gone, f)
			case n >= mostLookedUp || c.DiffOnly && c.Partial && is, (is || !was) && moveTo(&f, f.File),
				slices.ContainsFunc(newFiles, func(path string) bool { return path != f.File && moveTo(&f, path) }):
				e.Present = append(e.Present, f)
			case was && !is && !f.Secret && len(newFiles) == 0:
				e.Gone = append(e.Gone, f)
			default:
				e.Lapsed = append(e.Lapsed, f)
			}
		}
		return e, nil
	})
}

// assign gives a panel the earlier findings in its files. The first also gets those in no batch, which any push may have fixed or moved.
func (e earlier) assign(p *panel, first bool) {
	isOurs := func(f finding) bool {
		at := slices.IndexFunc(p.plan.Batches, func(b batch) bool { return slices.Contains(b.Files, f.File) })
		return !f.Secret && !f.ThereBefore && (first && at < 0 || at >= 0 && p.plan.Batches[at].Text == p.batch.Text)
	}
	for _, f := range e.Present {
		if isOurs(f) {
			p.earlier.Findings = append(p.earlier.Findings, f)
		}
	}
	for _, f := range e.Lapsed {
		if isOurs(f) || !f.Secret && slices.Contains(p.batch.Files, f.File) {
			p.lapsed = append(p.lapsed, f)
		}
	}
}

// carry adds to a review's findings the earlier ones that are still open, and returns the others as fixed. One is
// fixed if the chair says so, or if its lines have changed and the specialists, told of it, no longer find it.
// A whole review finds old faults again, in any words. A partial one was told of them, so its other words are another fault.
func (e earlier) carry(found []finding, refuted []string, files []covered, partial bool) (open, fixed []finding) {
	open, fixed = slices.Clone(found), slices.Clone(e.Gone)
	byID, taken := map[string]int{}, map[int]bool{}
	var worded []int
	for i, f := range found {
		if byID[f.ID] = i + 1; !f.Secret {
			worded = append(worded, i)
		}
	}
	match := func(is func(finding) bool) int {
		for _, i := range worded {
			if !taken[i] && is(found[i]) {
				return i
			}
		}
		return -1
	}
	for n, old := range slices.Concat(e.Present, e.Lapsed) {
		lapsed, i := n >= len(e.Present), byID[old.ID]-1
		if !old.Secret {
			i = match(func(f finding) bool { return f.repeats(old) || lapsed && alike(f.Title, old.Title) })
		}
		if i < 0 && !old.Secret && !partial {
			i = match(old.sharesLine)
		}
		unread := lapsed && slices.ContainsFunc(files, func(c covered) bool { return c.Path == old.File && c.unread() })
		switch {
		case i >= 0:
			open[i].ID, open[i].Aliases, taken[i] = old.ID, append(slices.Clip(open[i].Aliases), old.ID), true
		case lapsed && old.Secret && (old.Severity == blocker || old.Title == removedSecret):
			old.Severity, old.Title = minor, removedSecret
			open = append(open, old)
		case slices.Contains(refuted, old.ID) || lapsed && !unread:
			fixed = append(fixed, old)
		default:
			open = append(open, old)
		}
	}
	for _, i := range worded {
		if !taken[i] && slices.ContainsFunc(open, func(f finding) bool { return f.Title != found[i].Title && f.ID == found[i].ID }) {
			open[i].separate()
		}
	}
	return open, fixed
}

const removedSecret = "A secret was removed, but earlier commits still have it"
