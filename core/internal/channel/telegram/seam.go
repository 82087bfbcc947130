package telegram

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// joinParts undoes an app's cuts. Telegram trims each part, so the white space at a
// cut is put back as far as the text around it shows what it was.
func joinParts(parts []string) string {
	seams := make([]string, len(parts))
	for i := 1; i < len(parts); i++ {
		seams[i] = likelySeam(parts[i-1], parts[i])
	}
	text := parts[0]
	for i := 1; i < len(parts); i++ {
		if hunk := strings.LastIndex(text, "\n@@ -"); hunk >= 0 {
			var rest strings.Builder
			rest.WriteString(parts[i])
			for j := i + 1; j < len(parts); j++ {
				rest.WriteString(seams[j] + parts[j])
			}
			seams[i] = diffSeam(text[hunk+1:], seams[i], rest.String())
		}
		text += seams[i] + parts[i]
	}
	return text
}

func likelySeam(before, after string) string {
	lastLine := before[strings.LastIndexByte(before, '\n')+1:]
	firstLine, following, _ := strings.Cut(after, "\n")
	switch {
	case length(before) == maxText || utf8.RuneCountInString(before) == maxText:
		return ""
	case strings.TrimRight(before, " \n") != before || after[0] == '\n':
		return "" // nothing was trimmed
	case cutAtLastBreak(before, after) && splitsSelector(lastLine, firstLine):
		return ""
	case length(lastLine) >= minHeldLength:
		return " " // the app found no line end to cut at
	case indentOf(firstLine) != "":
		return "\n"
	}
	// A line that opens no block is as deep as its neighbours, if they agree.
	indent := indentOf(lastLine)
	if indent != indentOf(strings.TrimLeft(following, "\n")) || strings.HasSuffix(firstLine, ":") || strings.HasSuffix(firstLine, "{") {
		indent = ""
	}
	return "\n" + indent
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// splitsSelector tells "order." and "total" from the end of a sentence or a comment.
func splitsSelector(before, after string) bool {
	return strings.HasSuffix(before, ".") && !regexp.MustCompile(`//|#|^[+-]?\s*(\*|--)`).MatchString(before) &&
		regexp.MustCompile(`^([a-z0-9_]|\w+[(.\[,)])`).MatchString(after)
}

// diffSeam returns the seam with which a hunk has the lines that its header counts. A
// cut may have taken blank lines of context, and the space that starts the next one.
func diffSeam(hunk, likely, rest string) string {
	const contextLines = 6
	seams := []string{likely}
	for blank := range contextLines + 1 {
		seam := "\n" + strings.Repeat(" \n", blank)
		seams = append(seams, seam, seam+cmp.Or(strings.TrimPrefix(likely, "\n"), " "), seam+" ")
	}
	seams = append(seams, "")
	return seams[max(0, slices.IndexFunc(seams, func(seam string) bool { return hunkIsWhole(hunk + seam + rest) }))]
}

// hunkIsWhole checks the hunk that text starts with.
func hunkIsWhole(text string) bool {
	header, body, _ := strings.Cut(text, "\n")
	counts := regexp.MustCompile(`^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@`).FindStringSubmatch(header)
	if counts == nil {
		return false
	}
	old, _ := strconv.Atoi(cmp.Or(counts[1], "1"))   // the pattern takes only digits
	added, _ := strconv.Atoi(cmp.Or(counts[2], "1")) // likewise
	for line := range strings.Lines(body) {
		if old == 0 && added == 0 {
			return strings.HasPrefix(line, "--") || !strings.ContainsAny(line[:1], " +-")
		}
		switch line[0] {
		case ' ', '\n':
			old, added = old-1, added-1
		case '-':
			old--
		case '+':
			added--
		case '\\':
		default:
			return false
		}
	}
	return old == 0 && added == 0
}
