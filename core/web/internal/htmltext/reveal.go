package htmltext

import (
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// reveal leaves in body only what a reader gets to see.
func reveal(body *goquery.Selection) {
	placeStreamed(body)
	root := body.Get(0)
	prune(root, func(n *html.Node) bool { return isNoText(n) || isFootnoteMark(n) || isPermalink(n) })

	sizes := measure(root)
	shown := sizes[root]
	var hidden []*html.Node
	var find func(*html.Node)
	find = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			if n.Type == html.ElementNode && isHidden(n) {
				hidden = append(hidden, n)
				shown.text, shown.links = shown.text-sizes[n].text, shown.links-sizes[n].links
			} else {
				find(n)
			}
		}
	}
	find(root)
	// On a page that shows next to nothing, what is hidden may be the page itself.
	content := holders(root, func(n *html.Node) bool { return is(n, "h1", "article", "noscript") || isMain(n) })
	for _, n := range hidden {
		if shown.prose() < stubBytes && sizes[n].prose() > 2*shown.prose() && content[n] || is(n, "noscript") && sizes[n].prose() > max(stubBytes, shown.prose()) {
			n.Attr = nil
			rename(n, "div")
			prune(n, isHidden)
		} else {
			n.Parent.RemoveChild(n)
		}
	}
}

func isNoText(n *html.Node) bool {
	switch n.Data {
	case "script", "style", "title", "svg", "canvas", "iframe", "noframes", "noembed", "video", "audio", "img", "input", "datalist", "annotation", "annotation-xml", "rp":
		return true
	case "template":
		return !has(n, "shadowrootmode")
	}
	return false
}

// isHidden is false for a tab or a folded section, which one click opens.
func isHidden(n *html.Node) bool {
	style := strings.ToLower(strings.ReplaceAll(attr(n, "style"), " ", ""))
	hidden := has(n, "hidden") || attr(n, "aria-hidden") == "true" || strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden")
	folded := attr(n, "hidden") == "until-found" || slices.Contains([]string{"tabpanel", "region"}, attr(n, "role"))
	return n.Data == "noscript" || n.Data == "dialog" || hidden && !folded && !named(n, "accordion", "spoiler", "tabpanel")
}

// placeStreamed does the work of React's scripts: the hidden part S:n takes the place
// of the template B:n and the fallback after it, or of the template P:n.
func placeStreamed(body *goquery.Selection) {
	slots := map[string]*html.Node{}
	for _, n := range body.Find("template[id]").Nodes {
		slots[attr(n, "id")] = n
	}
	for _, part := range body.Find(`[hidden][id*="S:"], table[hidden] [id*="S:"]`).Nodes {
		prefix, number, _ := strings.Cut(attr(part, "id"), "S:")
		part.Attr = nil
		for _, kind := range []string{"B:", "P:"} {
			slot := slots[prefix+kind+number]
			delete(slots, prefix+kind+number)
			if slot == nil || slot.Parent == nil || slices.Contains(slices.Collect(slot.Ancestors()), part) || depth(slot)+height(part) > maxDepth {
				continue
			}
			if kind == "B:" {
				removeFallback(slot)
			}
			for part.FirstChild != nil {
				n := part.FirstChild
				part.RemoveChild(n)
				slot.Parent.InsertBefore(n, slot)
			}
		}
	}
}

// maxDepth is the parser's limit, which moving a part must not get around.
const maxDepth = 512

func depth(n *html.Node) (d int) {
	for range n.Ancestors() {
		d++
	}
	return d
}

func height(n *html.Node) (h int) {
	for child := range n.ChildNodes() {
		h = max(h, 1+height(child))
	}
	return h
}

// removeFallback removes what follows slot, up to the comment that closes its boundary.
func removeFallback(slot *html.Node) {
	for open := 1; open > 0 && slot.NextSibling != nil; {
		n := slot.NextSibling
		if n.Type == html.CommentNode && n.Data == "/$" {
			open--
		} else if n.Type == html.CommentNode && strings.HasPrefix(n.Data, "$") {
			open++
		}
		slot.Parent.RemoveChild(n)
	}
}
