package render

import (
	"bufio"
	"html"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	markup "github.com/yuin/goldmark/renderer/html"

	"aiflow/core/guard"
	"aiflow/core/text/commonmark"
)

const (
	bullet    = "• "
	quoteMark = "> "
	rule      = "──────────"
	// maxMargin stops deep nesting from pushing the text off the screen.
	maxMargin = 24
)

// A converter turns goldmark's tree into paragraphs.
type converter struct {
	source []byte
	// width is the most columns that a table may have, unless it is zero.
	width int
	// allowed says which addresses may be links. The converter asks it about each that it meets.
	allowed func(address string) bool
	out     []Paragraph
	// before is the seam above the next paragraph.
	before Seam
	buffer *bufio.Writer
}

// A nesting is the lists and quotes around a block.
type nesting struct {
	margin string
	depth  int
	quote  bool
	tight  bool
}

func (n nesting) indented(by string) nesting {
	if len(n.margin) < maxMargin {
		n.margin += by
	}
	return n
}

func markdown(source string, width int, allowed func(string) bool) []Paragraph {
	if source == "" {
		return nil
	}
	c := converter{source: []byte(guard.Clean(source)), width: width, allowed: allowed, before: ParagraphSeam, buffer: bufio.NewWriter(nil)}
	c.blocks(commonmark.Parse(c.source).FirstChild(), nesting{})
	return c.out
}

// blocks converts node and the siblings after it.
func (c *converter) blocks(node ast.Node, in nesting) {
	for ; node != nil; node = node.NextSibling() {
		if node.PreviousSibling() != nil {
			c.separate(in)
		}
		switch node := node.(type) {
		case *ast.Heading:
			c.add(Paragraph{Spans: c.inlines(nil, node, Bold), Heading: true}, in)
		case *ast.ThematicBreak:
			c.add(Paragraph{Spans: []Span{{Text: rule}}}, in)
		case *ast.FencedCodeBlock:
			c.fenced(node, in)
		case *ast.CodeBlock:
			c.pre(string(node.Lines().Value(c.source)), "", in)
		case *gfm.Table:
			c.table(node, in)
		case *ast.Blockquote:
			inner := in.indented(quoteMark)
			inner.quote, inner.tight = true, false
			c.blocks(node.FirstChild(), inner)
		case *ast.List:
			c.list(node, in)
		default:
			c.add(Paragraph{Spans: c.inlines(nil, node, 0)}, in)
		}
	}
}

func (c *converter) separate(in nesting) {
	c.before = ParagraphSeam
	if in.tight {
		c.before = LineSeam
	}
}

func (c *converter) add(p Paragraph, in nesting) {
	if p.Spans = merged(p.Spans); len(p.Spans) == 0 && p.Marker == "" {
		return
	}
	p.Before, p.margin, p.Depth = c.before, in.margin, in.depth
	p.Box.Quote = in.quote && !p.Box.Pre
	c.out = append(c.out, p)
}

func (c *converter) pre(content, language string, in nesting) {
	c.add(Paragraph{Spans: []Span{{Text: strings.Trim(content, "\n")}}, Box: Box{Pre: true, Language: language}}, in)
}

// fenced shows what follows the opening fence as code, but for a language's name.
func (c *converter) fenced(node *ast.FencedCodeBlock, in nesting) {
	var info string
	if node.Info != nil {
		info = string(node.Info.Value(c.source))
	}
	language, rest, _ := strings.Cut(info, " ")
	language = strings.ToLower(language)
	if len(language) > 32 || strings.Trim(language, "abcdefghijklmnopqrstuvwxyz0123456789+#-_.") != "" {
		language, rest = "", info
	}
	c.pre(rest+"\n"+string(node.Lines().Value(c.source)), language, in)
}

func (c *converter) list(list *ast.List, in nesting) {
	in.tight = list.IsTight
	number := list.Start
	for entry := list.FirstChild(); entry != nil; entry = entry.NextSibling() {
		if entry.PreviousSibling() != nil {
			c.separate(in)
		}
		first := Paragraph{Marker: bullet}
		if list.IsOrdered() {
			first.Marker = strconv.Itoa(number) + ". "
			number++
		}
		rest := entry.FirstChild()
		switch rest.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			first.Spans, rest = c.inlines(nil, rest, 0), rest.NextSibling()
		case *ast.Heading:
			first.Spans, rest = c.inlines(nil, rest, Bold), rest.NextSibling()
		}
		c.add(first, in)
		c.before = LineSeam
		inner := in.indented(strings.Repeat(" ", Columns(first.Marker)))
		inner.depth++
		c.blocks(rest, inner)
	}
}

// inlines appends the text inside parent to spans. A line break stays one, as
// people expect in chat.
func (c *converter) inlines(spans []Span, parent ast.Node, s Style) []Span {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			spans = append(spans, literal(c.text(node), s))
		case *ast.CodeSpan:
			spans = c.inlines(spans, node, s|Code)
		case *ast.Emphasis:
			added := Italic
			if node.Level > 1 {
				added = Bold
			}
			spans = c.inlines(spans, node, s|added)
		case *gfm.Strikethrough:
			spans = c.inlines(spans, node, s|Struck)
		case *ast.Link:
			spans = append(spans, c.link(node, node.Destination, node.Title, s)...)
		case *ast.Image:
			spans = append(spans, c.link(node, node.Destination, node.Title, s)...)
		case *ast.AutoLink:
			spans = append(spans, c.autoLink(node, s))
		}
	}
	return spans
}

// link puts a title after the link, since nothing here can be hovered over.
func (c *converter) link(label ast.Node, address, title []byte, s Style) []Span {
	target := guard.Line(c.unescape(address))
	spans := link(c.inlines(nil, label, s), target, c.allowed(target))
	if len(title) > 0 {
		spans = append(spans, literal(" ("+c.unescape(title)+")", s))
	}
	return spans
}

func (c *converter) text(node *ast.Text) string {
	if node.IsRaw() {
		return strings.ReplaceAll(string(node.Value(c.source)), "\n", " ")
	}
	content := c.unescape(node.Value(c.source))
	if node.SoftLineBreak() || node.HardLineBreak() {
		content += "\n"
	}
	return content
}

// autoLink keeps the angle brackets of what is no web address, such as <std::vector>.
func (c *converter) autoLink(node *ast.AutoLink, s Style) Span {
	label := string(node.Label(c.source))
	if isWebAddress(label) && c.allowed(label) {
		return Span{Text: label, Style: s, URL: label}
	} else if isWebAddress(label) {
		return Span{Text: label, Style: Code}
	}
	if at := node.Pos(); at >= 0 && c.source[at] == '<' {
		label = "<" + label + ">"
	}
	return Span{Text: label, Style: s}
}

// unescape resolves backslashes and entities. Only goldmark's HTML writer does
// both in one pass, which keeps \&amp; from being resolved twice.
func (c *converter) unescape(raw []byte) string {
	var escaped strings.Builder
	c.buffer.Reset(&escaped)
	markup.DefaultWriter.Write(c.buffer, raw)
	c.buffer.Flush()
	return html.UnescapeString(escaped.String())
}
