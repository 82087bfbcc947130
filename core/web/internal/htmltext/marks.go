package htmltext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// isFootnoteMark picks out a superscript in square brackets, or one that links
// within the page.
func isFootnoteMark(n *html.Node) bool {
	if n.Data != "sup" {
		return false
	}
	text := shortText(n)
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") || linksWithin(n.FirstChild) || text != "" && linksWithin(n.Parent)
}

// isPermalink picks out the sign beside a heading that links to it.
func isPermalink(n *html.Node) bool {
	return linksWithin(n) && slices.Contains([]string{"¶", "§", "#", "🔗", "◆", "↩", "↩︎", "\u200b", "\uf0c1"}, shortText(n))
}

func linksWithin(n *html.Node) bool { return n != nil && strings.HasPrefix(attr(n, "href"), "#") }

// markScripts writes 10^6 and 101_2 and 1 1/2, whose digits would otherwise run together.
func markScripts(body *goquery.Selection) {
	for _, n := range body.Find("math:not(math *)").Nodes {
		markMath(n)
		if afterDigit(n) {
			n.PrevSibling.Data += " "
		}
	}
	for _, n := range body.Find("sup, sub").Nodes {
		text := shortText(n)
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "+-−–"))
		mark := &html.Node{Type: html.TextNode}
		switch {
		case isNumerator(n):
			if afterDigit(n) {
				mark.Data = " "
			}
		case n.Data == "sup" && (unicode.IsDigit(first) || slices.Contains([]string{"n", "k", "x"}, text)):
			mark.Data = "^"
		case n.Data == "sub" && unicode.IsDigit(first) && afterDigit(n):
			mark.Data = "_"
		default:
			continue
		}
		n.InsertBefore(mark, n.FirstChild)
	}
}

func afterDigit(n *html.Node) bool {
	return n.PrevSibling != nil && n.PrevSibling.Type == html.TextNode && strings.TrimRight(n.PrevSibling.Data, "0123456789") != n.PrevSibling.Data
}

func isNumerator(n *html.Node) bool {
	slash := n.NextSibling
	return is(n, "sup") && slash != nil && (slash.Data == "/" || slash.Data == "⁄") && is(slash.NextSibling, "sub")
}
