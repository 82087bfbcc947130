package review

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"aiflow/flows/review/internal/change"
)

const (
	mostQuotedLines = 30
	// A shorter quote is found by chance, so it counts only at the very line named.
	shortestQuote = 6
)

// A haystack is lines without their spacing, which models do not copy reliably.
type haystack struct {
	lines []change.Line
	text  string
	// starts holds where in text each line starts, and then its end.
	starts []int
	// inWord marks the places in text that lie between two letters of one name.
	inWord []bool
}

func newHaystack(lines []change.Line) haystack {
	h := haystack{lines: lines}
	var text []byte
	inName := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	for i, line := range lines {
		if i > 0 && line.New != lines[i-1].New+1 {
			text, h.inWord = append(text, '\n'), append(h.inWord, false) // no quote spans a gap between hunks
		}
		h.starts = append(h.starts, len(text))
		previous := ' '
		for _, r := range line.Text {
			if !unicode.IsSpace(r) {
				for text = append(text, string(r)...); len(h.inWord) < len(text); {
					h.inWord = append(h.inWord, inName(previous) && inName(r))
				}
			}
			previous = r
		}
	}
	h.text, h.starts, h.inWord = string(text), append(h.starts, len(text)), append(h.inWord, false)
	return h
}

func (h haystack) lineAt(offset int) int {
	i, _ := slices.BinarySearch(h.starts, offset+1)
	return i - 1
}

// A match is the lines from first to last of a haystack.
type match struct {
	first, last int
	// whole says that the quote is all of them.
	whole bool
}

// locate finds a quote, nearest to the line that was named.
func (h haystack) locate(quote string, named int) (best match, found bool) {
	distance := func(m match) int { return max(h.lines[m.first].New-named, named-h.lines[m.last].New, 0) }
	margin := regexp.MustCompile("(?m)^(?:```.*$| *\\d+ [+ ]?| *[+-])")
	comment := regexp.MustCompile(`^\s*(?:#|//|/?\*|--)`)
	for _, wanted := range []string{squeeze(quote), squeeze(margin.ReplaceAllString(quote, ""))} {
		for from := 0; wanted != ""; {
			at := strings.Index(h.text[from:], wanted)
			if at < 0 {
				break
			}
			at, from = from+at, from+at+1
			end := at + len(wanted)
			m := match{first: h.lineAt(at), last: h.lineAt(end - 1)}
			m.whole = at == h.starts[m.first] && (end == h.starts[m.last+1] || h.text[end] == '\n')
			// Part of a name is other code, and code in a comment is none.
			doubtful := len(wanted) < shortestQuote || !m.whole && comment.MatchString(h.lines[m.first].Text)
			if h.inWord[at] || h.inWord[end] || m.last-m.first >= mostQuotedLines || doubtful && distance(m) > 0 {
				continue
			}
			if !found || distance(m) < distance(best) {
				best, found = m, true
			}
		}
		if found {
			break
		}
	}
	return best, found
}

func (h haystack) quote(m match) string {
	var texts []string
	for _, line := range h.lines[m.first : m.last+1] {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "\n")
}

// above returns the nearest line before the one at index that is not blank.
func (h haystack) above(index int) string {
	for i := index - 1; i >= 0 && h.lines[i].New == h.lines[i+1].New-1; i-- {
		if text := squeeze(h.lines[i].Text); text != "" {
			return text
		}
	}
	return ""
}

// locateRemoved finds a quote among the lines that a change removed. It returns
// them, and the line of the new file that stands nearest to where they were, or 0.
func locateRemoved(hunks []change.Hunk, quote string) (removed string, line int) {
	for _, hunk := range hunks {
		var old []change.Line
		var places []int
		for i, l := range hunk.Lines {
			if l.Op == "-" {
				old, places = append(old, change.Line{New: l.Old, Text: l.Text}), append(places, i)
			}
		}
		h := newHaystack(old)
		m, found := h.locate(quote, 0)
		if !found {
			continue
		}
		before := slices.Clone(hunk.Lines[:places[m.first]])
		slices.Reverse(before)
		for _, l := range slices.Concat(hunk.Lines[places[m.last]:], before) {
			if l.New != 0 && squeeze(l.Text) != "" {
				return h.quote(m), l.New
			}
		}
	}
	return "", 0
}
