package review

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aiflow/flows/internal/snip"
	"aiflow/flows/review/internal/change"
)

const longestProse = 1000

// anchored is what became of some claims.
type anchored struct {
	Findings []finding
	// Faults say, for the model, why each of the others is not in the file.
	Faults []string
	// Moved counts the findings whose line was corrected.
	Moved int
}

// amend takes in a corrected answer. What was anchored before stays, and a claim
// that was given up still counts as dropped.
func (a *anchored) amend(next anchored) {
	mended := 0
	for _, f := range next.Findings {
		if !slices.ContainsFunc(a.Findings, f.repeats) {
			a.Findings, mended = append(a.Findings, f), mended+1
		}
	}
	if a.Faults = a.Faults[min(mended, len(a.Faults)):]; len(next.Faults) > len(a.Faults) {
		a.Faults = next.Faults
	}
	a.Moved = max(a.Moved, next.Moved)
}

func anchor(ctx context.Context, c change.Change, claims []claim) (result anchored) {
	sources, haystacks := map[string]source{}, map[string]haystack{}
	for _, cl := range claims {
		file := resolve(c, cl.File)
		if _, read := sources[file.Path]; !read {
			s, _ := keptSource(ctx, c, file.Path)
			lines := s.span(1, len(s.lines))
			if len(lines) == 0 {
				lines = newSide(file.Hunks)
			}
			sources[file.Path], haystacks[file.Path] = s, newHaystack(lines)
		}
		f, found := place(cl, file, sources[file.Path], haystacks[file.Path])
		if !found {
			result.Faults = append(result.Faults, fmt.Sprintf("%q: its quote is not in %s", cl.Title, file.Path))
			continue
		}
		if cl.Line < f.Line || cl.Line > f.EndLine {
			result.Moved++
		}
		result.Findings = append(result.Findings, f)
	}
	return result
}

// place takes a claim's lines and quote from the file. One about code that the
// change removed stands at the line where that code is missing.
func place(cl claim, file change.File, s source, h haystack) (finding, bool) {
	f := finding{claim: cl}
	m, found := h.locate(cl.Quote, cl.Line)
	if !found {
		var line int
		f.Removed, line, _ = locateRemoved(file.Hunks, cl.Quote)
		at := slices.IndexFunc(h.lines, func(l change.Line) bool { return l.New == line })
		if m = (match{first: at, last: at}); at < 0 {
			return f, false
		}
	}
	f.File, f.Line, f.EndLine, f.Quote = file.Path, h.lines[m.first].New, h.lines[m.last].New, h.quote(m)
	f.Title = prose(cmp.Or(cl.Title, cl.Failure), f.Quote, 200)
	f.Failure, f.Fix = prose(cl.Failure, f.Quote, longestProse), prose(cl.Fix, f.Quote, longestProse)
	if !m.whole || change.Mask(cl.Replacement) != cl.Replacement {
		f.Replacement = "" // it would replace more than it was written for, or hold a secret
	}
	function, _ := s.around(f.Line)
	f.identify(function.Name, h.above(m.first))
	return f, true
}

// resolve mends the ways in which models spell the path of a changed file. Any
// other file has only its path.
func resolve(c change.Change, named string) change.File {
	named = strings.TrimPrefix(strings.TrimSpace(named), "./")
	for _, path := range []string{named, strings.TrimPrefix(named, "b/"), strings.TrimPrefix(named, "a/"), strings.TrimPrefix(named, "/")} {
		if i := slices.IndexFunc(c.Files, func(f change.File) bool { return f.Path == path }); i >= 0 {
			return c.Files[i]
		}
	}
	return change.File{Path: named}
}

// newSide returns the lines of a file that its hunks show.
func newSide(hunks []change.Hunk) (lines []change.Line) {
	for _, hunk := range hunks {
		lines = append(lines, hunk.Lines...)
	}
	return slices.DeleteFunc(lines, func(l change.Line) bool { return l.New == 0 })
}

// prose bounds a model's text, and takes out any address that is not the code's own.
func prose(text, quote string, limit int) string {
	text = regexp.MustCompile(`(?i)\b(?:[a-z]+://|www\.)[^\s<>"')\]]+`).ReplaceAllStringFunc(change.Mask(strings.TrimSpace(text)), func(link string) string {
		if strings.Contains(quote, link) {
			return link
		}
		return "(link removed)"
	})
	return snip.Start(text, limit)
}
