// Package htmltext takes the main text out of a web page, as Markdown.
//
// Lost text is worse than a stray menu, so everything stays that is not known to be
// furniture. The steps are:
//
//   - reveal: show what a browser without JavaScript shows, and what a server streamed
//     for a script to put in place; drop what stays hidden, and pictures that
//     stand for no words.
//   - mainPart: narrow the page to its main landmark, and drop menus and banners.
//   - story: on a page that calls itself an article, readability says where the story is.
//     It is overruled if it leaves out code or much prose, as it does in manuals and forums.
//   - markdown: write headings, lists, tables and code, and no marks within a line.
//
// A page that only stands in for another gives that one's address, or an error.
package htmltext

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

// maxTags bounds the page's tree, which takes far more memory than its bytes.
const maxTags = 200_000

// A Page has either text, or the addresses at which its text is.
type Page struct {
	Title, Text string
	// Menu says that the text is mostly links.
	Menu bool
	// Redirect is where the page sends its reader.
	Redirect string
	// Frames are the pages that this one is made of, in order.
	Frames []string
}

// Read parses a page in UTF-8 that came from address. Refresh is the HTTP header of that name.
func Read(source []byte, address, refresh string) (Page, error) {
	if bytes.Count(source, []byte("<")) > maxTags {
		return Page{}, fmt.Errorf("the page has more than the limit of %d tags", maxTags)
	}
	root, err := html.Parse(bytes.NewReader(source))
	if err != nil {
		return Page{}, fmt.Errorf("parse the page: %w", err)
	}
	doc := goquery.NewDocumentFromNode(root)
	parseNoscripts(doc)
	page := Page{Title: title(doc)}
	signs := readSigns(doc, address, refresh)
	isStory, dated := claimsStory(doc)

	var size size
	if body := doc.Find("body").First(); body.Length() > 0 {
		reveal(body)
		signs.shell = isShell(body)
		markScripts(body)
		main := mainPart(body)
		if isStory {
			main = story(body, main, dated)
		}
		size = measure(main)[main]
		if page.Text, err = markdown(main); err != nil {
			return Page{}, err
		}
	}
	page.Menu = size.mostlyLinks()
	return signs.judge(page, size)
}

func title(doc *goquery.Document) string {
	return oneLine(cmp.Or(
		strings.TrimSpace(doc.Find(`meta[property="og:title"]`).AttrOr("content", "")),
		strings.TrimSpace(doc.Find("title:not(svg *)").First().Text()),
		doc.Find("h1").First().Text(),
	))
}
