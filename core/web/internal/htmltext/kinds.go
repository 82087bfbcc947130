package htmltext

import (
	"slices"
	"strings"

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
	for n := root; !is(n, "body") && n.Parent != nil; n = n.Parent {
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

// isThread reports whether the story is a row of posts, each with a header or a footer of its own.
func isThread(root *html.Node, sizes map[*html.Node]size) bool {
	posts := map[string]int{}
	for n := range root.ChildNodes() {
		if namedPost(n) && isParagraph(n, sizes) && slices.ContainsFunc(elements(n), isMargin) {
			if posts[kindOf(n)]++; posts[kindOf(n)] > 1 {
				return true
			}
		}
	}
	return false
}

func namedPost(n *html.Node) bool {
	return !is(n, "body") && named(n, "post", "message", "comment", "reply", "answer", "question")
}

// isAside knows what stands beside a story.
func isAside(n *html.Node) bool {
	return isComments(n) || named(n, "related", "sidebar", "author", "bio", "newsletter", "promo", "share", "footer")
}

func isParagraph(n *html.Node, sizes map[*html.Node]size) bool {
	return sizes[n].prose() >= paragraphBytes && !sizes[n].mostlyLinks()
}
