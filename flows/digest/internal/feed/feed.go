// Package feed reads RSS, RDF, Atom, JSON Feed and OPML as they are really
// published. It finds the feed for a short name or a web page, and makes one of
// the links of a page that has none. It does no I/O.
package feed

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/mmcdole/gofeed"
	"github.com/mmcdole/gofeed/atom"
	"github.com/mmcdole/gofeed/json"
	"github.com/mmcdole/gofeed/rss"
)

// ErrNotAFeed says that a document is something else, such as a web page.
var ErrNotAFeed = errors.New("not an RSS, Atom or JSON feed")

// A Document is a file, or the answer of a server.
type Document struct {
	Body []byte
	// URL and ContentType are empty for a file.
	URL, ContentType string
}

// A Feed has its items in the document's order.
type Feed struct {
	Title string
	// URL is the document's address, and Home the site's.
	URL, Home string
	Items     []Item
	// Links are all the addresses on a page that ParsePage has read, those of its menus too.
	Links []string
	// Damage says what was lost, if the document could be read only in part.
	Damage string
}

// An Item may lack any of its fields.
type Item struct {
	// Title is plain text on one line.
	Title string
	// URL is an absolute http or https address.
	URL string
	// Article is the page that the item is about, if URL leads to a thread on it.
	Article string
	// Comments is the address of its thread, on a site such as Hacker News or Reddit. It may be URL.
	Comments  string
	ID        string
	Published time.Time
	Tags      []string
	// Summary and Content are HTML; see Text.
	Summary, Content string
}

// Parse reads a feed in any format. A broken item does not cost the others.
func Parse(doc Document) (Feed, error) {
	text := doc.text()
	parsed, damage, err := parse(text)
	if err != nil {
		return Feed{}, err
	}
	base, _ := url.Parse(doc.URL)
	feed := Feed{Title: title(parsed.Title, parsed.FeedType), URL: doc.URL, Home: resolve(base, parsed.Link), Damage: damage}
	if doc.URL == "" {
		base, _ = url.Parse(cmp.Or(resolve(nil, parsed.FeedLink), feed.Home))
	}
	for _, item := range parsed.Items {
		feed.Items = append(feed.Items, Item{
			Title:     title(item.Title, parsed.FeedType),
			URL:       link(base, item),
			ID:        strings.TrimSpace(item.GUID),
			Published: *cmp.Or(item.PublishedParsed, item.UpdatedParsed, &time.Time{}),
			Tags:      item.Categories,
			Summary:   cmp.Or(item.Description, mediaDescription(item)),
			Content:   item.Content,
		}.withComments(resolve(base, item.Custom[commentsKey])).asRedditPost())
	}
	return feed, nil
}

func parse(text []byte) (parsed *gofeed.Feed, damage string, err error) {
	if len(text) == 0 {
		return nil, "", errors.New("it is empty")
	}
	if bytes.HasPrefix(text, []byte("{")) {
		parsed, err = parseJSON(text)
		return parsed, "", err
	}
	root, text := findRoot(text)
	if root != "rss" && root != "rdf" && root != "feed" {
		return nil, "", ErrNotAFeed
	}
	if parsed, err = parseXML(root, text); err == nil {
		return parsed, "", nil
	}
	if parsed, damage = parseBroken(root, text); len(parsed.Items) == 0 {
		return nil, "", fmt.Errorf("the feed is broken: %w", err)
	}
	return parsed, damage, nil
}

func parseXML(root string, text []byte) (*gofeed.Feed, error) {
	if root == "feed" {
		parsed, err := new(atom.Parser).Parse(bytes.NewReader(text))
		if err != nil {
			return nil, err
		}
		return new(gofeed.DefaultAtomTranslator).Translate(parsed)
	}
	parsed, err := new(rss.Parser).Parse(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	translated, err := (&gofeed.DefaultRSSTranslator{DisableContentImageScan: true}).Translate(parsed)
	if err == nil {
		keepComments(parsed, translated)
	}
	return translated, err
}

func parseJSON(text []byte) (*gofeed.Feed, error) {
	parsed, err := new(json.Parser).Parse(bytes.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("the feed is broken: %w", err)
	}
	if parsed.Items == nil && !strings.Contains(parsed.Version, "jsonfeed") {
		return nil, ErrNotAFeed
	}
	parsed.Items = slices.DeleteFunc(parsed.Items, func(item *json.Item) bool { return item == nil })
	for _, item := range parsed.Items {
		// Both are plain text in this format, and HTML in an Item.
		item.Summary, item.ContentText = html.EscapeString(item.Summary), html.EscapeString(item.ContentText)
	}
	return new(gofeed.DefaultJSONTranslator).Translate(parsed)
}

// link falls back on an id that is an address, then on a podcast's audio file.
func link(base *url.URL, item *gofeed.Item) string {
	if address := resolve(base, item.Link); address != "" {
		return address
	}
	others := append([]string{item.GUID}, item.Links...)
	for _, enclosure := range item.Enclosures {
		others = append(others, enclosure.URL)
	}
	for _, other := range others {
		if address := resolve(nil, other); address != "" {
			return address
		}
	}
	return ""
}

// resolve returns an absolute http or https address, or nothing. One that is
// absolute already stays as it was typed.
func resolve(base *url.URL, link string) string {
	link = strings.TrimSpace(link)
	address, err := url.Parse(link)
	if err != nil {
		// Browsers take a bare percent sign, so publishers leave them in.
		address, err = url.Parse(strings.ReplaceAll(link, "%", "%25"))
	}
	if err != nil || link == "" {
		return ""
	}
	if !address.IsAbs() && base != nil {
		address = base.ResolveReference(address)
		link = address.String()
	}
	if address.Scheme != "http" && address.Scheme != "https" || address.Host == "" {
		return ""
	}
	return link
}

// mediaDescription is where video sites put an item's text.
func mediaDescription(item *gofeed.Item) string {
	for _, group := range item.Extensions["media"]["group"] {
		for _, description := range group.Children["description"] {
			return html.EscapeString(description.Value)
		}
	}
	return ""
}
