package edit

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aiflow/flows/build/internal/prose"
)

// Replace changes the one place where a file has old: exactly, or else as whole
// lines with any spacing, in which case the new text is indented to suit.
func Replace(name string, data []byte, old, replacement string) ([]byte, error) {
	text := Text(data)
	old, replacement = Text([]byte(old)), unfence(name, Text([]byte(replacement)))
	switch {
	case strings.TrimSpace(old) == "":
		return nil, errors.New("old is empty: quote the text to replace")
	case old == replacement:
		return nil, errors.New("old and new are the same")
	}
	if err := complete(text, replacement); err != nil {
		return nil, err
	}
	lines := Lines(text)
	if at := strings.Index(text, old); at >= 0 && !withinIndent(text, at, old) {
		if strings.Contains(text[at+1:], old) {
			return nil, ambiguous(linesHolding(text, old))
		}
		from, end := strings.Count(text[:at], "\n"), at+len(old)
		head := text[strings.LastIndex(text[:at], "\n")+1 : at]
		if changed := head + replacement; strings.HasSuffix(old, "\n") && (changed == "" || strings.HasSuffix(changed, "\n")) {
			return splice(data, from, from+strings.Count(old, "\n"), Lines(changed)), nil
		}
		tail, _, _ := strings.Cut(text[end:], "\n")
		to := min(len(lines), strings.Count(text[:end], "\n")+1)
		changed := head + replacement + tail
		if end+len(tail) < len(text) {
			changed += "\n"
		}
		return splice(data, from, to, Lines(changed)), nil
	}
	wanted := Lines(strings.Trim(old, "\n"))
	switch spans := looseMatches(lines, wanted); len(spans) {
	case 0:
		return nil, notFound(lines, wanted)
	case 1:
		from, to := spans[0][0], spans[0][1]
		return splice(data, from, to, reindent(Lines(strings.Trim(replacement, "\n")), wanted, lines[from:to])), nil
	default:
		var starts []int
		for _, span := range spans {
			starts = append(starts, span[0]+1)
		}
		return nil, ambiguous(starts)
	}
}

// withinIndent says that indented text matched only the end of a deeper indent.
// Further lines of its replacement would then be indented wrongly.
func withinIndent(text string, at int, old string) bool {
	before := text[strings.LastIndex(text[:at], "\n")+1 : at]
	return before != "" && strings.TrimSpace(before) == "" && indent(old) != ""
}

const mostPlacesNamed = 10

func linesHolding(text, part string) (numbers []int) {
	for at, line := 0, 1; len(numbers) < mostPlacesNamed; {
		next := strings.Index(text[at:], part)
		if next < 0 {
			break
		}
		numbers = append(numbers, line+strings.Count(text[at:at+next], "\n"))
		line += strings.Count(text[at:at+next+1], "\n")
		at += next + 1
	}
	return numbers
}

func ambiguous(lines []int) error {
	numbers := prose.Lines(lines[:min(len(lines), mostPlacesNamed)], strconv.Itoa)
	return fmt.Errorf("old occurs more than once, at lines %s: quote more of what surrounds the one you mean", strings.Join(numbers, ", "))
}

func squeeze(line string) string { return strings.Join(strings.Fields(line), "") }

func indent(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// solid returns the lines that are not blank, without spacing, and where each is.
func solid(lines []string) (squeezed []string, at []int) {
	for i, line := range lines {
		if line = squeeze(line); line != "" {
			squeezed, at = append(squeezed, line), append(at, i)
		}
	}
	return squeezed, at
}

func looseMatches(lines, wanted []string) (spans [][2]int) {
	have, at := solid(lines)
	want, _ := solid(wanted)
	bounded := func(lines []string) string { return "\n" + strings.Join(lines, "\n") + "\n" }
	for _, number := range linesHolding(bounded(have), bounded(want)) {
		spans = append(spans, [2]int{at[number-1], at[number+len(want)-2] + 1})
	}
	return spans
}

// reindent gives each new line the file's indent for the one that the model quoted.
func reindent(lines, quoted, actual []string) []string {
	_, from := solid(quoted)
	_, to := solid(actual)
	indents := map[string]string{}
	var widths []int
	for i := range slices.Backward(from) {
		theirs := indent(quoted[from[i]])
		indents[theirs], widths = indent(actual[to[i]]), append(widths, len(theirs))
	}
	slices.Sort(widths)
	widths = slices.Compact(widths)
	out := slices.Clone(lines)
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		fitting, _ := slices.BinarySearch(widths, len(indent(line))+1)
		for _, width := range slices.Backward(widths[:fitting]) {
			if own, ok := indents[line[:width]]; ok {
				out[i] = own + line[width:]
				break
			}
		}
	}
	return out
}

// notFound shows the place that has most words in common with what was quoted.
func notFound(lines, wanted []string) error {
	first, last, shared := Nearest(lines, strings.Join(wanted, "\n"), min(len(wanted)+2, 40))
	if !shared {
		return errors.New("the file has nothing like old: read it again")
	}
	return fmt.Errorf("old is not in the file. The nearest text is:\n%s", numbered(lines, first, last))
}
