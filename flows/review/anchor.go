package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"aiflow/core/guard"
	"aiflow/core/text/snip"
	"aiflow/flows/review/internal/change"
)

const longestProse, longestSummary = 1000, 500

// anchored is what became of some claims.
type anchored struct {
	Findings []finding
	// Faults say, for the model, why each of the others is not in the file.
	Faults []string
	// Moved counts the findings whose line was corrected.
	Moved int

	dropped []dropped
}

// A dropped claim quoted no real line. Nothing in it is checked.
type dropped struct {
	File     string   `json:"file"`
	Line     int      `json:"line"`
	Severity severity `json:"severity"`
	Title    string   `json:"title"`
	// about are the changed files that it may be true of.
	about []string
}

func notFound(cl claim, path string) string {
	if strings.TrimSpace(cl.Quote) == "" {
		return fmt.Sprintf("%q: its quote is empty, and must be the code of the faulty line in %s", cl.Title, path)
	}
	return fmt.Sprintf("%q: its quote is not in %s", cl.Title, path)
}

// droppedOf finds the claims that the faults are about.
func droppedOf(c change.Change, claims []claim, faults []string) (list []dropped) {
	faults = slices.Clone(faults)
	for _, cl := range claims {
		path := resolve(c, cl.File).Path
		if i := slices.Index(faults, notFound(cl, path)); i >= 0 {
			faults = slices.Delete(faults, i, i+1)
			list = append(list, dropped{File: prose(path, 200), Line: cl.Line, Severity: cl.Severity, Title: prose(cmp.Or(cl.Title, cl.Failure), 200)})
		}
	}
	return list
}

// amend takes in a corrected answer. What was anchored before stays, and a claim
// that was given up still counts as dropped.
func (a *anchored) amend(next anchored) {
	for _, f := range next.Findings {
		if slices.ContainsFunc(a.Findings, f.repeats) {
			continue
		}
		if a.Findings = append(a.Findings, f); len(a.dropped) > 0 {
			i := max(0, slices.IndexFunc(a.dropped, func(d dropped) bool { return d.Title == f.Title }))
			a.dropped = slices.Delete(a.dropped, i, i+1)
		}
	}
	if len(next.dropped) > len(a.dropped) {
		a.dropped = next.dropped
	}
	a.Moved = max(a.Moved, next.Moved)
}

func anchor(ctx context.Context, c change.Change, claims []claim) (result anchored) {
	sources, haystacks := map[string]source{}, map[string]haystack{}
	for _, cl := range claims {
		file := resolve(c, cl.File)
		if _, read := sources[file.Path]; !read {
			s, _ := keptSource(ctx, c, file.Path)
			sources[file.Path], haystacks[file.Path] = s, haystackOf(file, s)
		}
		f, found := place(cl, file, sources[file.Path], haystacks[file.Path])
		if !found {
			result.Faults = append(result.Faults, notFound(cl, file.Path))
			continue
		}
		if cl.Line < f.Line || cl.Line > f.EndLine {
			result.Moved++
		}
		result.Findings = append(result.Findings, f)
	}
	return result
}

// haystackOf has a whole file, or else what its hunks show.
func haystackOf(file change.File, s source) haystack {
	if len(s.lines) == 0 {
		return newHaystack(newSide(file.Hunks))
	}
	return newHaystack(s.span(1, len(s.lines)))
}

// place takes a claim's lines and quote from the file. One about code that the
// change removed stands at the line where that code is missing.
func place(cl claim, file change.File, s source, h haystack) (finding, bool) {
	f := finding{claim: cl}
	m, found := h.locate(cl.Quote, cl.Line)
	if !found && strings.HasSuffix(file.Path, ".ipynb") { // whose lines are JSON strings
		m, found = h.locate(strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(cl.Quote), cl.Line)
	}
	if !found {
		var line int
		f.Removed, line = locateRemoved(file.Hunks, cl.Quote)
		at := slices.IndexFunc(h.lines, func(l change.Line) bool { return l.New == line })
		if m = (match{first: at, last: at}); at < 0 {
			return f, false
		}
	}
	f.File, f.Line, f.EndLine, f.Quote = file.Path, h.lines[m.first].New, h.lines[m.last].New, h.quote(m)
	f.Title = prose(cmp.Or(cl.Title, cl.Failure), 200)
	f.Failure, f.Fix = prose(cl.Failure, longestProse), prose(cl.Fix, longestProse)
	if f.Replacement = fitted(cl.Replacement, f.Quote); !m.whole {
		f.Replacement = "" // it would replace more than it was written for
	}
	function, _ := s.around(f.Line)
	f.identify(function.Name, h.above(m.first))
	return f, true
}

// resolve corrects the ways in which models spell the path of a changed file. Any
// other file has only its path.
func resolve(c change.Change, named string) change.File {
	named = strings.TrimPrefix(strings.TrimSpace(named), "./")
	spellings := []string{named, strings.TrimPrefix(named, "b/"), strings.TrimPrefix(named, "a/")}
	for i := range named {
		if named[0] == '/' && named[i] == '/' { // the repository's own folder is unknown to a model, so it is made up
			spellings = append(spellings, named[i+1:])
		}
	}
	for _, path := range spellings {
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

// prose bounds a model's text. It is masked first, since a forge gets it too.
func prose(text string, limit int) string {
	return snip.Start(guard.Mask(strings.TrimSpace(guard.Clean(text))), limit)
}
