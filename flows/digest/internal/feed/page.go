package feed

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"aiflow/core/text/lazy"
	"aiflow/core/text/snip"
)

const maxPageBytes, maxPageTags = 5 << 20, 200_000

// IsPage says whether the document is HTML.
func (d Document) IsPage() bool {
	return strings.Contains(strings.ToLower(d.ContentType), "html") || strings.Contains(http.DetectContentType(d.Body), "html")
}

// ParsePage makes a feed of a web page that has none. Its items are the links of the page's content,
// in their order and without dates. A page with no such link is an error.
//
// It goes by structure, in any language. Menus, headers, footers and sidebars are left out. So are
// the lesser links of an entry, such as its author, tags and comments. A link that says
// nothing of its own, such as "Read more", takes its entry's heading or text.
func ParsePage(doc Document) (Feed, error) {
	page, err := parseHTML(doc)
	if err != nil {
		return Feed{}, err
	}
	base, _ := url.Parse(doc.URL)
	self := withoutFragment(doc.URL)
	if address := resolve(base, page.Find("base").AttrOr("href", "")); address != "" {
		base, _ = url.Parse(address)
	}
	feed := Feed{Title: snip.Line(page.Find("title").First().Text(), maxTitle), URL: doc.URL}
	targets := map[*html.Node]string{}
	for _, a := range page.Find("a[href]").EachIter() {
		if address := withoutFragment(resolve(base, a.AttrOr("href", ""))); address != "" && address != self {
			targets[a.Get(0)], feed.Links = address, append(feed.Links, address)
		}
	}
	removeFurniture(page)
	feed.Items = entries(page.Selection, targets)
	// Some pages mark only their introduction as the main part.
	if main := entries(page.Find(mainSelector), targets); 3*len(main) >= len(feed.Items) {
		feed.Items = main
	}
	if len(feed.Items) == 0 {
		return Feed{}, errors.New("the page has no links to follow outside its menus; it may need JavaScript or a login")
	}
	return feed, nil
}

func parseHTML(doc Document) (*goquery.Document, error) {
	switch {
	case !doc.IsPage():
		return nil, errors.New("not a web page, so it has no links to follow")
	case len(doc.Body) > maxPageBytes || bytes.Count(doc.Body, []byte("<")) > maxPageTags:
		return nil, fmt.Errorf("the page is larger than the limit of %d MiB or %d tags", maxPageBytes>>20, maxPageTags)
	}
	body := doc.Body
	if !utf8.Valid(body) {
		encoding, _, _ := charset.DetermineEncoding(body, doc.ContentType)
		body, _ = encoding.NewDecoder().Bytes(body) // a decoder replaces what it cannot read
	}
	root, err := html.ParseWithOptions(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))), html.ParseOptionEnableScripting(false))
	if err != nil {
		return nil, fmt.Errorf("the page is broken: %w", err)
	}
	return goquery.NewDocumentFromNode(root), nil
}

// withoutFragment keeps a fragment that is a route, as in #/posts/1.
func withoutFragment(address string) string {
	if page, fragment, _ := strings.Cut(address, "#"); !strings.Contains(fragment, "/") {
		return page
	}
	return address
}

const mainSelector = `main, [role="main"]`

// removeFurniture takes out what is no content, and never what holds the content.
func removeFurniture(page *goquery.Document) {
	holdsContent := map[*html.Node]bool{}
	for _, n := range page.Find(mainSelector + ", body").Nodes {
		for ; n != nil && !holdsContent[n]; n = n.Parent {
			holdsContent[n] = true
		}
	}
	page.Find(`script, style, svg, template, nav, footer, aside, dialog, [role="navigation"], [role="banner"], [role="contentinfo"], ` +
		`[role="complementary"], [role="menu"], [role="dialog"], a[rel~="tag"], a[rel~="author"], a[rel~="next"], a[rel~="prev"]`).
		FilterFunction(func(_ int, s *goquery.Selection) bool { return !holdsContent[s.Get(0)] }).Remove()

	// Older pages say by a name what newer ones say by a tag. An entry has a header too, with its title.
	var prune func(n *html.Node, inContent bool)
	prune = func(n *html.Node, inContent bool) {
		for _, child := range slices.Collect(n.ChildNodes()) {
			names := strings.Fields(strings.ToLower(attribute(child, "id") + " " + attribute(child, "class")))
			isHeader := child.Data == "header" || slices.Contains(names, "header") || slices.Contains(names, "masthead")
			switch {
			case child.Type != html.ElementNode:
			case !holdsContent[child] && (slices.ContainsFunc(names, furnitureName().MatchString) || isHeader && !inContent && !hasEntryHeading(child)):
				n.RemoveChild(child)
			default:
				prune(child, inContent || isHeader || slices.Contains([]string{"main", "article", "section", "li"}, child.Data))
			}
		}
	}
	prune(page.Get(0), false)
}

// furnitureName leaves out names such as has-sidebar and category-menu, which content has.
var furnitureName = lazy.Regexp(`^(?:(?:site|page|main|top|global|primary|left|right|sub|mobile|post|entry)[_-]{0,2})?` +
	`(?:nav|navbar|navigation|menu|footer|sidebar|breadcrumbs?|pagination|pager|tags|share|byline)$|^(?:cookie|consent|onetrust)[_-]`)

// hasEntryHeading tells the header of an entry from that of the site, whose heading is an h1.
func hasEntryHeading(n *html.Node) bool {
	return goquery.NewDocumentFromNode(n).Find("h2 a, h3 a, h4 a, a h2, a h3, a h4").Length() > 0
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// words returns the start of a node's text, on one line.
func words(n *html.Node) string {
	var out strings.Builder
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		if n.Type == html.TextNode {
			out.WriteString(spaces().ReplaceAllString(n.Data, " "))
			return
		}
		gap := " "
		if isInline(n.Data) && n.Data != "span" {
			gap = ""
		}
		out.WriteString(gap)
		for child := n.FirstChild; child != nil && out.Len() < 4*maxTitle; child = child.NextSibling {
			walk(child)
		}
		out.WriteString(gap)
	}
	walk(n)
	return snip.Line(out.String(), maxLinkTitle)
}

var spaces = lazy.Regexp(`\s+`)

const maxLinkTitle = 200

// label names a link that has no text, such as a picture.
func label(a *html.Node) string {
	alt := goquery.NewDocumentFromNode(a).Find("img").AttrOr("alt", "")
	return snip.Line(cmp.Or(attribute(a, "aria-label"), attribute(a, "title"), alt), maxLinkTitle)
}
