package htmltext

import (
	"slices"
	"strings"
	"unicode"

	"github.com/JohannesKaufmann/dom"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// The least text of a headline and of a paragraph, as against a label or a byline.
const headlineBytes, paragraphBytes = 25, 80

// A size counts the bytes of text below a node, without spaces. Bytes weigh a
// Chinese character about as much as the letters that it stands for.
type size struct{ text, links int }

func (s size) prose() int        { return s.text - s.links }
func (s size) mostlyLinks() bool { return 2*s.links > s.text }

// measure sizes root and every element below it, in one pass.
func measure(root *html.Node) map[*html.Node]size {
	sizes := map[*html.Node]size{}
	var visit func(*html.Node) size
	visit = func(n *html.Node) (sum size) {
		if n.Type == html.TextNode {
			return size{text: textBytes(n.Data)}
		}
		for child := range n.ChildNodes() {
			s := visit(child)
			sum.text, sum.links = sum.text+s.text, sum.links+s.links
		}
		if n.Data == "a" && has(n, "href") {
			sum.links = sum.text
		}
		if sum.text > 0 {
			sizes[n] = sum
		}
		return sum
	}
	visit(root)
	return sizes
}

func textBytes(text string) (n int) {
	for word := range strings.FieldsSeq(text) {
		n += len(word)
	}
	return n
}

// prune removes the elements below parent that drop picks, from the top down.
func prune(parent *html.Node, drop func(*html.Node) bool) {
	for n := parent.FirstChild; n != nil; {
		next := n.NextSibling
		if n.Type == html.ElementNode && drop(n) {
			parent.RemoveChild(n)
		} else {
			prune(n, drop)
		}
		n = next
	}
}

// holders returns the elements below root that match, and all their ancestors.
func holders(root *html.Node, match func(*html.Node) bool) map[*html.Node]bool {
	found := map[*html.Node]bool{}
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && match(n) {
			for ; n != nil && !found[n]; n = n.Parent {
				found[n] = true
			}
		}
	}
	return found
}

func attr(n *html.Node, key string) string { return dom.GetAttributeOr(n, key, "") }

func has(n *html.Node, key string) bool {
	_, ok := dom.GetAttribute(n, key)
	return ok
}

func is(n *html.Node, tags ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(tags, n.Data)
}

func isHeading(n *html.Node) bool { return is(n, "h1", "h2", "h3", "h4", "h5", "h6") }

func rename(n *html.Node, tag string) { n.Data, n.DataAtom = tag, atom.Lookup([]byte(tag)) }

// wrap adds text at the start and at the end of n.
func wrap(n *html.Node, before, after string) {
	n.InsertBefore(&html.Node{Type: html.TextNode, Data: before}, n.FirstChild)
	n.AppendChild(&html.Node{Type: html.TextNode, Data: after})
}

// named reports whether one of the words is a part of n's class or id, as "nav" is of "topNav" and "site-nav".
func named(n *html.Node, words ...string) bool {
	names := attr(n, "class") + " " + attr(n, "id") + " "
	start, last := 0, ' '
	for i, r := range names {
		if !unicode.IsLetter(r) || !unicode.IsLetter(last) || unicode.IsUpper(r) && unicode.IsLower(last) {
			if slices.Contains(words, strings.ToLower(names[start:i])) {
				return true
			}
			start = i
		}
		last = r
	}
	return false
}

// shortText returns the text of an element of a few nodes, or else "".
func shortText(parent *html.Node) string {
	const maxNodes, maxBytes = 16, 1000
	var text string
	nodes := 0
	for n := range parent.Descendants() {
		if nodes++; nodes > maxNodes || len(text)+len(n.Data) > maxBytes {
			return ""
		}
		if n.Type == html.TextNode {
			text += n.Data
		}
	}
	return strings.TrimSpace(text)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}
