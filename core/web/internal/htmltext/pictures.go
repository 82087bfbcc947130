package htmltext

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
)

// writePictures puts its label in the place of a picture that stands for words: a formula,
// or a sign in a cell or a short list item, such as the tick in a table of features.
func writePictures(root *html.Node) {
	labels := map[*html.Node]string{}
	for n := range root.Descendants() {
		if label := oneLine(pictureLabel(n)); label != "" {
			labels[n], n.FirstChild, n.LastChild = label, nil, nil
		}
	}
	if len(labels) == 0 {
		return
	}
	sizes := measure(root)
	var visit func(parent, cell *html.Node)
	visit = func(parent, cell *html.Node) {
		for n := range parent.ChildNodes() {
			switch label := labels[n]; {
			case is(n, "td", "th", "dd", "li"), strings.HasSuffix(attr(n, "role"), "cell"):
				visit(n, n)
			case label == "":
				visit(n, cell)
			case is(n, "img") && named(n, "math", "latex", "tex", "formula", "equation"):
				n.Attr = nil // it may be hidden from screen readers, who get a hidden copy
				setText(n, label)
			case cell != nil && isSign(label, cell, sizes[cell]):
				setText(n, " "+label+" ")
			}
		}
	}
	visit(root, nil)
}

// isSign reports whether a picture's label is all that its cell says, or a word that the cell's text lacks.
func isSign(label string, cell *html.Node, s size) bool {
	if s.text == 0 {
		return !is(cell, "li") && len(label) < paragraphBytes
	}
	return s.links == 0 && s.text < paragraphBytes && len(label) < headlineBytes &&
		!strings.Contains(" "+strings.ToLower(oneLine(shortText(cell)))+" ", " "+strings.ToLower(label)+" ")
}

func pictureLabel(n *html.Node) string {
	switch {
	case is(n, "img") && has(n, "alt"):
		return cmp.Or(attr(n, "aria-label"), attr(n, "alt"))
	case is(n, "input") && attr(n, "type") == "checkbox" && has(n, "disabled"):
		if has(n, "checked") {
			return "[x]"
		}
		return "[ ]"
	case is(n, "svg"):
		for child := range n.ChildNodes() {
			if is(child, "title") {
				return cmp.Or(attr(n, "aria-label"), shortText(child))
			}
		}
		return attr(n, "aria-label")
	case is(n, "img", "i", "span") && n.FirstChild == nil, attr(n, "role") == "img" && n.FirstChild == n.LastChild && is(n.FirstChild, "svg"):
		return cmp.Or(attr(n, "aria-label"), attr(n, "title"))
	}
	return ""
}

func setText(n *html.Node, text string) {
	rename(n, "span")
	n.Namespace = ""
	wrap(n, text, "")
}
