package feed

import (
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
)

const (
	// An element that leads to more addresses than entryLinks is a list, and no entry.
	entryLinks = 10
	// A link with a text of ownTitleBytes is an item even beside a greater one, unless it is in prose.
	ownTitleBytes = 30
)

// An anchor is one <a> of a page's content.
type anchor struct {
	url, text string
	// entry is the list item, row or card that it stands in, if any.
	entry *block
	// rank is how surely text is the title of url.
	rank rank
	// under is the last heading before it.
	under string
	// inProse says that words stand beside it, and onOwnLine that a line break does.
	inProse, onOwnLine bool
}

type rank int

const (
	untitled rank = iota
	labelled
	worded
	headed
)

// A block sums up an element.
type block struct {
	node *html.Node
	// urls are distinct, and stop one past entryLinks.
	urls     []string
	headings int
	heading  *html.Node
	// titles counts the headings that are links.
	titles int
	lead   *anchor
}

// entries returns an item for each address that the content leads to, but for lesser links.
func entries(content *goquery.Selection, targets map[*html.Node]string) (items []Item) {
	anchors := findAnchors(content, targets)
	// A text that leads to several addresses says nothing of any.
	leadsTo, common := map[string]string{}, map[string]bool{}
	for _, a := range anchors {
		if other, ok := leadsTo[a.text]; ok && other != a.url {
			common[a.text] = true
		}
		leadsTo[a.text] = a.url
	}
	for _, a := range anchors {
		if common[a.text] && a.rank != headed {
			a.rank = untitled
		}
		if a.entry != nil && (a.entry.lead == nil || a.beats(a.entry.lead)) {
			a.entry.lead = a
		}
	}
	var order []string
	best := map[string]*anchor{}
	for _, a := range anchors {
		if a.isLesser() {
			continue
		}
		if a.borrowTitle(); a.text == "" {
			continue
		}
		if best[a.url] == nil {
			order = append(order, a.url)
		}
		if best[a.url] == nil || a.beats(best[a.url]) {
			best[a.url] = a
		}
	}
	for _, address := range order {
		items = append(items, Item{Title: best[address].text, URL: address, ID: address})
	}
	return items
}

func (a *anchor) beats(other *anchor) bool {
	return a.rank > other.rank || a.rank == other.rank && len(a.text) > len(other.text)
}

// isLesser knows a share button, which passes an address on, and what stands beside an entry's title.
func (a *anchor) isLesser() bool {
	if _, query, _ := strings.Cut(a.url, "?"); a.rank < worded {
		if query, _ = url.QueryUnescape(query); strings.Contains(query, "://") {
			return true
		}
	}
	if a.entry == nil || a.entry.lead == a || a.rank == headed {
		return false
	}
	// In doubt it is kept: a needless item costs the reader less than a loss.
	return a.rank != worded || a.inProse || len(a.text) < ownTitleBytes && len(a.entry.urls) <= entryLinks && !a.onOwnLine
}

// borrowTitle names a link that says nothing of its own.
func (a *anchor) borrowTitle() {
	switch e := a.entry; {
	case a.rank >= worded:
	case e != nil && e.headings == 1:
		a.text, a.rank = words(e.heading), worded
	case a.rank == labelled:
	case e != nil && words(e.node) != a.text:
		a.text = words(e.node)
	case a.under != "" && a.text != "":
		a.text = a.under + ": " + a.text
	}
}
