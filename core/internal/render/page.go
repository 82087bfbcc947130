package render

import (
	"bufio"
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	markup "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"aiflow/core/delivery"
	"aiflow/core/guard"
	"aiflow/core/text/commonmark"
)

// Page returns a report's Markdown as HTML for the dashboard. As in chat, HTML in it is text
// and a picture is a link. A link leads only to an address that the report allows, or to a run.
func Page(r delivery.Report) string {
	source := []byte(guard.Clean(r.Markdown))
	var out strings.Builder
	// A Builder takes every write.
	_ = renderer.NewRenderer(renderer.WithNodeRenderers(
		util.Prioritized(markup.NewRenderer(markup.WithHardWraps()), 1000),
		util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
		util.Prioritized(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), 500),
		util.Prioritized(pageNodes{&converter{source: source, allowed: allowedIn(r).has, buffer: bufio.NewWriter(nil)}}, 100),
	)).Render(&out, source, commonmark.Parse(source))
	return out.String()
}

// Linkable says whether a page may link to an address.
func Linkable(address string) bool {
	id, local := strings.CutPrefix(address, "/runs/")
	return isWebAddress(address) || local && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789") == ""
}

type pageNodes struct{ *converter }

func (p pageNodes) RegisterFuncs(nodes renderer.NodeRendererFuncRegisterer) {
	for kind, tags := range map[ast.NodeKind]func(ast.Node, []byte) (start, end string){
		ast.KindLink: p.linkTags, ast.KindImage: p.linkTags, ast.KindAutoLink: p.autoLinkTags,
		ast.KindHeading: headingTags, gfm.KindTable: tableTags, gfm.KindTableCell: cellTags,
	} {
		nodes.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			start, end := tags(node, source)
			if entering {
				end = start
			}
			_, err := w.WriteString(end)
			return ast.WalkContinue, err
		})
	}
}

func anchor(address string) string {
	return `<a rel="noreferrer" href="` + html.EscapeString(address) + `">`
}

func (p pageNodes) linkTags(node ast.Node, _ []byte) (start, end string) {
	var raw []byte
	if link, ok := node.(*ast.Link); ok {
		raw = link.Destination
	} else {
		raw = node.(*ast.Image).Destination
	}
	switch address := string(util.URLEscape(raw, true)); {
	case !Linkable(address) || isWebAddress(address) && !p.allowed(guard.Line(p.unescape(raw))):
		return "", " (<code>" + html.EscapeString(string(raw)) + "</code>)"
	case !node.HasChildren():
		return anchor(address) + html.EscapeString(address), "</a>"
	default:
		return anchor(address), "</a>"
	}
}

func (p pageNodes) autoLinkTags(node ast.Node, _ []byte) (start, end string) {
	s := p.autoLink(node.(*ast.AutoLink), 0)
	if s.Style == Code {
		return "<code>" + html.EscapeString(s.Text), "</code>"
	} else if s.URL == "" {
		return html.EscapeString(s.Text), ""
	}
	return anchor(s.URL) + html.EscapeString(s.Text), "</a>"
}

// headingTags leaves the first two levels to the page around it.
func headingTags(node ast.Node, _ []byte) (start, end string) {
	level := min(node.(*ast.Heading).Level+2, 6)
	return fmt.Sprintf("<h%d>", level), fmt.Sprintf("</h%d>\n", level)
}

func tableTags(ast.Node, []byte) (start, end string) {
	return `<div class="scroll" tabindex="0"><table>`, "</table></div>\n"
}

// cellTags gives each cell its column's name, by which a phone lays a row out as a
// card, and draws a score such as 80/100.
func cellTags(node ast.Node, source []byte) (start, end string) {
	class := ""
	if node.(*gfm.TableCell).Alignment == gfm.AlignRight {
		class = ` class="number"`
	}
	if node.Parent().Kind() == gfm.KindTableHeader {
		return "<th" + class + ">", "</th>"
	}
	content := func(cell ast.Node) string { return string(cell.Lines().Value(source)) }
	head := node.Parent().Parent().FirstChild().FirstChild()
	for before := node.PreviousSibling(); before != nil && head.NextSibling() != nil; before = before.PreviousSibling() {
		head = head.NextSibling()
	}
	start = fmt.Sprintf(`<td%s data-label="%.60s"><span>`, class, html.EscapeString(content(head)))
	score, scored := strings.CutSuffix(content(node), "/100")
	if n, err := strconv.Atoi(score); scored && err == nil {
		start += fmt.Sprintf(`<meter max="100" low="60" high="90" optimum="100" value="%d"></meter> `, n)
	}
	return start, "</span></td>"
}
