package change

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// A diff's lines stay in its text until it is known which files will be read. As
// values, short lines take many times the memory that they take as text.

// A hunkHeader gives each side's first line, and how many lines it has.
type hunkHeader struct{ old, olds, new, news int }

func parseHunkHeader(line string) (h hunkHeader, ok bool) {
	rest, ok := strings.CutPrefix(line, "@@ -")
	if !ok {
		return h, false
	}
	rest, _, closed := strings.Cut(rest, " @@")
	before, after, _ := strings.Cut(rest, " +")
	number := func(text string) int {
		n, err := strconv.ParseUint(text, 10, 30)
		ok = ok && err == nil
		return int(n)
	}
	side := func(text string) (first, count int) {
		if start, length, given := strings.Cut(text, ","); given {
			return number(start), number(length)
		}
		return number(text), 1
	}
	h.old, h.olds = side(before)
	h.new, h.news = side(after)
	return h, ok && closed
}

// cutHunks returns the hunks that text starts with, and what follows them.
func cutHunks(text string) (hunks, rest string, err error) {
	for rest = text; ; {
		header, body, _ := strings.Cut(rest, "\n")
		h, ok := parseHunkHeader(header)
		if !ok {
			return text[:len(text)-len(rest)], rest, nil
		}
		for rest = body; rest != "" && (h.olds > 0 || h.news > 0 || rest[0] == '\\'); _, rest, _ = strings.Cut(rest, "\n") {
			switch rest[0] {
			case ' ', '\n':
				h.olds, h.news = h.olds-1, h.news-1
			case '-':
				h.olds--
			case '+':
				h.news--
			case '\\':
			default:
				return "", "", fmt.Errorf("the hunk %.40q has fewer lines than its header says", header)
			}
		}
		if h.olds != 0 || h.news != 0 {
			return "", "", fmt.Errorf("the hunk %.40q has more or fewer lines than its header says", header)
		}
	}
}

// lines yields the file's lines, unmasked, and says of each whether it starts a hunk.
func (f File) lines() iter.Seq2[Line, bool] {
	return func(yield func(Line, bool) bool) {
		var at hunkHeader
		starts := false
		for _, hunks := range f.text {
			for text := range strings.Lines(hunks) {
				line := Line{Op: text[:1]}
				switch line.Op {
				case "@":
					at, starts = parseHunkHeader(text)
					continue
				case `\`:
					continue
				case "\n": // an editor has trimmed an empty line of context
					line.Op = " "
				}
				if line.Op != "+" {
					line.Old, at.old = at.old, at.old+1
				}
				if line.Op != "-" {
					line.New, at.new = at.new, at.new+1
				}
				line.Text = strings.ToValidUTF8(strings.TrimSuffix(strings.TrimSuffix(text[1:], "\n"), "\r"), "\ufffd")
				if line.Old == 1 || line.New == 1 {
					line.Text = strings.TrimPrefix(line.Text, "\ufeff")
				}
				if !yield(line, starts) {
					return
				}
				starts = false
			}
		}
	}
}

// addedWhole returns the hunk that adds a text.
func addedWhole(text string) string {
	text = strings.TrimSuffix(text, "\n")
	return fmt.Sprintf("@@ -0,0 +1,%d @@\n+", strings.Count(text, "\n")+1) + strings.ReplaceAll(text, "\n", "\n+") + "\n"
}
