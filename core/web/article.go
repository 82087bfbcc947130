package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"codeberg.org/readeck/go-readability/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"aiflow/core/web/internal/pdftext"
)

// An Article is the readable part of a page.
type Article struct {
	// URL is the page's address after redirects.
	URL string `json:"url"`
	// Title is empty if the page has none.
	Title string `json:"title"`
	// Text is plain UTF-8, with an empty line between paragraphs. It is never
	// empty.
	Text string `json:"text"`
}

func extract(ctx context.Context, resp Response) (Article, error) {
	kind, _, _ := mime.ParseMediaType(resp.ContentType)
	if kind == "" || strings.HasSuffix(kind, "/octet-stream") {
		kind, _, _ = mime.ParseMediaType(http.DetectContentType(resp.Body))
	}
	article := Article{URL: resp.URL}
	var err error
	switch kind {
	case "text/html", "application/xhtml+xml":
		article.Title, article.Text, err = mainText(decode(resp), resp.URL)
	case "text/plain", "text/markdown":
		article.Text = string(decode(resp))
	case "application/pdf":
		article.Title, article.Text, err = pdftext.Read(ctx, resp.Body)
		article.Text = ligatures().Replace(article.Text)
	default:
		err = fmt.Errorf("it is %s, and only web pages, plain text and PDF can be read", kind)
	}
	if err != nil {
		return Article{}, err
	}
	article.Title, article.Text = printable(article.Title), printable(article.Text)
	if article.Text == "" {
		return Article{}, errors.New("the page has no readable text; it may need JavaScript")
	}
	return article, nil
}

// ligatures spells out the joined letters of typeset text.
func ligatures() *strings.Replacer {
	return strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl")
}

// printable drops the control characters that a terminal would obey.
func printable(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r == '\ufeff' {
			return -1
		}
		return r
	}, text))
}

// decode goes by the byte order mark, the header or the page's declaration. The é makes UTF-8
// the default: for a page that starts with 1,024 bytes of ASCII, the library's is Windows-1252.
func decode(resp Response) []byte {
	encoding, _, _ := charset.DetermineEncoding(append([]byte("é"), resp.Body[:min(len(resp.Body), 1024)]...), resp.ContentType)
	text, _, _ := transform.Bytes(xunicode.BOMOverride(encoding.NewDecoder()), resp.Body) // a decoder replaces what it cannot read
	return text
}

// maxTags bounds the page's tree, which takes far more memory than its bytes.
const maxTags = 200_000

func mainText(page []byte, address string) (title, text string, err error) {
	if bytes.Count(page, []byte("<")) > maxTags {
		return "", "", fmt.Errorf("the page has more than the limit of %d tags", maxTags)
	}
	base, err := url.Parse(address)
	if err != nil {
		return "", "", err
	}
	doc, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		return "", "", fmt.Errorf("parse the page: %w", err)
	}
	removeBoilerplate(doc)
	markScripts(doc)
	parser := readability.NewParser()
	article, err := parser.ParseAndMutate(doc, base)
	if err != nil || article.Node == nil {
		return "", "", err
	}
	var out strings.Builder
	err = article.RenderText(&out)
	return article.Title(), out.String(), err
}

// removeBoilerplate drops the elements that HTML itself marks as standing apart
// from the running text, and that readability lets through.
func removeBoilerplate(parent *html.Node) {
	for n := parent.FirstChild; n != nil; {
		next := n.NextSibling
		if n.Type == html.ElementNode && (n.Data == "nav" || n.Data == "figcaption" || isFootnoteMark(n)) {
			parent.RemoveChild(n)
		} else {
			removeBoilerplate(n)
		}
		n = next
	}
}

// isFootnoteMark picks out a superscript in square brackets, or one that links
// within the page.
func isFootnoteMark(n *html.Node) bool {
	if n.Data != "sup" {
		return false
	}
	text := shortText(n)
	return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") || linksWithin(n.FirstChild) || text != "" && linksWithin(n.Parent)
}

func linksWithin(n *html.Node) bool {
	return n != nil && slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "href" && strings.HasPrefix(a.Val, "#") })
}

// shortText returns the text of an element of a few nodes, or else "".
func shortText(parent *html.Node) string {
	const maxNodes = 16
	var parts []string
	for n := range parent.Descendants() {
		if len(parts) == maxNodes {
			return ""
		}
		if parts = append(parts, ""); n.Type == html.TextNode {
			parts[len(parts)-1] = n.Data
		}
	}
	return strings.TrimSpace(strings.Join(parts, ""))
}

// markScripts writes 10^6 and 101_2, whose digits would otherwise run together.
func markScripts(doc *html.Node) {
	for n := range doc.Descendants() {
		if n.Type != html.ElementNode || n.Data != "sup" && n.Data != "sub" {
			continue
		}
		text := shortText(n)
		first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "+-−–"))
		afterDigit := n.PrevSibling != nil && n.PrevSibling.Type == html.TextNode && strings.TrimRight(n.PrevSibling.Data, "0123456789") != n.PrevSibling.Data
		mark := &html.Node{Type: html.TextNode}
		switch {
		case n.Data == "sup" && (unicode.IsDigit(first) || slices.Contains([]string{"n", "k", "x"}, text)):
			mark.Data = "^"
		case n.Data == "sub" && unicode.IsDigit(first) && afterDigit:
			mark.Data = "_"
		default:
			continue
		}
		n.InsertBefore(mark, n.FirstChild)
	}
}
