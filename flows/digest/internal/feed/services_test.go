package feed

import "testing"

const channelID = "UCuP2vJ6kRutQBfRmdcI92mA"

func TestWhatPeopleFollowLeadsToItsFeed(t *testing.T) {
	for want, names := range map[string][]string{
		"https://news.ycombinator.com/rss":     {"hn", "HN", "news.ycombinator.com", "https://news.ycombinator.com/news"},
		"https://news.ycombinator.com/showrss": {"https://news.ycombinator.com/show"},
		"https://www.reddit.com/r/golang/.rss": {"r/golang", "/r/golang/", "R/Golang", "reddit.com/r/golang", "https://old.reddit.com/r/golang/",
			"https://www.reddit.com/r/golang/?utm_source=share&rdt=1", "https://www.reddit.com/r/golang/s/AbC123"},
		"https://www.reddit.com/r/golang+rust/.rss":       {"r/golang+rust"},
		"https://www.reddit.com/r/golang/top/.rss?t=week": {"r/golang/top?t=week", "https://www.reddit.com/r/golang/top/?t=week"},
		"https://www.reddit.com/user/ann/.rss":            {"u/ann", "https://reddit.com/user/ann/"},
		"https://github.com/golang/go/releases.atom": {"golang/go", "github.com/golang/go", "https://github.com/golang/go.git", "https://www.github.com/golang/go/?tab=readme-ov-file#go",
			"https://github.com/golang/go/releases", "https://github.com/golang/go/releases/tag/go1", "https://github.com/golang/go/tree/master/src"},
		"https://example.org/blog":                            {"example.org/blog"},
		"https://daringfireball.net":                          {"daringfireball.net"},
		"https://ann.github.io:8443/feed.xml?a=b":             {"ann.github.io:8443/feed.xml?a=b"},
		"http://192.0.2.1/feed.xml":                           {"192.0.2.1/feed.xml"},
		"https://github.com/chartjs/Chart.js/releases.atom":   {"chartjs/Chart.js"},
		"https://github.com/golang/go/tags.atom":              {"https://github.com/golang/go/tags"},
		"https://github.com/golang/go/commits/master.atom":    {"https://github.com/golang/go/commits/master"},
		youTube + "/feeds/videos.xml?channel_id=" + channelID: {"youtube.com/channel/" + channelID, "https://m.youtube.com/channel/" + channelID + "/videos?si=x"},
		youTube + "/feeds/videos.xml?playlist_id=PL8mG-Rk":    {"https://youtube.com/playlist?list=PL8mG-Rk&si=x", "https://www.youtube.com/watch?v=a&list=PL8mG-Rk"},
		youTube + "/@kilns?ucbcb=1":                           {"@kilns", "youtube.com/@kilns", "https://www.youtube.com/@kilns/videos?si=x"},
		youTube + "/c/Kilns?ucbcb=1":                          {"https://www.youtube.com/c/Kilns/featured"},
	} {
		for _, name := range append(names, want) {
			if got := Locate(Expand(name)); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
}

func TestFilesFeedsAndOtherSitesStayAsTheyAre(t *testing.T) {
	for _, name := range []string{
		"feed.xml", "lists/mine.opml", "r/news.xml", "./golang/go", "../feeds/a", "/srv/feed", "~/feed", "a/b/c", "./example.org/blog", "example.org.xml", "my.feeds/a.rss", "feeds.json", "news", "hn.xml",
		"https://example.org/r/golang", "https://notreddit.com/r/golang", "https://github.com.example.org/a/b", "https://github.com/golang",
		"https://www.reddit.com/r/golang.rss", "https://www.reddit.com/.rss?feed=a&user=b", "https://me:secret@github.com/a/b",
		"https://github.com/trending/go", "https://github.com/a/b/raw/main/feed.xml", "https://github.com/a/b/releases/latest/download/feed.xml",
	} {
		if got := Locate(Expand(name)); got != name {
			t.Errorf("%s became %s", name, got)
		}
	}
}

func TestAChannelIsFoundByItsCanonicalAddress(t *testing.T) {
	page := `<html><body><link rel="canonical" href="https://www.youtube.com/channel/` + channelID + `">`
	if got := Discover(Document{Body: []byte(page), URL: youTube + "/@kilns"}); got != youTube+"/feeds/videos.xml?channel_id="+channelID {
		t.Errorf("got %q", got)
	}
}
