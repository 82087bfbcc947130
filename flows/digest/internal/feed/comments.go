package feed

import (
	"net/url"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"github.com/mmcdole/gofeed"
	"github.com/mmcdole/gofeed/rss"
)

// commentsKey is where an RSS item's <comments> travels, for which gofeed has no field.
const commentsKey = "aiflow:comments"

func keepComments(from *rss.Feed, to *gofeed.Feed) {
	for i, item := range from.Items {
		if item.Comments != "" {
			to.Items[i].Custom = map[string]string{commentsKey: item.Comments}
		}
	}
}

// withComments takes the thread that an RSS item names, as those of Hacker News and Lobsters do.
// A blog names a place on the article's own page, which is not worth a second link.
func (item Item) withComments(thread string) Item {
	if thread == "" || strings.Contains(thread, "#") {
		return item
	}
	item.Comments = thread
	// Hacker News has nothing but that link for a description.
	if summary := strings.TrimSpace(item.Summary); strings.HasPrefix(summary, `<a href="`+thread+`">`) && strings.Count(summary, "<") == 2 && strings.HasSuffix(summary, "</a>") {
		item.Summary = ""
	}
	return item
}

// asRedditPost finds the article of a link post. Reddit links every entry to its thread, and ends
// its content with two links: to what was posted, and to the thread. Other items stay as they are.
func (item Item) asRedditPost() Item {
	if !strings.HasPrefix(item.ID, "t3_") {
		return item
	}
	content, err := goquery.NewDocumentFromReader(strings.NewReader(item.Content))
	if err != nil {
		return item
	}
	body := content.Find("div.md").First().Remove()
	links := content.Find("span > a")
	if links.Length() != 2 {
		return item
	}
	item.Comments = item.URL
	item.Content, _ = body.Html() // it was just parsed
	// A picture, a video or a crosspost is best seen in its thread.
	if posted, err := url.Parse(resolve(nil, links.AttrOr("href", ""))); err == nil && posted.Host != "" && !within(posted, "reddit.com") && !within(posted, "redd.it") {
		item.Article = posted.String()
	}
	return item
}

// within says whether an address is on a site or one of its subdomains.
func within(address *url.URL, site string) bool {
	return strings.HasSuffix("."+strings.ToLower(address.Hostname()), "."+site)
}
