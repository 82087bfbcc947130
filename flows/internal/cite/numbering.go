package cite

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"

	"aiflow/core/text/lazy"
)

var (
	rankPattern    = lazy.Regexp(`^#?(\d+)\pL{0,2}\.? \|`)
	sectionPattern = lazy.Regexp(`^(?:\pL+ ?)?\d{1,2}(?:[.):：] |[.):：]?$| [-–—] )`)
	pointPattern   = lazy.Regexp(`(?:^|[\s(（])(\d)[)）]`)
)

// withoutNumbering returns the prose with spaces for the numbers that only count its own parts: a
// row's rank, the number of a heading or of bold words that open it, and (1), (2) and so on.
func (l *leaf) withoutNumbering() string {
	prose := bytes.Clone(l.prose)
	blank := func(from, to int) { copy(prose[from:to], bytes.Repeat([]byte(" "), to-from)) }
	if rank := rankPattern().FindSubmatch(prose); rank != nil {
		row := 0
		for before := l.node.PreviousSibling(); before != nil && row < 100; before = before.PreviousSibling() {
			row++
		}
		if string(rank[1]) == strconv.Itoa(row) {
			blank(0, len(rank[0]))
		}
	}
	if first := l.node.FirstChild(); l.node.Kind() == ast.KindHeading || first != nil && first.Kind() == ast.KindEmphasis {
		blank(0, len(sectionPattern().Find(prose)))
	}
	for n, at := range pointPattern().FindAllSubmatchIndex(prose, -1) {
		if string(prose[at[2]:at[3]]) == strconv.Itoa(n+1) {
			blank(at[2], at[3])
		}
	}
	return string(prose)
}
