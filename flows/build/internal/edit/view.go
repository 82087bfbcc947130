package edit

import (
	"fmt"
	"strings"
	"unicode"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/lang"
)

const longestLine = 2000

// numbered shows lines first to last, counted from 1.
func numbered(lines []string, first, last int) string {
	var out strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintf(&out, "%d\t%s\n", n, snip.Middle(lines[n-1], longestLine))
	}
	return out.String()
}

// Page shows as many lines as fit in chars, from first on and up to last unless
// that is 0. It says so if that is not the whole file.
func Page(lines []string, first, last, chars int) (string, error) {
	if first = max(first, 1); len(lines) == 0 {
		return "[the file is empty]", nil
	} else if first > len(lines) {
		return "", fmt.Errorf("the file has only %d lines", len(lines))
	}
	if last < first || last > len(lines) {
		last = len(lines)
	}
	for n := first; n <= last; n++ {
		if chars -= min(len(lines[n-1]), longestLine) + 8; chars < 0 {
			last = max(first, n-1)
		}
	}
	page := numbered(lines, first, last)
	if first > 1 || last < len(lines) {
		page += fmt.Sprintf("[lines %d-%d of %d; read again with from and to for others]", first, last, len(lines))
	}
	return page, nil
}

// Outline shows how a file starts, and its symbols with their lines: only the outer ones, if
// all do not fit in chars. It is "" for a file that has few.
func Outline(name, text string, chars int) string {
	const fewestSymbols, firstLines = 4, 20
	symbols, lines := lang.Read(name, text).Symbols, Lines(text)
	if len(symbols) < fewestSymbols {
		return ""
	}
	var all, outer []string
	end := 0
	for _, s := range symbols {
		entry := fmt.Sprintf("%s %d-%d", s.Name, s.Start, s.End)
		if all = append(all, entry); s.Start > end {
			outer, end = append(outer, entry), s.End
		}
	}
	listed := strings.Join(all, "\n")
	if len(listed) > chars {
		listed = snip.Middle(strings.Join(outer, "\n"), chars)
	}
	return fmt.Sprintf("%s[the file has %d lines; read again with from and to. It defines:]\n%s",
		snip.Middle(numbered(lines, 1, min(firstLines, len(lines))), chars/2), len(lines), listed)
}

// Nearest returns the run of size lines that has most of the words of about. A word
// counts for less the more lines have it. shared is false if no line has any.
func Nearest(lines []string, about string, size int) (first, last int, shared bool) {
	holders := map[string][]int{}
	for _, word := range words(about) {
		holders[word] = nil
	}
	for i, line := range lines {
		for _, word := range words(line) {
			if at, wanted := holders[word]; wanted && (len(at) == 0 || at[len(at)-1] != i) {
				holders[word] = append(at, i)
			}
		}
	}
	// Whole numbers, so that the order of a map cannot tip a sum.
	weights := make([]int, len(lines))
	for _, at := range holders {
		for _, i := range at {
			weights[i] += 1_000_000 / (len(at) * len(at))
		}
	}
	size = min(size, len(lines))
	sum, best, from, to := 0, 0, size, size
	for i, weight := range weights {
		if sum += weight; i >= size {
			sum -= weights[i-size]
		}
		if end := max(i+1, size); sum > best {
			best, from, to = sum, end, end
		} else if sum == best && best > 0 && to == i {
			to = end
		}
	}
	// Of the runs that score alike, the middle one has the words at its centre.
	last = (from + to) / 2
	return last - size + 1, last, best > 0
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// Narrow moves the ends of a run of lines inwards to where top-level definitions
// begin, if they are near, so that a model is not asked to write half of one.
func Narrow(lines []string, first, last int) (int, int) {
	begins := func(n int) bool {
		return n == 1 || n > len(lines) || strings.TrimSpace(lines[n-2]) == "" && lines[n-1] != "" && indent(lines[n-1]) == ""
	}
	reach := (last - first) / 4
	for n := first; n <= first+reach; n++ {
		if begins(n) {
			first = n
			break
		}
	}
	for n := last; n >= last-reach; n-- {
		if begins(n + 1) {
			return first, n
		}
	}
	return first, last
}
