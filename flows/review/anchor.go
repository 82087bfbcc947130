package review

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aiflow/flows/review/internal/change"
)

const (
	mostQuotedLines = 30
	// A shorter quote is found by chance, so it counts only at the very line named.
	shortestQuote = 6
	longestProse  = 1000
)

// anchored is what became of some claims.
type anchored struct {
	Findings []finding
	// Faults say, for the model, why each of the others is not in the file.
	Faults []string
	// Moved counts the findings whose line was corrected.
	Moved int
}

func anchor(ctx context.Context, c change.Change, claims []claim) (result anchored) {
	sources := map[string]source{}
	for _, cl := range claims {
		cl.File = resolve(c, cl.File)
		s, read := sources[cl.File]
		if !read {
			s = readSource(ctx, c.Head, cl.File)
			sources[cl.File] = s
		}
		lines := s.span(1, len(s.lines))
		if len(lines) == 0 {
			lines = newSide(c, cl.File)
		}
		quoted, whole := locate(lines, cl.Quote, cl.Line)
		if quoted == nil {
			result.Faults = append(result.Faults, fmt.Sprintf("%q: its quote is not in %s as that file is after the change", cl.Title, cl.File))
			continue
		}
		f := finding{claim: cl, EndLine: quoted[len(quoted)-1].New}
		if f.Line = quoted[0].New; cl.Line < f.Line || cl.Line > f.EndLine {
			result.Moved++
		}
		var text []string
		for _, line := range quoted {
			text = append(text, line.Text)
		}
		f.Quote = strings.Join(text, "\n")
		f.Title, f.Failure, f.Fix = prose(cmp.Or(cl.Title, cl.Failure), f.Quote, 200), prose(cl.Failure, f.Quote, longestProse), prose(cl.Fix, f.Quote, longestProse)
		if f.Replacement = change.Mask(f.Replacement); !whole || f.Replacement != cl.Replacement {
			f.Replacement = "" // it would replace more than it was written for, or hold a mask
		}
		function, _ := s.around(f.Line)
		f.identify(function.Name)
		result.Findings = append(result.Findings, f)
	}
	return result
}

// resolve mends the ways in which models spell the path of a changed file.
func resolve(c change.Change, named string) string {
	named = strings.TrimPrefix(strings.TrimSpace(named), "./")
	for _, path := range []string{named, strings.TrimPrefix(named, "b/"), strings.TrimPrefix(named, "a/"), strings.TrimPrefix(named, "/")} {
		if slices.ContainsFunc(c.Files, func(f change.File) bool { return f.Path == path }) {
			return path
		}
	}
	return named
}

// newSide returns the lines of a file that its hunks show.
func newSide(c change.Change, path string) (lines []change.Line) {
	for _, file := range c.Files {
		if file.Path != path {
			continue
		}
		for _, hunk := range file.Hunks {
			lines = append(lines, hunk.Lines...)
		}
	}
	return slices.DeleteFunc(lines, func(l change.Line) bool { return l.New == 0 })
}

// locate returns the lines that hold a quote, nearest to the line that was named,
// and says whether the quote is all of them.
func locate(lines []change.Line, quote string, named int) (found []change.Line, whole bool) {
	// The text without spacing, and where in it each line starts.
	var text strings.Builder
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		if i > 0 && line.New != lines[i-1].New+1 {
			text.WriteByte('\n') // no quote spans a gap between hunks
		}
		starts[i] = text.Len()
		text.WriteString(squeeze(line.Text))
	}
	starts[len(lines)] = text.Len()
	lineAt := func(offset int) int {
		i, _ := slices.BinarySearch(starts, offset+1)
		return i - 1
	}
	distance := func(l []change.Line) int { return max(l[0].New-named, named-l[len(l)-1].New, 0) }

	margin := regexp.MustCompile("(?m)^(?:```.*$| *\\d+ [+ ]?|\\+)")
	for _, wanted := range []string{squeeze(quote), squeeze(margin.ReplaceAllString(quote, ""))} {
		for from := 0; wanted != ""; {
			at := strings.Index(text.String()[from:], wanted)
			if at < 0 {
				break
			}
			at += from
			first, last := lineAt(at), lineAt(at+len(wanted)-1)
			match := lines[first : last+1]
			if len(match) <= mostQuotedLines && (len(wanted) >= shortestQuote || distance(match) == 0) && (found == nil || distance(match) < distance(found)) {
				found = match
				whole = at == starts[first] && at+len(wanted) == starts[last]+len(squeeze(lines[last].Text))
			}
			from = starts[first+1]
		}
		if found != nil {
			break
		}
	}
	return found, whole
}

// prose bounds a model's text, and takes out any address that is not the code's own.
func prose(text, quote string, limit int) string {
	text = regexp.MustCompile(`(?i)\b(?:[a-z]+://|www\.)[^\s<>"')\]]+`).ReplaceAllStringFunc(change.Mask(strings.TrimSpace(text)), func(link string) string {
		if strings.Contains(quote, link) {
			return link
		}
		return "(link removed)"
	})
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return text
}
