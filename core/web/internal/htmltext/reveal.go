package htmltext

import (
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// reveal leaves in body only what a reader gets to see.
func reveal(body *goquery.Selection) {
	placeStreamed(body)
	root := body.Get(0)
	writePictures(root)
	prune(root, func(n *html.Node) bool { return isNoText(n) || isFootnoteMark(n) || isPermalink(n) })

	sizes := measure(root)
	shown := sizes[root]
	controlled := map[string]bool{}
	for _, n := range body.Find("[aria-controls], [data-target], [data-bs-target], a[href^='#']").Nodes {
		for _, key := range []string{"aria-controls", "data-target", "data-bs-target", "href"} {
			controlled[strings.TrimPrefix(attr(n, key), "#")] = true
		}
	}
	delete(controlled, "")
	unseen := func(n *html.Node) bool {
		return isHidden(n) && !isFolded(n) && !controlled[attr(n, "id")] ||
			// This hides an icon or a second copy, but also the whole page behind a dialog.
			attr(n, "aria-hidden") == "true" && !isParagraph(n, sizes)
	}
	var hidden []*html.Node
	var find func(*html.Node)
	find = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			if n.Type == html.ElementNode && unseen(n) {
				hidden = append(hidden, n)
				shown.text, shown.links = shown.text-sizes[n].text, shown.links-sizes[n].links
			} else {
				find(n)
			}
		}
	}
	find(root)
	// What is hidden may be the page itself, which a script would show.
	content := holders(root, func(n *html.Node) bool { return is(n, "h1", "article", "noscript") || isMain(n) })
	for _, n := range hidden {
		prose := sizes[n].prose()
		if content[n] && prose > 2*shown.prose() || prose > max(stubBytes, shown.prose()) && (is(n, "noscript") || shown.prose() < stubBytes && !isDialog(n) && !named(n, "modal", "popup", "consent", "cookie")) {
			n.Attr = nil
			rename(n, "div")
			prune(n, unseen)
		} else {
			n.Parent.RemoveChild(n)
		}
	}
}

// parseNoscripts parses each on its own, so that an unclosed tag in one cannot swallow the page.
func parseNoscripts(doc *goquery.Document) {
	for _, n := range doc.Find("noscript").Nodes {
		source := n.FirstChild
		if source == nil || source.Type != html.TextNode {
			continue
		}
		n.RemoveChild(source)
		context := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
		parts, _ := html.ParseFragmentWithOptions(strings.NewReader(source.Data), context, html.ParseOptionEnableScripting(false)) // one that is nested too deeply stays empty
		for _, part := range parts {
			n.AppendChild(part)
		}
	}
}

func isNoText(n *html.Node) bool {
	switch n.Data {
	case "script", "style", "title", "svg", "canvas", "iframe", "noframes", "noembed", "video", "audio", "img", "input", "datalist", "annotation", "annotation-xml", "mphantom", "rp":
		return true
	case "template":
		return !has(n, "shadowrootmode")
	}
	return false
}

func isHidden(n *html.Node) bool {
	style := strings.ToLower(strings.ReplaceAll(attr(n, "style"), " ", ""))
	return is(n, "noscript", "dialog") || has(n, "hidden") || strings.Contains(style, "display:none") || strings.Contains(style, "visibility:hidden")
}

// isFolded knows a tab or a section that one click opens.
func isFolded(n *html.Node) bool {
	return attr(n, "hidden") == "until-found" || slices.Contains([]string{"tabpanel", "region"}, attr(n, "role")) ||
		named(n, "accordion", "spoiler", "tab", "pane", "collapse", "collapsible", "faq", "answer", "description")
}

// placeStreamed does the work of React's scripts: the hidden part S:n takes the place
// of the template B:n and the fallback after it, or of the template P:n.
func placeStreamed(body *goquery.Selection) {
	slots := map[string]*html.Node{}
	for _, n := range body.Find("template[id]").Nodes {
		slots[attr(n, "id")] = n
	}
	parts := body.Find(`[hidden][id*="S:"], table[hidden] [id*="S:"]`).Nodes
	for _, part := range parts {
		prefix, number, _ := strings.Cut(attr(part, "id"), "S:")
		part.Attr = nil
		for _, kind := range []string{"B:", "P:"} {
			slot := slots[prefix+kind+number]
			delete(slots, prefix+kind+number)
			if slot == nil || slot.Parent == nil || slices.Contains(slices.Collect(slot.Ancestors()), part) || depth(slot)+height(part) > maxDepth {
				continue
			}
			if before := slot.PrevSibling; kind == "B:" && before != nil && before.Type == html.CommentNode { // a minifier drops the comments
				removeFallback(slot)
			}
			for part.FirstChild != nil {
				n := part.FirstChild
				part.RemoveChild(n)
				slot.Parent.InsertBefore(n, slot)
			}
		}
	}
	if len(parts) > 0 {
		prune(body.Get(0), func(n *html.Node) bool { return isMain(n) && isWaiting(shortText(n)) })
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
