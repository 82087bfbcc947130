package htmltext

import (
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// mainPart removes the furniture from body, and returns the element that holds the main text.
func mainPart(body *goquery.Selection) *html.Node {
	root := body.Get(0)
	removeFurniture(root)
	sizes := measure(root)
	// A landmark that holds little of the text was misplaced, or waits for a script.
	if mains := body.Find("main, [role=main]").Nodes; len(mains) > 0 {
		if main := commonAncestor(mains); 2*sizes[main].prose() >= sizes[root].prose() && 4*sizes[main].text >= sizes[root].text {
			root = main
		}
	}
	within := goquery.NewDocumentFromNode(root)
	if articles := within.Find("article"); articles.Length() == 1 && articles.Find("h1").Length() == within.Find("h1").Length() {
		if article := articles.Get(0); 20*sizes[article].text >= 19*sizes[root].text {
			root = article
		}
	}
	return root
}

func isMain(n *html.Node) bool { return is(n, "main") || attr(n, "role") == "main" }

func commonAncestor(nodes []*html.Node) *html.Node {
	count := map[*html.Node]int{}
	for _, n := range nodes {
		for ; n != nil; n = n.Parent {
			count[n]++
		}
	}
	n := nodes[0]
	for count[n] < len(nodes) {
		n = n.Parent
	}
	return n
}

func removeFurniture(body *html.Node) {
	sizes := measure(body)
	content := holders(body, func(n *html.Node) bool { return isMain(n) || is(n, "pre") })
	headline := holders(body, func(n *html.Node) bool { return is(n, "h1") && !sizes[n].mostlyLinks() })
	inset := insets(body, sizes)
	var visit func(parent *html.Node, inText bool)
	visit = func(parent *html.Node, inText bool) {
		for n := parent.FirstChild; n != nil; {
			next, s := n.NextSibling, sizes[n]
			// An unclosed tag or a loose name can make furniture of the whole page.
			isPage := 2*s.prose() > sizes[body].prose() && s.prose() > stubBytes
			switch {
			case n.Type != html.ElementNode:
			case isControl(n, s), !content[n] && !isPage && (isNavigation(n) || isDialog(n) && (!inText || s.prose() < paragraphBytes) || !headline[n] && isFurniture(n, s, inText, inset[n])):
				parent.RemoveChild(n)
			case !is(n, "pre", "code"):
				visit(n, inText || inset[n] || isMain(n) || is(n, "article", "section", "blockquote"))
			}
			n = next
		}
	}
	visit(body, false)
	prune(body, isLineNumbers)
}

// isControl is false for a button that is the heading of a folded section, or a tab's name.
func isControl(n *html.Node, s size) bool {
	return is(n, "button") && s.text < headlineBytes && !isHeading(n.Parent) && !is(n.Parent, "dt", "th") && attr(n, "role") != "tab" && !named(n, "accordion", "faq") ||
		is(n, "textarea") && !has(n, "readonly") || is(n, "select") && !named(n, "product", "variant", "variants")
}

func isNavigation(n *html.Node) bool {
	return is(n, "nav", "search") || slices.Contains([]string{"navigation", "search", "menu", "menubar", "toolbar", "tooltip", "progressbar"}, attr(n, "role"))
}

func isDialog(n *html.Node) bool {
	return is(n, "dialog") || strings.HasSuffix(attr(n, "role"), "dialog")
}

// isFurniture goes by a name only together with the element's shape or place, since
// a manual has sections that are named "menu" or "cookie".
func isFurniture(n *html.Node, s size, inText, inset bool) bool {
	switch {
	case slices.Contains([]string{"banner", "contentinfo"}, attr(n, "role")):
		return true
	case inset && !named(n, "nav", "menu", "share", "social", "related", "advert", "newsletter", "cookie", "consent", "modal", "popup"):
		return false
	case is(n, "header", "footer", "aside") && !inText:
		return true
	case is(n, "aside", "footer"), attr(n, "role") == "complementary":
		return s.mostlyLinks()
	case attr(n, "class") == "ttc": // Doxygen's tooltips
		return true
	case is(n, "a"):
		return linksWithin(n) && named(n, "skip")
	case !is(n, "div", "ul", "ol", "table", "form", "p", "section"):
		return false
	case slices.Contains([]string{"advert", "advertisement"}, strings.ToLower(shortText(n))):
		return true
	case s.mostlyLinks():
		return named(n, "nav", "navbar", "navigation", "menu", "sidebar", "breadcrumb", "breadcrumbs", "share", "sharing", "social", "related", "pagination", "pager", "skip", "toolbar") ||
			!inText && named(n, "header", "footer") && !is(n, "table")
	case isSection(n):
		return false
	}
	return named(n, "navheader", "navfooter", "advert", "advertisement", "adsbygoogle", "breadcrumb", "breadcrumbs") ||
		!inText && (named(n, "footer", "navbar", "consent", "gdpr", "onetrust", "newsletter", "modal", "popup") || named(n, "cookie", "cookies") && named(n, "banner", "notice", "bar", "popup", "law"))
}

// isSection reports whether n starts with a heading and has an id, which a generator makes of that heading.
func isSection(n *html.Node) bool {
	if !has(n, "id") || !is(n, "section") && !strings.Contains(attr(n, "class"), "sect") {
		return false
	}
	for first := range n.Descendants() {
		if isHeading(first) || first.Type == html.TextNode && hasWords(first.Data) {
			return isHeading(first)
		}
	}
	return false
}

func isLineNumbers(n *html.Node) bool {
	return is(n, "td", "span", "div") && slices.ContainsFunc(strings.Fields(attr(n, "class")), func(class string) bool {
		return slices.Contains([]string{"lineno", "source-line-no", "linenos", "lnt", "gutter", "line-number"}, class)
	}) && !strings.ContainsFunc(firstText(n), func(r rune) bool { return r > '9' })
}

func firstText(parent *html.Node) string {
	for n := range parent.Descendants() {
		if n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" {
			return n.Data
		}
	}
	return ""
}
