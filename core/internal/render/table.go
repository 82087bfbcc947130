package render

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"aiflow/core/guard"
	"aiflow/core/text/snip"
)

// maxColumn is the most that a cell is padded to. A wider one runs over.
const maxColumn = 40

// A row has the spans of each cell.
type row [][]Span

// table adds a table in a fixed-width font if its lines fit, and else a block for each row.
func (c *converter) table(table *gfm.Table, in nesting) {
	var rows []row
	for node := table.FirstChild(); node != nil; node = node.NextSibling() {
		rows = append(rows, c.cells(node))
	}
	lines := aligned(rows, table.Alignments)
	tooWide := func(line string) bool { return Columns(in.margin+line) > c.width }
	if c.width == 0 || len(rows) == 1 || !slices.ContainsFunc(lines, tooWide) {
		c.pre(strings.Join(lines, "\n"), "", in)
		return
	}
	labels, repeated := rows[0], shortened(rows[0])
	for _, cells := range rows[1:] {
		c.block(labels, cells, in)
		c.before, labels = ParagraphSeam, repeated
	}
}

// block gives each cell a line under its column's name. The first is in bold, and heads the rest.
func (c *converter) block(labels, cells row, in nesting) {
	for i := range max(len(labels), len(cells)) {
		var line, value []Span
		if i < len(cells) {
			value = slices.Clone(cells[i])
		}
		if i < len(labels) && len(labels[i]) > 0 {
			line = append(slices.Clone(labels[i]), Span{Text: ": "})
			if len(value) == 0 {
				value = []Span{{Text: "–"}}
			}
		}
		if line = append(line, value...); len(line) == 0 {
			continue
		}
		if i == 0 {
			for n := range line {
				line[n].Style |= Bold
			}
		}
		c.add(Paragraph{Spans: line}, in)
		c.before = LineSeam
	}
}

// shortened cuts the long names of columns, which every row would repeat.
func shortened(labels row) row {
	labels = slices.Clone(labels)
	for i, label := range labels {
		if len(spelledOut(label)) > maxColumn {
			labels[i] = merged([]Span{{Text: snip.Line(TextOf(label), maxColumn)}})
		}
	}
	return labels
}

// aligned returns the lines of a table, with a rule under the first.
func aligned(rows []row, alignments []gfm.Alignment) []string {
	texts := make([][]string, len(rows))
	widths := make([]int, len(alignments))
	for r, cells := range rows {
		for i, cell := range cells {
			if texts[r] = append(texts[r], guard.Line(spelledOut(cell))); i < len(widths) {
				widths[i] = max(widths[i], min(Columns(texts[r][i]), maxColumn))
			}
		}
	}
	rules := make([]string, len(widths))
	for i, width := range widths {
		rules[i] = strings.Repeat("─", width)
	}
	var lines []string
	for _, cells := range slices.Insert(texts, 1, rules) {
		for i := range cells[:min(len(cells), len(widths))] {
			padding := strings.Repeat(" ", max(widths[i]-Columns(cells[i]), 0))
			if alignments[i] == gfm.AlignRight {
				cells[i] = padding + cells[i]
			} else {
				cells[i] += padding
			}
		}
		lines = append(lines, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	return lines
}

// cells returns a row, and after its cells whatever it has beyond the table's last column,
// which Markdown would drop.
func (c *converter) cells(node ast.Node) row {
	var cells row
	var beyond []byte
	for cell := node.FirstChild(); cell != nil && cell.Lines().Len() > 0; cell = cell.NextSibling() {
		spans := merged(c.inlines(nil, cell, 0))
		for i := range spans {
			spans[i].Text = strings.ReplaceAll(spans[i].Text, `\|`, "|")
		}
		cells, beyond = append(cells, spans), c.source[cell.Lines().At(0).Stop:]
	}
	beyond, _, _ = bytes.Cut(beyond, []byte("\n"))
	if extra := guard.Line(strings.Trim(string(beyond), "| \t")); extra != "" {
		cells = append(cells, []Span{{Text: extra}})
	}
	return cells
}
