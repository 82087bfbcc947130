package htmltext

import (
	"slices"
	"strings"

	"codeberg.org/readeck/go-readability/v2"
	"github.com/PuerkitoBio/goquery"
	"github.com/tidwall/gjson"
	"golang.org/x/net/html"
)

// claimsStory reports whether the page's metadata calls it an article, and no thread, product or manual.
// Many sites say so of every page, but give only a real one a date or a type of article.
func claimsStory(doc *goquery.Document) (claims, dated bool) {
	var kinds []string
	for _, script := range doc.Find(`script[type="application/ld+json"]`).EachIter() {
		for _, kind := range gjson.Get(script.Text(), `[\@type,#.\@type,\@graph.#.\@type].@flatten:{"deep":true}`).Array() {
			kinds = append(kinds, kind.Str)
		}
	}
	for _, n := range doc.Find("[itemtype]").Nodes {
		kind := attr(n, "itemtype")
		kinds = append(kinds, kind[strings.LastIndex(kind, "/")+1:])
	}
	if slices.ContainsFunc(kinds, func(kind string) bool {
		return slices.Contains([]string{"DiscussionForumPosting", "QAPage", "FAQPage", "Product", "ProductGroup", "TechArticle", "APIReference"}, kind)
	}) {
		return false, false
	}
	dated = doc.Find(`meta[property="article:published_time"], [itemprop~=articleBody]`).Length() > 0 ||
		slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasSuffix(kind, "Article") || kind == "BlogPosting" })
	return dated || doc.Find(`meta[property="og:type"][content="article"], .entry-content`).Length() > 0, dated
}

// story narrows main to the story in it, without teasers, captions and readers' comments.
// It returns main whole if that has more to say than the story.
func story(body *goquery.Selection, main *html.Node, dated bool) *html.Node {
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
	root, sizes := commonAncestor(anchors), measure(main)
	if inComments(root) || isPost(root, sizes) || isManual(main, sizes) || 3*proseBeside(root, main, sizes) > sizes[root].prose() {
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
		return is(n, "table", "dl") || is(n, "li") && !sizes[n].mostlyLinks() && sizes[n].prose() > paragraphBytes/4 ||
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


func isParagraph(n *html.Node, sizes map[*html.Node]size) bool {
	return sizes[n].prose() >= paragraphBytes && !sizes[n].mostlyLinks()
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

// isTeaser knows a short block that starts with another page's headline, as a link to it.
func isTeaser(n *html.Node, sizes map[*html.Node]size) bool {
	if !is(n, "div", "li", "article") || sizes[n].prose() > stubBytes {
		return false
	}
	for within := n; within != nil; within = firstWithText(within, sizes) {
		if is(within, "p", "ul", "ol", "table", "dl") {
			return false
		} else if is(within, "a") {
			return sizes[within].links >= headlineBytes && !strings.Contains(attr(within, "href"), "#")
		}
	}
	return false
}

// firstWithText returns the first child that has more than a label's text.
func firstWithText(parent *html.Node, sizes map[*html.Node]size) *html.Node {
	const labelBytes = 20
	for n := range parent.ChildNodes() {
		if sizes[n].text > labelBytes || n.Type == html.TextNode && textBytes(n.Data) > labelBytes {
			return n
		}
	}
	return nil
}

// isManual reports whether main has what no news has: code, or terms with their definitions.
func isManual(parent *html.Node, sizes map[*html.Node]size) bool {
	for n := range parent.ChildNodes() {
		if sizes[n].text > 0 && !isComments(n) && (isCode(n) || is(n, "code") || is(n, "dd") && isParagraph(n, sizes) || isManual(n, sizes)) {
			return true
		}
	}
	return false
}

func inComments(n *html.Node) bool { return n != nil && (isComments(n) || inComments(n.Parent)) }

func isComments(n *html.Node) bool {
	return !is(n, "body", "html", "article") && named(n, "comment", "comments", "commentlist", "disqus", "respond") && !named(n, "has", "with", "open")
}

// isPost reports whether the story is one of a row of posts, as in a thread or a list of releases.
func isPost(root *html.Node, sizes map[*html.Node]size) bool {
	for n := root; n.Parent != nil && sizes[n.Parent].text > 0; n = n.Parent {
		kind, _, _ := strings.Cut(attr(n, "class"), " ")
		if !named(n, "post", "message", "comment", "reply", "answer", "release") {
			continue
		}
		for other := range n.Parent.ChildNodes() {
			if other != n && is(other, n.Data) && slices.Contains(strings.Fields(attr(other, "class")), kind) && sizes[other].prose() > 0 && !sizes[other].mostlyLinks() {
				return true
			}
		}
	}
	return false
}

// isAside knows what stands beside a story.
func isAside(n *html.Node) bool {
	return isComments(n) || named(n, "related", "sidebar", "author", "bio", "newsletter", "promo", "share", "footer")
}
