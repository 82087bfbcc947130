package feed

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// findAnchors returns the content's links to targets, each with the entry that it stands in.
func findAnchors(content *goquery.Selection, targets map[*html.Node]string) (anchors []*anchor) {
	blocks := map[*html.Node]*block{}
	var links []*html.Node
	var heading string
	under := map[*html.Node]string{}
	var sum func(n *html.Node) *block
	sum = func(n *html.Node) *block {
		b := &block{node: n}
		if blocks[n] = b; targets[n] != "" {
			b.urls, links, under[n] = []string{targets[n]}, append(links, n), heading
		}
		for child := range n.ChildNodes() {
			if child.Type == html.ElementNode {
				b.add(sum(child))
			}
		}
		if isHeading(n) {
			b.headings, b.heading, heading = 1, n, words(n)
		}
		if b.headings > 0 && len(b.urls) > 0 && (isHeading(n) || targets[n] != "") {
			b.titles = 1
		}
		return b
	}
	for _, n := range content.Nodes {
		if blocks[n] == nil {
			sum(n)
		}
	}
	for _, n := range links {
		a := newAnchor(n, targets[n], blocks)
		a.under, anchors = under[n], append(anchors, a)
	}
	return anchors
}

func newAnchor(n *html.Node, address string, blocks map[*html.Node]*block) *anchor {
	a := &anchor{url: address, text: words(n), rank: worded, inProse: isText(n.PrevSibling) || isText(n.NextSibling)}
	if a.onOwnLine = isBreak(n.PrevSibling) || isBreak(n.NextSibling); a.onOwnLine {
		a.inProse = false
	}
	if heading := blocks[n].heading; heading != nil && words(heading) != "" {
		a.text, a.rank = words(heading), headed
	} else if title := goquery.NewDocumentFromNode(n).Find(`[class*="title"], [class*="headline"]`); title.Length() > 0 {
		a.text = cmp.Or(words(title.Get(0)), a.text)
	}
	for b := blocks[n.Parent]; b != nil && b.titles <= 1; b = blocks[b.node.Parent] {
		parent, small := blocks[b.node.Parent], len(b.urls) <= entryLinks && b.headings <= 1
		switch {
		case isHeading(b.node):
			a.rank = headed
		case small && slices.Contains([]string{"li", "tr", "dt", "dd", "article"}, b.node.Data) && (b.titles == 1 || hasPeer(b.node)):
			a.entry = b
			return a.withLabel(n)
		case len(b.urls) == 1 && b.headings <= 1, b.titles == 1 && (b.node.Data == "article" || parent != nil && parent.titles > 2):
			a.entry = b
		}
	}
	return a.withLabel(n)
}

func (a *anchor) withLabel(n *html.Node) *anchor {
	if !hasWords(a.text) {
		if a.text, a.rank = label(n), labelled; a.text == "" {
			a.rank = untitled
		}
	}
	return a
}

// hasPeer tells an entry from an element of the same name that holds the whole list.
func hasPeer(n *html.Node) bool {
	s := goquery.NewDocumentFromNode(n)
	return n.Data == "dt" || n.Data == "dd" || goquery.NodeName(s.Prev()) == n.Data || goquery.NodeName(s.Next()) == n.Data
}

func isBreak(n *html.Node) bool { return n != nil && n.Type == html.ElementNode && n.Data == "br" }

func isText(n *html.Node) bool { return n != nil && n.Type == html.TextNode && hasWords(n.Data) }

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func (b *block) add(child *block) {
	for _, address := range child.urls {
		if len(b.urls) <= entryLinks && !slices.Contains(b.urls, address) {
			b.urls = append(b.urls, address)
		}
	}
	b.titles += child.titles
	if b.headings += child.headings; b.heading == nil {
		b.heading = child.heading
	}
}

func isHeading(n *html.Node) bool {
	return len(n.Data) == 2 && n.Data[0] == 'h' && '1' <= n.Data[1] && n.Data[1] <= '6'
}
