package cite

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

// A leaf is a paragraph, a heading or a table's row, as the text that a reader would see.
// Checks search that text, so no markup can hide anything from them. They record edits, and
// whatever has none is written back as it was.
type leaf struct {
	node ast.Node
	text []byte
	// prose is text with spaces for its code, links and citations.
	prose []byte
	edits []*edit
	// quote is the block quote around it, if any.
	quote *blockQuote
	// open says that the writer ended it with [open].
	open bool
	// inherited are the sources that the text around it cites for it.
	inherited []string
	// uncited says that it should cite a source, and calculatedFrom are those of its operands.
	uncited        bool
	calculatedFrom []string
	faults         []fault
	// summary is kept for the many leaves that it may introduce.
	summary string
}

// An edit shows Markdown in place of a part of the text, which may be empty.
type edit struct {
	from, to int
	markdown string
	// sources make it a citation, which is shown unless markdown takes its place.
	sources []string
	// style says that it opens or closes emphasis.
	style bool
}

func (l *leaf) write(text string) {
	l.text, l.prose = append(l.text, text...), append(l.prose, text...)
}

// writeAs adds text that is spelled otherwise in Markdown.
func (l *leaf) writeAs(text, markdown string) *edit {
	l.write(text)
	return l.replace(len(l.text)-len(text), len(l.text), markdown)
}

func (l *leaf) replace(from, to int, markdown string) *edit {
	e := &edit{from: from, to: to, markdown: markdown}
	l.edits = append(l.edits, e)
	return e
}

// settle hides an edit's text from the checks that follow.
func (l *leaf) settle(e *edit) {
	copy(l.prose[e.from:e.to], bytes.Repeat([]byte(" "), e.to-e.from))
}

func (l *leaf) citations() []*edit {
	return slices.DeleteFunc(slices.Clone(l.edits), func(e *edit) bool { return e.sources == nil })
}

// cited returns the sources that a leaf cites itself.
func (l *leaf) cited() []string { return sourcesOf(l.citations()) }

func sourcesOf(citations []*edit) (ids []string) {
	for _, c := range citations {
		ids = append(ids, c.sources...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// words returns the text with spaces for its citations.
func (l *leaf) words() string {
	text := slices.Clone(l.text)
	for _, c := range l.citations() {
		copy(text[c.from:c.to], l.prose[c.from:c.to])
	}
	return string(text)
}

// markdown applies the edits. Of two that overlap, the one that starts first or is longer holds.
func (l *leaf) markdown(mark func(ids []string) string) string {
	edits := slices.Clone(l.edits)
	slices.SortStableFunc(edits, func(a, b *edit) int {
		return cmp.Or(a.from-b.from, min(a.to-a.from, 1)-min(b.to-b.from, 1), b.to-a.to)
	})
	var out joiner
	var covered []string // emphasis that began or ended within an edit
	done := 0
	for _, e := range edits {
		switch last := len(covered) - 1; {
		case e.from >= done:
			out.add(strings.Join(covered, "") + noLink(l.text[done:e.from]))
			if covered, done = nil, e.to; e.sources != nil && e.markdown == "" {
				out.add(mark(e.sources))
			} else {
				out.add(e.markdown)
			}
		case e.style && last >= 0 && covered[last] == e.markdown:
			covered = covered[:last]
		case e.style:
			covered = append(covered, e.markdown)
		}
	}
	out.add(strings.Join(covered, "") + noLink(l.text[done:]))
	return strings.TrimSpace(out.String())
}

// noLink keeps text that was no link from becoming one once what stood before it is edited.
func noLink(text []byte) string { return strings.ReplaceAll(string(text), "](", "] (") }

// A joiner puts a space between two pieces of Markdown that would mean something else together.
type joiner struct{ strings.Builder }

func (j *joiner) add(next string) {
	before := j.String()
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(next)
	if last == ']' && first == '(' || last == '`' && first == '`' && !strings.HasSuffix(before, "\\`") ||
		strings.HasPrefix(next, "*(") && before != "" && !unicode.IsSpace(last) || strings.HasSuffix(before, ")*") && isWordPart(first) {
		j.WriteByte(' ')
	}
	j.WriteString(next)
}

// remark sets off words of aiflow's own.
func remark(text string) string { return "*(" + text + ")*" }
