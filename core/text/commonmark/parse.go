// Package commonmark parses Markdown as every report is shown, so that code which checks a
// text sees what its reader will.
package commonmark

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Parse takes linear time, and knows tables. It leaves three things as text: raw HTML; link
// definitions, which would vanish and turn a citation like [1] into a link; and the underlines
// of headings, for which goldmark moves text from above a table to below it.
func Parse(source []byte) ast.Node {
	return parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(shallow{parser.NewListParser()}, 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(&limited{InlineParser: parser.NewCodeSpanParser()}, 100),
			util.Prioritized(&limited{InlineParser: parser.NewLinkParser()}, 200),
			util.Prioritized(&limited{InlineParser: parser.NewAutoLinkParser()}, 300),
			util.Prioritized(&limited{InlineParser: parser.NewEmphasisParser()}, 500),
			util.Prioritized(&limited{InlineParser: extension.NewStrikethroughParser()}, 500),
			util.Prioritized(&limited{InlineParser: extension.NewLinkifyParser()}, 999),
		),
		parser.WithParagraphTransformers(util.Prioritized(narrow{extension.NewTableParagraphTransformer()}, 200)),
	).Parse(text.NewReader(source))
}
