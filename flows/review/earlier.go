package review

import (
	"context"
	"slices"

	"aiflow/core/flow"
	"aiflow/flows/review/internal/change"
)

// mostLookedUp bounds the time for a pull request with a great many findings. The least severe stay open unseen.
const mostLookedUp = 1000

// earlier is the findings that the last review of a pull request left open.
type earlier struct {
	// Present have their lines in the new head, and Lapsed do not.
	Present, Lapsed []finding
}

// findEarlier looks up the quotes in the new head. A finding keeps its id, and so its thread.
func findEarlier(ctx context.Context, c change.Change, open []finding) (earlier, error) {
	if len(open) == 0 {
		return earlier{}, nil
	}
	return flow.Step(ctx, "earlier findings", c.HeadCommit, func(ctx context.Context) (e earlier, err error) {
		if c, err = c.Here(ctx); err != nil {
			return e, err
		}
		haystacks := map[string]haystack{}
		for n, f := range open {
			if n >= mostLookedUp {
				e.Present = append(e.Present, f)
				continue
			}
			if i := slices.IndexFunc(c.Files, func(file change.File) bool { return file.OldPath == f.File && file.Status == "renamed" }); i >= 0 {
				f.File = c.Files[i].Path
			}
			if _, read := haystacks[f.File]; !read {
				haystacks[f.File] = haystackOf(resolve(c, f.File), readSource(ctx, c.Head, f.File))
			}
			h := haystacks[f.File]
			if m, found := h.locate(f.Quote, f.Line); found {
				f.Line, f.EndLine = h.lines[m.first].New, h.lines[m.last].New
				e.Present = append(e.Present, f)
			} else if c.DiffOnly && c.Partial {
				e.Present = append(e.Present, f)
			} else {
				e.Lapsed = append(e.Lapsed, f)
			}
		}
		return e, nil
	})
}

// assign gives a panel the earlier findings in its files. The first also gets those in no batch, which any push may have fixed.
func (e earlier) assign(p *panel, first bool) {
	for _, f := range e.Present {
		at := slices.IndexFunc(p.plan.Batches, func(b batch) bool { return slices.Contains(b.Files, f.File) })
		if !f.Secret && !f.ThereBefore && (first && at < 0 || at >= 0 && p.plan.Batches[at].Text == p.batch.Text) {
			p.earlier.Findings = append(p.earlier.Findings, f)
		}
	}
	for _, f := range e.Lapsed {
		if !f.Secret && slices.Contains(p.batch.Files, f.File) {
			p.lapsed = append(p.lapsed, f)
		}
	}
}

// carry adds to a review's findings the earlier ones that are still open, and returns the others as fixed. One is
// fixed if the chair says so, or if its lines have changed and the specialists, told of it, no longer find it.
func (e earlier) carry(found []finding, gone []string, files []covered) (open, fixed []finding) {
	open = slices.Clone(found)
	byID := map[string]int{}
	var worded []int
	for i, f := range found {
		for _, id := range f.Aliases {
			byID[id] = i + 1
		}
		if !f.Secret {
			worded = append(worded, i)
		}
	}
	for n, old := range slices.Concat(e.Present, e.Lapsed) {
		lapsed, i := n >= len(e.Present), byID[old.ID]-1
		unread := lapsed && slices.ContainsFunc(files, func(c covered) bool { return c.Path == old.File && c.unread() })
		for _, k := range worded {
			if f := found[k]; i < 0 && !old.Secret && (f.sameAs(old) || lapsed && f.File == old.File && alike(f.Title, old.Title)) {
				i = k
			}
		}
		switch {
		case i >= 0:
			open[i].ID, open[i].Aliases = old.ID, append(slices.Clip(open[i].Aliases), old.ID)
		case slices.Contains(gone, old.ID) || lapsed && !unread:
			fixed = append(fixed, old)
		default:
			open = append(open, old)
		}
	}
	return open, fixed
}
