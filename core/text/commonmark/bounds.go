package commonmark

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark's time grows with the square of how deep blocks nest, of how many
// marks such as "[a](" a paragraph leaves open, and of how wide a table is. Past
// these bounds, marks are shown as the text that they are.
const (
	maxNesting = 24
	maxMarks   = 1000
	maxColumns = 32
)

// shallow is a block parser that opens nothing past maxNesting.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// limited is an inline parser that looks at no more than maxMarks in a paragraph.
type limited struct {
	parser.InlineParser
	marks int
}

func (r *limited) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if r.marks++; r.marks > maxMarks {
		return nil
	}
	return r.InlineParser.Parse(parent, block, pc)
}

func (r *limited) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	r.marks = 0
	if closer, ok := r.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// narrow is a table transformer that leaves alone a table wider than maxColumns.
type narrow struct{ parser.ParagraphTransformer }

func (n narrow) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	for line := range bytes.Lines(node.Lines().Value(reader.Source())) {
		if bytes.Count(line, []byte("|")) > maxColumns+1 {
			return
		}
	}
	n.ParagraphTransformer.Transform(node, reader, pc)
}
