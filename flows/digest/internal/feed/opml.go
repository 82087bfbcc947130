package feed

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"iter"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"aiflow/core/text/snip"
)

// A Link names a feed.
type Link struct {
	URL   string `json:"url"`
	Title string `json:"title"`
}

// ParseOPML returns the feeds of a subscription list, from folders of any depth
// and in the document's order. It reports whether doc is such a list.
func ParseOPML(doc Document) (links []Link, ok bool) {
	root, text := findRoot(doc.text())
	if root != "opml" {
		return nil, false
	}
	// A list that was pasted from a page has no-break spaces between attributes.
	text = bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" "))
	for attrs := range tags(text, "outline") {
		if address := strings.TrimSpace(attrs["xmlurl"]); address != "" {
			// Some readers export the feed: scheme, which stands for http.
			address = strings.TrimPrefix(strings.Replace(address, "feed://", "http://", 1), "feed:")
			links = append(links, Link{URL: address, Title: snip.Line(cmp.Or(attrs["title"], attrs["text"]), maxTitle)})
		}
	}
	return links, true
}

// FormatOPML writes a subscription list that ParseOPML and other readers accept.
func FormatOPML(title string, links []Link) ([]byte, error) {
	type outline struct {
		Type string `xml:"type,attr"`
		Text string `xml:"text,attr"`
		URL  string `xml:"xmlUrl,attr"`
	}
	list := struct {
		XMLName xml.Name `xml:"opml"`
		Version string   `xml:"version,attr"`
		Title   string   `xml:"head>title"`
		Body    struct {
			Outlines []outline `xml:"outline"`
		} `xml:"body"`
	}{Version: "2.0", Title: title}
	for _, link := range links {
		list.Body.Outlines = append(list.Body.Outlines, outline{"rss", link.Title, link.URL})
	}
	body, err := xml.MarshalIndent(list, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}

// Discover returns the address of the first feed that a web page advertises, or
// nothing. Sites list their main feed before those of comments and categories.
func Discover(page Document) string {
	base, _ := url.Parse(page.URL)
	text := page.text()
	for attrs := range tags(text, "base") {
		if address := resolve(base, attrs["href"]); address != "" {
			base, _ = url.Parse(address)
		}
		break
	}
	canonical := ""
	for attrs := range tags(text, "link") {
		kind, _, _ := strings.Cut(strings.ToLower(attrs["type"]), ";")
		switch kind {
		case "application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json":
			if address := resolve(base, attrs["href"]); address != "" && strings.Contains(strings.ToLower(attrs["rel"]), "alternate") {
				return address
			}
		}
		if attrs["rel"] == "canonical" {
			canonical = attrs["href"]
		}
	}
	// Some channels advertise no feed, but all give the address with their id.
	if strings.HasPrefix(canonical, youTube+"/channel/") {
		return Locate(canonical)
	}
	return ""
}

// tags yields the attributes of each tag of one name, with keys in lower case.
// It reads as a browser does, so a stray & or < in one tag costs no other.
func tags(text []byte, name string) iter.Seq[map[string]string] {
	return func(yield func(map[string]string) bool) {
		tokens := html.NewTokenizer(bytes.NewReader(text))
		for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
			if kind == html.SelfClosingTagToken {
				tokens.NextIsNotRawText() // <title/> is empty in XML
			} else if kind != html.StartTagToken {
				continue
			}
			if token := tokens.Token(); token.Data == name {
				attrs := map[string]string{}
				for _, attr := range token.Attr {
					attrs[attr.Key] = attr.Val
				}
				if !yield(attrs) {
					return
				}
			}
		}
	}
}
