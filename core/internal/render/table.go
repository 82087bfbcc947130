package render

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"aiflow/core/guard"
)

// maxColumn is the most that a cell is padded to. A wider one runs over.
const maxColumn = 40

// table returns a table as aligned lines, for a fixed-width font.
func (c *converter) table(table *gfm.Table) string {
	var rows [][]string
	widths := make([]int, len(table.Alignments))
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		cells := c.cells(row)
		for i, cell := range cells[:min(len(cells), len(widths))] {
			widths[i] = max(widths[i], min(Columns(cell), maxColumn))
		}
		rows = append(rows, cells)
	}
	rules := make([]string, len(widths))
	for i, width := range widths {
		rules[i] = strings.Repeat("─", width)
	}
	var out strings.Builder
	for _, cells := range append([][]string{rows[0], rules}, rows[1:]...) {
		for i := range cells[:min(len(cells), len(widths))] {
			padding := strings.Repeat(" ", max(widths[i]-Columns(cells[i]), 0))
			if table.Alignments[i] == gfm.AlignRight {
				cells[i] = padding + cells[i]
			} else {
				cells[i] += padding
			}
		}
		out.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return out.String()
}

// cells returns the texts of a row, and after them whatever the row has beyond
// the table's last column, which Markdown would drop.
func (c *converter) cells(row ast.Node) []string {
	var cells []string
	var beyond []byte
	for cell := row.FirstChild(); cell != nil && cell.Lines().Len() > 0; cell = cell.NextSibling() {
		content := guard.Line(spelledOut(c.inlines(nil, cell, 0)))
		cells = append(cells, strings.ReplaceAll(content, `\|`, "|"))
		beyond = c.source[cell.Lines().At(0).Stop:]
	}
	beyond, _, _ = bytes.Cut(beyond, []byte("\n"))
	if extra := guard.Line(strings.Trim(string(beyond), "| \t")); extra != "" {
		cells = append(cells, extra)
	}
	return cells
}
