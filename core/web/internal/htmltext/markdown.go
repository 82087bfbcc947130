package htmltext

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/marker"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"golang.org/x/net/html"
)

// maxIndent bounds the nesting of lists and quotations, each level of which copies its text.
const maxIndent = 8

func markdown(root *html.Node) (string, error) {
	if root.Parent != nil {
		root.Parent.RemoveChild(root)
	}
	doc := &html.Node{Type: html.DocumentNode}
	doc.AppendChild(root)
	unwrapLayoutTables(doc)
	simplify(doc, 0)

	conv := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled),
		converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(commonmark.WithListEndComment(false))))
	// The base plugin writes < and > as entities, whatever the escape mode.
	restore := strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "\u00a0", " ", "\u00ad", "", "\u200b", "")
	conv.Register.TextTransformer(func(_ converter.Context, text string) string { return strings.ReplaceAll(text, "&", "&amp;") }, converter.PriorityEarly)
	conv.Register.TextTransformer(func(_ converter.Context, text string) string { return restore.Replace(text) }, converter.PriorityLate)
	conv.Register.Renderer(render, converter.PriorityEarly)
	text, err := conv.ConvertNode(doc)
	if err != nil {
		return "", fmt.Errorf("write the page as text: %w", err)
	}
	// The library indents the empty lines within a list.
	var out strings.Builder
	for line := range bytes.Lines(text) {
		out.Write(bytes.TrimRight(line, " \n"))
		out.WriteByte('\n')
	}
	return strings.TrimSpace(out.String()), nil
}

// render writes what the library would mark up: it escapes the # of "C#" in a heading,
// and ends a broken line with spaces.
func render(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
	var text string
	switch {
	case is(n, "br"):
		text = "\n"
	case is(n, "table"):
		text = "\n\n" + table(ctx, n) + "\n\n"
	case isHeading(n):
		if text = line(ctx, n); text != "" {
			text = "\n\n" + strings.Repeat("#", int(n.Data[1]-'0')) + " " + text + "\n\n"
		}
	default:
		return converter.RenderTryNext
	}
	_, _ = w.WriteString(text) // w is a buffer
	return converter.RenderSuccess
}

// line renders the children of n on one line.
func line(ctx converter.Context, n *html.Node) string {
	var out bytes.Buffer
	ctx.RenderChildNodes(ctx, &out, n)
	return oneLine(strings.ReplaceAll(out.String(), string(marker.BytesMarkerCodeBlockNewline), " "))
}

// simplify leaves only the elements that are written with marks, and plain blocks and spans.
func simplify(parent *html.Node, indent int) {
	mergeText(parent)
	for n := range parent.ChildNodes() {
		if n.Type != html.ElementNode {
			continue
		}
		inner := indent
		switch {
		case isCode(n):
			simplifyCode(n, indent < inLine)
			continue
		case is(n, "ul", "ol", "blockquote"):
			if inner++; inner > maxIndent {
				rename(n, "div")
			}
		case isHeading(n) && indent >= inLine, is(n, "li") && !is(parent, "ul", "ol"), is(n, "hr", "dl", "dt", "dd", "summary", "details", "figcaption", "option", "center", "legend", "body"):
			rename(n, "div")
		case isHeading(n), is(n, "td", "th", "caption"):
			inner = inLine
		case is(n, "a", "b", "strong", "i", "em", "code", "var", "samp", "kbd", "tt"):
			rename(n, "span")
		case is(n, "del", "s", "strike") && hasWords(firstText(n)):
			// An old price or a withdrawn claim must not read as a current one.
			wrap(n, "[struck out: ", "]")
		}
		simplify(n, inner)
	}
}

// isCode knows a block of code; a "fragment" is Doxygen's.
func isCode(n *html.Node) bool {
	return is(n, "pre", "xmp", "listing", "textarea") || is(n, "div") && attr(n, "class") == "fragment"
}

// inLine is the indent within a heading or a cell, where there are no blocks.
const inLine = 1000

// simplifyCode leaves n with its lines as one text.
func simplifyCode(n *html.Node, fenced bool) {
	var code bytes.Buffer
	var write func(*html.Node)
	write = func(parent *html.Node) {
		for child := range parent.ChildNodes() {
			switch {
			case child.Type != html.TextNode:
				write(child)
			case parent.Data != "div" || parent != n || strings.TrimSpace(child.Data) != "":
				code.WriteString(child.Data)
			}
			if is(child, "br") || is(child, "div", "p", "li") && !bytes.HasSuffix(code.Bytes(), []byte("\n")) {
				code.WriteByte('\n')
			}
		}
	}
	write(n)
	n.FirstChild, n.LastChild, n.Attr = nil, nil, nil
	text := strings.TrimRight(strings.TrimLeft(strings.ReplaceAll(code.String(), "\u00a0", " "), "\n"), " \t\n")
	n.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	if rename(n, "pre"); !fenced || text == "" {
		rename(n, "div")
	}
}

// mergeText joins the texts that only comments part. The library takes quadratic time for that.
func mergeText(parent *html.Node) {
	for n := parent.FirstChild; n != nil; n = n.NextSibling {
		if n.Type != html.TextNode {
			continue
		}
		parts := []string{n.Data}
		for next := n.NextSibling; next != nil && (next.Type != html.ElementNode || is(next, "link", "meta", "noscript")); next = n.NextSibling {
			if next.Type == html.TextNode {
				parts = append(parts, next.Data)
			}
			parent.RemoveChild(next)
		}
		n.Data = strings.Join(parts, "")
	}
}
