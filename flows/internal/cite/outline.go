package cite

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"aiflow/core/text/snip"
)

// A section is a heading, and the text up to the next of its level or above.
type section struct {
	title           string
	level, from, to int
}

func (l layout) titleOf(heading int) string {
	return snip.Line(strings.TrimLeft(l.textOf(heading), "# "), 80)
}

func (l layout) sections() []section {
	var all []section
	var open []int
	for i, p := range l.passages {
		if p.kind != headingKind {
			continue
		}
		level := headingLevel(l.textOf(i))
		for ; len(open) > 0 && all[open[len(open)-1]].level >= level; open = open[:len(open)-1] {
			all[open[len(open)-1]].to = p.from
		}
		open, all = append(open, len(all)), append(all, section{title: l.titleOf(i), level: level, from: p.from, to: len(l.text)})
	}
	return all
}

// outline lists the headings with their offsets, in at most limit bytes. Where not all fit it
// leaves out the deepest, and then some of those that remain, evenly.
func (l layout) outline(limit int) string {
	all := l.sections()
	for deepest, step := 6, 1; step <= len(all); {
		var lines []string
		higher := 0
		for _, s := range all {
			if s.level <= deepest {
				lines = append(lines, fmt.Sprintf("\n%d %s %s", s.from, strings.Repeat("#", s.level), s.title))
			}
			if s.level < deepest {
				higher++
			}
		}
		text := "\nSections, by offset:"
		if step > 1 || len(lines) < len(all) {
			text = "\nSome sections, by offset:"
		}
		var out strings.Builder
		for i := 0; i < len(lines); i += step {
			out.WriteString(lines[i])
		}
		switch {
		case len(text)+out.Len() <= limit:
			return text + out.String()
		case higher > 2:
			deepest--
		default:
			step *= 2
		}
	}
	return ""
}

// find returns the section with a title, or else the first whose title holds it.
func (l layout) find(title string) (section, bool) {
	all, wanted := l.sections(), Fold(title)
	i := slices.IndexFunc(all, func(s section) bool { return Fold(s.title) == wanted })
	if i < 0 {
		i = slices.IndexFunc(all, func(s section) bool { return strings.Contains(Fold(s.title), wanted) })
	}
	if i < 0 {
		return section{}, false
	}
	return all[i], true
}

// view shows about limit bytes of a long page, and tells the model how to get the rest. That
// stands first, since the end of a tool's result is cut when room is short.
func (l layout) view(in readArgs, limit int) (string, error) {
	from, to := in.Offset, len(l.text)
	switch {
	case from < 0 || from >= to:
		return "", fmt.Errorf("the page has offsets from 0 to %d", to-1)
	case from > 0:
	case Fold(in.Section) != "":
		found, ok := l.find(in.Section)
		if !ok {
			return "", fmt.Errorf("the page has no section %q: give a query or an offset.%s", snip.Line(in.Section, 80), l.outline(limit/2))
		}
		from, to = found.from, found.to
	case strings.TrimSpace(in.Query) != "":
		guide := fmt.Sprintf("(Passages from %d bytes. To read it through, use read_page with no query.%s)\n", to, l.outline(limit/6))
		return guide + l.excerpt(in.Query, limit-len(guide)), nil
	}
	var outline string
	if from == 0 {
		outline = l.outline(limit / 4)
	}
	part := l.part(runeStart(l.text, from), to, limit-len(outline))
	next := fmt.Sprintf("Read on with offset %d.", part.to)
	if part.to == len(l.text) {
		next = "This is the end."
	}
	return fmt.Sprintf("(Bytes %d to %d of %d. %s%s)\n%s", from, part.to, len(l.text), next, outline, part.Text), nil
}

// A Part is a stretch of a text.
type Part struct {
	// Text starts with the heading, and the like, under which the stretch begins.
	Text string
	// Start is the title of that heading if it is near, and else the first words.
	Start string
	// From and to are offsets in the whole text.
	From, to int
}

// part returns the text from an offset up to another, or as much as limit holds. It then ends
// before a late heading, or else between passages.
func (l layout) part(from, to, limit int) Part {
	first := sort.Search(len(l.passages), func(i int) bool { return l.passages[i].to > from })
	var above string
	for _, i := range l.context(first) {
		if text := strings.TrimSpace(l.textOf(i)); len(above)+len(text) < limit/4 {
			above += text + "\n"
		}
	}
	if above != "" {
		above += gap[1:]
	}
	if limit -= len(above); to-from > limit {
		to = l.passages[first].to
		atHeading := false
		for _, p := range l.passages[first+1:] {
			if p.from-from > limit {
				break
			}
			if isHeading := p.kind == headingKind && p.from-from > limit*3/4; isHeading || !atHeading {
				to, atHeading = p.from, isHeading
			}
		}
	}
	part := Part{Text: above + l.text[from:to], Start: snip.Line(l.textOf(first), 40), From: from, to: to}
	if p := l.passages[first]; p.kind == headingKind {
		part.Start = l.titleOf(first)
	} else if p.heading != none && from-l.passages[p.heading].from < limit {
		part.Start = l.titleOf(p.heading)
	}
	return part
}

// Parts cuts all of a text into parts of like size, each within limit bytes, or within
// passageBytes and its heading if that is more.
func Parts(text string, limit int) []Part {
	l := newLayout(text)
	var parts []Part
	for from := 0; from < len(text); from = parts[len(parts)-1].to {
		rest := len(text) - from
		share := rest / ((rest + limit - 1) / limit)
		parts = append(parts, l.part(from, len(text), min(limit, share+limit/4)))
	}
	return parts
}
