package cite

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"aiflow/core/text/commonmark"
)

// parse unwraps an answer that is one fence of Markdown.
func parse(answer string) (ast.Node, []byte) {
	source := []byte(answer)
	tree := commonmark.Parse(source)
	if fence, ok := tree.FirstChild().(*ast.FencedCodeBlock); ok && tree.ChildCount() == 1 && slices.Contains([]string{"markdown", "md"}, string(fence.Language(source))) {
		source = fence.Lines().Value(source)
		tree = commonmark.Parse(source)
	}
	return tree, source
}

// readBlocks makes a leaf of each block of text below parent.
func (e *editor) readBlocks(parent ast.Node, quote *blockQuote) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node.(type) {
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading, *gfm.TableHeader, *gfm.TableRow:
			l := &leaf{node: node, quote: quote}
			e.readInlines(l, node)
			e.findLinks(l)
			if e.leaves, e.byNode[node] = append(e.leaves, l), l; quote != nil {
				quote.leaves = append(quote.leaves, l)
			}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			e.codeBlocks++
		case *ast.Blockquote:
			inner := quote
			if inner == nil {
				inner = &blockQuote{}
				e.blockQuotes[node] = inner
			}
			e.readBlocks(node, inner)
		default:
			e.readBlocks(node, quote)
		}
	}
}

// isSetOff picks out the blocks that a line before them introduces.
func isSetOff(node ast.Node) bool {
	switch node.(type) {
	case *ast.List, *gfm.Table, *ast.Blockquote, *ast.FencedCodeBlock, *ast.CodeBlock:
		return true
	}
	return false
}

func (l *leaf) endsInColon() bool {
	prose := bytes.TrimSpace(l.prose)
	return bytes.HasSuffix(prose, []byte(":")) || bytes.HasSuffix(prose, []byte("："))
}

// inherit passes citations on to a list, table or block quote: those of a sentence that
// introduces it, of its header or its item, and of a line after it that holds nothing else.
func (e *editor) inherit(parent ast.Node, sources []string) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if l := e.byNode[node]; l != nil {
			if l.inherited = sources; node.Kind() == gfm.KindTableHeader {
				sources = slices.Concat(sources, l.cited())
			}
			continue
		}
		more := sources
		if lead := e.byNode[node.PreviousSibling()]; lead != nil && isSetOff(node) && (lead.endsInColon() || parent.Kind() == ast.KindListItem) {
			sentences := lead.sentences()
			more = slices.Concat(more, sourcesOf(sentences[len(sentences)-1].citations))
		}
		if after := e.byNode[node.NextSibling()]; after != nil && isSetOff(node) && after.isCaption() {
			more = slices.Concat(more, after.cited())
		}
		e.inherit(node, more)
	}
}

// isCaption says that a leaf is citations, with at most a label such as "Source:" or a dash before them.
func (l *leaf) isCaption() bool {
	words := strings.TrimSpace(l.words())
	return Fold(words) == "" || l.endsInColon() && isTerm(words) || signaturePattern().MatchString("\n"+words)
}

// isHeading counts a line that is all bold.
func (l *leaf) isHeading() bool {
	emphasis, ok := l.node.FirstChild().(*ast.Emphasis)
	return l.node.Kind() == ast.KindHeading || l.node.Kind() == gfm.KindTableHeader ||
		ok && emphasis.Level > 1 && l.node.Parent().Kind() != ast.KindListItem && l.node.NextSibling() != nil && (l.node.ChildCount() == 1 || l.node.ChildCount() == 2 && l.endsInColon())
}

// leadsIn picks out one sentence that ends in a colon, or stands before a draft or code.
func (l *leaf) leadsIn() bool {
	next := l.node.NextSibling()
	return next != nil && (l.endsInColon() || isSetOff(next) && next.Kind() != ast.KindList && next.Kind() != gfm.KindTable) && len(l.sentences()) == 1
}

// needsSource spares a heading, a block quote, which has had its own check, a line without
// words, and one that leads in.
func (l *leaf) needsSource() bool {
	return l.quote == nil && !l.open && !l.isHeading() && !l.leadsIn() && Fold(string(l.prose)) != ""
}

// dropSourceLists removes what code will add again: a heading of a word or two, above lines that
// each have only a citation and its title.
func (e *editor) dropSourceLists(tree ast.Node) {
	var gone []ast.Node
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		head := e.byNode[node]
		if head == nil || node.PreviousSibling() == nil {
			continue
		}
		title, _, more := bytes.Cut(head.text, []byte("\n"))
		isHeading := head.isHeading() || bytes.HasSuffix(bytes.TrimSpace(title), []byte(":"))
		if !isHeading || !isTerm(string(title)) || more && !e.areEntries(head, len(title)+1) {
			continue
		}
		list := []ast.Node{node}
		for next := node.NextSibling(); next != nil && e.listsSources(next); next = next.NextSibling() {
			list, node = append(list, next), next
		}
		if more || len(list) > 1 {
			gone = append(gone, list...)
			e.sourceLists++
		}
	}
	for _, node := range gone {
		tree.RemoveChild(tree, node)
	}
	e.leaves = slices.DeleteFunc(e.leaves, func(l *leaf) bool {
		top := l.node
		for top.Parent() != nil {
			top = top.Parent()
		}
		return top != tree
	})
}

func (e *editor) listsSources(node ast.Node) bool {
	if l := e.byNode[node]; l != nil {
		return e.areEntries(l, 0)
	}
	for item := node.FirstChild(); item != nil; item = item.NextSibling() {
		if !e.listsSources(item) {
			return false
		}
	}
	return node.Kind() == ast.KindList || node.Kind() == ast.KindListItem
}

// areEntries looks at a leaf's lines from an offset on.
func (e *editor) areEntries(l *leaf, from int) bool {
	for line := range bytes.Lines(l.text[from:]) {
		words := Fold(string(l.prose[from : from+len(line)]))
		isTitle := words == "" || slices.ContainsFunc(e.sourcesNoted, func(n notedSource) bool { return Fold(n.title()) == words })
		if from += len(line); !isTitle || l.cited() == nil {
			return false
		}
	}
	return true
}
