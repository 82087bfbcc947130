package cite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"aiflow/core/text/snip"
	"aiflow/flows/internal/figure"
)

const rule = "---"

// blocks writes back what is below a node, and numbers the sources as it meets their citations.
func (e *editor) blocks(parent ast.Node, between string) string {
	var parts []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if text := e.block(node); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, between)
}

func (e *editor) block(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Heading:
		return strings.Repeat("#", node.Level) + " " + e.text(node)
	case *ast.ThematicBreak:
		return rule
	case *ast.FencedCodeBlock:
		info := ""
		if node.Info != nil {
			info = string(node.Info.Value(e.source))
		}
		return snip.Fenced(strings.ReplaceAll(info, "`", ""), string(node.Lines().Value(e.source)))
	case *ast.CodeBlock:
		return snip.Fenced("", string(node.Lines().Value(e.source)))
	case *ast.Blockquote:
		return e.blockQuote(node)
	case *ast.List:
		return e.list(node)
	case *gfm.Table:
		return e.table(node)
	}
	return e.text(node)
}

func (e *editor) text(node ast.Node) string {
	l := e.byNode[node]
	text := l.markdown(e.number)
	if l.uncited && l.calculatedFrom != nil {
		return text + " " + remark("calculated from "+e.number(l.calculatedFrom))
	} else if l.uncited && !e.isUncitedTable(node.Parent()) {
		return text + " " + remark(noSource)
	}
	return text
}

// number returns the marks of sources.
func (e *editor) number(ids []string) (marks string) {
	for _, id := range ids {
		i := slices.IndexFunc(e.cited, func(n notedSource) bool { return n.id == id })
		if i < 0 {
			i, e.cited = len(e.cited), append(e.cited, e.noted[id])
		}
		if mark := "[" + strconv.Itoa(i+1) + "]"; !strings.Contains(marks, mark) {
			marks += mark
		}
	}
	return marks
}

// blockQuote sets words that are no quotation between two rules.
func (e *editor) blockQuote(node ast.Node) string {
	text := e.blocks(node, "\n\n")
	switch q := e.blockQuotes[node]; {
	case q != nil && q.invented:
		return text + "\n\n" + remark("not a quotation from the source")
	case q != nil && q.draft && q.missing != nil:
		return strings.Join([]string{rule, text, rule, remark(figure.Remark(q.missing))}, "\n\n")
	case q != nil && q.draft:
		return strings.Join([]string{rule, text, rule}, "\n\n")
	}
	return indent(text, "> ", "> ")
}

func (e *editor) list(list *ast.List) string {
	between, number := "\n\n", list.Start
	if list.IsTight {
		between = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker, within := string(list.Marker)+" ", between
		if list.IsOrdered() {
			marker, number = strconv.Itoa(number)+marker, number+1
		}
		if item.ChildCount() > 2 || item.ChildCount() == 2 && item.LastChild().Kind() != ast.KindList {
			within = "\n\n"
		}
		items = append(items, indent(e.blocks(item, within), marker, strings.Repeat(" ", len(marker))))
	}
	return strings.Join(items, between)
}

func indent(text, first, others string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if lines[i], first = first+line, others; line == "" {
			lines[i] = strings.TrimRight(lines[i], " ")
		}
	}
	return strings.Join(lines, "\n")
}

func (e *editor) table(table *gfm.Table) string {
	var dashes []string
	for _, alignment := range table.Alignments {
		dashes = append(dashes, map[gfm.Alignment]string{gfm.AlignLeft: ":--", gfm.AlignRight: "--:", gfm.AlignCenter: ":-:", gfm.AlignNone: rule}[alignment])
	}
	var rows []string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		rows = append(rows, "| "+e.text(row)+" |")
	}
	text := strings.Join(slices.Insert(rows, 1, "|"+strings.Join(dashes, "|")+"|"), "\n")
	if e.isUncitedTable(table) {
		text += "\n\n" + remark(noSource)
	}
	return text
}

// isUncitedTable picks out a table that gets one mark in place of one for each row.
func (e *editor) isUncitedTable(node ast.Node) bool {
	if node.Kind() != gfm.KindTable || node.ChildCount() < 2 {
		return false
	}
	for row := node.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		if l := e.byNode[row]; !l.uncited || l.calculatedFrom != nil {
			return false
		}
	}
	return true
}
