package cite

import (
	"strings"
	"unicode/utf8"

	"aiflow/core/text/lazy"
)

const (
	passageBytes = 600
	// A paragraph under termBytes, such as a setting's name, stays with the next.
	termBytes = 80
	none      = -1
)

// A kind is the sort of Markdown block that a passage is, or is cut from.
type kind uint8

const (
	proseKind kind = iota
	headingKind
	listKind
	tableKind
	codeKind
)

// A passage is a heading, a list's item, a table's row, a paragraph or a block of code, or
// up to passageBytes of one. The passages of a text cover it without a gap.
type passage struct {
	from, to int
	kind     kind
	// heading is the index of the heading above it, and first that of the passage with which
	// its list, table or code starts. Either may be none.
	heading, first int
}

// A layout is a text with its passages. It is read line by line, and not by a Markdown parser,
// since the text may as well be a log or a PDF's, and must take linear time at 5 MiB.
type layout struct {
	text     string
	passages []passage
}

func newLayout(text string) layout {
	l := layout{text: text}
	var fence string
	start, at, current, afterBlank := 0, 0, proseKind, true
	for line := range strings.Lines(text) {
		bare := strings.TrimSpace(line)
		switch {
		case fence != "":
			if strings.HasPrefix(bare, fence) && strings.Trim(bare, fence[:1]) == "" {
				fence = ""
			}
		case bare != "":
			next, starts := classify(line, current, afterBlank)
			if isTerm := current == proseKind && next == proseKind && at-start < termBytes; starts && !isTerm {
				l.add(start, at, current)
				start, current = at, next
			}
			fence = opensFence(bare)
		}
		at, afterBlank = at+len(line), bare == ""
	}
	l.add(start, at, current)
	return l
}

// classify says whether a line that is not blank starts a block, and of which kind.
func classify(line string, above kind, afterBlank bool) (_ kind, starts bool) {
	bare := strings.TrimSpace(line)
	switch {
	case headingLevel(line) > 0 && (afterBlank || above == headingKind): // elsewhere it is a comment in a script
		return headingKind, true
	case listItemPattern().MatchString(bare):
		return listKind, true
	case above == listKind && (line[0] == ' ' || line[0] == '\t'):
		return listKind, false
	case opensFence(bare) != "":
		return codeKind, true
	case bare[0] == '|': // the rule under the header stays with the header
		return tableKind, above != tableKind || !strings.Contains(bare, "-") || strings.Trim(bare, "|-: ") != ""
	}
	return proseKind, afterBlank || above != proseKind && above != listKind
}

var listItemPattern = lazy.Regexp(`^(?:[-*+•]|\d{1,9}[.)])\s`)

// headingLevel is 0 for a line that is no heading.
func headingLevel(line string) int {
	title := strings.TrimLeft(line, "#")
	if level := len(line) - len(title); level <= 6 && strings.HasPrefix(title, " ") {
		return level
	}
	return 0
}

// opensFence returns the marks that close the block of code which a line opens, or "".
func opensFence(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, line[:1]) {
		return ""
	}
	return line[:len(line)-len(info)]
}

// add appends the passages of one block.
func (l *layout) add(from, to int, k kind) {
	for from < to {
		i := len(l.passages)
		p := passage{from: from, to: from + firstCut(l.text[from:to]), kind: k, heading: none, first: none}
		if k != proseKind && k != headingKind {
			p.first = i
		}
		if i > 0 && k != headingKind {
			above := l.passages[i-1]
			if p.heading = above.heading; above.kind == headingKind {
				p.heading = i - 1
			}
			if above.kind == k && (k != tableKind || !strings.HasSuffix(l.text[:from], "\n\n")) {
				p.first = above.first
			}
		}
		if l.passages, from = append(l.passages, p), p.to; k == headingKind {
			k = proseKind
		}
	}
}

// firstCut ends a long block's first passage after a sentence, or else a line or a word.
func firstCut(text string) int {
	if len(text) <= passageBytes {
		return len(text)
	}
	end := runeStart(text, passageBytes)
	for _, seam := range []string{"\n\n", ". ", ".\n", "。", "\n", " "} {
		if at := strings.LastIndex(text[:end], seam); at > passageBytes/4 {
			return at + len(seam)
		}
	}
	return end
}

// runeStart moves an offset in text back to the start of its character.
func runeStart(text string, at int) int {
	for least := max(0, at-utf8.UTFMax); at > least && !utf8.RuneStart(text[at]); {
		at--
	}
	return at
}

func (l layout) textOf(i int) string { return l.text[l.passages[i].from:l.passages[i].to] }

// context returns, in order, the earlier passages without which one is not understood: its
// heading, what introduces its list, table or code, and its table's header.
func (l layout) context(i int) []int {
	var needed []int
	p := l.passages[i]
	if p.heading != none {
		needed = append(needed, p.heading)
	}
	if p.first > 0 && l.passages[p.first-1].kind == proseKind {
		needed = append(needed, p.first-1)
	}
	if p.kind == tableKind && p.first != i {
		needed = append(needed, p.first)
	}
	return needed
}
