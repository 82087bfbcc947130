package htmltext

import (
	"strings"

	"golang.org/x/net/html"
)

// isMargin knows what may stand either around a site's pages or within their text.
func isMargin(n *html.Node) bool {
	return is(n, "header", "footer", "aside") || is(n, "div", "p", "ul", "section") && named(n, "header", "footer")
}

// isCallout knows a note or a warning to the reader.
func isCallout(n *html.Node) bool {
	return attr(n, "role") == "note" || is(n, "aside", "div") && named(n, "admonition", "warning", "caution", "danger") ||
		is(n, "aside") && named(n, "note", "tip", "important", "callout", "alert", "footnote", "footnotes")
}

// insets returns the headers, footers and asides that belong to the text, whatever landmarks
// the page has: callouts, the headers of sections, the lines above and below each post, and
// what stands between paragraphs. A site's own stand once, at the edges of the page.
func insets(body *html.Node, sizes map[*html.Node]size) map[*html.Node]bool {
	headings := holders(body, func(n *html.Node) bool { return isHeading(n) && sizes[n].prose() > 0 })
	bylines := holders(body, func(n *html.Node) bool {
		return is(n, "time") || attr(n, "rel") == "author" || named(n, "author", "user", "username", "byline")
	})
	found, repeats := map[*html.Node]bool{}, map[[2]string][]*html.Node{}
	var visit func(*html.Node)
	visit = func(parent *html.Node) {
		var margins []*html.Node
		// These count the margins before the first block of text, and before the last.
		firstPassed, lastPassed, hasParagraphs := -1, 0, false
		for n := range parent.ChildNodes() {
			if isMargin(n) {
				margins = append(margins, n)
			} else if bare := is(n, "p", "pre") && sizes[n].prose() > 0 || n.Type == html.TextNode && hasWords(n.Data); bare || isParagraph(n, sizes) {
				if lastPassed, hasParagraphs = len(margins), hasParagraphs || bare; firstPassed < 0 {
					firstPassed = lastPassed
				}
			}
			if sizes[n].text > 0 && !is(n, "header", "footer", "nav") {
				visit(n)
			}
		}
		inPost := namedPost(parent)
		for i, n := range margins {
			s := sizes[n]
			if named(n, "site", "sidebar", "widget") || s.mostlyLinks() && (s.text >= paragraphBytes || !bylines[n] && (!inPost || !is(n, "header"))) {
				continue
			}
			between := firstPassed >= 0 && firstPassed <= i && i < lastPassed
			found[n] = inPost && s.text < stubBytes || isCallout(n) || !s.mostlyLinks() && (between || is(n, "aside") && hasParagraphs || is(n, "header") && headings[n])
			if place := [2]string{kindOf(parent), kindOf(n)}; sizes[parent].prose() > s.prose() {
				repeats[place] = append(repeats[place], n)
			}
		}
	}
	visit(body)
	for _, row := range repeats {
		for _, n := range row {
			found[n] = found[n] || row[0].Parent != row[len(row)-1].Parent
		}
	}
	return found
}

// kindOf is the same for the elements that one template makes.
func kindOf(n *html.Node) string {
	class, _, _ := strings.Cut(attr(n, "class"), " ")
	return n.Data + "." + class
}
