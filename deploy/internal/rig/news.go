package rig

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// feedLength is how many stories a feed carries, so most are ones it has carried before.
const feedLength = 30

// News is a site with any number of feeds. Each has new stories whenever it is
// read, and every story has a page.
type News struct {
	url   string
	fresh int
	visit func(*http.Request)

	mu        sync.Mutex
	published int
	feeds     map[string][]int
}

// NewNews starts a site whose feeds gain fresh stories at each reading. Unless it
// is nil, visit sees each request before it is answered.
func NewNews(tb testing.TB, fresh int, visit func(*http.Request)) *News {
	n := &News{fresh: fresh, visit: visit, feeds: map[string][]int{}}
	server := httptest.NewServer(n)
	tb.Cleanup(server.Close)
	n.url = server.URL
	return n
}

// Feed returns the address of the feed with this name.
func (n *News) Feed(name string) string { return n.url + "/feed/" + name }

// IsArticle says whether a request is for a story's page and not for a feed.
func IsArticle(r *http.Request) bool { return !strings.HasPrefix(r.URL.Path, "/feed/") }

func (n *News) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if n.visit != nil {
		n.visit(r)
	}
	if IsArticle(r) {
		paragraph := "<p>" + strings.Repeat("The story goes on, at the length of an ordinary article. ", 10) + "</p>"
		fmt.Fprintf(w, "<html><title>A story</title><article>%s</article></html>", strings.Repeat(paragraph, 20))
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/feed/")
	fmt.Fprintf(w, "<rss><channel><title>%s</title>", name)
	for _, story := range n.publish(name) {
		fmt.Fprintf(w, "<item><title>Story %06d</title><link>/story/%[1]d</link><description>What happened in story %[1]d.</description></item>", story)
	}
	fmt.Fprint(w, "</channel></rss>")
}

func (n *News) publish(feed string) []int {
	n.mu.Lock()
	defer n.mu.Unlock()
	stories := n.feeds[feed]
	for range n.fresh {
		n.published++
		stories = append(stories, n.published)
	}
	n.feeds[feed] = stories[max(0, len(stories)-feedLength):]
	return n.feeds[feed]
}
