package htmltext

import (
	"codeberg.org/readeck/go-readability/v2"
	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// story narrows main to the story in it, without teasers, captions and readers' comments.
// It returns main whole if that has more to say than the story.
func story(body *goquery.Selection, main *html.Node, dated bool) *html.Node {
	sizes := measure(body.Get(0))
	if isManual(main, sizes) || isTooLarge(sizes) {
		return main
	}
	picked := pickStory(body.Get(0))
	var anchors []*html.Node
	kept, seen := map[*html.Node]bool{}, map[string]int{}
	for n := range main.Descendants() {
		if n.Type == html.TextNode {
			seen[n.Data]++
		}
	}
	for n := range main.Descendants() {
		if n.Type != html.TextNode || picked[n.Data] == 0 || textBytes(n.Data) == 0 {
			continue
		}
		if picked[n.Data] >= seen[n.Data] {
			anchors = append(anchors, n.Parent)
		}
		for ; n != nil && !kept[n]; n = n.Parent {
			kept[n] = true
		}
	}
	if len(anchors) == 0 {
		return main
	}
	root := commonAncestor(anchors)
	if inComments(root) || isPost(root, sizes) || isThread(root, sizes) || 3*proseBeside(root, main, sizes) > sizes[root].prose() {
		return main
	}
	// An introduction or a verdict may stand in a box of its own.
	for n := root; n != main && n != nil; n = n.Parent {
		if is(n, "article") {
			if proseBeside(root, n, sizes) > 2*stubBytes {
				root = n
			}
			break
		}
	}
	extras := extras(root, kept, sizes)
	left := sizes[root].text
	for _, n := range extras {
		left -= sizes[n].text
	}
	// Such a story is the introduction of a list, or one box of a page.
	if 2*left < sizes[root].text && sizes[root].text-left > 10*stubBytes || !dated && left < 3*stubBytes && 4*left < sizes[main].text {
		return main
	}
	for _, n := range extras {
		n.Parent.RemoveChild(n)
	}
	return root
}

// extras returns the captions, and the blocks that readability left out, if those have nothing to read.
func extras(root *html.Node, kept map[*html.Node]bool, sizes map[*html.Node]size) (found []*html.Node) {
	reading := holders(root, func(n *html.Node) bool {
		return is(n, "table", "dl") || isCallout(n) && !sizes[n].mostlyLinks() || is(n, "li") && !sizes[n].mostlyLinks() && sizes[n].prose() > paragraphBytes/4 ||
			is(n, "p") && isParagraph(n, sizes) || isHeading(n) && !is(n, "h1") && has(n, "id")
	})
	var visit func(*html.Node)
	visit = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			switch {
			case n.Type != html.ElementNode, is(n, "pre", "li", "dl", "blockquote"), is(n, "table") && !kept[n]:
			case is(n, "figcaption"), is(n, "div", "p", "span") && named(n, "caption", "credit") && sizes[n].text < stubBytes,
				!kept[n] && is(n, "div", "section", "article", "aside", "header", "footer", "form", "figure", "ul", "p", "h1") && (!reading[n] || isAside(n) || isTeaser(n, sizes)):
				found = append(found, n)
			default:
				visit(n)
			}
		}
	}
	visit(root)
	return found
}

// isTooLarge spares readability a page far larger than any story, since it reads each text once for every element around it.
func isTooLarge(sizes map[*html.Node]size) bool {
	const maxElements, maxReadBytes = 20_000, 10 << 20
	read := 0
	for _, s := range sizes {
		read += s.text
	}
	return len(sizes) > maxElements || read > maxReadBytes
}

// pickStory counts the texts that readability keeps. It works on a copy, which it rewrites.
func pickStory(body *html.Node) map[string]int {
	picked := map[string]int{}
	parser := readability.NewParser()
	article, err := parser.ParseDocument(body.Parent.Parent, nil)
	if err != nil || article.Node == nil {
		return picked
	}
	for n := range article.Node.Descendants() {
		if n.Type == html.TextNode {
			picked[n.Data]++
		}
	}
	return picked
}

// proseBeside counts the paragraphs, items and rows that are within outer but not within root.
func proseBeside(root, outer *html.Node, sizes map[*html.Node]size) int {
	around := map[*html.Node]bool{}
	for n := range root.Ancestors() {
		around[n] = true
	}
	var missed func(*html.Node) int
	missed = func(n *html.Node) (sum int) {
		switch {
		case n == root, !around[n] && (isComments(n) || isAside(n) && sizes[n].prose() < max(sizes[root].prose(), 5*stubBytes) || is(n, "a") || isTeaser(n, sizes)):
			return 0
		case is(n, "p", "li", "dl", "tr") && !around[n] && isParagraph(n, sizes), is(n, "tr", "li") && !around[n] && sizes[n].links == 0:
			return sizes[n].prose()
		}
		for child := range n.ChildNodes() {
			if child.Type == html.ElementNode {
				sum += missed(child)
			} else if child.Type == html.TextNode && textBytes(child.Data) >= paragraphBytes {
				sum += textBytes(child.Data)
			}
		}
		return sum
	}
	return missed(outer)
}
