package patch

import (
	"iter"
	"strconv"
	"strings"
)

// A Hunk keeps its lines as text. As values, short lines take many times the memory.
type Hunk struct {
	// Old and New number the first line of each side.
	Old, OldCount, New, NewCount int
	// Body is the lines as the patch has them.
	Body       string
	HasContext bool
	// Function is what follows the header's numbers: the line at which git takes the code around it to start.
	Function string
	// offset is Body's place in the text that was read.
	offset int
}

// A Line is one line of a hunk.
type Line struct {
	// Op is "+", "-" or " ".
	Op string
	// Old is 0 for an added line, and New for a removed one.
	Old, New int
	// Text is valid UTF-8, and has no line end.
	Text string
}

func parseHunkHeader(line string) (h Hunk, ok bool) {
	rest, ok := strings.CutPrefix(line, "@@ -")
	rest, function, closed := strings.Cut(rest, " @@")
	h.Function = strings.ToValidUTF8(strings.TrimSpace(function), "")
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
	h.Old, h.OldCount = side(before)
	h.New, h.NewCount = side(after)
	return h, ok && closed
}

// opOf takes an empty line for context whose space an editor has trimmed.
func opOf(line string) string {
	if line[0] == '\n' || strings.HasPrefix(line, "\r\n") {
		return " "
	}
	return line[:1]
}

// Lines yields the lines of hunks, and says of each whether it starts one.
func Lines(hunks []Hunk) iter.Seq2[Line, bool] {
	return func(yield func(Line, bool) bool) {
		for _, h := range hunks {
			starts := true
			for text := range strings.Lines(h.Body) {
				line := Line{Op: opOf(text)}
				if line.Op == `\` { // "\ No newline at end of file"
					continue
				}
				if line.Op != "+" {
					line.Old, h.Old = h.Old, h.Old+1
				}
				if line.Op != "-" {
					line.New, h.New = h.New, h.New+1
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

// Adding returns the hunk that adds a whole text.
func Adding(text string) Hunk {
	text = strings.TrimSuffix(text, "\n")
	return Hunk{New: 1, NewCount: strings.Count(text, "\n") + 1, Body: "+" + strings.ReplaceAll(text, "\n", "\n+") + "\n"}
}
