package htmltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"golang.org/x/net/html"
)

const (
	// maxSpanned is the last column that is filled up for a spanning cell. The library's
	// table plugin has no such bound, and gives up on a cell that holds a list.
	maxSpanned = 64
	// maxCellBytes is the most text of a cell in a table of data that has no header.
	maxCellBytes = 600
)

// unwrapLayoutTables turns the tables that only arrange the page into plain blocks.
func unwrapLayoutTables(root *html.Node) {
	sizes := measure(root)
	blocks := holders(root, func(n *html.Node) bool { return is(n, "table") })
	text := holders(root, func(n *html.Node) bool { return is(n, "pre") || isHeading(n) })
	data := map[*html.Node]bool{}
	for n := range root.Descendants() {
		switch {
		case is(n, "table"):
			var header, nested, long bool
			columns := 0
			for _, row := range rows(n) {
				filled := 0
				for cell := range row.ChildNodes() {
					filled += min(sizes[cell].text, 1)
					header, nested = header || is(cell, "th"), nested || blocks[cell]
					long = long || text[cell] || sizes[cell].text > maxCellBytes
				}
				columns = max(columns, filled)
			}
			data[n] = columns > 1 && !nested && (header || !long) && attr(n, "role") != "presentation"
		case is(n, "thead", "tbody", "tfoot", "tr", "td", "th", "caption"):
			data[n] = data[n.Parent]
		default:
			continue
		}
		if !data[n] {
			rename(n, "div")
		}
	}
}

func rows(parent *html.Node) (found []*html.Node) {
	for n := range parent.ChildNodes() {
		if is(n, "tr") {
			found = append(found, n)
		} else if is(n, "thead", "tbody", "tfoot") {
			found = append(found, rows(n)...)
		}
	}
	return found
}

// table writes a pipe table, whose first row is its header. The place of a spanning
// cell is left empty in its other rows and columns, so that values stay under their headings.
func table(ctx converter.Context, n *html.Node) string {
	var lines [][]string
	var busyUntil [maxSpanned]int
	width := 0
	for r, row := range rows(n) {
		var cells []string
		for cell := range row.ChildNodes() {
			if !is(cell, "td", "th") {
				continue
			}
			for len(cells) < maxSpanned && busyUntil[len(cells)] > r {
				cells = append(cells, "")
			}
			for column := len(cells); column < min(len(cells)+span(cell, "colspan"), maxSpanned); column++ {
				busyUntil[column] = r + span(cell, "rowspan")
			}
			cells = append(cells, line(ctx, cell))
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			lines, width = append(lines, cells), max(width, len(cells))
		}
	}
	var out strings.Builder
	for caption := range n.ChildNodes() {
		if is(caption, "caption") {
			out.WriteString(line(ctx, caption) + "\n\n")
		}
	}
	for i, cells := range lines {
		out.WriteString("| " + strings.Join(cells, " | ") + " |")
		if i == 0 {
			out.WriteString(strings.Repeat("  |", width-len(cells)) + "\n|" + strings.Repeat("---|", width))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func span(cell *html.Node, key string) int {
	n, _ := strconv.Atoi(attr(cell, key)) // a browser takes anything else for 1
	return min(max(n, 1), maxTags)
}
